// A shared machine: host threads with a handle and a stream each, all working at once.
#include "support/encore.h"
#include "support/environment.h"
#include "support/release.h"
#include "support/shapes.h"

#include <pthread.h>
#include <stdatomic.h>

enum { WORKERS = 8, FILLER_ROW = 64 };

typedef struct {
    encore e;
    hipStream_t stream;
    int rounds;
    const char *fault;
} worker;

static void release_stream(void *stream)
{
    EXPECT_HIP(hipStreamDestroy(stream));
}

static hipStream_t own_stream(rocsparse_handle handle)
{
    hipStream_t stream = NULL;
    EXPECT_HIP(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
    defer(release_stream, stream);
    EXPECT_SUCCESS(rocsparse_set_stream(handle, stream));
    return stream;
}

// Two of them solve with copies of one info, and so with one plan.
static worker *create_workers(void)
{
    static const struct {
        options o;
        shape kind;
    } tasks[WORKERS] = {
        {{.routine = CSRSV}, SHAPE_MESH},
        {{.routine = CSRSV}, SHAPE_MESH},
        {{.routine = SPSV, .format = FORMAT_CSC, .upper = true}, SHAPE_RANDOM},
        {{.routine = SPTRSV, .batch = 2, .operation = OP_TRANSPOSE}, SHAPE_CUBE},
        {{.routine = BSRSM, .block_dim = 2, .columns = 3}, SHAPE_RANDOM},
        {{.routine = CSRILU0}, SHAPE_MESH},
        {{.routine = CSRIC0}, SHAPE_CUBE},
        {{.routine = BSRILU0, .block_dim = 2}, SHAPE_RANDOM},
    };
    worker *workers = host_alloc(WORKERS, sizeof *workers);
    for (int k = 0; k < WORKERS; ++k) {
        const pattern a = shape_pattern(tasks[k].kind, by_scale(16, 3000, 27000));
        job *j = analysed_afresh(&tasks[k].o, &a);
        if (k == 1) {
            EXPECT_SUCCESS(
                rocsparse_copy_mat_info(j->arguments.info, workers[0].e.j->arguments.info));
        }
        workers[k].e = encore_create(j, by_scale(2, 4, 25));
        workers[k].stream = own_stream(j->arguments.handle);
        workers[k].rounds = by_scale(2, 3, 8);
    }
    return workers;
}

// Half way, each analyses again, which allocates and frees while the others work.
static void *work(void *argument)
{
    worker *w = argument;
    for (int round = 0; round < w->rounds && w->fault == NULL; ++round) {
        const bool again = round == w->rounds / 2 && !(w->e.j->options.routine & STAGED);
        w->fault = again && job_call(w->e.j, STEP_ANALYSIS) != rocsparse_status_success
                       ? "the analysis failed"
                       : encore_run(&w->e, w->stream);
    }
    return NULL;
}

static void expect_no_fault(const worker *workers)
{
    for (const worker *w = workers; w < workers + WORKERS; ++w) {
        if (w->fault != NULL) {
            const job *j = w->e.j;
            describe_options(&j->options, j->blocks.name, j->blocks.rows);
            FAIL("%s", w->fault);
        }
    }
}

// Products with far more workgroups than a GPU holds, one after the other until told to stop.
typedef struct {
    rocsparse_handle handle;
    hipStream_t stream;
    rocsparse_mat_descr descr;
    int rows;
    int entries;
    int *row_ptr;
    void *zeros; // the columns, the values and x
    double *y;
    atomic_bool stop;
    bool failed;
} filler;

static filler *create_filler(void)
{
    filler *f = host_alloc(1, sizeof *f);
    f->handle = test_handle();
    f->stream = own_stream(f->handle);
    f->rows = by_scale(4, 20000, 1000000);
    f->entries = f->rows * FILLER_ROW;
    int *row_ptr = host_alloc(f->rows + 1, sizeof *row_ptr);
    for (int row = 0; row <= f->rows; ++row) {
        row_ptr[row] = row * FILLER_ROW;
    }
    f->row_ptr = device_copy_of(row_ptr, (f->rows + 1) * sizeof *row_ptr);
    f->zeros = device_alloc(f->entries * sizeof(double));
    device_fill(f->zeros, 0, f->entries * sizeof(double));
    f->y = device_alloc(f->rows * sizeof(double));
    EXPECT_SUCCESS(rocsparse_create_mat_descr(&f->descr));
    defer(release_descr, f->descr);
    return f;
}

static void *fill_the_device(void *argument)
{
    filler *f = argument;
    const double one = 1;
    const double zero = 0;
    do {
        for (int k = 0; k < by_scale(1, 2, 20); ++k) {
            f->failed |=
                rocsparse_dcsrmv(f->handle, rocsparse_operation_none, f->rows, FILLER_ROW,
                                 f->entries, &one, f->descr, f->zeros, f->row_ptr, f->zeros, NULL,
                                 f->zeros, &zero, f->y) != rocsparse_status_success;
        }
        f->failed |= hipStreamSynchronize(f->stream) != hipSuccess;
    } while (!f->failed && !atomic_load(&f->stop));
    return NULL;
}

static void eight_threads_work_while_another_fills_the_device(void **state)
{
    (void)state;
    worker *workers = create_workers();
    filler *f = create_filler();
    pthread_t filling;
    pthread_t threads[WORKERS];
    EXPECT(pthread_create(&filling, NULL, fill_the_device, f) == 0);
    int started = 0;
    while (started < WORKERS &&
           pthread_create(&threads[started], NULL, work, &workers[started]) == 0) {
        ++started;
    }
    for (int k = 0; k < started; ++k) {
        (void)pthread_join(threads[k], NULL);
    }
    atomic_store(&f->stop, true);
    (void)pthread_join(filling, NULL);
    EXPECT_EQUAL(started, WORKERS);
    EXPECT(!f->failed);
    expect_no_fault(workers);
}

#ifdef BATON_BACKEND_CPU
#include <omp.h>

static void the_same_with_workers_for_each_thread(void **state)
{
    set_environment("BATON_CPU_SCHEDULE", "threads");
    eight_threads_work_while_another_fills_the_device(state);
}

// With one active level, OpenMP grants a single thread to a call that asks for several.
static void calls_work_inside_the_callers_parallel_region(void **state)
{
    (void)state;
    const int levels_before = omp_get_max_active_levels();
    for (int k = 0; k < 4; ++k) {
        const size_t scope = scope_open();
        set_environment("BATON_CPU_SCHEDULE", k < 2 ? "auto" : "threads");
        worker *workers = create_workers();
        omp_set_max_active_levels(1 + k % 2);
#pragma omp parallel for num_threads(WORKERS) schedule(static, 1)
        for (int w = 0; w < WORKERS; ++w) {
            work(&workers[w]);
        }
        omp_set_max_active_levels(levels_before);
        expect_no_fault(workers);
        scope_close(scope);
    }
}
#endif

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(eight_threads_work_while_another_fills_the_device),
#ifdef BATON_BACKEND_CPU
    cmocka_unit_test(the_same_with_workers_for_each_thread),
    cmocka_unit_test(calls_work_inside_the_callers_parallel_region),
#endif
};
TEST_GROUP("crowd", GROUP_PLAIN, tests)
