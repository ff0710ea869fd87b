// The text of the file that BATON_COSTS names: a name and a value a line, and comments after #.
#pragma once

#include "common/status.h"

// `value` is NaN unless `text` is a number. Gives NULL, or a complaint to follow the name.
typedef const char *bt_cost_taker(void *context, const char *name, const char *text, double value);

// Gives invalid_value, and logs the line, for a file that cannot be read or has a fault.
rocsparse_status bt_read_costs_file(const char *path, bt_cost_taker *take, void *context);
