// Each sparse format's creators, getters and pointer setter.
#include "api/generic/getter.h"
#include "api/generic/spmat.h"

#include <rocsparse/rocsparse.h>

// A format is a list of its creator's arguments: (type, name, the descriptor's member). The getter
// has the same list. `array` is void * or const void *.
#define CSR_ARGUMENTS(ITEM, array) COMPRESSED(ITEM, array, row_ptr, col_ind)
#define CSC_ARGUMENTS(ITEM, array) COMPRESSED(ITEM, array, col_ptr, row_ind)
#define COMPRESSED(ITEM, array, pointers, indices)                                                 \
    SIZES(ITEM, rows, cols), ITEM(int64_t, nnz, nnz),                                              \
        COMPRESSED_ARRAYS(ITEM, array, pointers, indices)
#define COO_ARGUMENTS(ITEM, array)                                                                 \
    SIZES(ITEM, rows, cols), ITEM(int64_t, nnz, nnz), ITEM(array, row_ind, major),                 \
        ITEM(array, col_ind, minor), ITEM(array, val, values), TYPES(ITEM, idx_type)
#define ELL_ARGUMENTS(ITEM, array)                                                                 \
    SIZES(ITEM, rows, cols), ITEM(array, col_ind, minor), ITEM(array, val, values),                \
        ITEM(int64_t, width, width), TYPES(ITEM, idx_type)
#define BSR_ARGUMENTS(ITEM, array)                                                                 \
    SIZES(ITEM, mb, nb), ITEM(int64_t, nnzb, nnz), ITEM(rocsparse_direction, dir, dir),            \
        ITEM(int64_t, block_dim, block_dim), COMPRESSED_ARRAYS(ITEM, array, row_ptr, col_ind)

#define SIZES(ITEM, height, length) ITEM(int64_t, height, rows), ITEM(int64_t, length, cols)
#define COMPRESSED_ARRAYS(ITEM, array, pointers, indices)                                          \
    ITEM(array, pointers, major), ITEM(array, indices, minor), ITEM(array, val, values),           \
        ITEM(rocsparse_indextype, pointers##_type, major_type), TYPES(ITEM, indices##_type)
#define TYPES(ITEM, index_type)                                                                    \
    ITEM(rocsparse_indextype, index_type, minor_type),                                             \
        ITEM(rocsparse_index_base, idx_base, attributes.base),                                     \
        ITEM(rocsparse_datatype, data_type, data_type)

#define PARAMETER(type, name, member) type name
#define INITIALIZER(type, name, member) .member = (name)
#define OUTPUT(type, name, member) type *(name)
#define FIELD(type, name, member) BT_FIELD(name, member)

// Fills in what a format's creator doesn't take.
static rocsparse_status create(const char *caller, rocsparse_const_spmat_descr *descr,
                               rocsparse_format format, struct _rocsparse_spmat_descr matrix)
{
    matrix.format = format;
    if (format != rocsparse_format_bsr) {
        matrix.block_dim = 1;
    }
    if (format == rocsparse_format_coo || format == rocsparse_format_ell) {
        matrix.major_type = matrix.minor_type;
    }
    return bt_spmat_create(caller, descr, matrix);
}

static rocsparse_status get(const char *caller, rocsparse_const_spmat_descr descr,
                            rocsparse_format format, const bt_field *fields, size_t count)
{
    BT_TRY(bt_spmat_check_format(caller, descr, format));
    return bt_get_fields(caller, descr, fields, count);
}

#define DEFINE_CREATOR(prefix, name, ARGUMENTS, array)                                             \
    rocsparse_status rocsparse_create_##prefix##name##_descr(                                      \
        rocsparse_##prefix##spmat_descr *descr, ARGUMENTS(PARAMETER, array))                       \
    {                                                                                              \
        return create(__func__, (rocsparse_const_spmat_descr *)descr, rocsparse_format_##name,     \
                      (struct _rocsparse_spmat_descr){ARGUMENTS(INITIALIZER, array)});             \
    }

#define DEFINE_GETTER(prefix, name, ARGUMENTS, array)                                              \
    rocsparse_status rocsparse_##prefix##name##_get(rocsparse_##prefix##spmat_descr descr,         \
                                                    ARGUMENTS(OUTPUT, array))                      \
    {                                                                                              \
        return get(__func__, descr, rocsparse_format_##name, BT_FIELDS(ARGUMENTS(FIELD, array)));  \
    }

#define DEFINE_FORMAT(name, ARGUMENTS)                                                             \
    DEFINE_CREATOR(, name, ARGUMENTS, void *)                                                      \
    DEFINE_GETTER(, name, ARGUMENTS, void *)                                                       \
    DEFINE_GETTER(const_, name, ARGUMENTS, const void *)

// NOLINTBEGIN(bugprone-invalid-enum-default-initialization): `create` sets what is left out
DEFINE_FORMAT(csr, CSR_ARGUMENTS)
DEFINE_FORMAT(csc, CSC_ARGUMENTS)
DEFINE_FORMAT(coo, COO_ARGUMENTS)
DEFINE_FORMAT(ell, ELL_ARGUMENTS)
DEFINE_FORMAT(bsr, BSR_ARGUMENTS)
DEFINE_CREATOR(const_, csr, CSR_ARGUMENTS, const void *)
DEFINE_CREATOR(const_, csc, CSC_ARGUMENTS, const void *)
DEFINE_CREATOR(const_, coo, COO_ARGUMENTS, const void *)
DEFINE_CREATOR(const_, bsr, BSR_ARGUMENTS, const void *)
// NOLINTEND(bugprone-invalid-enum-default-initialization)

#define DEFINE_SET_POINTERS(name, major, minor)                                                    \
    rocsparse_status rocsparse_##name##_set_pointers(rocsparse_spmat_descr descr, void *(major),   \
                                                     void *(minor), void *val)                     \
    {                                                                                              \
        return bt_spmat_set_pointers(__func__, descr, rocsparse_format_##name, major, minor, val); \
    }

DEFINE_SET_POINTERS(csr, row_ptr, col_ind)
DEFINE_SET_POINTERS(csc, col_ptr, row_ind)
DEFINE_SET_POINTERS(coo, row_ind, col_ind)
DEFINE_SET_POINTERS(bsr, row_ptr, col_ind)

rocsparse_status rocsparse_ell_set_pointers(rocsparse_spmat_descr descr, void *col_ind, void *val)
{
    return bt_spmat_set_pointers(__func__, descr, rocsparse_format_ell, NULL, col_ind, val);
}

rocsparse_status rocsparse_create_csr_descr_SWDEV_453599(rocsparse_spmat_descr *descr,
                                                         CSR_ARGUMENTS(PARAMETER, void *))
{
    static const char placeholder;
    struct _rocsparse_spmat_descr matrix = {CSR_ARGUMENTS(INITIALIZER, void *),
                                            .format = rocsparse_format_csr,
                                            .dir = rocsparse_direction_row};
    if (nnz == 0) {
        matrix.major = &placeholder;
    }
    BT_TRY(create(__func__, (rocsparse_const_spmat_descr *)descr, rocsparse_format_csr, matrix));
    (*descr)->major = row_ptr;
    return rocsparse_status_success;
}
