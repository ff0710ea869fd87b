#include "analysis/gpu/parts.h"

static rocsparse_status stagger(const bt_queue *queue, bt_part_work *work, int key_bits,
                                bt_allocation *memory)
{
    const int64_t count = work->slices.count;
    bt_sort_space sort = {0};
    BT_TRY(bt_sort_space_bytes(count, &sort.bytes));
    BT_TRY(BT_ALLOCATE(memory, BT_ARRAY(work->keys, count), BT_ARRAY(work->sorted, count),
                       BT_ARRAY(work->copies, count), {(void *)&sort.memory, sort.bytes}));
    BT_TRY(bt_launch_over(queue, bt_key_parts_kernel(), count, work));
    BT_TRY(bt_sort_keys(queue, sort, work->keys, work->sorted, count, work->index_bits, key_bits));
    return bt_launch_over(queue, bt_move_parts_kernel(), count, work);
}

rocsparse_status bt_stagger_parts(const bt_queue *queue, const bt_order_work *order,
                                  const bt_plan_facts *facts, bt_slices slices)
{
    bt_part_work work = {
        .order = *order,
        .slices = slices,
        .index_bits = bt_bits_for(slices.count),
    };
    const int key_bits = work.index_bits + BT_PART_BITS +
                         bt_bits_for(facts->levels + facts->rows / BT_NEIGHBOURING_ROWS);
    const bool mostly_parts = slices.count > facts->rows;
    const bool wide = slices.count / facts->levels > 4 * queue->device.compute_units;
    if (!mostly_parts || !wide || key_bits > 64) {
        return rocsparse_status_success;
    }
    bt_allocation memory = {0};
    const rocsparse_status status = stagger(queue, &work, key_bits, &memory);
    bt_device_free(memory.memory);
    return status;
}
