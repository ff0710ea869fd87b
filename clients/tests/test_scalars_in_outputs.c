// In device pointer mode a scalar may lie in an array that the call overwrites. The value that it
// had before the call counts. test_products.c has the same for products.
#include "support/environment.h"
#include "support/path.h"
#include "support/shapes.h"

// The first row overwrites it long before the last has started.
static job *solve_with_alpha_in_y(options o, const pattern *a)
{
    o.in_place = true;
    o.device_scalars = true;
    job *j = analysed_afresh(&o, a);
    j->alpha = j->right_sides[0];
    j->arguments.alpha = j->arguments.y;
    job_run(j);
    return j;
}

static void alpha_may_lie_in_the_solution(void **state)
{
    static const char *const plans[] = {"slices", "bands", "tiles"};
    const pattern a = band_pattern(by_size(2400, 60000), 1, 0);
    int plan = 0;
    sweep s = {0};
    cross(&s, &plan, COUNT_OF(plans));
    while (sweep_next(&s)) {
        set_environment("BATON_PLAN", plans[plan]);
        solve_with_alpha_in_y(options_for(state), &a);
    }
}

// On the cpu back end, each task, group of eight columns and instance starts on its own.
static void alpha_may_lie_in_any_solution(void **state)
{
    static const char *const schedules[] = {"serial", "threads"};
    const pattern a = shape_pattern(SHAPE_MESH, by_size(36, 900));
    options o = options_for(state);
    int schedule = 0;
    sweep s = {0};
    cross(&s, &schedule, COUNT_OF(schedules));
    cross(&s, &o.mode, o.routine & STAGED ? MODE_COUNT : 1);
    hold(&s, &o.columns, 9);
    hold(&s, &o.batch, 2);
    hold(&s, &o.block_dim, 2);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        set_environment("BATON_CPU_SCHEDULE", schedules[schedule]);
        solve_with_alpha_in_y(o, &a);
    }
}

static void alpha_may_lie_in_the_first_of_the_transposing_passes(void **state)
{
    const pattern a = wide_levels_pattern(by_size(400, 7000), 140);
    options o = options_for(state);
    o.columns = 67;
    ask_for_kernel("transposing passes");
    EXPECT_KERNEL(solve_with_alpha_in_y(o, &a)->arguments.handle, "transposing passes");
}

// The second row's pivot lends its first value as the boost, and then changes.
// The last row of the last instance needs the boost.
static void the_boost_may_lie_in_the_factors(void **state)
{
    options o = options_for(state);
    o.boost = BOOST_ON;
    o.device_scalars = true;
    o.batch = 2;
    set_environment("BATON_CPU_SCHEDULE", "threads");
    const pattern a = shape_pattern(SHAPE_MESH, by_size(36, 900));
    job *j = analysed_job(&o, &a);
    const int pivot = pattern_find(&j->scalars, 1, 1);
    j->values[pivot] = j->boost_value = 0.75;
    j->boost_tolerance = 0.125;
    job_plant_pivot(j, j->options.batch - 1, j->scalars.rows - 1, 0);
    j->kept.boost_value = (double *)j->a.values.device + j->a.values.positions[pivot];
    job_run(j);
}

static const routine_test tests[] = {
    FOR_EACH(CSRSV, alpha_may_lie_in_the_solution),
    FOR_EACH(SOLVES, alpha_may_lie_in_any_solution),
    FOR_EACH(CSRSM | SPSM, alpha_may_lie_in_the_first_of_the_transposing_passes),
    FOR_EACH(WITH_BOOST, the_boost_may_lie_in_the_factors),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
