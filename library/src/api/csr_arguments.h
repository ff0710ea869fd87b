// The rectangular CSR pattern that the classic products and conversions take.
#pragma once

#include "api/check.h"
#include "common/view.h"

// The base is left for the caller to set, once the descriptor has passed its check.
static inline bt_pattern bt_csr_pattern(rocsparse_int m, rocsparse_int n, rocsparse_int nnz,
                                        const rocsparse_int *row_ptr, const rocsparse_int *col_ind)
{
    return (bt_pattern){BT_CSR, m, n, nnz, {row_ptr, false}, {col_ind, false}, 0};
}

// What a function calls a matrix's arguments.
typedef struct {
    const char *rows, *columns, *entries, *descr, *val, *row_ptr, *col_ind;
} bt_csr_names;

#define BT_NAMES(rows, columns, entries, prefix)                                                   \
    {rows, columns, entries, prefix "descr", prefix "val", prefix "row_ptr", prefix "col_ind"}

static const bt_csr_names bt_plain_names = BT_NAMES("m", "n", "nnz", "");
static const bt_csr_names bt_block_names = BT_NAMES("mb", "nb", "nnzb", "");
static const bt_csr_names bt_prefixed_csr_names = BT_NAMES("m", "n", "nnz", "csr_");
static const bt_csr_names bt_prefixed_bsr_names = BT_NAMES("mb", "nb", "nnzb", "bsr_");

static inline rocsparse_status bt_check_csr(const char *caller, const bt_csr_names *names,
                                            const bt_pattern *csr)
{
    BT_TRY(bt_check_size(caller, names->rows, csr->rows));
    BT_TRY(bt_check_size(caller, names->columns, csr->columns));
    BT_TRY(bt_check_size(caller, names->entries, csr->entries));
    BT_TRY(bt_check(csr->entries == 0 || (csr->rows > 0 && csr->columns > 0),
                    rocsparse_status_invalid_size, caller, names->entries,
                    "is not 0, but the matrix has no rows or no columns"));
    BT_TRY(bt_check_array(caller, names->row_ptr, csr->major.data, csr->rows));
    return bt_check_array(caller, names->col_ind, csr->minor.data, csr->entries);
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
