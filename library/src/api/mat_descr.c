#include "api/mat_descr.h"

#include "api/check.h"

#include <rocsparse/rocsparse.h>

#include <stdlib.h>
#include <string.h>

rocsparse_status rocsparse_create_mat_descr(rocsparse_mat_descr *descr)
{
    BT_NEED(descr);
    *descr = calloc(1, sizeof **descr);
    return bt_check_allocation(__func__, *descr);
}

rocsparse_status rocsparse_copy_mat_descr(rocsparse_mat_descr dest, rocsparse_mat_descr src)
{
    BT_NEED(dest);
    BT_NEED(src);
    BT_TRY(bt_check(dest != src, rocsparse_status_invalid_pointer, __func__, "dest", "is src"));
    *dest = *src;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_destroy_mat_descr(rocsparse_mat_descr descr)
{
    free(descr);
    return rocsparse_status_success;
}

typedef struct {
    const char *name;
    size_t offset;
    int last; // every enum starts at zero
} attribute_traits;

#define ATTRIBUTE(field, last) {#field, offsetof(struct _rocsparse_mat_descr, field), last}

static const attribute_traits attributes[] = {
    [rocsparse_spmat_fill_mode] = ATTRIBUTE(fill_mode, rocsparse_fill_mode_upper),
    [rocsparse_spmat_diag_type] = ATTRIBUTE(diag_type, rocsparse_diag_type_unit),
    [rocsparse_spmat_matrix_type] = ATTRIBUTE(type, rocsparse_matrix_type_triangular),
    [rocsparse_spmat_storage_mode] = ATTRIBUTE(storage_mode, rocsparse_storage_mode_unsorted),
};

rocsparse_status bt_set_attribute(const char *caller, rocsparse_mat_descr descr,
                                  rocsparse_spmat_attribute attribute, int32_t value)
{
    const attribute_traits *traits = &attributes[attribute];
    BT_TRY(bt_check_pointer(caller, "descr", descr));
    BT_TRY(bt_check_enum(caller, traits->name, value, 0, traits->last));
    memcpy((char *)descr + traits->offset, &value, sizeof value);
    return rocsparse_status_success;
}

void bt_get_attribute(const struct _rocsparse_mat_descr *descr, rocsparse_spmat_attribute attribute,
                      void *value)
{
    memcpy(value, (const char *)descr + attributes[attribute].offset, sizeof(int32_t));
}

rocsparse_status bt_check_matrix_type(const char *caller, const struct _rocsparse_mat_descr *descr,
                                      bool or_triangular)
{
    const bool offered = descr->type == rocsparse_matrix_type_general ||
                         (or_triangular && descr->type == rocsparse_matrix_type_triangular);
    BT_TRY(bt_check(offered, rocsparse_status_not_implemented, caller, "the matrix type",
                    or_triangular ? "is neither general nor triangular" : "is not general"));
    return bt_check(descr->storage_mode == rocsparse_storage_mode_sorted,
                    rocsparse_status_requires_sorted_storage, caller, "the storage mode",
                    "is unsorted");
}

rocsparse_status rocsparse_set_mat_index_base(rocsparse_mat_descr descr,
                                              rocsparse_index_base index_base)
{
    BT_NEED(descr);
    BT_TRY(bt_check_base(__func__, "index_base", index_base));
    descr->base = index_base;
    return rocsparse_status_success;
}

rocsparse_index_base rocsparse_get_mat_index_base(rocsparse_mat_descr descr)
{
    return descr == NULL ? rocsparse_index_base_zero : descr->base;
}

#define DEFINE_SETTER(function, field, attribute)                                                  \
    rocsparse_status function(rocsparse_mat_descr descr, rocsparse_##attribute field)              \
    {                                                                                              \
        return bt_set_attribute(__func__, descr, rocsparse_spmat_##attribute, (int32_t)(field));   \
    }

#define DEFINE_GETTER(function, field, attribute, initial)                                         \
    rocsparse_##attribute function(rocsparse_mat_descr descr)                                      \
    {                                                                                              \
        return descr == NULL ? rocsparse_##attribute##_##initial : descr->field;                   \
    }

DEFINE_SETTER(rocsparse_set_mat_type, type, matrix_type)
DEFINE_GETTER(rocsparse_get_mat_type, type, matrix_type, general)
DEFINE_SETTER(rocsparse_set_mat_fill_mode, fill_mode, fill_mode)
DEFINE_GETTER(rocsparse_get_mat_fill_mode, fill_mode, fill_mode, lower)
DEFINE_SETTER(rocsparse_set_mat_diag_type, diag_type, diag_type)
DEFINE_GETTER(rocsparse_get_mat_diag_type, diag_type, diag_type, non_unit)
DEFINE_SETTER(rocsparse_set_mat_storage_mode, storage_mode, storage_mode)
DEFINE_GETTER(rocsparse_get_mat_storage_mode, storage_mode, storage_mode, sorted)
