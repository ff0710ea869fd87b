// Streams, graphs and threads.
#include "precond/support/expectations.h"
#include "support/device.h"

#include <pthread.h>

static dense unsymmetric_mesh(void)
{
    return dense_mesh(TYPE_D, by_size(4, 20), (stencil){2, 1, 3, 1});
}

// Each apply reads the result of the one before, on another stream.
static void calls_keep_their_order_across_streams(void **state)
{
    (void)state;
    const dense a = unsymmetric_mesh();
    const dense doubled = dense_scaled(&a, 2);
    const subject m = created(&a, (form){0}, "ordering=natural");
    const factor_pair factors = natural_factors(&m, (recipe){0});
    number *expected = random_vector(TYPE_D, a.n);
    double *x = device_numbers(TYPE_D, expected, a.n);
    const void *values = values_for(&m.encoding, &doubled);
    hipStream_t streams[] = {test_stream(0), test_stream(1), NULL, hipStreamPerThread};
    for (int turn = 0; turn < 8; ++turn) {
        if (turn == 7) {
            EXPECT_DONE(baton_precond_update(m.precond, values, streams[0]));
        }
        EXPECT_DONE(baton_precond_apply(m.precond, x, x, streams[turn % COUNT_OF(streams)]));
    }
    EXPECT_HIP(hipStreamSynchronize(hipStreamPerThread));
    for (int turn = 0; turn < 8; ++turn) {
        expected = textbook_solve(&factors, BATON_BOTH_PARTS, BATON_AS_IS, expected);
    }
    for (int i = 0; i < a.n; ++i) {
        expected[i] /= 2;
    }
    expect_close("z", download_numbers(TYPE_D, x, a.n), expected, a.n, 8 * m.tolerance);
}

static void the_stream_and_the_object_may_go_while_work_is_queued(void **state)
{
    (void)state;
    const dense a = unsymmetric_mesh();
    const number *r = random_vector(TYPE_D, a.n);
    const double *from = device_numbers(TYPE_D, r, a.n);
    double *to = device_alloc(2 * sizeof *to * a.n);
    hipStream_t lasting = test_stream(0);
    const int *identity = identity_permutation(a.n);
    const factor_pair factors = textbook_factors(&a, identity, identity, (recipe){0});
    const size_t scope = scope_open();
    const subject m = created(&a, (form){0}, "ordering=natural");
    hipStream_t passing = NULL;
    EXPECT_HIP(hipStreamCreateWithFlags(&passing, hipStreamNonBlocking));
    EXPECT_DONE(baton_precond_apply(m.precond, from, to, passing));
    EXPECT_HIP(hipStreamDestroy(passing));
    EXPECT_DONE(baton_precond_apply(m.precond, from, to + a.n, lasting));
    scope_close(scope);
    const number *expected = textbook_solve(&factors, BATON_BOTH_PARTS, BATON_AS_IS, r);
    expect_close("z", download_numbers(TYPE_D, to, a.n), expected, a.n, m.tolerance);
    expect_close("z", download_numbers(TYPE_D, to + a.n, a.n), expected, a.n, m.tolerance);
}

typedef struct {
    baton_precond *precond;
    hipStream_t stream;
    const double *r;
    double *z; // a vector for each turn
    int rows;
    int turns;
    bool failed;
} worker;

static void *apply_repeatedly(void *argument)
{
    worker *w = argument;
    for (int turn = 0; turn < w->turns; ++turn) {
        w->failed |= baton_precond_apply(w->precond, w->r, w->z + ((size_t)turn * w->rows),
                                         w->stream) != BATON_SUCCESS;
    }
    w->failed |= hipStreamSynchronize(w->stream) != hipSuccess;
    return NULL;
}

static void two_threads_take_turns(void **state)
{
    (void)state;
    const dense a = unsymmetric_mesh();
    const subject m = created(&a, (form){0}, "ordering=natural");
    const size_t n = a.n;
    const int turns = by_size(10, 50);
    for (int per_thread = 0; per_thread < 2; ++per_thread) {
        worker workers[2];
        const number *expected[2];
        for (int k = 0; k < 2; ++k) {
            const number *r = random_vector(TYPE_D, n);
            expected[k] = solved(&m, (request){0}, r);
            workers[k] = (worker){m.precond,
                                  per_thread ? hipStreamPerThread : test_stream(k),
                                  device_numbers(TYPE_D, r, n),
                                  device_alloc(turns * n * sizeof(double)),
                                  a.n,
                                  turns,
                                  false};
        }
        pthread_t other;
        EXPECT(pthread_create(&other, NULL, apply_repeatedly, &workers[1]) == 0);
        apply_repeatedly(&workers[0]);
        EXPECT(pthread_join(other, NULL) == 0 && !workers[0].failed && !workers[1].failed);
        for (int k = 0; k < 2 * turns; ++k) {
            expect_close("z", download_numbers(TYPE_D, workers[k % 2].z + (k / 2 * n), n),
                         expected[k % 2], n, 0);
        }
    }
}

static void calls_that_block_are_refused_in_a_capture_and_leave_it_whole(void **state)
{
    (void)state;
    const dense a = unsymmetric_mesh();
    subject m = created(&a, (form){.on_host = 1}, "ordering=natural");
    m.stream = test_stream(0);
    const baton_matrix matrix = matrix_for(&m.encoding, &a);
    const number *r = random_vector(TYPE_D, a.n);
    double *x = device_numbers(TYPE_D, r, a.n);
    baton_precond *other = NULL;
    const baton_precond_info *info = NULL;
    baton_matrix factor;
    EXPECT_DONE(baton_precond_solve(m.precond, BATON_LOWER_PART, BATON_TRANSPOSE, 0, NULL, 0, NULL,
                                    0, m.stream));
    begin_capture(&m);
    EXPECT_REFUSAL(baton_precond_create(&other, &matrix, "", m.stream), "*cannot be captured*");
    EXPECT_REFUSAL(
        baton_precond_create_from_factors(&other, &(baton_factors){.lower = &matrix}, "", m.stream),
        "*cannot be captured*");
    EXPECT_REFUSAL(baton_precond_get_info(m.precond, &info, m.stream), "*cannot be captured*");
    EXPECT_REFUSAL(baton_precond_get_factor(m.precond, BATON_LOWER_PART, &factor, m.stream),
                   "*cannot be captured*");
    EXPECT_REFUSAL(
        baton_precond_solve(m.precond, BATON_UPPER_PART, BATON_AS_IS, 1, x, 0, x, 0, m.stream),
        "*cannot be captured*count of 0*");
#ifndef BATON_BACKEND_CPU
    EXPECT_REFUSAL(baton_precond_update(m.precond, matrix.values, m.stream),
                   "*host*cannot be captured*");
#endif
    EXPECT_DONE(
        baton_precond_solve(m.precond, BATON_LOWER_PART, BATON_TRANSPOSE, 1, x, 0, x, 0, m.stream));
    hipGraphExec_t graph = end_capture(&m);
    expect_close("x", download_numbers(TYPE_D, x, a.n), r, a.n, 0);
    replay(&m, graph);
    const factor_pair factors = natural_factors(&m, (recipe){0});
    expect_close("z", download_numbers(TYPE_D, x, a.n),
                 textbook_solve(&factors, BATON_LOWER_PART, BATON_TRANSPOSE, r), a.n, m.tolerance);
}

static void set_values(void *values, const subject *m, const dense *a)
{
    const size_t bytes = dense_entries(a) * type_bytes(a->type);
    upload(values, download(values_for(&m->encoding, a), bytes), bytes);
}

static void a_captured_update_keeps_its_shift_and_reports_afterwards(void **state)
{
    (void)state;
    const dense strong = dense_mesh(TYPE_D, 2, (stencil){1, 1, 1, 1});
    dense weak = dense_scaled(&strong, 1);
    dense weaker = dense_scaled(&strong, 1);
    dense_set(&weak, 3, 3, 0.5);
    dense_set(&weaker, 3, 3, 0.01);
    subject m = created(&weak, (form){0}, "ordering=natural");
    m.stream = test_stream(1);
    const double shift = info_of(&m)->shift;
    EXPECT(shift > 0);
    void *values = values_for(&m.encoding, &weaker);
    begin_capture(&m);
    EXPECT_DONE(baton_precond_update(m.precond, values, m.stream));
    hipGraphExec_t graph = end_capture(&m);

    replay(&m, graph);
    const baton_precond_info *info = NULL;
    EXPECT_BREAKDOWN(baton_precond_get_info(m.precond, &info, m.stream),
                     "row 3 has a negative pivot; *outside a graph*");
    EXPECT_EQUAL(info->negative_pivots, 1);
    dense_set(&weaker, 1, 1, NAN);
    set_values(values, &m, &weaker);
    replay(&m, graph);
    EXPECT_REFUSAL(baton_precond_get_info(m.precond, &info, m.stream), "row 1 *not finite");
    EXPECT(is_nan(solved(&m, (request){0}, random_vector(TYPE_D, strong.n))[1]));

    set_values(values, &m, &strong);
    replay(&m, graph);
    m.a = strong;
    EXPECT(info_of(&m)->shift == shift);
    expect_natural_apply(&m, (recipe){.shift = shift});
}

static void a_captured_update_leaves_no_solve_with_old_values(void **state)
{
    (void)state;
    const dense a = unsymmetric_mesh();
    const dense doubled = dense_scaled(&a, 2);
    subject m = created(&a, (form){0}, "ordering=natural");
    m.stream = test_stream(0);
    const number *r = random_vector(TYPE_D, a.n);
    double *x = device_numbers(TYPE_D, r, a.n);
    const void *values = values_for(&m.encoding, &doubled);
    EXPECT_DONE(baton_precond_solve(m.precond, BATON_BOTH_PARTS, BATON_TRANSPOSE, 0, NULL, 0, NULL,
                                    0, m.stream));
    begin_capture(&m);
    EXPECT_DONE(baton_precond_update(m.precond, values, m.stream));
    hipGraphExec_t graph = end_capture(&m);
    EXPECT_REFUSAL(
        baton_precond_solve(m.precond, BATON_UPPER_PART, BATON_AS_IS, 1, x, 0, x, 0, m.stream),
        "*captured update*before the capture");
    replay(&m, graph);
    EXPECT_DONE(
        baton_precond_solve(m.precond, BATON_BOTH_PARTS, BATON_TRANSPOSE, 1, x, 0, x, 0, m.stream));
    EXPECT_HIP(hipStreamSynchronize(m.stream));
    m.a = doubled;
    const factor_pair factors = natural_factors(&m, (recipe){0});
    expect_close("z", download_numbers(TYPE_D, x, a.n),
                 textbook_solve(&factors, BATON_BOTH_PARTS, BATON_TRANSPOSE, r), a.n, m.tolerance);
}

// Each apply reads the result of the one before, whose stream is gone and may have had this handle.
static void a_new_stream_waits_for_a_destroyed_one(void **state)
{
    (void)state;
#ifdef BATON_BACKEND_HIP
    skip();
#endif
    enum { STREAMS = 3, TURNS = 4 };
    const dense a = unsymmetric_mesh();
    const subject m = created(&a, (form){0}, "ordering=natural");
    const number *expected = random_vector(TYPE_D, a.n);
    double *x = device_numbers(TYPE_D, expected, a.n);
    for (int k = 0; k < STREAMS; ++k) {
        hipStream_t passing = NULL;
        EXPECT_HIP(hipStreamCreateWithFlags(&passing, hipStreamNonBlocking));
        for (int turn = 0; turn < TURNS; ++turn) {
            EXPECT_DONE(baton_precond_apply(m.precond, x, x, passing));
        }
        EXPECT_HIP(hipStreamDestroy(passing));
    }
    for (int turn = 0; turn < STREAMS * TURNS; ++turn) {
        expected = solved(&m, (request){0}, expected);
    }
    expect_close("z", download_numbers(TYPE_D, x, a.n), expected, a.n, 0);
}

static void two_branches_of_a_graph_cannot_share_an_object(void **state)
{
    (void)state;
#if defined(BATON_BACKEND_CPU) || defined(BATON_BACKEND_EMU)
    skip(); // their graphs have no branches
#endif
    const dense a = unsymmetric_mesh();
    subject m = created(&a, (form){0}, "ordering=natural");
    m.stream = test_stream(0);
    hipStream_t branch = test_stream(1);
    double *x = device_numbers(TYPE_D, random_vector(TYPE_D, a.n), a.n);
    hipEvent_t event = NULL;
    EXPECT_HIP(hipEventCreate(&event));
    begin_capture(&m);
    EXPECT_HIP(hipEventRecord(event, m.stream));
    EXPECT_HIP(hipStreamWaitEvent(branch, event, 0));
    EXPECT_DONE(baton_precond_apply(m.precond, x, x, m.stream));
    EXPECT_REFUSAL(baton_precond_apply(m.precond, x, x, branch), "*one graph*one stream");
    EXPECT_HIP(hipEventRecord(event, branch));
    EXPECT_HIP(hipStreamWaitEvent(m.stream, event, 0));
    end_capture(&m);
    EXPECT_HIP(hipEventDestroy(event));

    m.stream = branch;
    begin_capture(&m);
    EXPECT_DONE(baton_precond_apply(m.precond, x, x, branch));
    end_capture(&m);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(calls_keep_their_order_across_streams),
    cmocka_unit_test(the_stream_and_the_object_may_go_while_work_is_queued),
    cmocka_unit_test(two_threads_take_turns),
    cmocka_unit_test(calls_that_block_are_refused_in_a_capture_and_leave_it_whole),
    cmocka_unit_test(a_captured_update_keeps_its_shift_and_reports_afterwards),
    cmocka_unit_test(a_captured_update_leaves_no_solve_with_old_values),
    cmocka_unit_test(a_new_stream_waits_for_a_destroyed_one),
    cmocka_unit_test(two_branches_of_a_graph_cannot_share_an_object),
};
TEST_GROUP("streams", GROUP_PLAIN, tests)
