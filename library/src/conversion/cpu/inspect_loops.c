#include "conversion/inspect_steps.h"
#include "schedule/cpu/loop.h"

BT_DEFINE_LOOP(inspect_pointers, bt_inspection_work)
BT_DEFINE_LOOP(inspect_entries, bt_inspection_work)
BT_DEFINE_LOOP(compare_indices, bt_comparison_work)
