// Prints results as they come, as a table or as JSON lines, and geometric means at the end.
#pragma once

#include "bench/floor.h"
#include "bench/measure.h"
#include "bench/settings.h"

typedef struct {
    const routine *routine;
    scalar_type type;
    int block;
    int columns;
} variant;

typedef struct {
    const char *input;
    variant variant;
    int rows; // of the pattern, so of blocks
    int entries;
    int added_diagonals;
    plan_size plan; // of a solve with the triangle in use
    size_t buffer_bytes;
    double plan_bound;
    double buffer_bound;
    double bytes;
    char summary[400];  // the object's, whose levels and bytes are in `plan`
    const char *values; // for the object, "own" or "Laplacian"; NULL for the supplied ones
    measurement own;
    measurement peer;
} result;

typedef struct tally tally;

typedef struct {
    bool json;
    const char *peer;          // its name, or NULL
    const device_costs *costs; // NULL unless times are to be held against the floor
    tally *tallies;
    bool failed; // whether the exit status must say so
} report;

void report_begin(const report *r);
void report_result(report *r, const result *line);
void report_unusable_input(report *r, const char *input, const failure *why);
void report_end(report *r);
