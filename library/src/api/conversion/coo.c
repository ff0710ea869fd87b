// coo2csr and csr2coo.
#include "api/conversion/conversions.h"

#include <rocsparse/rocsparse.h>

static rocsparse_status check_arguments(const char *caller, rocsparse_handle handle,
                                        const rocsparse_int *row_ptr, const rocsparse_int *row_ind,
                                        rocsparse_int nnz, rocsparse_int m,
                                        rocsparse_index_base base)
{
    BT_TRY(bt_check_handle(caller, handle));
    BT_TRY(bt_check_size(caller, "nnz", nnz));
    BT_TRY(bt_check_size(caller, "m", m));
    BT_TRY(bt_check(m > 0 || nnz == 0, rocsparse_status_invalid_size, caller, "nnz",
                    "is not 0, but m is"));
    BT_TRY(bt_check_array(caller, "row_ptr", row_ptr, m));
    BT_TRY(bt_check_array(caller, "row_ind", row_ind, nnz));
    return bt_check_base(caller, "base", base);
}

rocsparse_status rocsparse_coo2csr(rocsparse_handle handle, const rocsparse_int *row_ind,
                                   rocsparse_int nnz, rocsparse_int m, rocsparse_int *row_ptr,
                                   rocsparse_index_base base)
{
    BT_TRY(check_arguments(__func__, handle, row_ptr, row_ind, nnz, m, base));
    if (nnz == 0) {
        return bt_write_empty_rows(__func__, handle, row_ptr, m, (int)base);
    }
    const bt_conversion conversion = {
        .from = {BT_COO, m, .entries = nnz, .major.data = row_ind, .base = (int)base},
        .to = {.major = row_ptr, .base = (int)base}};
    return bt_start_conversion(__func__, handle, BT_COO_TO_CSR, &conversion);
}

rocsparse_status rocsparse_csr2coo(rocsparse_handle handle, const rocsparse_int *row_ptr,
                                   rocsparse_int nnz, rocsparse_int m, rocsparse_int *row_ind,
                                   rocsparse_index_base base)
{
    BT_TRY(check_arguments(__func__, handle, row_ptr, row_ind, nnz, m, base));
    const bt_conversion conversion = {
        .from = {BT_CSR, m, .entries = nnz, .major.data = row_ptr, .base = (int)base},
        .to = {.major = row_ind, .base = (int)base}};
    return bt_start_conversion(__func__, handle, BT_CSR_TO_COO, &conversion);
}
