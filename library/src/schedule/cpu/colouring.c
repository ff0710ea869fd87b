#include "schedule/colouring.h"

// Returns one more than the highest number.
static int64_t number_rows(const bt_pattern *pattern, int cycle, int32_t *numbers)
{
    const int32_t *starts = pattern->major.data;
    const int32_t *columns = pattern->minor.data;
    const int base = pattern->base;
    int32_t highest = 0;
    for (int32_t row = 0; row < pattern->rows; row++) {
        bt_neighbours met = {0};
        const int32_t end = starts[row + 1] - base;
        for (int32_t entry = starts[row] - base; entry < end && columns[entry] - base < row;
             entry++) {
            bt_meet_neighbour(&met, cycle, numbers[columns[entry] - base]);
        }
        numbers[row] = bt_number_after(met, cycle);
        highest = numbers[row] > highest ? numbers[row] : highest;
    }
    return (int64_t)highest + 1;
}

rocsparse_status bt_colour(bt_arena *arena, const bt_pattern *pattern, const int *cycles, int count,
                           int32_t *numbers, int64_t *natural_levels)
{
    (void)arena;
    *natural_levels = number_rows(pattern, BT_BY_LEVEL, numbers);
    for (int k = 0; k < count; k++) {
        number_rows(pattern, cycles[k], numbers + (int64_t)k * pattern->rows);
    }
    return rocsparse_status_success;
}

rocsparse_status bt_colour_greedily(bt_arena *arena, const bt_pattern *pattern, int32_t *colours,
                                    int64_t *count)
{
    (void)arena;
    *count = number_rows(pattern, BT_GREEDY, colours);
    return rocsparse_status_success;
}
