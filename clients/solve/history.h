// The residuals of a run by iteration, all relative to b's.
#pragma once

#include "common/failure.h"

// NaN for one that was not computed.
typedef struct {
    double recurred;
    double true_residual;
    double row_scaled;
} history_row;

// Start from all zero, and free the rows.
typedef struct {
    history_row *rows; // from iteration 0
    size_t count;
    size_t room;
} residual_history;

// The iteration's row, added with those before it if need be. NULL on failure.
history_row *history_at(residual_history *h, int iteration, failure *why);

// A plot if the path ends in .svg, and otherwise CSV.
bool write_history(const residual_history *h, const char *path, double tolerance, failure *why);
