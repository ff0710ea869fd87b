// Cases that take the GPU's block and many-column routines down each of their paths.
#include "support/path.h"
#include "support/shapes.h"

static size_t bytes_of_a_block_row(const options *o)
{
    return options_resolved(*o).block_dim * type_bytes(o->type);
}

// With and without triangles, in one part a row and in several. Blocks whose rows are too long for
// the registers are left to the rowwise algorithm.
static void bordered_takes_symmetric_patterns(void **state)
{
    static const int kinds[] = {SHAPE_MESH, SHAPE_CUBE, SHAPE_LOCAL, SHAPE_HUBS, SHAPE_RANDOM};
    static const char *const kernels[] = {"bordered slices", "bordered bands"};
    options o = options_for(state);
    int kind = 0;
    int kernel = 0;
    sweep s = {0};
    hold(&s, &o.format, FORMAT_BSR);
    cross_values(&s, &o.block_dim, (const int[]){2, 3, 4, 5, 6}, 5);
    cross_values_if_large(&s, &kind, kinds, COUNT_OF(kinds));
    mix(&s, &kernel, COUNT_OF(kernels));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = pattern_symmetrized(shape_pattern(kind, by_size(40, 300)));
        ask_for_kernel(kernels[kernel]);
        job *j = analysed_afresh(&o, &a);
        job_run(j);
        if (bytes_of_a_block_row(&o) <= 64) {
            EXPECT_KERNEL(j->arguments.handle, kernels[kernel]);
        } else {
            EXPECT_FALLBACK(j->arguments.handle, "rowwise", UNSUITED_CALL);
        }
    }
}

static void bordered_leaves_ildlt0_to_rowwise(void **state)
{
    options o = options_for(state);
    o.format = FORMAT_BSR;
    o.block_dim = 3;
    const pattern a = shape_pattern(SHAPE_MESH, by_size(16, 400));
    ask_for_kernel("bordered bands");
    job *j = analysed_afresh(&o, &a);
    job_run(j);
    EXPECT_FALLBACK(j->arguments.handle, "rowwise", UNSUITED_CALL);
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
    run_on_kernel("rowwise", &o, &a);
}

// Each workgroup takes many tickets, and in each its waves wait for one another.
static void results_pass_through_the_shared_channel(void **state)
{
    options o = options_for(state);
    o.block_dim = 4;
    o.columns = 3;
    const int rows = o.routine & SOLVES ? by_size(1500, 20000) : by_size(120, 5000);
    const pattern a = band_pattern(rows, 1, 1);
    job_run(run_on_kernel(o.routine & SOLVES ? "block bands" : "bordered bands", &o, &a));
}

// Rows that take several rounds of tiles. In bands, some tiles come from the row's own band.
static void long_rows_in_block_slices_and_bands(void **state)
{
    options o = options_for(state);
    int in_bands = 0;
    sweep s = {0};
    cross_values(&s, &o.block_dim, (const int[]){3, 6, 8}, by_size(2, 3));
    cross(&s, &in_bands, 2);
    mix_values(&s, &o.columns, (const int[]){2, 11}, 2);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = shape_pattern(SHAPE_HUBS, by_size(45, 400));
        const bool fits_bands = bytes_of_a_block_row(&o) <= 96;
        run_on_kernel(in_bands && fits_bands ? "block bands" : "block slices", &o, &a);
    }
}

// Neither count fills the last lane's columns, or the last pass.
static void run_many_columns(const char *kernel, options o, bool by_columns)
{
    const int level = by_size(140, 2400);
    const pattern a = wide_levels_pattern(3 * level - 5, level);
    sweep s = {0};
    hold(&s, &o.format, FORMAT_CSR);
    cross_values(&s, &o.columns, (const int[]){67, 131}, by_size(1, 2));
    if (by_columns) {
        hold(&s, &o.batch, 1);
        hold(&s, &o.operation_x, OP_NONE);
        hold(&s, &o.x_by_rows, false);
        hold(&s, &o.y_by_rows, false);
    }
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        run_on_kernel(kernel, &o, &a);
    }
}

static void wide_slices_give_a_lane_several_columns(void **state)
{
    run_many_columns("wide slices", options_for(state), false);
}

static void transposing_passes_take_matrices_stored_by_columns(void **state)
{
    run_many_columns("transposing passes", options_for(state), true);
}

static const routine_test tests[] = {
    FOR_EACH(BSRILU0 | BSRIC0 | SPILU0 | SPIC0, bordered_takes_symmetric_patterns),
    FOR_EACH(SPILDLT0, bordered_leaves_ildlt0_to_rowwise),
    FOR_EACH(BSRILU0, a_pattern_that_only_counts_as_symmetric),
    FOR_EACH(BSRILU0 | BSRIC0 | BSRSV | CSRSM, results_pass_through_the_shared_channel),
    FOR_EACH(BSRSV | BSRSM | CSRSM, long_rows_in_block_slices_and_bands),
    FOR_EACH(CSRSM | SPSM, wide_slices_give_a_lane_several_columns),
    FOR_EACH(CSRSM | SPSM, transposing_passes_take_matrices_stored_by_columns),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
