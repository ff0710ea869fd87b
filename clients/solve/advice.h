// What to try after the iterations have failed.
#pragma once

#include "solve/options.h"

// Appends it to the cause, the likeliest option first. `info` is NULL for Jacobi.
void advise(const solver_options *o, const baton_precond_info *info,
            const krylov_progress *progress, failure *why);
