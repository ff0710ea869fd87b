#include "analysis/gpu/order.h"

rocsparse_status bt_workspace_open(const bt_queue *queue, int64_t rows, int64_t sort_count,
                                   bt_workspace *space)
{
    bt_order_work *order = &space->order;
    *order = (bt_order_work){.rows = (int32_t)rows, .row_bits = bt_bits_for(rows), .strips = 1};
    BT_TRY(bt_sort_space_bytes(sort_count > rows ? sort_count : rows + 1, &space->sort.bytes));
    BT_TRY(BT_ALLOCATE(&space->memory, BT_ARRAY(order->keys, rows), BT_ARRAY(order->sorted, rows),
                       BT_ARRAY(order->sums, rows + 1), BT_ARRAY(space->totals, 1),
                       {(void *)&space->eight_per_row, 8 * (size_t)rows},
                       {(void *)&space->sort.memory, space->sort.bytes}));
    return bt_fill_bytes(queue, space->totals, 0, sizeof *space->totals);
}

rocsparse_status bt_read_totals(const bt_queue *queue, const bt_workspace *space, bt_totals *totals)
{
    BT_TRY(bt_copy_to_host(queue, totals, space->totals, sizeof *totals));
    if (bt_first_row(totals, BT_FIRST_BROKEN) != BT_NO_PIVOT) {
        return rocsparse_status_invalid_value;
    }
    if (bt_first_row(totals, BT_FIRST_UNSORTED) != BT_NO_PIVOT) {
        return rocsparse_status_requires_sorted_storage;
    }
    const uint32_t misplaced = bt_first_row(totals, BT_FIRST_MISPLACED);
    if (misplaced != BT_NO_PIVOT) {
        return bt_fail(rocsparse_status_invalid_value,
                       "analysis: row %u (counted from 0) differs from the pattern whose analysis "
                       "is being reused",
                       misplaced);
    }
    return rocsparse_status_success;
}

rocsparse_status bt_cut_slices(const bt_queue *queue, bt_workspace *space, int64_t levels,
                               bt_slices *slices, bt_allocation *memory)
{
    bt_order_work *order = &space->order;
    const int64_t rows = order->rows;
    const int key_bits = order->row_bits + BT_LANE_BITS + bt_bits_for(levels - 1);
    if (key_bits > 64) {
        return bt_fail(rocsparse_status_invalid_size, "analysis: too many rows and levels");
    }
    BT_TRY(bt_sort_keys(queue, space->sort, order->keys, order->sorted, rows, order->row_bits,
                        key_bits));
    BT_TRY(bt_launch_over(queue, bt_count_slices_kernel(), rows + 1, order));
    BT_TRY(bt_exclusive_sum(queue, space->sort, order->sums, rows + 1));
    BT_TRY(bt_copy_to_host(queue, &slices->count, order->sums + rows, sizeof slices->count));
    BT_TRY(BT_ALLOCATE(memory, BT_ARRAY(slices->slices, slices->count)));
    order->slices = slices->slices;
    return bt_launch_over(queue, bt_write_slices_kernel(), rows, order);
}
