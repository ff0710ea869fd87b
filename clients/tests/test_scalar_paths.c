// Cases that take the GPU's scalar solves and factorizations down each of their paths.
#include "support/encore.h"
#include "support/environment.h"
#include "support/path.h"
#include "support/shapes.h"

static const char *const plans[] = {"slices", "bands", "tiles"};

// A level has several waves, and a workgroup takes several tickets.
static void slices_with_and_without_prefetching(void **state)
{
    static const char *const kernels[] = {"slices", "prefetching slices"};
    const pattern a = wide_levels_pattern(by_size(2400, 200000), 200);
    options o = options_for(state);
    int kernel = 0;
    sweep s = {0};
    cross(&s, &kernel, COUNT_OF(kernels));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        run_on_kernel(kernels[kernel], &o, &a);
    }
}

// It has no reset, so the second run shows that it needs none.
static void one_cell_holds_a_small_solve(void **state)
{
    const pattern a = shape_pattern(SHAPE_HOLES, 100);
    options o = options_for(state);
    for (sweep s = few_turns(&o); sweep_next(&s);) {
        job_run(run_on_kernel("one cell", &o, &a));
    }
}

// A cell has a loop for each number of lanes that a row can take.
static void cells_take_rows_on_both_sides_of_each_doubling(void **state)
{
    static const int widths[] = {2, 3, 4, 5, 8, 9, 16, 17, 32, 33, 64, 65, 128, 129};
    options o = options_for(state);
    int width = 0;
    sweep s = {0};
    cross_values(&s, &width, widths, COUNT_OF(widths));
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        ask_for_kernel("cells");
        const pattern a = band_pattern(width + by_size(6, 3000), width, 0);
        job *j = analysed_afresh(&o, &a);
        job_run(j);
        EXPECT_KERNEL(j->arguments.handle, "*cell*");
    }
}

// A row's terms take one round of 64 or several, and lie in its own supernode or before it.
static void supernodes_take_rows_on_both_sides_of_each_round(void **state)
{
    static const int widths[] = {1, 7, 31, 32, 33, 64, 65, 130};
    options o = options_for(state);
    int width = 0;
    sweep s = {0};
    cross_values(&s, &width, widths, COUNT_OF(widths));
    hold(&s, &o.block_dim, 1);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = band_pattern(width + by_size(37, 3000), width, width);
        run_on_kernel("supernodes", &o, &a);
    }
}

// These have levels of several rows, wide levels that stay slices, and gaps in the diagonal.
static void supernodes_take_turns_with_slices(void **state)
{
    static const int kinds[] = {SHAPE_MESH, SHAPE_CUBE, SHAPE_LOCAL, SHAPE_HOLES};
    options o = options_for(state);
    int kind = 0;
    sweep s = {0};
    cross_values(&s, &kind, kinds, COUNT_OF(kinds));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = shape_pattern(kind, by_size(400, 5000));
        run_on_kernel("supernodes", &o, &a);
    }
}

// All columns report their pivots in one record.
static void columns_take_the_kernel_for_one(void **state)
{
    static const char *const kernels[] = {"cells", "supernodes"};
    static const char *const costs[] = {"block_level 1e7\n supernode_terms 1e9",
                                        "block_level 1e7\n step 1e5"};
    const pattern a = band_pattern(by_size(70, 4000), 5, 5);
    options o = options_for(state);
    int kernel = 0;
    sweep s = {0};
    cross(&s, &kernel, COUNT_OF(kernels));
    cross_values_if_large(&s, &o.columns, (const int[]){2, 7}, 2);
    hold(&s, &o.block_dim, 1);
    hold(&s, &o.batch, 1);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        ask_for_kernel("supernodes");
        set_environment("BATON_HANDOFF", "value");
        set_costs(costs[kernel]);
        job *j = analysed_afresh(&o, &a);
        job_plant_pivot(j, 0, a.rows / 2, 0);
        job_run(j);
        EXPECT_KERNEL(j->arguments.handle, kernels[kernel]);
    }
}

// At any test size the rows are too many for one cell, which would need no cluster.
static void a_cluster_changes_no_bit(void **state)
{
    static const int kinds[] = {SHAPE_MESH, SHAPE_CUBE, SHAPE_RANDOM, SHAPE_HUBS, SHAPE_HOLES};
    if (!has_clusters()) {
        skip_test("the device has no clusters");
    }
    options o = options_for(state);
    int kind = 0;
    int plan = 0;
    sweep s = {0};
    cross(&s, &plan, COUNT_OF(plans));
    cross_values_if_large(&s, &kind, kinds, COUNT_OF(kinds));
    hold(&s, &o.reuse, false);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = shape_pattern(kind, 9000);
        ask_for_kernel("cluster");
        set_environment("BATON_PLAN", plans[plan]);
        job *j = analysed_afresh(&o, &a);
        const encore e = encore_create(j, by_size(1, 20));
        expect_encore(&e);
        EXPECT_KERNEL(j->arguments.handle, "cluster");
        set_environment("BATON_CLUSTER", "off");
        job_new_handle(j);
        job_analyse(j);
        job_configure(j);
        expect_encore(&e);
        EXPECT_KERNEL(j->arguments.handle, plan == 0 ? "*slices" : "cells");
    }
}

static void entrywise_under_every_plan(void **state)
{
    static const int kinds[] = {SHAPE_MESH, SHAPE_CUBE, SHAPE_RANDOM, SHAPE_LOCAL, SHAPE_HUBS};
    options o = options_for(state);
    int kind = 0;
    int plan = 0;
    sweep s = {0};
    cross_values(&s, &kind, kinds, COUNT_OF(kinds));
    cross_if_large(&s, &plan, COUNT_OF(plans));
    hold(&s, &o.format, FORMAT_CSR);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = shape_pattern(kind, by_size(130, 5000));
        set_environment("BATON_PLAN", plans[plan]);
        run_on_kernel(plan == 0 ? "entrywise slices" : "entrywise cells", &o, &a);
    }
}

// Most nodes have over eight terms, of which only the last needs the level just before.
static void entrywise_slices_add_late_terms_last(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(by_size(40, 1500), 14, 14);
    sweep s = {0};
    cross(&s, &o.type, TYPE_COUNT);
    while (sweep_next(&s)) {
        run_on_kernel("entrywise slices", &o, &a);
    }
}

// Most nodes have been found when it gives up, and the rowwise algorithm reuses their scratch.
static void a_late_zero_pivot_ends_entrywise_for_one_call(void **state)
{
    const options o = options_for(state);
    const pattern a = band_pattern(by_size(500, 9000), 2, 2);
    job *j = run_on_kernel("entrywise cells", &o, &a);
    job_plant_pivot(j, 0, a.rows - 1, 0);
    job_run(j);
    EXPECT_FALLBACK(j->arguments.handle, "short rowwise", SPECIAL_VALUE);
    expect_pivot(j, rocsparse_singularity_numeric_exact, a.rows - 1);
    job_randomize(j);
    job_run(j);
    EXPECT_KERNEL(j->arguments.handle, "entrywise cells");
}

static void entrywise_goes_on_after_a_negative_pivot(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(by_size(100, 3000), 2, 2);
    int in_cells = 0;
    sweep s = {0};
    cross(&s, &in_cells, 2);
    mix(&s, &o.type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const char *kernel = in_cells ? "entrywise cells" : "entrywise slices";
        job *j = run_on_kernel(kernel, &o, &a);
        job_plant_pivot(j, 0, a.rows / 2, -4);
        job_run(j);
        EXPECT_KERNEL(j->arguments.handle, kernel);
        expect_pivot(j, rocsparse_singularity_numeric_near, a.rows / 2);
    }
}

static void entrywise_leaves_a_batch_to_rowwise(void **state)
{
    options o = options_for(state);
    o.batch = 2;
    const pattern a = band_pattern(by_size(30, 900), 5, 5);
    ask_for_kernel("entrywise slices");
    job *j = analysed_afresh(&o, &a);
    job_run(j);
    EXPECT_FALLBACK(j->arguments.handle, "rowwise", UNSUITED_CALL);
}

// The last row lacks its diagonal, which rules out the entrywise algorithm.
static void short_rowwise_takes_up_to_four_pivots(void **state)
{
    options o = options_for(state);
    int pivots = 0;
    sweep s = {0};
    cross_values(&s, &pivots, (const int[]){4, 5}, 2);
    hold(&s, &o.format, FORMAT_CSR);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        pattern a = band_pattern(by_size(40, 3000), pivots, pivots);
        a.row_ptr[a.rows] = --a.entries;
        run_on_kernel(pivots == 4 ? "short rowwise" : "rowwise", &o, &a);
    }
}

static void the_diagonal_kernel_serves_both_diagonal_modes(void **state)
{
    const pattern a = shape_pattern(SHAPE_LOCAL, by_size(9, 300));
    options o = options_for(state);
    sweep s = {0};
    cross_values(&s, &o.mode, (const int[]){MODE_DIAGONAL, MODE_MODULUS}, 2);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        run_on_kernel("diagonal", &o, &a);
    }
}

static const routine_test tests[] = {
    FOR_EACH(CSRSV, slices_with_and_without_prefetching),
    FOR_EACH(CSRSV, one_cell_holds_a_small_solve),
    FOR_EACH(CSRSV, cells_take_rows_on_both_sides_of_each_doubling),
    FOR_EACH(CSRSV | SPTRSV, supernodes_take_rows_on_both_sides_of_each_round),
    FOR_EACH(CSRSV, supernodes_take_turns_with_slices),
    FOR_EACH(CSRSM | SPSM | SPTRSM, columns_take_the_kernel_for_one),

    FOR_EACH(CSRILU0 | CSRIC0 | SPILDLT0, entrywise_under_every_plan),
    FOR_EACH(CSRILU0 | CSRIC0, a_late_zero_pivot_ends_entrywise_for_one_call),
    FOR_EACH(CSRILU0 | CSRIC0, entrywise_slices_add_late_terms_last),
    FOR_EACH(CSRIC0, entrywise_goes_on_after_a_negative_pivot),
    FOR_EACH(CSRILU0 | CSRIC0 | SPILDLT0, short_rowwise_takes_up_to_four_pivots),
};
ROUTINE_TESTS(GROUP_WAITS, tests)

// Another hand-off or plan would only repeat these.
static const routine_test plain_tests[] = {
    FOR_EACH(CSRSV, a_cluster_changes_no_bit),
    FOR_EACH(SPILU0 | SPIC0, entrywise_leaves_a_batch_to_rowwise),
    FOR_EACH(SPTRSV | SPTRSM, the_diagonal_kernel_serves_both_diagonal_modes),
};
ROUTINE_TESTS(GROUP_PLAIN, plain_tests)
