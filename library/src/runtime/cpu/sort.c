// A counting sort, and a sum. An analysis cannot be captured, so they run at once.
#include "runtime/sort.h"

#include <string.h>

rocsparse_status bt_sort_in(bt_arena *arena, const uint64_t *keys, uint64_t *sorted, int64_t count,
                            int first_bit, int end_bit)
{
    const uint64_t last = (UINT64_C(1) << (end_bit - first_bit)) - 1;
    int64_t *next = NULL;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(next, last + 2)));
    memset(next, 0, (last + 2) * sizeof *next);
    for (int64_t k = 0; k < count; k++) {
        next[(keys[k] >> first_bit & last) + 1]++;
    }
    for (uint64_t digit = 0; digit < last; digit++) {
        next[digit + 1] += next[digit];
    }
    for (int64_t k = 0; k < count; k++) {
        sorted[next[keys[k] >> first_bit & last]++] = keys[k];
    }
    return rocsparse_status_success;
}

rocsparse_status bt_sum_in(bt_arena *arena, int64_t *items, int64_t count)
{
    (void)arena;
    int64_t sum = 0;
    for (int64_t k = 0; k < count; k++) {
        const int64_t item = items[k];
        items[k] = sum;
        sum += item;
    }
    return rocsparse_status_success;
}
