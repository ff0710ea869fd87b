// baton-solve's transfers, vector passes, batches and comparison.
#include "tool-tests/suites.h"

#include "common/random.h"
#include "solve/colouring.h"
#include "solve/compare.h"
#include "solve/solver.h"
#include "solve/vectors.h"

#include <stdlib.h>
#include <string.h>

static station *station_of(void **state)
{
    station *where = *state;
    if (!where->mailbox) {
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

static void expect_near(number found, number wanted, double size)
{
    assert_true(magnitude(found - wanted) <= 1e-12 * size);
}

// Has empty rows, long ones, and runs of short ones that end a chunk by rows and by entries.
static int length_of_row(int rows, int row)
{
    const int length = row % 700 == 5     ? 600
                       : row % 1400 < 700 ? row % 3
                       : row % 1400 < 800 ? 90
                                          : 1;
    return row == 0 ? 1 : length < rows ? length : rows;
}

static sparse_matrix uneven_matrix(vector_space space)
{
    const int rows = space.length;
    int entries = 0;
    for (int row = 0; row < rows; row++) {
        entries += length_of_row(rows, row);
    }
    sparse_matrix a;
    failure why;
    assert_true(matrix_create(rows, rows, entries, true, &a, &why));
    a.is_complex = space.is_complex;
    for (int row = 0, at = 0; row < rows; row++) {
        const int length = length_of_row(rows, row);
        for (int k = 0; k < length; k++, at++) {
            a.col_ind[at] = row % (rows - length + 1) + k;
            a.values[at] = random_number((uint64_t)at, a.is_complex);
        }
        a.row_ptr[row + 1] = at;
    }
    return a;
}

// Computes v = A p, and takes p's projection on it, times v, from r.
static void check_passes(station *where, vector_space space)
{
    failure why;
    const scalar_type type = space_type(space);
    const size_t size = space_doubles(space);
    const size_t bytes = 3 * size * sizeof(double);
    double *before = allocate(bytes, 1, &why);
    double *after = allocate(bytes, 1, &why);
    double *p = device_allocate(bytes, &why);
    double *r = p + size;
    double *v = r + size;
    for (size_t k = 0; k < 2 * size; k++) {
        before[k] = creal(random_number(~k, false));
    }
    sparse_matrix a = uneven_matrix(space);
    device_system system;
    pair *sums = where->mailbox;
    const vector_pass product = {PASS_PRODUCT, GIVES_PROJECTION, .direction = p,
                                 .image = v,   .other = p,       .projection = sums};
    const vector_pass step = {PASS_STEP, GIVES_PROJECTION, .r = r, .image = v,
                              .projection = sums + 1};
    assert_true(system_upload(&system, where, &a, &why) &&
                upload_bytes(where, p, before, bytes, &why));
    assert_true(run_pass(&system.runner, &product, &why) && run_pass(&system.runner, &step, &why));
    assert_true(download_bytes(where, after, p, bytes, &why));

    multiply_on_host(&a, before, before + 2 * size);
    number p_v = 0;
    for (size_t k = 0; k < (size_t)space.length; k++) {
        const number v_k = load_scalar(type, before + 2 * size, k);
        expect_near(load_scalar(type, after + 2 * size, k), v_k, 100);
        p_v += conj(load_scalar(type, before, k)) * v_k;
    }
    const number length = make_number(sums[0].re, sums[0].im);
    expect_near(length, p_v, space.length);
    for (size_t k = 0; k < (size_t)space.length; k++) {
        const number term = length * load_scalar(type, after + 2 * size, k);
        expect_near(load_scalar(type, after + size, k), load_scalar(type, before + size, k) - term,
                    1 + magnitude(term));
    }
    expect_near(sqrt(sums[1].re), norm(space, after + size), norm(space, after + size));
    system_destroy(&system);
    matrix_destroy(&a);
    (void)hipFree(p);
    free(before);
    free(after);
}

// The longest has more chunks, and more rows, than a launch's workgroups take at once.
static void passes_agree_with_plain_loops(void **state)
{
    const vector_space spaces[] = {
        {1, false}, {1, true}, {1500, false}, {1500, true}, {270001, true}};
    for (size_t k = 0; k < COUNT(spaces); k++) {
        check_passes(station_of(state), spaces[k]);
    }
}

static krylov_progress solve_once(const krylov_problem *problem, const linear_system *s,
                                  int64_t foreseen_steps)
{
    failure why;
    stopwatch watch = {0};
    krylov_progress progress;
    krylov_solver *krylov = krylov_open(problem, &why);
    assert_non_null(krylov);
    assert_true(krylov_solve(krylov, &(krylov_run){s->b, s->x, &watch, 0, foreseen_steps, NULL},
                             &progress, &why));
    krylov_close(krylov);
    return progress;
}

static void check_batches(station *where, const char *input, preconditioner_kind kind)
{
    failure why;
    solver_options options = default_solver_options;
    options.preconditioner = kind;
    stopwatch watch = {0};
    linear_system system;
    solver s;
    assert_true(linear_system_load(&system, input, &options, &why));
    assert_true(solver_set_up(&s, where, &system, &options, &watch, &why));
    krylov_problem problem = describe_problem(&s.system, &s.m, &s.options);
    const size_t bytes = (size_t)system.rows * sizeof(double);

    problem.queues_ahead = false;
    const krylov_progress stepwise = solve_once(&problem, &system, 0);
    double *x = memcpy(allocate(bytes, 1, &why), system.x, bytes);
    problem.queues_ahead = true;
    for (int64_t foreseen = 0; foreseen <= stepwise.steps; foreseen += stepwise.steps) {
        const krylov_progress batched = solve_once(&problem, &system, foreseen);
        assert_int_equal(batched.iterations, stepwise.iterations);
        assert_int_equal(batched.idle_steps == 0, foreseen > 0);
        assert_int_equal(batched.in_graphs, IS_GPU_BUILD);
        assert_memory_equal(system.x, x, bytes);
    }
    free(x);
    solver_destroy(&s);
    linear_system_destroy(&system);
}

static void steps_beyond_the_halt_change_nothing(void **state)
{
    check_batches(station_of(state), "poisson5:7", PRECONDITIONER_JACOBI);
    check_batches(station_of(state), "poisson5:4", PRECONDITIONER_AUTO);
    check_batches(station_of(state), "vortex5:7:3", PRECONDITIONER_JACOBI);
    check_batches(station_of(state), "vortex5:4:3", PRECONDITIONER_AUTO);
}

static void a_run_is_stopped_at_its_limit(void **state)
{
    failure why;
    solver_options options = default_solver_options;
    options.preconditioner = PRECONDITIONER_JACOBI;
    stopwatch watch = {0};
    linear_system system;
    solver s;
    assert_true(linear_system_load(&system, "poisson5:20", &options, &why));
    assert_true(solver_set_up(&s, station_of(state), &system, &options, &watch, &why));
    const krylov_problem problem = describe_problem(&s.system, &s.m, &s.options);
    krylov_solver *krylov = krylov_open(&problem, &why);
    krylov_progress progress;
    watch.seconds[PHASE_ITERATIONS] = 2; // spent already
    assert_false(krylov_solve(krylov, &(krylov_run){system.b, system.x, &watch, .time_limit = 1},
                              &progress, &why));
    assert_int_equal(progress.end, END_OF_TIME);
    assert_in_range(progress.iterations, 1, LONGEST_BATCH);
    krylov_close(krylov);
    solver_destroy(&s);
    linear_system_destroy(&system);
}

static void a_stencil_is_coloured_red_and_black(void **state)
{
    (void)state;
    enum { REDS = 13, ROWS = 25 };
    failure why;
    solver_options options = default_solver_options;
    linear_system given;
    linear_system coloured;
    assert_true(linear_system_load(&given, "vortex5:5:3", &options, &why));
    assert_true(colour_system(&given, 0, &coloured, &why));
    assert_int_equal(matrix_entries(&coloured.a), given.entries);
    for (int row = 0; row < ROWS; row++) {
        const int place = row / 2 + row % 2 * REDS;
        assert_true(coloured.b[place] == given.b[row]);
        for (int at = given.a.row_ptr[row]; at < given.a.row_ptr[row + 1]; at++) {
            const int col = given.a.col_ind[at];
            const int moved = matrix_find(&coloured.a, place, col / 2 + col % 2 * REDS);
            assert_true(moved >= 0 && coloured.a.values[moved] == given.a.values[at]);
        }
    }
    linear_system_destroy(&given);
    linear_system_destroy(&coloured);
}

// A peer that is Baton with cuSPARSE's habit: a solve keeps a copy of the values.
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

static bool copy_values(void *task, failure *why)
{
    copying_task *t = task;
    return !t->copy || hip_succeeded(hipMemcpy(t->copy, t->values, values_bytes(&t->op.job.a),
                                               hipMemcpyDeviceToDevice),
                                     "copying", why);
}

// Spoils the copy, so that only an update makes the solve right.
static bool analyse_copying(void *task, failure *why)
{
    copying_task *t = task;
    return operation_analyse(&t->op, why) &&
           (!t->copy || hipMemset(t->copy, 0xff, values_bytes(&t->op.job.a)) == hipSuccess);
}

static void close_copying(void *task)
{
    (void)hipFree(((copying_task *)task)->copy);
    baton_contender.close(task);
}

static library copying_peer(station *where)
{
    static contender peer;
    peer = baton_contender;
    peer.name = "Peer";
    peer.policies = two_policies;
    peer.open = open_copying;
    peer.analyse = analyse_copying;
    peer.take_values = copy_values;
    peer.close = close_copying;
    return (library){&peer, &where->device};
}

// Kershaw's matrix is positive definite, and its last pivot is negative below a shift of 0.155.
static void the_peer_is_shifted_past_negative_pivots(void **state)
{
    station *where = station_of(state);
    const sparse_matrix kershaw = {4,
                                   4,
                                   (int[]){0, 3, 6, 9, 12},
                                   (int[]){0, 1, 3, 0, 1, 2, 1, 2, 3, 0, 2, 3},
                                   (number[]){3, -2, 2, -2, 3, -2, -2, 3, -2, 2, -2, 3},
                                   false};
    failure why;
    device_system system;
    assert_true(system_upload(&system, where, &kershaw, &why));
    for (int k = 0; k < 4; k++) {
        peer_factorization how = {copying_peer(where), JOB_ILU0, .block = k / 2,
                                  .wants_positive_pivots = k % 2};
        preconditioner m;
        assert_true(create_peer(&system, &how, &m, &why));
        assert_true(how.shift == (how.wants_positive_pivots ? 0.256 : 0));
        preconditioner_destroy(&m);
    }
    system_destroy(&system);
}

static const char *cell(const char *row, int column)
{
    for (int k = 0; k <= column; k++) {
        row = strchr(row, '|') + 1;
    }
    return row;
}

static void the_ratio_is_to_the_fastest_peer(void **state)
{
    enum { JACOBI = 3, AS_GIVEN, COLOURED, BATON, BEST_RATIO = BATON + 3 };
    station *where = station_of(state);
    char text[2048] = {0};
    const solve_settings settings = {.inputs = {(char *[]){"band:9:2"}, 1},
                                     .solver = default_solver_options};
    const comparison c = {&settings, where, copying_peer(where),
                          fmemopen(text, sizeof text - 1, "w")};
    assert_true(compare(&c));
    fclose(c.out);

    const char *row = strstr(text, "| band:9:2");
    double best = INFINITY;
    for (int column = JACOBI; column < BATON; column++) {
        best = fmin(best, strtod(cell(row, column), NULL));
        // A band has no fill, so in the given order its true factors give the solution at once.
        assert_int_equal(strncmp(strchr(cell(row, column), '('), "(1)", 3) == 0,
                         column == AS_GIVEN);
    }
    const double own = strtod(cell(row, BATON), NULL);
    const double ratio = strtod(cell(row, BEST_RATIO), NULL);
    const double last_digit = 1e-3;
    assert_true(fabs(ratio * own - best) <= 0.01 * (own + best) + (1 + ratio) * last_digit);
    assert_non_null(strstr(row, "- generated: Baton solved 1 of 1"));
    assert_true(strtod(strchr(row, ';') + 1, NULL) == ratio);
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
        cmocka_unit_test(steps_beyond_the_halt_change_nothing),
        cmocka_unit_test(a_run_is_stopped_at_its_limit),
        cmocka_unit_test(a_stencil_is_coloured_red_and_black),
        cmocka_unit_test(the_peer_is_shifted_past_negative_pivots),
        cmocka_unit_test(the_ratio_is_to_the_fastest_peer),
    };
    return cmocka_run_group_tests(solver, set_up, tear_down);
}
