// csr2bsr and bsr2csr.
#include "api/conversion/conversions.h"
#include "api/handle.h"
#include "api/mat_descr.h"
#include "api/scalar.h"

#include <rocsparse/rocsparse.h>

typedef struct {
    const char *caller;
    rocsparse_handle handle;
    rocsparse_direction dir;
    rocsparse_mat_descr source;
    rocsparse_mat_descr target;
    const bt_csr_names *from, *to;
} block_arguments;

// Checks what the three calls share, and gives the conversion its index bases.
static rocsparse_status begin(const block_arguments *given, bt_conversion *conversion)
{
    const char *caller = given->caller;
    BT_TRY(bt_check_handle(caller, given->handle));
    BT_TRY(bt_check_direction(caller, given->dir));
    BT_TRY(bt_check_csr(caller, given->from, &conversion->from));
    BT_TRY(bt_check_pointer(caller, given->from->descr, given->source));
    BT_TRY(bt_check_block_dim(caller, conversion->values.block_dim));
    BT_TRY(bt_check_pointer(caller, given->to->descr, given->target));
    BT_TRY(bt_check_array(caller, given->to->row_ptr, conversion->to.major, conversion->from.rows));
    conversion->from.base = (int)given->source->base;
    conversion->to.base = (int)given->target->base;
    return rocsparse_status_success;
}

static rocsparse_status begin_from_csr(const block_arguments *given, bt_conversion *conversion)
{
    bt_pattern *csr = &conversion->from;
    BT_TRY(begin(given, conversion));
    BT_TRY(bt_read_entry_count(given->caller, given->handle, csr->major.data, csr->rows, csr->base,
                               &csr->entries));
    return bt_check_csr(given->caller, given->from, csr);
}

static rocsparse_status read_block_count(const block_arguments *given,
                                         const bt_conversion *conversion, int64_t *blocks)
{
    return bt_read_entry_count(given->caller, given->handle, conversion->to.major,
                               bt_blocks_over(conversion->from.rows, conversion->values.block_dim),
                               conversion->to.base, blocks);
}

rocsparse_status rocsparse_csr2bsr_nnz(rocsparse_handle handle, rocsparse_direction dir,
                                       rocsparse_int m, rocsparse_int n,
                                       rocsparse_mat_descr csr_descr,
                                       const rocsparse_int *csr_row_ptr,
                                       const rocsparse_int *csr_col_ind, rocsparse_int block_dim,
                                       rocsparse_mat_descr bsr_descr, rocsparse_int *bsr_row_ptr,
                                       rocsparse_int *bsr_nnz)
{
    const block_arguments given = {__func__,
                                   handle,
                                   dir,
                                   csr_descr,
                                   bsr_descr,
                                   &bt_prefixed_csr_names,
                                   &bt_prefixed_bsr_names};
    bt_conversion conversion = {.from = bt_csr_pattern(m, n, 0, csr_row_ptr, csr_col_ind),
                                .values.block_dim = block_dim,
                                .to.major = bsr_row_ptr};
    BT_TRY(begin_from_csr(&given, &conversion));
    BT_NEED(bsr_nnz);
    bt_note_call(&handle->last_call, BT_KERNEL_CONVERSION);
    BT_TRY(conversion.from.entries == 0
               ? bt_write_empty_rows(__func__, handle, bsr_row_ptr, bt_blocks_over(m, block_dim),
                                     conversion.to.base)
               : bt_blame(__func__, bt_find_blocks(&handle->queue, &conversion)));
    int64_t blocks = 0;
    BT_TRY(read_block_count(&given, &conversion, &blocks));
    const rocsparse_int count = (rocsparse_int)blocks;
    return bt_blame(__func__, bt_deliver(handle, bsr_nnz, &count, sizeof count));
}

static rocsparse_status to_blocks(block_arguments given, bt_conversion conversion)
{
    BT_TRY(begin_from_csr(&given, &conversion));
    if (conversion.from.entries == 0) {
        return bt_skip_conversion(given.handle);
    }
    BT_TRY(bt_check_pointer(given.caller, "csr_val", conversion.values.data));
    int64_t blocks = 0;
    BT_TRY(read_block_count(&given, &conversion, &blocks));
    BT_TRY(bt_check_array(given.caller, "bsr_val", conversion.to.values, blocks));
    BT_TRY(bt_check_array(given.caller, "bsr_col_ind", conversion.to.minor, blocks));
    const int64_t block_size = (int64_t)conversion.values.block_dim * conversion.values.block_dim;
    BT_TRY(bt_check(
        blocks <= INT64_MAX / (int64_t)bt_type_bytes(conversion.values.type) / block_size,
        rocsparse_status_invalid_size, given.caller, "bsr_val", "would not fit in any memory"));
    bt_note_call(&given.handle->last_call, BT_KERNEL_CONVERSION);
    return bt_blame(given.caller, bt_fill_blocks(&given.handle->queue, &conversion, blocks));
}

static rocsparse_status from_blocks(block_arguments given, bt_conversion conversion)
{
    BT_TRY(begin(&given, &conversion));
    const int64_t rows = conversion.from.rows * conversion.values.block_dim;
    const int64_t columns = conversion.from.columns * conversion.values.block_dim;
    BT_TRY(bt_check(rows <= INT32_MAX && columns <= INT32_MAX, rocsparse_status_invalid_size,
                    given.caller, "the expanded matrix", "is too large for 32-bit indices"));
    if (rows == 0 || columns == 0) {
        return bt_write_empty_rows(given.caller, given.handle, conversion.to.major, rows,
                                   conversion.to.base);
    }
    const char *const names[] = {"bsr_val", "bsr_col_ind", "csr_val", "csr_col_ind"};
    const void *const arrays[] = {conversion.values.data, conversion.from.minor.data,
                                  conversion.to.values, conversion.to.minor};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        BT_TRY(bt_check_uncounted_array(given.caller, given.handle, &conversion.from, names[i],
                                        arrays[i]));
    }
    return bt_start_conversion(given.caller, given.handle, BT_BSR_TO_CSR, &conversion);
}

// FROM and TO are the prefixes of the arguments' names.
#define DEFINE_CONVERSION(function, X, FROM, TO, rows, columns, convert)                           \
    rocsparse_status function(                                                                     \
        rocsparse_handle handle, rocsparse_direction dir, rocsparse_int rows,                      \
        rocsparse_int columns, rocsparse_mat_descr FROM##_descr, const bt_value_##X *FROM##_val,   \
        const rocsparse_int *FROM##_row_ptr, const rocsparse_int *FROM##_col_ind,                  \
        rocsparse_int block_dim, rocsparse_mat_descr TO##_descr, bt_value_##X *TO##_val,           \
        rocsparse_int *TO##_row_ptr, rocsparse_int *TO##_col_ind)                                  \
    {                                                                                              \
        return convert(                                                                            \
            (block_arguments){__func__, handle, dir, FROM##_descr, TO##_descr,                     \
                              &bt_prefixed_##FROM##_names, &bt_prefixed_##TO##_names},             \
            (bt_conversion){                                                                       \
                bt_csr_pattern(rows, columns, 0, FROM##_row_ptr, FROM##_col_ind),                  \
                bt_block_values(FROM##_val, BT_TYPE_OF(X), dir, block_dim),                        \
                .to = {.major = TO##_row_ptr, .minor = TO##_col_ind, .values = TO##_val}});        \
    }

DEFINE_CONVERSION(rocsparse_scsr2bsr, s, csr, bsr, m, n, to_blocks)
DEFINE_CONVERSION(rocsparse_dcsr2bsr, d, csr, bsr, m, n, to_blocks)
DEFINE_CONVERSION(rocsparse_ccsr2bsr, c, csr, bsr, m, n, to_blocks)
DEFINE_CONVERSION(rocsparse_zcsr2bsr, z, csr, bsr, m, n, to_blocks)

DEFINE_CONVERSION(rocsparse_sbsr2csr, s, bsr, csr, mb, nb, from_blocks)
DEFINE_CONVERSION(rocsparse_dbsr2csr, d, bsr, csr, mb, nb, from_blocks)
DEFINE_CONVERSION(rocsparse_cbsr2csr, c, bsr, csr, mb, nb, from_blocks)
DEFINE_CONVERSION(rocsparse_zbsr2csr, z, bsr, csr, mb, nb, from_blocks)
