// csr2csc.
#include "api/conversion/conversions.h"
#include "api/scalar.h"

#include <rocsparse/rocsparse.h>

static rocsparse_status check_source(const char *caller, rocsparse_handle handle,
                                     const bt_csr_names *names, const bt_pattern *csr,
                                     rocsparse_action action)
{
    BT_TRY(bt_check_handle(caller, handle));
    BT_TRY(bt_check_csr(caller, names, csr));
    return bt_check_enum(caller, "action", action, rocsparse_action_symbolic,
                         rocsparse_action_numeric);
}

rocsparse_status rocsparse_csr2csc_buffer_size(rocsparse_handle handle, rocsparse_int m,
                                               rocsparse_int n, rocsparse_int nnz,
                                               const rocsparse_int *row_ptr,
                                               const rocsparse_int *col_ind,
                                               rocsparse_action action, size_t *buffer_size)
{
    const bt_pattern pattern = bt_csr_pattern(m, n, nnz, row_ptr, col_ind);
    BT_TRY(check_source(__func__, handle, &bt_plain_names, &pattern, action));
    BT_NEED(buffer_size);
    return bt_blame(__func__, bt_conversion_scratch_bytes(BT_CSR_TO_CSC, nnz, buffer_size));
}

static rocsparse_status transpose(const char *caller, rocsparse_handle handle,
                                  bt_conversion conversion, rocsparse_action action,
                                  rocsparse_index_base base)
{
    const int64_t entries = conversion.from.entries;
    BT_TRY(check_source(caller, handle, &bt_prefixed_csr_names, &conversion.from, action));
    BT_TRY(bt_check_base(caller, "base", base));
    if (action == rocsparse_action_numeric) {
        BT_TRY(bt_check_array(caller, "csr_val", conversion.values.data, entries));
        BT_TRY(bt_check_array(caller, "csc_val", conversion.to.values, entries));
    } else {
        conversion.to.values = NULL;
    }
    BT_TRY(bt_check_array(caller, "csc_row_ind", conversion.to.minor, entries));
    BT_TRY(bt_check_array(caller, "csc_col_ptr", conversion.to.major, conversion.from.columns));
    BT_TRY(bt_check_array(caller, "temp_buffer", conversion.scratch, entries));
    if (entries == 0) {
        return bt_write_empty_rows(caller, handle, conversion.to.major, conversion.from.columns,
                                   (int)base);
    }
    conversion.from.base = conversion.to.base = (int)base;
    return bt_start_conversion(caller, handle, BT_CSR_TO_CSC, &conversion);
}

#define DEFINE_CSR2CSC(function, X)                                                                \
    rocsparse_status function(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,           \
                              rocsparse_int nnz, const bt_value_##X *csr_val,                      \
                              const rocsparse_int *csr_row_ptr, const rocsparse_int *csr_col_ind,  \
                              bt_value_##X *csc_val, rocsparse_int *csc_row_ind,                   \
                              rocsparse_int *csc_col_ptr, rocsparse_action action,                 \
                              rocsparse_index_base base, void *temp_buffer)                        \
    {                                                                                              \
        return transpose(                                                                          \
            __func__, handle,                                                                      \
            (bt_conversion){bt_csr_pattern(m, n, nnz, csr_row_ptr, csr_col_ind),                   \
                            bt_scalar_values(csr_val, BT_TYPE_OF(X)),                              \
                            {.major = csc_col_ptr, .minor = csc_row_ind, .values = csc_val},       \
                            temp_buffer},                                                          \
            action, base);                                                                         \
    }

DEFINE_CSR2CSC(rocsparse_scsr2csc, s)
DEFINE_CSR2CSC(rocsparse_dcsr2csc, d)
DEFINE_CSR2CSC(rocsparse_ccsr2csc, c)
DEFINE_CSR2CSC(rocsparse_zcsr2csc, z)
