// Small real blocks in the GPU's cells.
#include "support/device.h"
#include "support/environment.h"
#include "support/path.h"
#include "support/shapes.h"

#ifdef BATON_BACKEND_HIP
enum { LARGEST_BLOCK = 3 };
#else
enum { LARGEST_BLOCK = 4 };
#endif

// BATON_PLAN keeps blocks out of cells, so only the costs can ask for them.
static void ask_for_cells_of_blocks(void)
{
    ask_for_kernel("cells");
    set_environment("BATON_PLAN", "auto");
    set_environment("BATON_HANDOFF", "value");
    set_costs("slice_level 1e6\n cluster_level 1e6");
}

static sweep small_real_blocks(options *o)
{
    sweep s = {0};
    cross_values(&s, &o->block_dim, (const int[]){2, 3, 4}, LARGEST_BLOCK - 1);
    mix_values(&s, &o->type, (const int[]){TYPE_S, TYPE_D}, 2);
    hold(&s, &o->format, FORMAT_BSR);
    hold(&s, &o->columns, 1);
    hold(&s, &o->mode, 0);
    return s;
}

static void expect_cells_of_blocks(const options *o, const pattern *blocks, const char *kernel)
{
    const pattern a = pattern_for(o, blocks);
    ask_for_cells_of_blocks();
    job *j = analysed_afresh(o, &a);
    job_run(j);
    EXPECT_KERNEL(j->arguments.handle, kernel);
    job_plant_pivot(j, 0, a.rows / 2 * o->block_dim + 1, 0);
    job_run(j);
}

// A cell has a loop for each number of lanes that a row can take.
static void cells_take_small_real_blocks(void **state)
{
    static const int widths[] = {2, 4, 5, 9, 17, 33, 65};
    options o = options_for(state);
    int width = 0;
    sweep s = small_real_blocks(&o);
    cross_values(&s, &width, widths, COUNT_OF(widths));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = band_pattern(width + by_size(6, 1500), width, 0);
        expect_cells_of_blocks(&o, &a, "*cell*");
    }
}

// The mesh fills several cells, and the hubs' rows are too long for one.
static void cells_of_blocks_take_turns_with_slices(void **state)
{
    options o = options_for(state);
    int kind = 0;
    sweep s = small_real_blocks(&o);
    cross_values(&s, &kind, (const int[]){SHAPE_MESH, SHAPE_HUBS}, 2);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = shape_pattern(kind, by_size(1100, 9000));
        expect_cells_of_blocks(&o, &a, "cells");
    }
}

// The rows lie in each round of a cell, and in each place of a block.
static void cells_of_blocks_divide_by_subnormal_pivots(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(800, 1, 1);
    for (sweep s = small_real_blocks(&o); sweep_next(&s);) {
        ask_for_cells_of_blocks();
        job *j = analysed_afresh(&o, &a);
        const double tiny = o.type == TYPE_S ? 0x1p-130 : 0x1p-1030;
        j->alpha = 1;
        for (int row = 0; row < j->scalars.rows; row += 101) {
            job_plant_pivot(j, 0, row, tiny);
            j->right_sides[row] = 2 * tiny;
        }
        const number *solution = job_run(j);
        EXPECT_KERNEL(j->arguments.handle, "*cell*");
        for (int row = 0; row < j->scalars.rows; row += 101) {
            EXPECT(solution[row] == 2);
        }
    }
}

static void cells_leave_other_blocks_alone(void **state)
{
    static const struct {
        int type, block_dim, shape;
    } cases[] = {
        {TYPE_C, 2, SHAPE_MESH}, {TYPE_D, LARGEST_BLOCK + 1, SHAPE_MESH}, {TYPE_D, 2, SHAPE_HOLES}};
    options o = options_for(state);
    ask_for_cells_of_blocks();
    for (int k = 0; k < COUNT_OF(cases); ++k) {
        o.type = cases[k].type;
        o.block_dim = cases[k].block_dim;
        const pattern a = shape_pattern(cases[k].shape, 100);
        job *j = analysed_afresh(&o, &a);
        job_run(j);
        EXPECT_KERNEL(j->arguments.handle, "block *");
    }
}

// With every bit set, the block's last result would count as "not yet" in the next cell.
static void a_nan_passes_between_cells_of_blocks(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(1100, 1, 1);
    for (sweep s = small_real_blocks(&o); sweep_next(&s);) {
        ask_for_cells_of_blocks();
        job *j = analysed_afresh(&o, &a);
        store_nans_as((nan_form){UINT64_MAX, UINT32_MAX, NAN_IN_BOTH_PARTS});
        j->right_sides[o.block_dim - 1] = NAN;
        job_run(j);
        EXPECT_KERNEL(j->arguments.handle, "cells");
    }
}

static void cells_of_blocks_leave_their_plan_fit_for_other_calls(void **state)
{
    static const struct {
        int type, block_dim;
        const char *handoff, *kernel;
    } cases[] = {{TYPE_Z, 1, "value", "cells"},   {TYPE_D, 1, "fence", "cells"},
                 {TYPE_S, 3, "value", "cells"},   {TYPE_Z, 3, "value", "block *"},
                 {TYPE_D, 2, "value", "block *"}, {TYPE_D, 3, "fence", "block *"}};
    options o = options_for(state);
    o.type = TYPE_C;
    o.block_dim = 3;
    const pattern a = shape_pattern(SHAPE_MESH, 700);
    ask_for_cells_of_blocks();
    const job *first = analysed_afresh(&o, &a);
    for (int k = 0; k < COUNT_OF(cases); ++k) {
        o.type = cases[k].type;
        o.block_dim = cases[k].block_dim;
        set_environment("BATON_HANDOFF", cases[k].handoff);
        job *j = job_create(&o, &a);
        j->arguments.info = first->arguments.info;
        job_new_handle(j);
        job_prepare(j);
        job_run(j);
        EXPECT_KERNEL(j->arguments.handle, cases[k].kernel);
    }
}

// It has no reset, so the second run shows that it needs none.
static void a_cluster_takes_small_real_blocks(void **state)
{
    if (!has_clusters()) {
        skip_test("the device has no clusters");
    }
    options o = options_for(state);
    int kind = 0;
    sweep s = small_real_blocks(&o);
    cross_values(&s, &kind, (const int[]){SHAPE_MESH, SHAPE_HUBS}, 2);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = shape_pattern(kind, 4000);
        ask_for_cells_of_blocks();
        set_environment("BATON_CLUSTER", "on");
        job *j = analysed_afresh(&o, &a);
        job_run(j);
        job_run(j);
        EXPECT_KERNEL(j->arguments.handle, "cluster");
    }
}

static const routine_test tests[] = {
    FOR_EACH(BSRSV | BSRSM, cells_take_small_real_blocks),
    FOR_EACH(BSRSV | SPTRSV, cells_of_blocks_take_turns_with_slices),
    FOR_EACH(BSRSV, cells_of_blocks_divide_by_subnormal_pivots),
    FOR_EACH(BSRSV, cells_leave_other_blocks_alone),
    FOR_EACH(BSRSV, a_nan_passes_between_cells_of_blocks),
    FOR_EACH(BSRSV, cells_of_blocks_leave_their_plan_fit_for_other_calls),
    FOR_EACH(BSRSV, a_cluster_takes_small_real_blocks),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
