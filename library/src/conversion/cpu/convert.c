// The asynchronous conversions, each one operation on the stream.
#include "conversion/cpu/entries.h"
#include "runtime/host/stream.h"

enum { KEY_SHIFT = 32 };

// For the conversions that are not told the entry count.
static bt_conversion with_stored_count(const bt_conversion *conversion)
{
    bt_conversion counted = *conversion;
    const bt_pattern *from = &conversion->from;
    const int64_t entries = bt_index_at(from->major, from->rows) - from->base;
    counted.from.entries = entries > 0 ? entries : 0;
    return counted;
}

// The row of an entry, from the row of an earlier one.
static int64_t advance_row(const bt_pattern *csr, int64_t row, int64_t entry)
{
    while (row + 1 < csr->rows && bt_unchecked_row_start(csr, row + 1) <= entry) {
        row++;
    }
    return row;
}

static void write_identity(const void *arguments)
{
    const bt_conversion *conversion = arguments;
    for (int64_t k = 0; k < conversion->from.entries; k++) {
        conversion->to.minor[k] = (int32_t)k;
    }
}

static void gather_some_values(const void *context, int64_t first, int64_t end)
{
    const bt_conversion *conversion = context;
    const size_t bytes = bt_type_bytes(conversion->values.type);
    for (int64_t k = first; k < end; k++) {
        const int64_t from = bt_index_at(conversion->from.minor, k) - conversion->from.base;
        if (from >= 0) {
            bt_move_value(conversion, k, from);
        } else {
            memset((char *)conversion->to.values + (k * bytes), 0, bytes);
        }
    }
}

static void gather_values(const void *arguments)
{
    const bt_conversion *conversion = arguments;
    bt_share_out(conversion->from.entries, conversion->from.entries, gather_some_values,
                 conversion);
}

static void compress_rows(const void *arguments)
{
    const bt_conversion *conversion = arguments;
    const bt_pattern *coo = &conversion->from;
    int64_t start = 0;
    for (int64_t row = 0; row <= coo->rows; row++) {
        while (start < coo->entries && bt_index_at(coo->major, start) < row + coo->base) {
            start++;
        }
        conversion->to.major[row] = (int32_t)(start + conversion->to.base);
    }
}

static void expand_rows(const void *arguments)
{
    const bt_conversion *conversion = arguments;
    for (int64_t k = 0, row = 0; k < conversion->from.entries; k++) {
        row = advance_row(&conversion->from, row, k);
        conversion->to.major[k] = (int32_t)(row + conversion->to.base);
    }
}

// A key first holds a column and its position, which makes the sort stable, and then the column
// and the element of the permutation that were at that position.
static void sort_row(const bt_conversion *conversion, uint64_t *keys, int64_t first, int64_t end)
{
    int32_t *columns = conversion->to.minor;
    int32_t *permutation = conversion->to.major;
    for (int64_t k = first; k < end; k++) {
        keys[k] = (uint64_t)bt_column_of(&conversion->from, k) << KEY_SHIFT | (uint64_t)k;
    }
    bt_sort_in_place(keys + first, end - first);
    for (int64_t k = first; k < end; k++) {
        const uint32_t from = (uint32_t)keys[k];
        keys[k] = (uint64_t)columns[from] << KEY_SHIFT |
                  (uint32_t)(permutation != NULL ? permutation[from] : 0);
    }
    for (int64_t k = first; k < end; k++) {
        columns[k] = (int32_t)(keys[k] >> KEY_SHIFT);
        if (permutation != NULL) {
            permutation[k] = (int32_t)(uint32_t)keys[k];
        }
    }
}

// If not, rows overlap, and threads that write them would race.
static bool pointers_ascend(const bt_pattern *csr)
{
    for (int64_t row = 0; row < csr->rows; row++) {
        if (bt_unchecked_row_start(csr, row + 1) < bt_unchecked_row_start(csr, row)) {
            return false;
        }
    }
    return true;
}

static void share_out_rows(const bt_conversion *conversion, int64_t entries,
                           bt_chunk_function *function)
{
    if (bt_worth_threads(entries) && pointers_ascend(&conversion->from)) {
        bt_share_out(conversion->from.rows, entries, function, conversion);
    } else {
        function(conversion, 0, conversion->from.rows);
    }
}

static void sort_some_rows(const void *context, int64_t first, int64_t end)
{
    const bt_conversion *conversion = context;
    const bt_pattern *csr = &conversion->from;
    char *scratch = conversion->scratch;
    uint64_t *keys = (uint64_t *)(scratch + (-(uintptr_t)scratch % sizeof *keys));
    for (int64_t row = first; row < end; row++) {
        sort_row(conversion, keys, bt_unchecked_row_start(csr, row),
                 bt_unchecked_row_start(csr, row + 1));
    }
}

static void sort_rows(const void *arguments)
{
    const bt_conversion *conversion = arguments;
    share_out_rows(conversion, conversion->from.entries, sort_some_rows);
}

// A counting sort. While entries move, pointer j + 1 is the next free place of column j.
static void csr_to_csc(const void *arguments)
{
    const bt_conversion *conversion = arguments;
    const bt_pattern *csr = &conversion->from;
    uint32_t *next = (uint32_t *)conversion->to.major + 1;
    memset(next, 0, (size_t)csr->columns * sizeof *next);
    for (int64_t k = 0; k < csr->entries; k++) {
        const int64_t column = bt_column_of(csr, k);
        if (column < csr->columns) {
            next[column]++;
        }
    }
    conversion->to.major[0] = conversion->to.base;
    for (int64_t column = 0, start = conversion->to.base; column < csr->columns; column++) {
        const uint32_t count = next[column];
        next[column] = (uint32_t)start;
        start += count;
    }
    for (int64_t k = 0, row = 0; k < csr->entries; k++) {
        const int64_t column = bt_column_of(csr, k);
        if (column == csr->columns) {
            continue;
        }
        const int64_t place = (int64_t)next[column]++ - conversion->to.base;
        row = advance_row(csr, row, k);
        conversion->to.minor[place] = (int32_t)(row + conversion->to.base);
        if (conversion->to.values != NULL) {
            bt_move_value(conversion, place, k);
        }
    }
}

// A block row takes the same stretch of the values in both formats.
static void expand_block_row(const bt_conversion *conversion, const bt_pattern *bsr, int64_t row)
{
    const int64_t dim = conversion->values.block_dim;
    const int64_t first = bt_unchecked_row_start(bsr, row);
    const int64_t end = bt_unchecked_row_start(bsr, row + 1);
    int64_t place = first * dim * dim;
    for (int64_t i = 0; i < dim; i++) {
        conversion->to.major[(row * dim) + i] = (int32_t)(place + conversion->to.base);
        for (int64_t block = first; block < end; block++) {
            const int64_t left = (bt_index_at(bsr->minor, block) - bsr->base) * dim;
            for (int64_t j = 0; j < dim; j++, place++) {
                conversion->to.minor[place] = (int32_t)(left + j + conversion->to.base);
                bt_move_value(conversion, place,
                              bt_block_element(&conversion->values, block, i, j));
            }
        }
    }
}

static void expand_block_rows(const void *context, int64_t first, int64_t end)
{
    const bt_conversion *conversion = context;
    for (int64_t row = first; row < end; row++) {
        expand_block_row(conversion, &conversion->from, row);
    }
}

static void bsr_to_csr(const void *arguments)
{
    const bt_conversion conversion = with_stored_count(arguments);
    const int64_t dim = conversion.values.block_dim;
    const int64_t entries = conversion.from.entries * dim * dim;
    share_out_rows(&conversion, entries, expand_block_rows);
    conversion.to.major[conversion.from.rows * dim] = (int32_t)(entries + conversion.to.base);
}

static void clear_dense_columns(const void *context, int64_t first, int64_t end)
{
    const bt_conversion *conversion = context;
    const size_t bytes = bt_type_bytes(conversion->values.type);
    for (int64_t column = first; column < end; column++) {
        memset((char *)conversion->to.values + (column * conversion->to.leading_dimension * bytes),
               0, conversion->from.rows * bytes);
    }
}

static void fill_dense_rows(const void *context, int64_t first, int64_t end)
{
    const bt_conversion *conversion = context;
    const bt_pattern *csr = &conversion->from;
    for (int64_t row = first; row < end; row++) {
        const int64_t row_end = bt_unchecked_row_start(csr, row + 1);
        for (int64_t k = bt_unchecked_row_start(csr, row); k < row_end; k++) {
            const int64_t column = bt_column_of(csr, k);
            if (column < csr->columns) {
                bt_move_value(conversion, (column * conversion->to.leading_dimension) + row, k);
            }
        }
    }
}

static void csr_to_dense(const void *arguments)
{
    const bt_conversion conversion = with_stored_count(arguments);
    const bt_pattern *csr = &conversion.from;
    bt_share_out(csr->columns, csr->rows * csr->columns, clear_dense_columns, &conversion);
    bt_share_out(csr->rows, csr->entries, fill_dense_rows, &conversion);
}

rocsparse_status bt_conversion_scratch_bytes(bt_conversion_kind kind, int64_t entries,
                                             size_t *bytes)
{
    // One key more leaves room to align them.
    *bytes = (size_t)((kind == BT_SORT_ROWS ? entries : 0) + 1) * sizeof(uint64_t);
    return rocsparse_status_success;
}

rocsparse_status bt_convert(const bt_queue *queue, bt_conversion_kind kind,
                            const bt_conversion *conversion)
{
    static bt_operation *const operations[] = {
        [BT_IDENTITY] = write_identity,  [BT_GATHER] = gather_values,
        [BT_COO_TO_CSR] = compress_rows, [BT_CSR_TO_COO] = expand_rows,
        [BT_SORT_ROWS] = sort_rows,      [BT_CSR_TO_CSC] = csr_to_csc,
        [BT_BSR_TO_CSR] = bsr_to_csr,    [BT_CSR_TO_DENSE] = csr_to_dense};
    return bt_submit(queue->stream, operations[kind], conversion, sizeof *conversion);
}
