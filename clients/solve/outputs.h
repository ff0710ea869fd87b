// The files that baton-solve writes.
#pragma once

#include "solve/settings.h"

// Refuses an output that cannot be written, that is an input, or that is another output. While the
// preconditioner is `auto`, the only factor known is L.
bool check_outputs(const solve_settings *s, failure *why);

// To PREFIX-L.mtx and, where the factorization has one, PREFIX-U.mtx or PREFIX-D.mtx.
bool write_factors(const device_system *s, const char *prefix, failure *why);
