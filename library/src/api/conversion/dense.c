// csr2dense.
#include "api/conversion/conversions.h"
#include "api/mat_descr.h"
#include "api/scalar.h"

#include <rocsparse/rocsparse.h>

static rocsparse_status densify(const char *caller, rocsparse_handle handle,
                                rocsparse_mat_descr descr, bt_conversion conversion)
{
    BT_TRY(bt_check_handle(caller, handle));
    BT_TRY(bt_check_csr(caller, &bt_plain_names, &conversion.from));
    BT_TRY(bt_check_pointer(caller, "descr", descr));
    BT_TRY(bt_check(conversion.to.leading_dimension >= conversion.from.rows,
                    rocsparse_status_invalid_size, caller, "ld", "is below m"));
    if (conversion.from.rows == 0 || conversion.from.columns == 0) {
        return bt_skip_conversion(handle);
    }
    BT_TRY(bt_check_pointer(caller, "A", conversion.to.values));
    conversion.from.base = (int)descr->base;
    BT_TRY(
        bt_check_uncounted_array(caller, handle, &conversion.from, "val", conversion.values.data));
    BT_TRY(bt_check_uncounted_array(caller, handle, &conversion.from, "col_ind",
                                    conversion.from.minor.data));
    return bt_start_conversion(caller, handle, BT_CSR_TO_DENSE, &conversion);
}

#define DEFINE_CSR2DENSE(function, X)                                                              \
    rocsparse_status function(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,           \
                              rocsparse_mat_descr descr, const bt_value_##X *val,                  \
                              const rocsparse_int *row_ptr, const rocsparse_int *col_ind,          \
                              bt_value_##X *A, rocsparse_int ld)                                   \
    {                                                                                              \
        return densify(__func__, handle, descr,                                                    \
                       (bt_conversion){bt_csr_pattern(m, n, 0, row_ptr, col_ind),                  \
                                       bt_scalar_values(val, BT_TYPE_OF(X)),                       \
                                       .to = {.values = A, .leading_dimension = ld}});             \
    }

DEFINE_CSR2DENSE(rocsparse_scsr2dense, s)
DEFINE_CSR2DENSE(rocsparse_dcsr2dense, d)
DEFINE_CSR2DENSE(rocsparse_ccsr2dense, c)
DEFINE_CSR2DENSE(rocsparse_zcsr2dense, z)
