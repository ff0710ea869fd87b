// Cases that take the GPU's scalar routines down each of their paths: cells, clusters and flows.
#include "support/encore.h"
#include "support/environment.h"
#include "support/report.h"
#include "support/shapes.h"

static const char *const plans[] = {"slices", "bands", "tiles"};

static job *job_under(const char *plan, const options *o, const pattern *a)
{
    set_environment("BATON_PLAN", plan);
    job *j = job_create(o, a);
    job_new_handle(j);
    job_analyse(j);
    return j;
}

// A cell has a loop for each number of lanes that a row can take.
static void rows_on_both_sides_of_each_doubling(void **state)
{
    static const int widths[] = {2, 3, 4, 5, 8, 9, 16, 17, 32, 33, 64, 65, 128, 129};
    options o = options_for(state);
    int width = 0;
    sweep s = {0};
    cross_values(&s, &width, widths, COUNT_OF(widths));
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = band_pattern(width + by_size(6, 3000), width, 0);
        job_run(job_under("bands", &o, &a));
    }
}

static void a_cluster_changes_no_bit(void **state)
{
    static const int kinds[] = {SHAPE_MESH, SHAPE_CUBE, SHAPE_RANDOM, SHAPE_HUBS, SHAPE_HOLES};
    options o = options_for(state);
    int kind = 0;
    int plan = 0;
    sweep s = {0};
    cross(&s, &plan, COUNT_OF(plans));
    cross_values_if_large(&s, &kind, kinds, COUNT_OF(kinds));
    hold(&s, &o.reuse, false);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = shape_pattern(kind, by_size(60, 9000));
        set_environment("BATON_CLUSTER", "on");
        job *j = job_under(plans[plan], &o, &a);
        EXPECT(by_size(true, false) || !has_remark(report_on(j), "no cluster:"));
        const encore e = encore_create(j, by_size(1, 20));
        expect_encore(&e);
        set_environment("BATON_CLUSTER", "off");
        job_new_handle(j);
        job_analyse(j);
        job_configure(j);
        expect_encore(&e);
    }
}

// The first row overwrites it long before the last has started.
static void alpha_may_lie_in_the_solution(void **state)
{
    options o = options_for(state);
    o.in_place = true;
    o.device_scalars = true;
    const pattern a = band_pattern(by_size(2400, 60000), 1, 0);
    int plan = 0;
    sweep s = {0};
    cross(&s, &plan, COUNT_OF(plans));
    while (sweep_next(&s)) {
        job *j = job_under(plans[plan], &o, &a);
        j->alpha = j->right_sides[0];
        j->arguments.alpha = j->arguments.y;
        job_run(j);
    }
}

static void flows_under_every_plan(void **state)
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
        job_run(job_under(plans[plan], &o, &a));
    }
}

// The flow has found most of its nodes when it gives up, and the panels reuse its scratch.
static void a_late_zero_pivot_ends_a_flow_for_one_call(void **state)
{
    const options o = options_for(state);
    const pattern a = band_pattern(by_size(500, 9000), 2, 2);
    job *j = job_under("bands", &o, &a);
    job_run(j);
    job_plant_pivot(j, 0, a.rows - 1, 0);
    job_run(j);
    expect_pivot(j, rocsparse_singularity_numeric_exact, a.rows - 1);
    job_randomize(j);
    job_run(j);
}

static const routine_test tests[] = {
    FOR_EACH(CSRSV, rows_on_both_sides_of_each_doubling),
    FOR_EACH(CSRSV, a_cluster_changes_no_bit),
    FOR_EACH(CSRSV, alpha_may_lie_in_the_solution),
    FOR_EACH(CSRILU0 | CSRIC0 | SPILDLT0, flows_under_every_plan),
    FOR_EACH(CSRILU0 | CSRIC0, a_late_zero_pivot_ends_a_flow_for_one_call),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
