// Colourings, in which neighbours differ, so that the rows of one colour are one level. Rows take
// their colours in their own order, each from those of its earlier neighbours.
#pragma once

#include "precond/object/pattern.h"
#include "schedule/colour_rule.h"

BT_BEGIN_C

// Blocks. From the back end. The pattern must be symmetric. Gives each row a number under each of
// the rules (colour_rule.h), in `numbers`, which has count x rows of them in device memory. Also
// gives the levels of the rows in their own order.
rocsparse_status bt_colour(bt_arena *arena, const bt_owned_pattern *pattern, const int *cycles,
                           int count, int32_t *numbers, int64_t *natural_levels);

BT_END_C
