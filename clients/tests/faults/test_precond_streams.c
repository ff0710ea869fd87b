// What the preconditioner object's calls launch and wait for, which no result shows.
#include "faults/runtime.h"
#include "faults/stream_use.h"
#include "precond/support/expectations.h"
#include "precond/support/kernels.h"
#include "support/device.h"
#include "support/shapes.h"

#include <pthread.h>

static void an_apply_is_one_launch_and_nothing_allocates(void **state)
{
    const pattern mesh = shape_pattern(SHAPE_MESH, 16);
    for (int dim = 1; dim <= 2; ++dim) {
        const dense a = dense_random(TYPE_D, dim, GENERAL, &mesh);
        const subject m = created_on(*state, &a, "ordering=rcm");
        const void *values = values_for(&m.encoding, &a);
        double *x = device_numbers(TYPE_D, random_vector(TYPE_D, 3 * (size_t)a.n), 3 * (size_t)a.n);
        const int64_t bytes = bytes_allocated();
        EXPECT_DONE(baton_precond_update(m.precond, values, NULL));
        take_stream_use();
        EXPECT_DONE(baton_precond_apply(m.precond, x, x + a.n, NULL));
        EXPECT_DONE(baton_precond_apply(m.precond, x, x, NULL));
        EXPECT_DONE(
            baton_precond_solve(m.precond, BATON_BOTH_PARTS, BATON_AS_IS, 3, x, a.n, x, a.n, NULL));
        const stream_use use = take_stream_use();
        EXPECT_EQUAL(bytes_allocated(), bytes);
        EXPECT_EQUAL(use.launches, info_of(&m)->compact ? 5 : 3); // it takes vectors one by one
        EXPECT_EQUAL(use.copies_and_fills + use.stream_waits + use.device_waits, 0);
    }
}

static const struct CMUnitTest kernel_tests[] = {
    cmocka_unit_test(an_apply_is_one_launch_and_nothing_allocates)};
KERNEL_TESTS(kernel_tests)

typedef struct {
    subject m;
    double *x;
    int waits; // of the latest apply; -1 if it failed
} applier;

static void *apply_once(void *argument)
{
    applier *call = argument;
    take_stream_use();
    const int code = baton_precond_apply(call->m.precond, call->x, call->x, call->m.stream);
    call->waits = code == BATON_SUCCESS ? take_stream_use().device_waits : -1;
    return NULL;
}

static int waits_on(applier *call, hipStream_t stream)
{
    call->m.stream = stream;
    apply_once(call);
    return call->waits;
}

static applier small_applier(void)
{
    const dense a = dense_mesh(TYPE_D, 2, (stencil){2, 1, 3, 1});
    return (applier){created(&a, (form){0}, "ordering=natural"),
                     device_numbers(TYPE_D, random_vector(TYPE_D, a.n), a.n), 0};
}

static void only_a_change_of_streams_waits_for_the_device(void **state)
{
    (void)state;
    applier call = small_applier();
    EXPECT_EQUAL(waits_on(&call, test_stream(0)), 0);
    EXPECT_EQUAL(waits_on(&call, test_stream(0)), 0);
    EXPECT_EQUAL(waits_on(&call, test_stream(1)), 1);
    EXPECT_EQUAL(waits_on(&call, NULL), 1);
    EXPECT_EQUAL(waits_on(&call, NULL), 0);
}

static void a_capture_leaves_its_wait_to_the_next_call(void **state)
{
    (void)state;
    applier call = small_applier();
    EXPECT_EQUAL(waits_on(&call, test_stream(0)), 0);
    call.m.stream = test_stream(1);
    begin_capture(&call.m);
    EXPECT_EQUAL(waits_on(&call, test_stream(1)), 0);
    end_capture(&call.m);
    EXPECT_EQUAL(waits_on(&call, test_stream(1)), 1);
    EXPECT_EQUAL(waits_on(&call, test_stream(1)), 0);
}

// The other thread ends with its apply queued, which deadlocks in NVIDIA's driver 580 if the
// process has used a stream-ordered pool.
static void each_threads_own_stream_is_another(void **state)
{
    (void)state;
    applier call = small_applier();
    EXPECT_EQUAL(waits_on(&call, hipStreamPerThread), 0);
    EXPECT_EQUAL(waits_on(&call, hipStreamPerThread), 0);
    pthread_t other;
    EXPECT(pthread_create(&other, NULL, apply_once, &call) == 0 && pthread_join(other, NULL) == 0);
    EXPECT_EQUAL(call.waits, 1);
}

static void back_to_the_first_device(void *unused)
{
    (void)unused;
    shift_device_number(0);
}

static void another_current_device_is_refused(void **state)
{
    (void)state;
    applier call = small_applier();
    const baton_precond_info *info = NULL;
    defer(back_to_the_first_device, NULL);
    shift_device_number(1);
    EXPECT_REFUSAL(baton_precond_apply(call.m.precond, call.x, call.x, NULL), "*is current");
    EXPECT_REFUSAL(try_update(&call.m, &call.m.a), "*is current");
    EXPECT_REFUSAL(baton_precond_get_info(call.m.precond, &info, NULL), "*is current");
    shift_device_number(0);
    expect_natural_apply(&call.m, (recipe){0});
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(only_a_change_of_streams_waits_for_the_device),
    cmocka_unit_test(a_capture_leaves_its_wait_to_the_next_call),
    cmocka_unit_test(each_threads_own_stream_is_another),
    cmocka_unit_test(another_current_device_is_refused),
};
TEST_GROUP("precond-streams", GROUP_PLAIN, tests)
