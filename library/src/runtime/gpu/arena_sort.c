#include "runtime/gpu/sort.h"

rocsparse_status bt_sort_in(bt_arena *arena, const uint64_t *keys, uint64_t *sorted, int64_t count,
                            int first_bit, int end_bit)
{
    if (count == 0) {
        return rocsparse_status_success;
    }
    bt_sort_space space = {0};
    BT_TRY(bt_sort_space_bytes(count, &space.bytes));
    BT_TRY(BT_TAKE(arena, {(void *)&space.memory, space.bytes}));
    return bt_sort_keys(arena->queue, space, keys, sorted, count, first_bit, end_bit);
}

rocsparse_status bt_sum_in(bt_arena *arena, int64_t *items, int64_t count)
{
    bt_sort_space space = {0};
    BT_TRY(bt_sum_space_bytes(count, &space.bytes));
    BT_TRY(BT_TAKE(arena, {(void *)&space.memory, space.bytes}));
    return bt_exclusive_sum(arena->queue, space, items, count);
}
