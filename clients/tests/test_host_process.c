// The cpu back end's threads in a process that forks, runs short of address space, or changes its
// floating-point mode.
#include "support/encore.h"
#include "support/path.h"
#include "support/rectangle.h"
#include "support/shapes.h"

#ifdef BATON_BACKEND_CPU
#include "support/threads.h"

#include <baton.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

// A call of each kind that starts threads. Running them needs nothing of the harness.
typedef struct {
    encore encores[3];
    rectangle a;
    device_rectangle matrix;
    int *identity;
    double *x;
    double *y; // the product, then the gathered values
} workload;

static bool multiply_and_convert(const workload *w)
{
    const double one = 1;
    const double zero = 0;
    const device_rectangle *d = &w->matrix;
    rocsparse_handle handle = w->encores[0].j->arguments.handle;
    return rocsparse_dcsrmv(handle, rocsparse_operation_none, w->a.rows, w->a.columns, w->a.entries,
                            &one, d->descr, d->val, d->row_ptr, d->col_ind, NULL, w->x, &zero,
                            w->y) == rocsparse_status_success &&
           rocsparse_dgthr(handle, w->a.entries, d->val, w->y + w->a.rows, w->identity,
                           rocsparse_index_base_zero) == rocsparse_status_success;
}

static size_t result_bytes(const workload *w)
{
    return (w->a.rows + w->a.entries) * sizeof *w->y;
}

// The solves have task lists and independent instances.
static workload create_workload(double scale)
{
    static const options calls[] = {
        {.routine = CSRSV}, {.routine = SPSV, .batch = 9}, {.routine = CSRILU0}};
    ask_for_kernel("threads");
    set_thread_count(3);
    const pattern mesh = shape_pattern(SHAPE_MESH, 2500);
    workload w = {.a = random_rectangle(TYPE_D, (rectangle_shape){20000, 20000, 4, false}, 1)};
    for (int k = 0; k < COUNT_OF(calls); ++k) {
        w.encores[k] = encore_create(analysed_job(&calls[k], &mesh), 1);
        EXPECT_KERNEL(test_handle(), "*threads");
    }
    w.matrix = upload_rectangle(TYPE_D, &w.a, 0);
    w.identity = device_alloc(w.a.entries * sizeof *w.identity);
    EXPECT_SUCCESS(rocsparse_create_identity_permutation(test_handle(), w.a.entries, w.identity));
    w.x = device_alloc(w.a.columns * sizeof *w.x);
    for (int i = 0; i < w.a.columns; ++i) {
        w.x[i] = scale * random_between(1, 2);
    }
    w.y = device_alloc(result_bytes(&w));
    EXPECT(multiply_and_convert(&w));
    return w;
}

static bool has_fallen_back(const workload *w)
{
    const char *kernel = NULL;
    const char *fallback = NULL;
    return baton_get_last_kernel(w->encores[0].j->arguments.handle, &kernel, &fallback) ==
               rocsparse_status_success &&
           strstr(kernel, "loop") != NULL && fallback != NULL &&
           strstr(fallback, NO_THREADS) != NULL;
}

typedef struct {
    workload w;
    const void *expected_y;
    bool falls_back;
    bool passed;
} trial;

static trial create_trial(bool falls_back)
{
    const workload w = create_workload(1);
    return (trial){w, download(w.y, result_bytes(&w)), falls_back, false};
}

static void *run_trial(void *argument)
{
    trial *t = argument;
    const workload *w = &t->w;
    omp_set_num_threads(3);
    memset(w->y, 0, result_bytes(w));
    t->passed = multiply_and_convert(w) && memcmp(w->y, t->expected_y, result_bytes(w)) == 0;
    for (int k = 0; k < COUNT_OF(w->encores); ++k) {
        t->passed = t->passed && encore_run(&w->encores[k], NULL) == NULL &&
                    has_fallen_back(w) == t->falls_back;
    }
    return NULL;
}

// `body` runs in a forked child, where it cannot harm the other tests.
static void expect_child_to_pass(void (*body)(trial *), trial *t)
{
#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
    skip_test("the thread sanitizer cannot follow threads in a forked child");
#endif
#endif
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGSEGV, SIG_DFL); // cmocka's handler would go on with the next test
        alarm(20);
        body(t);
        _exit(t->passed ? 0 : 2);
    }
    int status = -1;
    EXPECT(child > 0 && waitpid(child, &status, 0) == child);
    EXPECT_EQUAL(status, 0);
}

static void run_at_once(trial *t)
{
    run_trial(t);
}

static void run_on_a_new_thread(void *(*start)(void *), trial *t)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, start, t) == 0) {
        (void)pthread_join(thread, NULL);
    }
}

static void run_apart(trial *t)
{
    run_on_a_new_thread(run_trial, t);
}

static void a_forked_child_computes_without_its_parents_workers(void **state)
{
    (void)state;
    trial t = create_trial(true);
    if (omp_get_thread_limit() == 1) {
        skip_test("the parent can have no workers");
    }
    expect_child_to_pass(run_at_once, &t);
    t.falls_back = false;
    expect_child_to_pass(run_apart, &t);
    run_trial(&t);
    EXPECT(t.passed);
}

// A new thread has no workers yet. Its stack is the last that fits.
static void *run_trial_with_little_room(void *argument)
{
    enum { ROOM = 2 << 20 };
    char sizes[100] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (file == NULL) {
        return NULL;
    }
    const bool read = fgets(sizes, sizeof sizes, file) != NULL;
    (void)fclose(file);
    const rlim_t bytes = (strtoull(sizes, NULL, 10) * sysconf(_SC_PAGESIZE)) + ROOM;
    return read && setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) == 0 ? run_trial(argument)
                                                                             : NULL;
}

static void run_with_little_room(trial *t)
{
    run_on_a_new_thread(run_trial_with_little_room, t);
}

static void calls_do_without_threads_whose_stacks_do_not_fit(void **state)
{
    (void)state;
    trial t = create_trial(true);
    expect_child_to_pass(run_with_little_room, &t);
}

static void restore_mode(void *mode)
{
    EXPECT(fesetenv(mode) == 0);
}

static void round_upward(void)
{
    EXPECT(fesetround(FE_UPWARD) == 0);
}

static void flush_to_zero(void)
{
#ifdef __SSE__
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#else
    skip_test("it knows how to ask only x86 processors for that");
#endif
}

// The workers exist before the mode changes. One thread alone gives the bits to expect.
static void expect_workers_to_follow(void (*change_mode)(void), double scale)
{
    trial t = {.w = create_workload(scale)};
    const void *before = download(t.w.y, result_bytes(&t.w));
    fenv_t *mode = host_alloc(1, sizeof *mode);
    EXPECT(fegetenv(mode) == 0);
    const size_t scope = scope_open();
    defer(restore_mode, mode);
    change_mode();
    set_thread_count(1);
    EXPECT(multiply_and_convert(&t.w));
    t.expected_y = download(t.w.y, result_bytes(&t.w));
    EXPECT(memcmp(before, t.expected_y, result_bytes(&t.w)) != 0);
    for (encore *e = t.w.encores; e < t.w.encores + COUNT_OF(t.w.encores); ++e) {
        (void)encore_run(e, NULL);
        memcpy(e->expected, e->fetched, e->bytes);
    }
    run_trial(&t);
    EXPECT(t.passed);
    scope_close(scope);

    int changed_workers = 0;
#pragma omp parallel reduction(+ : changed_workers)
    {
        volatile double tiny = 0x1p-1030;
        changed_workers += fegetround() != FE_TONEAREST || tiny / 2 == 0;
    }
    EXPECT_EQUAL(changed_workers, 0);
}

static void workers_round_as_the_caller_does(void **state)
{
    (void)state;
    expect_workers_to_follow(round_upward, 1);
}

static void workers_flush_to_zero_as_the_caller_does(void **state)
{
    (void)state;
    expect_workers_to_follow(flush_to_zero, 0x1p-1030);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_forked_child_computes_without_its_parents_workers),
    cmocka_unit_test(calls_do_without_threads_whose_stacks_do_not_fit),
    cmocka_unit_test(workers_round_as_the_caller_does),
    cmocka_unit_test(workers_flush_to_zero_as_the_caller_does),
};
TEST_GROUP("host-process", GROUP_PLAIN, tests)

#endif
