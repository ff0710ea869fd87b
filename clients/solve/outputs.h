// The files that baton-solve writes.
#pragma once

#include "solve/factor_export.h"
#include "solve/settings.h"

// Refuses an output that cannot be written, that is an input, or that is another output. While the
// preconditioner is `auto`, the only factor known is L.
bool check_outputs(const solve_settings *s, failure *why);

// To PREFIX-L.mtx and so on.
bool write_factors(const solve_settings *s, const exported_factors *factors, failure *why);
