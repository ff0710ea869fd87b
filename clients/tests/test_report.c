// The schedule report.
#include "support/environment.h"
#include "support/path.h"
#include "support/report.h"
#include "support/shapes.h"

#include <baton.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef BATON_BACKEND_CPU
static const char plan_variable[] = "BATON_CPU_SCHEDULE";
#else
static const char plan_variable[] = "BATON_PLAN";
#endif

static const baton_report *report_on_pattern(pattern a)
{
    const options o = options_resolved((options){.routine = CSRSV, .type = TYPE_D});
    return report_on(analysed_job(&o, &a));
}

static void restore_plan(void *before)
{
    setenv(plan_variable, before, 1);
    free(before);
}

// Starts the test afresh, because a handle keeps the setting.
static void start_under(const char *plan)
{
    end_test();
    describe_case("%s=%s", plan_variable, plan);
    const char *setting = getenv(plan_variable);
    defer(restore_plan, strdup(setting != NULL ? setting : ""));
    setenv(plan_variable, plan, 1);
}

// The only longest chain is 1, 2, 4, 6. Rows 0 and 3 have a slack of 1, row 5 of 3, and row 7 of 2.
static pattern branches(void)
{
    static const struct coordinate needs[] = {{2, 1}, {3, 0}, {4, 2}, {6, 3}, {6, 4}, {7, 1}};
    pattern_builder builder = {.rows = 8};
    for (int row = 0; row < builder.rows; ++row) {
        pattern_add(&builder, row, row);
    }
    for (int k = 0; k < COUNT_OF(needs); ++k) {
        pattern_add(&builder, needs[k].row, needs[k].column);
    }
    return pattern_finish(&builder, "branches");
}

static void expect_branches(const baton_report *report, bool reversed)
{
    static const int widths[] = {3, 3, 1, 1};
    static const double mean_slack[] = {4.0 / 3, 1, 0, 0};
    static const int path[] = {1, 2, 4, 6};
    EXPECT_EQUAL(report->rows, 8);
    EXPECT_EQUAL(report->dependencies, 6);
    EXPECT_EQUAL(report->levels, 4);
    EXPECT_EQUAL(report->moved_bytes, 14 * 12 + 9 * 4 + 16 * 8);
    for (int level = 0; level < 4; ++level) {
        EXPECT_EQUAL(report->widths[level], widths[level]);
        EXPECT_EQUAL(report->critical_widths[level], 1);
        EXPECT(report->mean_slack[level] == mean_slack[level]);
        EXPECT_EQUAL(report->critical_path[level], reversed ? 7 - path[level] : path[level]);
    }
    EXPECT(has_remark(report, "slack: 50% of rows"));
    EXPECT(has_remark(report, "times are predictions"));
}

static void the_report_is_exact_and_changes_no_result(void **state)
{
    options o = options_for(state);
    sweep s = {0};
    cross(&s, &o.upper, 2);
    cross(&s, &o.operation, OP_COUNT);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = branches();
        job *j = run_case(&o, &a);
        const baton_report *report = report_on(j);
        job_run(j);
        int64_t levels = 0;
        size_t bytes = 0;
        EXPECT_SUCCESS(baton_get_solve_plan(j->arguments.info, j->arguments.operation, o.upper,
                                            &levels, &bytes));
        EXPECT_SUCCESS(rocsparse_csrsv_clear(test_handle(), j->arguments.descr, j->arguments.info));
        EXPECT_SUCCESS(rocsparse_bsrsv_clear(test_handle(), j->arguments.info));
        expect_branches(report, (o.upper != 0) != (o.operation != OP_NONE));
        EXPECT_EQUAL(report->plan_bytes, bytes);
        EXPECT_EQUAL(has_remark(report, "blocks:"), j->options.block_dim > 1);
    }
}

static const routine_test solve_tests[] = {
    FOR_EACH(CSRSV | BSRSV, the_report_is_exact_and_changes_no_result),
};
ROUTINE_TESTS(GROUP_PLAIN, solve_tests)

static void ties_on_the_path_go_to_the_lowest_row(void **state)
{
    (void)state;
    static const int widths[] = {1, 2, 3, 2, 1};
    static const int path[] = {0, 1, 2, 5, 8};
    const baton_report *mesh = report_on_pattern(shape_pattern(SHAPE_MESH, 9));
    EXPECT_EQUAL(mesh->levels, 5);
    for (int level = 0; level < 5; ++level) {
        EXPECT_EQUAL(mesh->critical_widths[level], widths[level]);
        EXPECT_EQUAL(mesh->critical_path[level], path[level]);
    }
    EXPECT(has_remark(mesh, "no slack:"));
}

static void remarks_name_the_extremes(void **state)
{
    (void)state;
    const baton_report *single = report_on_pattern(band_pattern(1, 0, 0));
    EXPECT(single->levels == 1 && single->widths[0] == 1 && single->critical_path[0] == 0);
    EXPECT(has_remark(single, "diagonal:") && !has_remark(single, "sequential:"));
    const baton_report *chain = report_on_pattern(band_pattern(5, 1, 1));
    EXPECT(has_remark(chain, "sequential:") && !has_remark(chain, "uneven:"));
    EXPECT(has_remark(report_on_pattern(shape_pattern(SHAPE_HUBS, 300)),
                      "uneven: the longest row has 299 dependencies"));
}

static void bad_arguments_get_a_status_and_no_report(void **state)
{
    (void)state;
    const options o = options_resolved((options){.routine = CSRSV, .type = TYPE_D});
    const pattern a = branches();
    rocsparse_mat_info info = analysed_job(&o, &a)->arguments.info;
    rocsparse_handle handle = test_handle();
    const rocsparse_operation none = rocsparse_operation_none;
    const rocsparse_fill_mode lower = rocsparse_fill_mode_lower;
    const rocsparse_status absent = rocsparse_status_invalid_pointer;
    const baton_report *report = NULL;
    EXPECT_STATUS(baton_get_report(NULL, info, none, lower, &report),
                  rocsparse_status_invalid_handle);
    EXPECT_STATUS(baton_get_report(handle, NULL, none, lower, &report), absent);
    EXPECT_STATUS(baton_get_report(handle, info, none, lower, NULL), absent);
    EXPECT_STATUS(baton_get_report(handle, info, 0, lower, &report),
                  rocsparse_status_invalid_value);
    EXPECT_STATUS(baton_get_report(handle, info, none, 2, &report), rocsparse_status_invalid_value);
    EXPECT_STATUS(baton_get_report(handle, info, none, rocsparse_fill_mode_upper, &report), absent);
    EXPECT_STATUS(baton_get_report(handle, info, rocsparse_operation_transpose, lower, &report),
                  absent);
    EXPECT(report == NULL);
    EXPECT_SUCCESS(baton_destroy_report(NULL));
}

// A GPU's whole wave goes through a hub's needs, so the deepest one takes each place among them.
static void a_hub_lies_below_its_deepest_need(void **state)
{
    (void)state;
    enum { ROWS = 420 };
    for (int deepest = 1; deepest < ROWS - 1; deepest += by_size(37, 3)) {
        const size_t scope = scope_open();
        pattern_builder builder = {.rows = ROWS};
        for (int row = 0; row < ROWS; ++row) {
            pattern_add(&builder, row, row);
            pattern_add(&builder, ROWS - 1, row);
        }
        pattern_add(&builder, deepest, deepest - 1);
        EXPECT_EQUAL(report_on_pattern(pattern_finish(&builder, "a hub"))->levels, 3);
        scope_close(scope);
    }
}

static void expect_candidate(const baton_report *report, int index, const char *name,
                             const char *reason)
{
    const baton_candidate *candidate = report->candidates[index];
    if (strcmp(candidate->name, name) != 0 || strstr(candidate->reason, reason) == NULL) {
        FAIL("candidate %d is %s (%s), not %s (%s)", index, candidate->name, candidate->reason,
             name, reason);
    }
}

#ifdef BATON_BACKEND_CPU

static void the_automatic_choice_and_the_floor(void **state)
{
    (void)state;
    start_under("auto");
    const baton_report *report = report_on_pattern(branches());
    expect_candidate(report, 0, "loop", "plain");
    EXPECT(fabs(report->candidates[0]->predicted_ns - 0.55 * (8 * 4 + 6)) < 1e-3);
    EXPECT(strcmp(report->candidates[1]->name, "threads") == 0);
    EXPECT(isnan(report->candidates[1]->predicted_ns) && report->candidates[2] == NULL);
    EXPECT(!report->forced && isnan(report->floor_ns) && has_remark(report, "no floor:"));
}

static void a_forced_choice_says_so(void **state)
{
    (void)state;
    start_under("serial");
    const baton_report *report = report_on_pattern(branches());
    EXPECT(report->forced);
    expect_candidate(report, 1, "threads", "rules it out");

    start_under("threads");
    report = report_on_pattern(shape_pattern(SHAPE_RANDOM, 200));
    if (strstr(report->candidates[1]->reason, "only one thread") == NULL) {
        expect_candidate(report, 0, "threads", "asks for it");
        expect_candidate(report, 1, "loop", "rules it out");
        EXPECT(report->candidates[0]->parts > 1 && report->candidates[0]->predicted_ns > 0);
    }
    expect_candidate(report_on_pattern(band_pattern(9, 1, 1)), 0, "loop", "plain");
}

#else

static void the_automatic_choice_and_the_floor(void **state)
{
    (void)state;
    start_under("auto");
    const baton_report *chain = report_on_pattern(band_pattern(400, 1, 1));
    expect_candidate(chain, 0, "bands", "shortest");
    expect_candidate(chain, 1, "slices", "not predicted to be faster");
    expect_candidate(chain, 2, "tiles", "too narrow");
    EXPECT(!chain->forced && chain->candidates[3] == NULL);
    EXPECT(has_remark(chain, "latency-bound:"));
    EXPECT(chain->floor_ns < chain->candidates[0]->predicted_ns);
    EXPECT(chain->candidates[0]->predicted_ns < chain->candidates[1]->predicted_ns);

    const baton_report *wide = report_on_pattern(band_pattern(6000, 0, 0));
    expect_candidate(wide, 0, "slices", "shortest");
    expect_candidate(wide, 1, "bands", "no level");
    EXPECT(has_remark(wide, "launch-bound:"));
    EXPECT(has_remark(report_on_pattern(branches()), "narrow: 100% of rows"));
}

static void a_dense_triangle_gets_supernodes(void **state)
{
    (void)state;
    start_under("auto");
    const pattern a = band_pattern(200, 200, 0);
    job *j = analysed_job(&(options){.routine = CSRSV, .type = TYPE_D}, &a);
    job_run(j);
    EXPECT_KERNEL(j->arguments.handle, "supernodes");
    expect_candidate(report_on(j), 0, "supernodes", "shortest");
}

static void a_forced_choice_says_so(void **state)
{
    (void)state;
    static const char *const plans[] = {"slices", "bands", "tiles"};
    for (int k = 0; k < COUNT_OF(plans); ++k) {
        start_under(plans[k]);
        const baton_report *report = report_on_pattern(branches());
        EXPECT(report->forced);
        expect_branches(report, false);
        expect_candidate(report, 0, plans[k], "asks for it");
        expect_candidate(report, 1, k == 0 ? "bands" : "slices", "rules it out");
        EXPECT_EQUAL(report->candidates[0]->parts, k);
    }
    expect_candidate(report_on_pattern(band_pattern(1, 0, 0)), 0, "bands", "the nearest");
}

// The file is gone once the handle exists.
static void start_with_costs(const char *text)
{
    start_under("auto");
    const size_t scope = scope_open();
    set_costs(text);
    test_handle();
    scope_close(scope);
}

static void a_file_of_costs_decides_the_floor_and_the_plan(void **state)
{
    (void)state;
    start_with_costs("launch 5000\nbarrier 50\nbandwidth 2000\n");
    const baton_report *chain = report_on_pattern(band_pattern(200, 1, 1));
    EXPECT(chain->floor_ns == 5000 + 200 * 50);
    EXPECT(strcmp(chain->candidates[0]->name, "slices") != 0);
    EXPECT(has_remark(chain, "times are predictions, not measurements: the costs follow the file"));
    EXPECT(report_on_pattern(band_pattern(6000, 0, 0))->floor_ns ==
           5000 + (6000 * 32 + 4) / 2000.0);

    start_with_costs("barrier 5000\n");
    expect_candidate(report_on_pattern(band_pattern(200, 1, 1)), 0, "slices", "shortest");
}

#endif

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(ties_on_the_path_go_to_the_lowest_row),
    cmocka_unit_test(a_hub_lies_below_its_deepest_need),
    cmocka_unit_test(remarks_name_the_extremes),
    cmocka_unit_test(bad_arguments_get_a_status_and_no_report),
    cmocka_unit_test(the_automatic_choice_and_the_floor),
    cmocka_unit_test(a_forced_choice_says_so),
#ifndef BATON_BACKEND_CPU
    cmocka_unit_test(a_dense_triangle_gets_supernodes),
    cmocka_unit_test(a_file_of_costs_decides_the_floor_and_the_plan),
#endif
};
TEST_GROUP("report", GROUP_PLAIN, tests)
