// Cases in which a faulty hand-off cannot go unseen. checks/mutants holds them to that.
#include "support/path.h"
#include "support/shapes.h"

// Every row waits for the one before it, which may be in its own wave or in another workgroup, and
// whose result lies in a cache line with results that are not yet there.
static void results_pass_between_workgroups(void **state)
{
    const options o = options_for(state);
    const pattern a = band_pattern(by_size(150, 5000), 2, 2);
    job *j = run_case(&o, &a);
    // Whether a stale line is met depends on the schedule, and each run has another.
    for (int run = 0; run < 7; ++run) {
        job_run(j);
    }
}

// With a workgroup's worth of columns, all its waves store parts of a row under one flag.
static void several_waves_store_a_row(void **state)
{
    options o = options_for(state);
    o.columns = 256;
    const pattern a = band_pattern(by_size(60, 500), 1, 1);
    run_on_kernel("block slices", &o, &a);
}

// Levels several waves wide, for which more workgroups are started than the emulator keeps
// resident.
static void workgroups_outnumber_the_resident(void **state)
{
    enum { LEVEL = 256, LEVELS = 12 };
    const options o = options_for(state);
    const pattern a = wide_levels_pattern(LEVEL * LEVELS, LEVEL);
    job *j = run_case(&o, &a);
    for (int run = 0; run < 7; ++run) {
        job_run(j);
    }
}

// Too many rows for one workgroup to hold, so that a plan with cells has several.
static void results_pass_between_cells(void **state)
{
    const options o = options_for(state);
    const pattern a = band_pattern(by_size(2400, 20000), 2, 2);
    job_run(run_on_kernel("cells", &o, &a));
}

// Narrow levels, then a level with a row that no wave can hold, then rows that each take their four
// dependencies from all over the first part: more of them than a cell polls at once.
static void cells_and_slices_alternate(void **state)
{
    enum { FIRST_PART = 3600, LEVEL = 40, LAST_PART = 900 };
    pattern_builder builder = {.rows = FIRST_PART + 1 + LAST_PART};
    for (int row = 0; row < builder.rows; ++row) {
        pattern_add(&builder, row, row);
    }
    for (int row = 0; row < FIRST_PART; ++row) {
        pattern_add(&builder, row, row - LEVEL);
        pattern_add(&builder, FIRST_PART, row - row % 9);
    }
    for (int k = 0; k < LAST_PART; ++k) {
        const int row = FIRST_PART + 1 + k;
        pattern_add(&builder, row, k < LEVEL ? FIRST_PART : row - LEVEL);
        for (int i = 0; i < 3; ++i) {
            pattern_add(&builder, row, (3 * k + i) * 7 % FIRST_PART);
        }
    }
    const pattern lower = pattern_finish(&builder, "cells and slices");

    options o = options_for(state);
    run_on_kernel("cells", &o, &lower);
    o.upper = true;
    run_on_kernel("cells", &o, &lower);
}

// A row's parts pass multipliers to each other, and rows pass operands, in place under flags.
static void factors_pass_between_workgroups(void **state)
{
    const options o = options_for(state);
    const pattern a = band_pattern(by_size(100, 2000), 36, 36);
    run_on_kernel("rowwise", &o, &a);
}

// Two wide levels of rows with several parts each, which the analysis takes out of row order.
static void parts_of_long_rows_are_staggered(void **state)
{
    const int level = by_size(24, 700);
    options o = options_for(state);
    o.block_dim = 9;
    pattern_builder builder = {.rows = 2 * level};
    for (int row = 0; row < level; ++row) {
        pattern_add(&builder, row, row);
        pattern_add(&builder, level + row, level + row);
        for (int k = 0; k < 3; ++k) {
            pattern_add(&builder, level + row, (row + k) % level);
            pattern_add(&builder, (row + k) % level, level + row);
        }
    }
    const pattern a = pattern_finish(&builder, "two wide levels");
    run_on_kernel("rowwise", &o, &a);
}

static const routine_test tests[] = {
    FOR_EACH(BSRILU0 | BSRIC0, parts_of_long_rows_are_staggered),
    FOR_EACH(CSRSV, workgroups_outnumber_the_resident),
    FOR_EACH(CSRSV, results_pass_between_cells),
    FOR_EACH(CSRSV, cells_and_slices_alternate),
    FOR_EACH(CSRILU0, factors_pass_between_workgroups),
    FOR_EACH(CSRSV, results_pass_between_workgroups),
    FOR_EACH(CSRSM, several_waves_store_a_row),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
