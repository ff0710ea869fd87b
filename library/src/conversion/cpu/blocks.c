// CSR to BSR. Each block row sorts its block columns in its own stretch of a temporary array.
#include "conversion/cpu/entries.h"

typedef struct {
    int64_t start; // of its stretch
    int64_t rank;  // of its first block
} block_row;

typedef struct {
    const bt_conversion *conversion;
    int64_t row_count;
    block_row *rows; // and one more, for the totals
    uint64_t *columns;
} block_pattern;

// Leaves the distinct block columns of the entries at the start of `columns`, and counts them.
static int64_t list_block_columns(const bt_conversion *conversion, int64_t first, int64_t end,
                                  uint64_t *columns)
{
    int64_t count = 0;
    for (int64_t k = first; k < end; k++) {
        const int64_t column = bt_column_of(&conversion->from, k);
        const uint64_t block = (uint32_t)column / (uint32_t)conversion->values.block_dim;
        if (column < conversion->from.columns && (count == 0 || columns[count - 1] != block)) {
            columns[count++] = block;
        }
    }
    bt_sort_in_place(columns, count);
    int64_t distinct = 0;
    for (int64_t k = 0; k < count; k++) {
        if (distinct == 0 || columns[distinct - 1] != columns[k]) {
            columns[distinct++] = columns[k];
        }
    }
    return distinct;
}

static int64_t top_row(const bt_conversion *conversion, int64_t block_row_index)
{
    const int64_t row = block_row_index * conversion->values.block_dim;
    return row < conversion->from.rows ? row : conversion->from.rows;
}

// Leaves each row's count of blocks in the next row's rank, ready for a running sum.
static void list_block_rows(const void *context, int64_t first, int64_t end)
{
    const block_pattern *found = context;
    block_row *rows = found->rows;
    for (int64_t i = first; i < end; i++) {
        rows[i + 1].rank = list_block_columns(found->conversion, rows[i].start, rows[i + 1].start,
                                              found->columns + rows[i].start);
    }
}

// The caller frees `rows`, which is the one allocation.
static rocsparse_status list_blocks(const bt_conversion *conversion, block_pattern *found)
{
    const bt_pattern *csr = &conversion->from;
    const int64_t count = bt_blocks_over(csr->rows, conversion->values.block_dim);
    void *memory = NULL;
    BT_TRY(bt_device_alloc(&memory,
                           ((count + 1) * sizeof(block_row)) + (csr->entries * sizeof(uint64_t))));
    block_row *rows = memory;
    *found = (block_pattern){conversion, count, rows, (uint64_t *)(rows + count + 1)};
    rows[0] = (block_row){0, 0};
    for (int64_t i = 1; i <= count; i++) {
        // Even under falling pointers, stretches must not overlap.
        const int64_t start = bt_unchecked_row_start(csr, top_row(conversion, i));
        rows[i].start = start > rows[i - 1].start ? start : rows[i - 1].start;
    }
    bt_share_out(count, csr->entries, list_block_rows, found);
    for (int64_t i = 0; i < count; i++) {
        rows[i + 1].rank += rows[i].rank;
    }
    return rocsparse_status_success;
}

rocsparse_status bt_find_blocks(const bt_queue *queue, const bt_conversion *conversion)
{
    block_pattern found;
    BT_TRY(bt_synchronize(queue));
    BT_TRY(list_blocks(conversion, &found));
    for (int64_t i = 0; i <= found.row_count; i++) {
        conversion->to.major[i] = (int32_t)(found.rows[i].rank + conversion->to.base);
    }
    bt_device_free(found.rows);
    return rocsparse_status_success;
}

// The last place whose column is at most `wanted`, or the first. Needs at least one.
static int64_t place_of(const uint64_t *columns, int64_t count, uint64_t wanted)
{
    int64_t place = 0;
    for (; count > 1; count -= count / 2) {
        place += columns[place + (count / 2)] <= wanted ? count / 2 : 0;
    }
    return place;
}

static void fill_block_row(const block_pattern *found, int64_t index)
{
    const bt_conversion *conversion = found->conversion;
    const uint32_t dim = (uint32_t)conversion->values.block_dim;
    const uint64_t *columns = found->columns + found->rows[index].start;
    const int64_t first = found->rows[index].rank;
    const int64_t count = found->rows[index + 1].rank - first;
    if (count == 0) {
        return;
    }
    memset((char *)conversion->to.values + bt_blocks_bytes(&conversion->values, first), 0,
           bt_blocks_bytes(&conversion->values, count));
    for (int64_t k = 0; k < count; k++) {
        conversion->to.minor[first + k] = (int32_t)columns[k] + conversion->to.base;
    }
    const int64_t top = top_row(conversion, index);
    for (int64_t row = top; row < top_row(conversion, index + 1); row++) {
        const int64_t end = bt_unchecked_row_start(&conversion->from, row + 1);
        for (int64_t k = bt_unchecked_row_start(&conversion->from, row); k < end; k++) {
            const uint32_t column = (uint32_t)bt_column_of(&conversion->from, k);
            if (column < conversion->from.columns) {
                const int64_t block = first + place_of(columns, count, column / dim);
                bt_move_value(conversion,
                              bt_block_element(&conversion->values, block, row - top, column % dim),
                              k);
            }
        }
    }
}

static void fill_block_rows(const void *context, int64_t first, int64_t end)
{
    for (int64_t i = first; i < end; i++) {
        fill_block_row(context, i);
    }
}

rocsparse_status bt_fill_blocks(const bt_queue *queue, const bt_conversion *conversion,
                                int64_t blocks)
{
    block_pattern found;
    BT_TRY(bt_synchronize(queue));
    BT_TRY(list_blocks(conversion, &found));
    const rocsparse_status status = bt_check_block_count(found.rows[found.row_count].rank, blocks);
    if (status == rocsparse_status_success) {
        bt_share_out(found.row_count, conversion->from.entries, fill_block_rows, &found);
    }
    bt_device_free(found.rows);
    return status;
}
