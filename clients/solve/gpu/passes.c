#include "solve/passes.h"

#include "solve/gpu/kernels.h"

#ifdef BATON_BACKEND_EMU
#include <machine.h>

// The library hides its emulated device, so the tool has one of its own.
static bool launch(const pass_runner *runner, bt_kernel kernel, int groups, pass_work *work,
                   failure *why)
{
    bt_emu_run(&(bt_emu_grid){kernel, groups, bt_emu_wave_size()}, work);
    return device_wait(&runner->station->device, why);
}
#else
#ifdef BATON_BACKEND_CUDA
#define launch_kernel cudaLaunchKernel
#else
#define launch_kernel hipLaunchKernel
#endif

static bool launch(const pass_runner *runner, bt_kernel kernel, int groups, pass_work *work,
                   failure *why)
{
    void *parameters[] = {work};
    return hip_succeeded(launch_kernel(kernel.entry, (dim3){(unsigned)groups, 1, 1},
                                       (dim3){BT_GROUP_SIZE, 1, 1}, parameters, 0,
                                       runner->station->device.stream),
                         kernel.name, why);
}
#endif

size_t slots_bytes(int count)
{
    return (size_t)count * MOST_PASS_GROUPS * sizeof(number);
}

static pass_work work_of(const pass_runner *runner)
{
    const int64_t groups = bt_divide_up(runner->space.length, BT_GROUP_SIZE);
    return (pass_work){.length = runner->space.length,
                       .is_complex = runner->space.is_complex,
                       .groups = groups < MOST_PASS_GROUPS ? (int)groups : MOST_PASS_GROUPS,
                       .partials = runner->slots,
                       .totals = (double *)runner->station->sums};
}

bool run_pass(const pass_runner *runner, const vector_pass *pass, failure *why)
{
    pass_work work = work_of(runner);
    work.pass = *pass;
    return launch(runner, pass_kernel(), work.groups, &work, why);
}

bool fetch_sums(const pass_runner *runner, int count, failure *why)
{
    pass_work work = work_of(runner);
    return launch(runner, totals_kernel(), count, &work, why) &&
           device_wait(&runner->station->device, why);
}
