// Two devices in one process. The second is the first under another number, which is all that the
// library's bookkeeping sees of a device.
#include "api/handle.h"
#include "faults/runtime.h"
#include "support/job.h"
#include "support/shapes.h"

static void back_to_the_first(void *unused)
{
    (void)unused;
    shift_device_number(0);
}

static void another_current_device_is_refused(void **state)
{
    const options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_LOCAL, 7);
    job *fresh = job_create(&o, &a);
    job *j = analysed_job(&o, &a);
    job_prepare(fresh);
    job_write(j);
    job_configure(j);
    defer(back_to_the_first, NULL);
    shift_device_number(1);
    EXPECT_STATUS(job_call(fresh, STEP_ANALYSIS), rocsparse_status_invalid_handle);
    EXPECT_STATUS(job_call(j, STEP_COMPUTE), rocsparse_status_invalid_handle);
    if (o.routine & CLASSIC) {
        EXPECT_STATUS(rocsparse_copy_mat_info(fresh->arguments.info, j->arguments.info),
                      rocsparse_status_invalid_value);
    }
    expect_nothing_computed(j);
    shift_device_number(0);
    job_run(j);
}

static void each_device_has_its_own_handle_and_analyses(void **state)
{
    options o = options_for(state);
    o.reuse = true;
    const pattern a = shape_pattern(SHAPE_LOCAL, 7);
    job *first = analysed_job(&o, &a);
    job *second = job_create(&o, &a);
    defer(back_to_the_first, NULL);
    job_new_handle(second);
    ++second->arguments.handle->queue.device.id;
    shift_device_number(1);
#if defined(BATON_BACKEND_CPU) ||                                                                  \
    defined(BATON_BACKEND_EMU) // a GPU's sort would look the number up
    job_analyse(second);
    job_run(second);
#endif

    job stray = *first;
    stray.arguments.handle = second->arguments.handle;
    job_write(&stray);
    job_configure(&stray);
    EXPECT_STATUS(job_call(&stray, STEP_COMPUTE), rocsparse_status_invalid_value);
    EXPECT_STATUS(job_call(&stray, STEP_ANALYSIS), rocsparse_status_invalid_value);
    expect_nothing_computed(&stray);
    shift_device_number(0);
    job_run(first);
}

static const routine_test tests[] = {
    FOR_EACH(ALL_ROUTINES, another_current_device_is_refused),
    FOR_EACH(ALL_ROUTINES, each_device_has_its_own_handle_and_analyses),
};
ROUTINE_TESTS(GROUP_PLAIN, tests)
