// Prints the library's schedule reports, as text, JSON lines or a drawing.
#pragma once

#include "bench/settings.h"
#include "bench/workload.h"

// For each routine in the settings, on an uploaded workload.
bool explain(const settings *s, const char *input, const workload *w, failure *why);
