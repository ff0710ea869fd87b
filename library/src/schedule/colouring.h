// Colourings, in which neighbours differ, so that the rows of one colour are one level. Rows take
// their colours in their own order, each from those of its earlier neighbours.
#pragma once

#include "runtime/arena.h"
#include "schedule/colour_rule.h"

BT_BEGIN_C

// Both block, and come from the back end. The pattern is square CSR with 32-bit indices, sound and
// sorted. Only its lower triangle is read, so it should be symmetric.

// Gives each row a number under each of the rules (colour_rule.h), in `numbers`, which has count x
// rows of them in device memory. Also gives the levels of the rows in their own order.
rocsparse_status bt_colour(bt_arena *arena, const bt_pattern *pattern, const int *cycles, int count,
                           int32_t *numbers, int64_t *natural_levels);

// By BT_GREEDY alone. `count` receives one more than the highest colour.
rocsparse_status bt_colour_greedily(bt_arena *arena, const bt_pattern *pattern, int32_t *colours,
                                    int64_t *count);

BT_END_C
