#include "analysis/gpu/repeats.h"

static rocsparse_status sort_and_compare(const bt_queue *queue, bt_repeat_work *work,
                                         bt_allocation *memory)
{
    const int64_t count = work->view.entries;
    bt_sort_space sort = {0};
    BT_TRY(bt_sort_space_bytes(count, &sort.bytes));
    BT_TRY(BT_ALLOCATE(memory, BT_ARRAY(work->keys, count), BT_ARRAY(work->sorted, count),
                       {(void *)&sort.memory, sort.bytes}));
    BT_TRY(bt_launch_over(queue, bt_key_entries_kernel(), count, work));
    BT_TRY(bt_sort_keys(queue, sort, work->keys, work->sorted, count, 0, 2 * work->column_bits));
    return bt_launch_over(queue, bt_find_repeats_kernel(), count, work);
}

rocsparse_status bt_refuse_repeats(const bt_queue *queue, const bt_row_view *view,
                                   const bt_workspace *space)
{
    bt_repeat_work work = {
        .view = *view, .column_bits = bt_bits_for(view->rows), .totals = space->totals};
    bt_allocation memory = {0};
    const rocsparse_status status = sort_and_compare(queue, &work, &memory);
    bt_device_free(memory.memory);
    BT_TRY(status);
    bt_totals totals;
    return bt_read_totals(queue, space, &totals);
}
