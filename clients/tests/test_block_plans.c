// Cases that take the GPU's block and many-column routines down each of their paths.
#include "support/job.h"
#include "support/shapes.h"

static pattern symmetrized(pattern source)
{
    pattern_builder builder = {.rows = source.rows};
    for (int row = 0; row < source.rows; ++row) {
        for (int p = source.row_ptr[row]; p < source.row_ptr[row + 1]; ++p) {
            pattern_add(&builder, row, source.columns[p]);
            pattern_add(&builder, source.columns[p], row);
        }
    }
    return pattern_finish(&builder, source.name);
}

// With and without triangles, in one part a row and in several.
static void borders_of_symmetric_patterns(void **state)
{
    static const int kinds[] = {SHAPE_MESH, SHAPE_CUBE, SHAPE_LOCAL, SHAPE_HUBS, SHAPE_RANDOM};
    options o = options_for(state);
    int kind = 0;
    sweep s = {0};
    hold(&s, &o.format, FORMAT_BSR);
    cross_values(&s, &o.block_dim, (const int[]){2, 3, 4, 5, 6}, 5);
    cross_values_if_large(&s, &kind, kinds, COUNT_OF(kinds));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = symmetrized(shape_pattern(kind, by_size(40, 300)));
        run_case(&o, &a);
    }
}

// As many blocks above the diagonal as below it, but one is not a mirror image.
static void a_pattern_that_only_counts_as_symmetric(void **state)
{
    options o = options_for(state);
    o.block_dim = 2;
    pattern_builder builder = {.rows = 6};
    for (int row = 0; row < builder.rows; ++row) {
        pattern_add(&builder, row, row - 1);
        pattern_add(&builder, row, row);
        pattern_add(&builder, row, row == 2 ? row + 2 : row + 1);
    }
    const pattern a = pattern_finish(&builder, "one block without a mirror image");
    run_case(&o, &a);
}

// Each workgroup takes many tickets, and in each its waves wait for one another.
static void results_pass_over_the_board(void **state)
{
    options o = options_for(state);
    o.block_dim = 4;
    o.columns = 3;
    const int rows = o.routine & SOLVES ? by_size(1500, 20000) : by_size(120, 5000);
    const pattern a = band_pattern(rows, 1, 1);
    job_run(run_case(&o, &a));
}

// Rows that take several rounds of tiles, some of which come from their own band.
static void long_rows_in_narrow_levels(void **state)
{
    options o = options_for(state);
    sweep s = {0};
    cross_values(&s, &o.block_dim, (const int[]){3, 6, 8}, by_size(2, 3));
    mix_values(&s, &o.columns, (const int[]){2, 11}, 2);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = shape_pattern(SHAPE_HUBS, by_size(45, 400));
        run_case(&o, &a);
    }
}

// A lane has several columns, and those stored by columns are transposed, in passes of unequal
// size.
static void many_columns_of_wide_levels(void **state)
{
    const int level = by_size(140, 2400);
    pattern_builder builder = {.rows = 3 * level + 5};
    for (int row = 0; row < builder.rows; ++row) {
        pattern_add(&builder, row, row);
        pattern_add(&builder, row, row - level - 5);
        pattern_add(&builder, row, row + level + 5);
    }
    const pattern a = pattern_finish(&builder, "three wide levels");
    options o = options_for(state);
    sweep s = {0};
    hold(&s, &o.batch, 1);
    hold(&s, &o.mode, 0);
    hold(&s, &o.y_by_rows, false);
    hold(&s, &o.operation_x, OP_NONE);
    cross_values(&s, &o.columns, (const int[]){67, 131}, by_size(1, 2));
    cross(&s, &o.x_by_rows, o.routine == CSRSM ? 1 : 2);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        run_case(&o, &a);
    }
}

static const routine_test tests[] = {
    FOR_EACH(BSRILU0 | BSRIC0 | SPILU0 | SPIC0, borders_of_symmetric_patterns),
    FOR_EACH(BSRILU0, a_pattern_that_only_counts_as_symmetric),
    FOR_EACH(BSRILU0 | BSRIC0 | BSRSV | CSRSM, results_pass_over_the_board),
    FOR_EACH(BSRSV | BSRSM | CSRSM, long_rows_in_narrow_levels),
    FOR_EACH(CSRSM | SPSM, many_columns_of_wide_levels),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
