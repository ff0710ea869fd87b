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

#define DEFINE_CREATOR(function, prefix, name, ARGUMENTS, array)                                   \
    rocsparse_status function(rocsparse_##prefix##spmat_descr *descr, ARGUMENTS(PARAMETER, array)) \
    {                                                                                              \
        return create(__func__, (rocsparse_const_spmat_descr *)descr, rocsparse_format_##name,     \
                      (struct _rocsparse_spmat_descr){ARGUMENTS(INITIALIZER, array)});             \
    }

#define DEFINE_GETTER(function, prefix, name, ARGUMENTS, array)                                    \
    rocsparse_status function(rocsparse_##prefix##spmat_descr descr, ARGUMENTS(OUTPUT, array))     \
    {                                                                                              \
        return get(__func__, descr, rocsparse_format_##name, BT_FIELDS(ARGUMENTS(FIELD, array)));  \
    }

// NOLINTBEGIN(bugprone-invalid-enum-default-initialization): `create` sets what is left out
DEFINE_CREATOR(rocsparse_create_csr_descr, , csr, CSR_ARGUMENTS, void *)
DEFINE_CREATOR(rocsparse_create_const_csr_descr, const_, csr, CSR_ARGUMENTS, const void *)
DEFINE_CREATOR(rocsparse_create_csc_descr, , csc, CSC_ARGUMENTS, void *)
DEFINE_CREATOR(rocsparse_create_const_csc_descr, const_, csc, CSC_ARGUMENTS, const void *)
DEFINE_CREATOR(rocsparse_create_coo_descr, , coo, COO_ARGUMENTS, void *)
DEFINE_CREATOR(rocsparse_create_const_coo_descr, const_, coo, COO_ARGUMENTS, const void *)
DEFINE_CREATOR(rocsparse_create_ell_descr, , ell, ELL_ARGUMENTS, void *)
DEFINE_CREATOR(rocsparse_create_bsr_descr, , bsr, BSR_ARGUMENTS, void *)
DEFINE_CREATOR(rocsparse_create_const_bsr_descr, const_, bsr, BSR_ARGUMENTS, const void *)
// NOLINTEND(bugprone-invalid-enum-default-initialization)

DEFINE_GETTER(rocsparse_csr_get, , csr, CSR_ARGUMENTS, void *)
DEFINE_GETTER(rocsparse_const_csr_get, const_, csr, CSR_ARGUMENTS, const void *)
DEFINE_GETTER(rocsparse_csc_get, , csc, CSC_ARGUMENTS, void *)
DEFINE_GETTER(rocsparse_const_csc_get, const_, csc, CSC_ARGUMENTS, const void *)
DEFINE_GETTER(rocsparse_coo_get, , coo, COO_ARGUMENTS, void *)
DEFINE_GETTER(rocsparse_const_coo_get, const_, coo, COO_ARGUMENTS, const void *)
DEFINE_GETTER(rocsparse_ell_get, , ell, ELL_ARGUMENTS, void *)
DEFINE_GETTER(rocsparse_const_ell_get, const_, ell, ELL_ARGUMENTS, const void *)
DEFINE_GETTER(rocsparse_bsr_get, , bsr, BSR_ARGUMENTS, void *)
DEFINE_GETTER(rocsparse_const_bsr_get, const_, bsr, BSR_ARGUMENTS, const void *)

#define DEFINE_SET_POINTERS(function, name, major, minor)                                          \
    rocsparse_status function(rocsparse_spmat_descr descr, void *(major), void *(minor),           \
                              void *val)                                                           \
    {                                                                                              \
        return bt_spmat_set_pointers(__func__, descr, rocsparse_format_##name, major, minor, val); \
    }

DEFINE_SET_POINTERS(rocsparse_csr_set_pointers, csr, row_ptr, col_ind)
DEFINE_SET_POINTERS(rocsparse_csc_set_pointers, csc, col_ptr, row_ind)
DEFINE_SET_POINTERS(rocsparse_coo_set_pointers, coo, row_ind, col_ind)
DEFINE_SET_POINTERS(rocsparse_bsr_set_pointers, bsr, row_ptr, col_ind)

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
