#include "precond/object/colouring.h"

static int32_t number_rows(const bt_owned_pattern *pattern, int cycle, int32_t *numbers)
{
    int32_t highest = 0;
    for (int32_t row = 0; row < pattern->rows; row++) {
        bt_neighbours met = {0};
        for (int32_t entry = pattern->starts[row]; entry < pattern->diagonals[row]; entry++) {
            bt_meet_neighbour(&met, cycle, numbers[pattern->columns[entry]]);
        }
        numbers[row] = bt_number_after(met, cycle);
        highest = numbers[row] > highest ? numbers[row] : highest;
    }
    return highest;
}

rocsparse_status bt_colour(bt_arena *arena, const bt_owned_pattern *pattern, const int *cycles,
                           int count, int32_t *numbers, int64_t *natural_levels)
{
    (void)arena;
    *natural_levels = (int64_t)number_rows(pattern, BT_BY_LEVEL, numbers) + 1;
    for (int k = 0; k < count; k++) {
        number_rows(pattern, cycles[k], numbers + (int64_t)k * pattern->rows);
    }
    return rocsparse_status_success;
}
