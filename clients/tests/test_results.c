// Every routine against the reference, over its options and over patterns of every kind.
#include "support/job.h"
#include "support/shapes.h"

static void every_format_type_and_operation(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_LOCAL, by_size(7, 45));
    sweep s = {.all_pairs = true};
    cross(&s, &o.format, format_count(o.routine));
    cross(&s, &o.type, TYPE_COUNT);
    if (o.routine & SOLVES) {
        cross(&s, &o.operation, OP_COUNT);
    }
    if (o.routine & MANY_COLUMNS) {
        cross_if_large(&s, &o.operation_x, OP_COUNT);
    }
    cross_if_large(&s, &o.upper, 2);
    if (o.routine & CLASSIC) {
        cross_if_large(&s, &o.unit, 2);
    }
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        run_case(&o, &a);
    }
}

// The three main routines meet each shape in each type.
static void vary_type(sweep *s, options *o)
{
    if (o->routine & (CSRSV | CSRILU0 | CSRIC0)) {
        cross(s, &o->type, TYPE_COUNT);
    }
}

static void every_shape(void **state)
{
    static const int small_rows[SHAPE_COUNT] = {300, 70, 144, 64, 600, 40, 40, 40, 340, 300, 320};
    static const int large_rows[SHAPE_COUNT] = {5000, 3000, 10000, 2197, 20000, 3000,
                                                3000, 1000, 1100,  1500, 1500};
    options o = options_for(state);
    int kind = 0;
    sweep s = {0};
    cross(&s, &kind, SHAPE_COUNT);
    hold(&s, &o.batch, 1);
    vary_type(&s, &o);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const int dim = options_resolved(o).block_dim;
        const int rows = by_size(small_rows[kind], large_rows[kind]) / dim;
        const bool needs_length = kind == SHAPE_MIXED || kind == SHAPE_LONG_PIVOTS;
        const pattern a = shape_pattern(kind, needs_length && rows < 340 ? 340 : rows);
        run_case(&o, &a);
    }
}

// Here the longest row, from which a plan may choose its kernel, passes each power of two.
static void dense_bands(void **state)
{
    static const int widths[] = {4, 16, 33, 5, 64, 3, 7, 8, 15, 31, 32, 63, 65, 127, 128, 129};
    options o = options_for(state);
    int width = 0;
    int both_sides = 0;
    sweep s = {0};
    cross_values(&s, &width, widths,
                 o.routine & CLASSIC_BSR ? by_size(2, 4) : by_size(5, COUNT_OF(widths)));
    cross_if_large(&s, &both_sides, o.routine & ILU0S ? 2 : 1);
    hold(&s, &o.format, FORMAT_CSR);
    hold(&s, &o.batch, 1);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = band_pattern(width + by_size(6, 70), width, both_sides ? 1 : width);
        run_case(&o, &a);
    }
}

static void row_counts_around_waves_and_workgroups(void **state)
{
    static const int counts[] = {1,  33,  257, 2,   31,   32,   63,  64,
                                 65, 255, 256, 513, 1023, 1024, 1025};
    static const int kinds[] = {SHAPE_DIAGONAL, SHAPE_RANDOM, SHAPE_CHAIN};
    options o = options_for(state);
    int rows = 0;
    int kind = 0;
    sweep s = {0};
    cross_values(&s, &rows, counts, by_size(3, COUNT_OF(counts)));
    cross_values_if_large(&s, &kind, kinds, by_size(2, 3));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = shape_pattern(kind, rows);
        run_case(&o, &a);
    }
}

static void more_rows_than_a_gpu_holds_at_once(void **state)
{
    static const int kinds[] = {SHAPE_RANDOM, SHAPE_MESH};
    options o = options_for(state);
    int kind = 0;
    sweep s = {0};
    cross_values(&s, &kind, kinds, o.routine == CSRSV ? by_size(1, 2) : 1);
    hold(&s, &o.block_dim, 2);
    hold(&s, &o.columns, 2);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const int rows = by_size(1200, 280000) / (o.routine & (CLASSIC_BSR | CSRSM) ? 8 : 1);
        const pattern a = shape_pattern(kind, rows);
        run_case(&o, &a);
    }
}

static void every_block_size(void **state)
{
    static const int sizes[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 17, 32, 33, 64, 65, 12};
    options o = options_for(state);
    sweep s = {0};
    cross_values(&s, &o.block_dim, sizes, COUNT_OF(sizes) - by_size(1, 0));
    cross(&s, &o.type, TYPE_COUNT);
    hold(&s, &o.format, FORMAT_BSR);
    hold(&s, &o.batch, 1);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        // The costly sizes share the types out among them.
        if (o.block_dim > by_size(9, 33) &&
            o.type != (o.block_dim / 32 + o.block_dim) % TYPE_COUNT) {
            continue;
        }
        // Three rows that all touch are the fewest in which one block updates another.
        const int dense_rows = o.block_dim > 17 ? by_size(2, 3) : 3;
        const int sparse_rows = by_size(60, 500) / o.block_dim / (1 + o.block_dim / 8);
        const pattern a = sparse_rows > 5 ? shape_pattern(SHAPE_LOCAL, sparse_rows)
                                          : band_pattern(dense_rows, 2, 2);
        run_case(&o, &a);
    }
}

static void long_rows_of_large_blocks(void **state)
{
    static const int sizes[] = {9, 5, 8};
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_HUBS, 131);
    sweep s = {0};
    cross_values(&s, &o.block_dim, sizes, by_size(1, COUNT_OF(sizes)));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        run_case(&o, &a);
    }
}

static void every_column_count(void **state)
{
    const int counts[] = {1, 2, 3, 5, 16, 33, 70, 300, by_size(1030, 5000), 4, 8, 17, 32, 64, 65};
    options o = options_for(state);
    sweep s = {0};
    cross_values(&s, &o.columns, counts, by_size(9, COUNT_OF(counts)));
    if (o.routine & CLASSIC) {
        cross(&s, &o.type, TYPE_COUNT);
    }
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const int rows = by_size(40, 6000) / o.columns / options_resolved(o).block_dim;
        const pattern a = shape_pattern(SHAPE_LOCAL, by_size(3, 9) + rows);
        run_case(&o, &a);
    }
}

static void many_columns_with_long_rows_and_large_blocks(void **state)
{
    static const int counts[] = {17, 260};
    static const int sizes[] = {9, 33, 5, 8};
    options o = options_for(state);
    sweep s = {0};
    cross_values(&s, &o.columns, counts, 2);
    cross_values(&s, &o.block_dim, sizes, o.routine == BSRSM ? by_size(2, COUNT_OF(sizes)) : 1);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = o.routine == BSRSM ? shape_pattern(SHAPE_HUBS, by_size(2, 4))
                                             : shape_pattern(SHAPE_MIXED, by_size(310, 400));
        run_case(&o, &a);
    }
}

static void batches_of_every_kind(void **state)
{
    static const int counts[] = {3, 33, 300};
    options o = options_for(state);
    sweep s = {0};
    cross(&s, &o.format, format_count(o.routine));
    cross_if_large(&s, &o.share, o.routine & SOLVES ? 3 : 1);
    cross_values(&s, &o.batch, counts, by_size(1, 3));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = shape_pattern(SHAPE_LOCAL, 4 + by_size(9, 600) / o.batch);
        run_case(&o, &a);
    }
}

static void diagonal_modes(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_HOLES, by_size(9, 300));
    sweep s = {0};
    cross(&s, &o.format, FORMAT_COUNT);
    cross(&s, &o.type, TYPE_COUNT);
    cross_if_large(&s, &o.operation, OP_COUNT);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        job *j = analysed_job(&o, &a);
        for (int mode = MODE_COUNT - 1; mode >= 0; --mode) {
            j->options.mode = mode;
            job_randomize(j);
            j->values[pattern_find(&j->scalars, 1, 1)] = 0;
            job_run(j);
        }
    }
}

static void arrays_aligned_only_as_their_parts(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_LOCAL, by_size(7, 300));
    sweep s = {0};
    hold(&s, &o.shifted, true);
    cross(&s, &o.type, TYPE_COUNT);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        run_case(&o, &a);
    }
}

static void no_rows_or_no_entries(void **state)
{
    options o = options_for(state);
    int rows = 0;
    sweep s = {0};
    cross_values(&s, &rows, (const int[]){0, 5}, 2);
    cross_if_large(&s, &o.unit, 2);
    cross_if_large(&s, &o.format, format_count(o.routine));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        pattern_builder nothing = {.rows = rows};
        const pattern a = pattern_finish(&nothing, "no entries");
        run_case(&o, &a);
    }
}

static const routine_test tests[] = {
    FOR_EACH(ALL_ROUTINES, every_format_type_and_operation),
    FOR_EACH(CLASSIC | SPTRSV | SPILDLT0, every_shape),
    FOR_EACH(CLASSIC | SPILDLT0, dense_bands),
    FOR_EACH(CLASSIC, row_counts_around_waves_and_workgroups),
    FOR_EACH(CLASSIC, more_rows_than_a_gpu_holds_at_once),
    FOR_EACH(CLASSIC_BSR | SPILDLT0, every_block_size),
    FOR_EACH(CLASSIC_BSR, long_rows_of_large_blocks),
    FOR_EACH(MANY_COLUMNS, every_column_count),
    FOR_EACH(CSRSM | BSRSM, many_columns_with_long_rows_and_large_blocks),
    FOR_EACH(GENERIC, batches_of_every_kind),
    FOR_EACH(SPTRSV | SPTRSM, diagonal_modes),
    FOR_EACH(ALL_ROUTINES, arrays_aligned_only_as_their_parts),
    FOR_EACH(ALL_ROUTINES, no_rows_or_no_entries),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
