// Shows that the benchmark notices wrong results, with contenders that are Baton made faulty.
#include "tool-tests/suites.h"

#include "bench/precond_contenders.h"
#include "bench/precond_routines.h"
#include "common/generators.h"

#include <stdlib.h>
#include <string.h>

typedef enum { HONEST, LAST_VALUE_OFF, LAST_VALUE_NAN, IDLE, REFUSING } behaviour;

typedef struct {
    device device;
    sparse_matrix pattern;
    int *degrees;
    workload w;
    double staging[96]; // so small that every transfer takes its long way
} fixture;

static behaviour behaviours[MOST_POLICIES];

typedef struct {
    operation op;
    behaviour behaviour;
} faulty_task;

static const char *const *two_policies(const job *work)
{
    static const char *const names[] = {"first", "second", NULL};
    (void)work;
    return names;
}

static bool open_faulty(void *library, const job *work, int policy, void **task, failure *why)
{
    faulty_task *t = calloc(1, sizeof *t);
    *task = t;
    t->behaviour = behaviours[policy];
    return t->behaviour == REFUSING ? FAIL(why, "refused")
                                    : operation_open(&t->op, library, work, why);
}

static bool run_faulty(void *task, failure *why)
{
    faulty_task *t = task;
    if (t->behaviour == HONEST || t->behaviour == IDLE) {
        return t->behaviour == IDLE || operation_run(&t->op, why);
    }
    const job *work = &t->op.job;
    double *last = is_factorization(work->kind)
                       ? (double *)((char *)work->a.values + values_bytes(&work->a)) - 1
                       : (double *)work->y + scalar_rows(&work->a) * work->columns - 1;
    double value = 0;
    const bool ran = operation_run(&t->op, why) && device_download(&value, last, sizeof value, why);
    value *= t->behaviour == LAST_VALUE_OFF ? 1 + 1e-9 : NAN;
    return ran && device_upload(last, &value, sizeof value, why);
}

static measurement measure_faulty(fixture *f, job work, behaviour first, behaviour second)
{
    contender faulty = baton_contender;
    faulty.policies = two_policies;
    faulty.open = open_faulty;
    faulty.run = run_faulty;
    behaviours[0] = first;
    behaviours[1] = second;
    failure why;
    assert_true(job_allocate(&work, &f->w, &why));
    const measurement m = measure(&faulty, &f->device, &work, &f->w, 0);
    job_release(&work);
    return m;
}

static void upload(fixture *f, int block)
{
    failure why;
    if (!f->device.handle) {
        skip();
    }
    device_matrix_destroy(&f->w.a);
    f->w = (workload){.device = &f->device,
                      .staging = {f->staging, sizeof f->staging},
                      .values = {&f->pattern, f->degrees, block, false, NULL},
                      .a = {.type = TYPE_D, .block = block, .blocked = block > 1}};
    assert_true(workload_upload(&f->w, &why));
}

static void every_check_tells_right_from_wrong(void **state)
{
    const job jobs[] = {{.kind = JOB_SOLVE, .columns = 1},
                        {.kind = JOB_MULTISOLVE, .upper = true, .columns = 2},
                        {.kind = JOB_ILU0},
                        {.kind = JOB_IC0},
                        {.kind = JOB_ILDLT0}};
    for (int block = 1; block <= 2; block++) {
        upload(*state, block);
        for (size_t k = 0; k < COUNT(jobs); k++) {
            assert_int_equal(measure_faulty(*state, jobs[k], HONEST, REFUSING).outcome,
                             OUTCOME_RIGHT);
            for (behaviour b = LAST_VALUE_OFF; b <= IDLE; b++) {
                assert_int_equal(measure_faulty(*state, jobs[k], b, REFUSING).outcome,
                                 OUTCOME_WRONG);
            }
        }
    }
}

static void a_faulty_policy_never_wins(void **state)
{
    upload(*state, 1);
    const job solve = {.kind = JOB_SOLVE, .columns = 1};
    const measurement m = measure_faulty(*state, solve, IDLE, HONEST);
    assert_int_equal(m.outcome, OUTCOME_RIGHT);
    assert_string_equal(m.policy, "second");
    assert_int_equal(m.runs, 3);
    assert_string_equal(measure_faulty(*state, solve, HONEST, IDLE).policy, "first");
    assert_string_equal(measure_faulty(*state, solve, REFUSING, REFUSING).why.text, "refused");
}

// With Baton's other interface as the peer, which also runs these routines where there is none.
static result time_with_faulty_peer(fixture *f, const char *name, const char *words, behaviour b)
{
    contender faulty = baton_contender;
    faulty.open = open_faulty;
    faulty.run = run_faulty;
    behaviours[0] = b;
    failure why;
    int added = 0;
    sparse_matrix valued;
    assert_true(generate_matrix("band:12:3", &valued, &why) &&
                supply_values(&valued, &added, &why));
    result line = {.variant.routine = all_routines};
    while (strcmp(line.variant.routine->name, name) != 0) {
        line.variant.routine++;
    }
    time_precond_routine(&(precond_case){&f->w, &valued, true, words, &faulty, &f->device, 0},
                         &line);
    matrix_destroy(&valued);
    return line;
}

static void the_objects_peer_is_checked_too(void **state)
{
    static const char *const cases[][2] = {{"precond-apply", ""},
                                           {"precond-apply", "kind=ilu ordering=colour"},
                                           {"precond-factors", ""},
                                           {"precond-update", "ordering=colour shift=0.5"}};
    upload(*state, 1);
    for (size_t k = 0; k < COUNT(cases); k++) {
        const result honest = time_with_faulty_peer(*state, cases[k][0], cases[k][1], HONEST);
        assert_int_equal(honest.own.outcome, OUTCOME_RIGHT);
        assert_int_equal(honest.peer.outcome, OUTCOME_RIGHT);
        assert_int_equal(time_with_faulty_peer(*state, cases[k][0], cases[k][1], IDLE).peer.outcome,
                         OUTCOME_WRONG);
    }
}

// The shift stands for a fault: the object's factors are then not those that the check expects.
static void an_object_with_other_factors_is_wrong(void **state)
{
    fixture *f = *state;
    upload(f, 1);
    failure why;
    host_factors factors;
    baton_precond *object = NULL;
    object_setup setup = {&f->w,   "kind=ilu ordering=natural", &f->w.a, NULL, f->w.a.values,
                          &factors};
    assert_true(create_from_setup(&setup, &object, &why));
    assert_true(download_factors(object, &f->w, &factors, &why));
    for (int k = 0; k < 4; k++) {
        job work = {.kind = k % 2 ? JOB_SOLVE : JOB_ILU0, .columns = 1};
        setup.words = k < 2 ? "kind=ilu ordering=natural" : "kind=ilu ordering=natural shift=1e-6";
        assert_true(job_allocate(&work, &f->w, &why));
        assert_int_equal(measure(&object_contender, &setup, &work, &f->w, 0).outcome,
                         k < 2 ? OUTCOME_RIGHT : OUTCOME_WRONG);
        job_release(&work);
    }
    host_factors_destroy(&factors);
    baton_precond_destroy(object);
}

static void only_batons_faults_fail_the_run(void **state)
{
    (void)state;
    const measurement right = {OUTCOME_RIGHT, {""}, "default", 1e-3, 1e-4, 3, 1};
    measurement wrong = right;
    wrong.outcome = OUTCOME_WRONG;
    result line = {
        .input = "s5:1", .variant = {all_routines, TYPE_D, 1, 1}, .own = right, .peer = wrong};
    report r = {.json = true, .peer = "peer"};
    report_result(&r, &line);
    assert_false(r.failed);
    line.own = wrong;
    line.peer = right;
    report_result(&r, &line);
    report_end(&r);
    assert_true(r.failed);
}

static void the_floor_is_a_launch_and_the_larger_term(void **state)
{
    (void)state;
    device_costs costs = {.of = {[COST_BARRIER] = {.value = 50},
                                 [COST_LAUNCH] = {.value = 4000},
                                 [COST_BANDWIDTH] = {.value = 2000}}};
    assert_true(fabs(floor_seconds(&costs, 100, 2e6) - 9e-6) < 1e-15);
    assert_true(fabs(floor_seconds(&costs, 100, 2e7) - 14e-6) < 1e-15);
    costs.of[COST_BARRIER].absent = "none";
    costs.of[COST_LAUNCH].absent = "none";
    assert_true(fabs(floor_seconds(&costs, 100, 2e6) - 1e-6) < 1e-15);
    costs.of[COST_BANDWIDTH].absent = "none";
    assert_true(isnan(floor_seconds(&costs, 100, 2e6)));
}

static void the_bounds_count_values_indices_and_rows(void **state)
{
    (void)state;
    const job work = {.a = {.type = TYPE_Z, .rows = 10, .entries = 30, .block = 2}, .columns = 3};
    assert_true(plan_bound(&work.a) == 2 * (30 * 4 * 16 + 30 * 4 + 11 * 4) + 64 * 10);
    assert_true(buffer_bound(&work) == 30 * 4 * 16 + 20 * 3 * 16 + 16 * 10);
}

static int set_up(void **state)
{
    static fixture f;
    failure why;
    *state = &f;
    if (!device_open(&f.device, &why)) {
        device_close(&f.device);
    }
    f.degrees =
        generate_matrix("band:12:3", &f.pattern, &why) ? count_degrees(&f.pattern, &why) : NULL;
    return f.degrees ? 0 : -1;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    device_matrix_destroy(&f->w.a);
    device_close(&f->device);
    matrix_destroy(&f->pattern);
    free(f->degrees);
    return 0;
}

int run_bench_tests(void)
{
    const struct CMUnitTest bench[] = {
        cmocka_unit_test(every_check_tells_right_from_wrong),
        cmocka_unit_test(a_faulty_policy_never_wins),
        cmocka_unit_test(the_objects_peer_is_checked_too),
        cmocka_unit_test(an_object_with_other_factors_is_wrong),
        cmocka_unit_test(only_batons_faults_fail_the_run),
        cmocka_unit_test(the_floor_is_a_launch_and_the_larger_term),
        cmocka_unit_test(the_bounds_count_values_indices_and_rows),
    };
    return cmocka_run_group_tests(bench, set_up, tear_down);
}
