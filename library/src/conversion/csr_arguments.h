// The rectangular CSR pattern that the classic products and conversions take.
#pragma once

#include "common/check.h"
#include "common/view.h"

// The base is left for the caller to set, once the descriptor has passed its check.
static inline bt_pattern bt_csr_pattern(rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                                        const rocsparse_int *row_ptr, const rocsparse_int *col_ind)
{
    return (bt_pattern){BT_CSR, m, n, nnz, {row_ptr, false}, {col_ind, false}, 0};
}

static inline rocsparse_status bt_check_csr(const char *caller, const bt_pattern *csr)
{
    BT_TRY(bt_check_size(caller, "the row count", csr->rows));
    BT_TRY(bt_check_size(caller, "the column count", csr->columns));
    BT_TRY(bt_check_size(caller, "the entry count", csr->entries));
    BT_TRY(bt_check(csr->entries == 0 || (csr->rows > 0 && csr->columns > 0),
                    rocsparse_status_invalid_size, caller, "the matrix",
                    "has entries but no rows or no columns"));
    BT_TRY(bt_check_array(caller, "row_ptr", csr->major.data, csr->rows));
    return bt_check_array(caller, "col_ind", csr->minor.data, csr->entries);
}

static inline bt_values bt_block_values(const void *data, bt_type type, rocsparse_direction dir,
                                        rocsparse_int block_dim)
{
    return (bt_values){(void *)data, type, block_dim, dir == rocsparse_direction_column, 0};
}

static inline bt_values bt_scalar_values(const void *data, bt_type type)
{
    return bt_block_values(data, type, rocsparse_direction_row, 1);
}
