// csrsort, and the two calls that sort the values with it: the identity permutation and gthr.
#include "api/conversion/conversions.h"
#include "api/mat_descr.h"
#include "api/scalar.h"

#include <rocsparse/rocsparse.h>

rocsparse_status rocsparse_create_identity_permutation(rocsparse_handle handle, rocsparse_int n,
                                                       rocsparse_int *p)
{
    BT_TRY(bt_check_handle(__func__, handle));
    BT_TRY(bt_check_size(__func__, "n", n));
    BT_TRY(bt_check_array(__func__, "p", p, n));
    const bt_conversion conversion = {.from.entries = n, .to.minor = p};
    return bt_start_conversion(__func__, handle, BT_IDENTITY, &conversion);
}

rocsparse_status rocsparse_csrsort_buffer_size(rocsparse_handle handle, rocsparse_int m,
                                               rocsparse_int n, rocsparse_int nnz,
                                               const rocsparse_int *row_ptr,
                                               const rocsparse_int *col_ind, size_t *buffer_size)
{
    const bt_pattern pattern = bt_csr_pattern(m, n, nnz, row_ptr, col_ind);
    BT_TRY(bt_check_handle(__func__, handle));
    BT_TRY(bt_check_csr(__func__, &bt_plain_names, &pattern));
    BT_NEED(buffer_size);
    return bt_blame(__func__, bt_conversion_scratch_bytes(BT_SORT_ROWS, nnz, buffer_size));
}

rocsparse_status rocsparse_csrsort(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,
                                   rocsparse_int nnz, rocsparse_mat_descr descr,
                                   const rocsparse_int *row_ptr, rocsparse_int *col_ind,
                                   rocsparse_int *perm, void *temp_buffer)
{
    bt_conversion conversion = {.from = bt_csr_pattern(m, n, nnz, row_ptr, col_ind),
                                .to = {.major = perm, .minor = col_ind},
                                .scratch = temp_buffer};
    BT_TRY(bt_check_handle(__func__, handle));
    BT_TRY(bt_check_csr(__func__, &bt_plain_names, &conversion.from));
    BT_NEED(descr);
    if (nnz == 0) {
        return bt_skip_conversion(handle);
    }
    BT_NEED(temp_buffer);
    conversion.from.base = (int)descr->base;
    return bt_start_conversion(__func__, handle, BT_SORT_ROWS, &conversion);
}

static rocsparse_status gather(const char *caller, rocsparse_handle handle, rocsparse_int nnz,
                               bt_values y, void *x_val, const rocsparse_int *x_ind,
                               rocsparse_index_base base)
{
    BT_TRY(bt_check_handle(caller, handle));
    BT_TRY(bt_check_size(caller, "nnz", nnz));
    BT_TRY(bt_check_array(caller, "y", y.data, nnz));
    BT_TRY(bt_check_array(caller, "x_val", x_val, nnz));
    BT_TRY(bt_check_array(caller, "x_ind", x_ind, nnz));
    BT_TRY(bt_check_base(caller, "base", base));
    const bt_conversion conversion = {
        .from = {.entries = nnz, .minor.data = x_ind, .base = (int)base},
        .values = y,
        .to.values = x_val};
    return bt_start_conversion(caller, handle, BT_GATHER, &conversion);
}

#define DEFINE_GTHR(function, X)                                                                   \
    rocsparse_status function(rocsparse_handle handle, rocsparse_int nnz, const bt_value_##X *y,   \
                              bt_value_##X *x_val, const rocsparse_int *x_ind,                     \
                              rocsparse_index_base base)                                           \
    {                                                                                              \
        return gather(__func__, handle, nnz, bt_scalar_values(y, BT_TYPE_OF(X)), x_val, x_ind,     \
                      base);                                                                       \
    }

DEFINE_GTHR(rocsparse_sgthr, s)
DEFINE_GTHR(rocsparse_dgthr, d)
DEFINE_GTHR(rocsparse_cgthr, c)
DEFINE_GTHR(rocsparse_zgthr, z)
