// baton-solve's transfers, vector passes and comparison.
#include "tool-tests/suites.h"

#include "common/random.h"
#include "solve/compare.h"
#include "solve/passes.h"

#include <stdlib.h>
#include <string.h>

static station *station_of(void **state)
{
    station *where = *state;
    if (!where->sums) {
        skip();
    }
    return where;
}

static void transfers_longer_than_the_staging_areas_arrive(void **state)
{
    enum { LENGTH = 2200001 };
    station *where = station_of(state);
    failure why;
    number *source = allocate(LENGTH, sizeof(number), &why);
    double *back = allocate(LENGTH, sizeof(double), &why);
    double *on_device = device_allocate(LENGTH * sizeof(double), &why);
    for (int k = 0; k < LENGTH; k++) {
        source[k] = make_number(k, -k);
    }
    assert_true(upload_real_parts(where, on_device, source, LENGTH, &why));
    assert_true(download_bytes(where, back, on_device, LENGTH * sizeof(double), &why));
    int wrong = 0;
    for (int k = 0; k < LENGTH; k++) {
        wrong += back[k] != k;
    }
    assert_int_equal(wrong, 0);
    assert_true(upload_bytes(where, on_device, source, LENGTH * sizeof(double), &why));
    assert_true(download_bytes(where, back, on_device, LENGTH * sizeof(double), &why));
    assert_memory_equal(back, source, LENGTH * sizeof(double));
    (void)hipFree(on_device);
    free(source);
    free(back);
}

enum { X_Y = SLOT_ONE + 1, Y_Y, RESULT, NEVER_WRITTEN, SLOTS };

static void expect_near(number found, number wanted, double size)
{
    assert_true(magnitude(found - wanted) <= 1e-12 * size);
}

// Projects y out of x and scales y. The last pass's quotient is not finite, so it does nothing.
static void check_passes(station *where, vector_space space)
{
    failure why;
    const scalar_type type = space_type(space);
    const size_t size = space_doubles(space);
    const size_t bytes = 2 * size * sizeof(double) + slots_bytes(SLOTS);
    double *before = allocate(bytes, 1, &why);
    double *after = allocate(bytes, 1, &why);
    double *x = device_allocate(bytes, &why);
    double *y = x + size;
    for (size_t k = 0; k < 2 * size; k++) {
        before[k] = creal(random_number(k, false));
    }
    const pass_runner runner = {where, space, y + size};
    const vector_pass passes[] = {
        {.dots = {{X_Y, y, x}, {Y_Y, y, y}}},
        {X_Y, Y_Y, {update_of(x, x, -1, y), update_of(y, NULL, 3, y)}, {{RESULT, y, x}}},
        {X_Y, NEVER_WRITTEN, .updates = {update_of(x, NULL, 1, y)}}};
    assert_true(upload_bytes(where, x, before, bytes, &why));
    for (size_t k = 0; k < COUNT(passes); k++) {
        assert_true(run_pass(&runner, &passes[k], &why));
    }
    assert_true(fetch_sums(&runner, SLOTS, &why) && download_bytes(where, after, x, bytes, &why));

    number x_y = 0;
    number y_y = 0;
    for (size_t k = 0; k < (size_t)space.length; k++) {
        const number y_k = load_scalar(type, before + size, k);
        x_y += conj(y_k) * load_scalar(type, before, k);
        y_y += conj(y_k) * y_k;
    }
    expect_near(where->sums[X_Y], x_y, space.length);
    expect_near(where->sums[Y_Y], y_y, space.length);
    expect_near(where->sums[RESULT], 0, space.length);
    for (size_t k = 0; k < (size_t)space.length; k++) {
        const number y_k = load_scalar(type, before + size, k);
        expect_near(load_scalar(type, after, k), load_scalar(type, before, k) - x_y / y_y * y_k, 1);
        expect_near(load_scalar(type, after + size, k), 3 * x_y / y_y * y_k, 1);
    }
    (void)hipFree(x);
    free(before);
    free(after);
}

static void passes_agree_with_plain_loops(void **state)
{
    const vector_space spaces[] = {
        {1, false}, {1, true}, {700, false}, {700, true}, {140001, true}};
    for (size_t k = 0; k < COUNT(spaces); k++) {
        check_passes(station_of(state), spaces[k]);
    }
}

// A peer that is Baton with cuSPARSE's habit: a solve copies its values when it is analysed.
// Its first policy for factorizations does not work.
typedef struct {
    operation op;
    const void *values;
    void *copy;
} copying_task;

static const char *const *two_policies(const job *work)
{
    static const char *const names[] = {"broken", "sound", NULL};
    return names + !is_factorization(work->kind);
}

static bool open_copying(void *state, const job *work, int policy, void **task, failure *why)
{
    if (is_factorization(work->kind) && policy == 0) {
        return FAIL(why, "broken");
    }
    copying_task *t = *task = allocate(1, sizeof *t, why);
    job own = *work;
    t->values = work->a.values;
    if (work->kind == JOB_SOLVE) {
        own.a.values = t->copy = device_allocate(values_bytes(&work->a), why);
    }
    return operation_open(&t->op, state, &own, why);
}

static bool analyse_copying(void *task, failure *why)
{
    copying_task *t = task;
    return (!t->copy || hipMemcpy(t->copy, t->values, values_bytes(&t->op.job.a),
                                  hipMemcpyDeviceToDevice) == hipSuccess) &&
           operation_analyse(&t->op, why);
}

static void close_copying(void *task)
{
    (void)hipFree(((copying_task *)task)->copy);
    baton_contender.close(task);
}

static const char *next_number(const char *text, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    assert_true(end != text);
    return end;
}

static void the_peer_runs_the_same_solver(void **state)
{
    enum { ITERATIONS, TRANSFERS, ANALYSIS, FACTORS, ITERATING, WHOLE, RATIO };
    station *where = station_of(state);
    contender peer = baton_contender;
    peer.name = "Peer";
    peer.policies = two_policies;
    peer.open = open_copying;
    peer.analyse = analyse_copying;
    peer.close = close_copying;
    char text[2048] = {0};
    const comparison c = {where,
                          {.contender = &baton_contender, .state = &where->device},
                          {.contender = &peer, .state = &where->device},
                          0,
                          fmemopen(text, sizeof text - 1, "w")};
    // Without fill the true factors give the solution at once, and A's own values would not.
    const input_list inputs = {(char *[]){"band:9:2"}, 1};
    assert_true(compare(&c, &inputs, &default_solver_options));
    fclose(c.out);

    double own[WHOLE + 1];
    double other[RATIO + 1];
    const char *at = strstr(text, " Baton ") + strlen(" Baton ");
    for (int k = 0; k <= WHOLE; k++) {
        at = next_number(at, &own[k]);
    }
    at = strstr(at, " Peer ") + strlen(" Peer ");
    for (int k = 0; k <= RATIO; k++) {
        at = next_number(at, &other[k]);
    }
    assert_true(own[ITERATIONS] == 1 && other[ITERATIONS] == 1);
    const double last_digit = 1e-3;
    assert_true(fabs(own[TRANSFERS] + own[ANALYSIS] + own[FACTORS] + own[ITERATING] - own[WHOLE]) <=
                3 * last_digit);
    assert_true(fabs(other[RATIO] * own[WHOLE] - other[WHOLE]) <=
                0.01 * own[WHOLE] + (1 + other[RATIO]) * last_digit);
    assert_non_null(strstr(at, "sound, sound\n\ngeometric means\ngenerated: Baton solved 1 of 1"));
    assert_true(strtod(strstr(at, "compared, ratio") + strlen("compared, ratio"), NULL) ==
                other[RATIO]);
}

static int set_up(void **state)
{
    static station where;
    failure why;
    *state = &where;
    if (!station_open(&where, &why)) {
        station_close(&where);
    }
    return 0;
}

static int tear_down(void **state)
{
    station_close(*state);
    return 0;
}

int run_solver_tests(void)
{
    const struct CMUnitTest solver[] = {
        cmocka_unit_test(transfers_longer_than_the_staging_areas_arrive),
        cmocka_unit_test(passes_agree_with_plain_loops),
        cmocka_unit_test(the_peer_runs_the_same_solver),
    };
    return cmocka_run_group_tests(solver, set_up, tear_down);
}
