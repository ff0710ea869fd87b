// Small problems written out. A text lists numbers ("2", "-9i", "nan", "inf"), with "|" between a
// matrix's rows or between vectors, and "." for an entry that is not stored.
#pragma once

#include "support/job.h"

// Analysed while its values are still NaN. Alpha and the right-hand sides are 1.
job *literal_job(const options *o, const char *matrix);

// Returns how many numbers there were.
size_t set_numbers(number *numbers, const char *text);

// The first results must be these, within a few roundings.
void expect_numbers(const job *j, const number *results, const char *text);

// Runs a solve of these right-hand sides.
void expect_solution(job *j, const char *right_sides, const char *solution);
