// Draws the residual's history as SVG, on a logarithmic scale.
#pragma once

#include "solve/history.h"

#include <zlib.h>

void plot_history(gzFile file, const residual_history *h, double tolerance);
