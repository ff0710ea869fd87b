// Telling that a filled pattern is too large, without the memory to hold it.
#pragma once

#include "precond/symbolic/symbolic.h"

// Sets *entries to a lower bound on the size of bt_add_fill's pattern, which as a rule is exact for
// low levels. Stops counting once it is above INT32_MAX.
rocsparse_status bt_bound_fill(bt_arena *arena, const bt_host_pattern *pattern, int level,
                               bool hermitian, int64_t *entries);
