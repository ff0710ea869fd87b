// One pass over the levels joins them into supernodes greedily, and follows the time along.
#pragma once

#include "schedule/gpu/planner.h"

// Returns the predicted time, for a profile with one range. Writes the tasks if `plan` has room for
// them, and else only counts.
double bt_cut_supernodes(const bt_queue *queue, const bt_profile *profile, bt_supernodes *plan);
