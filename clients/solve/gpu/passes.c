#include "solve/passes.h"

#include "solve/gpu/kernels.h"

#ifdef BATON_BACKEND_EMU
#include <machine.h>

// The library hides its emulated device, so the tool has one of its own.
static bool launch(const pass_runner *runner, bt_kernel kernel, int groups, void *work,
                   failure *why)
{
    bt_emu_run(&(bt_emu_grid){kernel, groups, bt_emu_wave_size()}, work);
    return device_wait(runner->device, why);
}
#else
#ifdef BATON_BACKEND_CUDA
#define launch_kernel cudaLaunchKernel
#else
#define launch_kernel hipLaunchKernel
#endif

static bool launch(const pass_runner *runner, bt_kernel kernel, int groups, void *work,
                   failure *why)
{
    void *parameters[] = {work};
    return hip_succeeded(launch_kernel(kernel.entry, (dim3){(unsigned)groups, 1, 1},
                                       (dim3){BT_GROUP_SIZE, 1, 1}, parameters, 0,
                                       runner->device->stream),
                         kernel.name, why);
}
#endif

size_t pass_scratch_bytes(void)
{
    return sizeof(partial_sums);
}

bool run_pass(const pass_runner *runner, const vector_pass *pass, failure *why)
{
    const pass_space *space = &runner->space;
    const int groups = pass->kind == PASS_PRODUCT ? space->a.chunk_count
                                                  : (int)bt_divide_up(space->rows, BT_GROUP_SIZE);
    pass_work work = {*pass, *space, runner->scratch};
    return launch(runner, pass_kernel(pass->kind, space->is_complex),
                  groups < MOST_PASS_GROUPS ? groups : MOST_PASS_GROUPS, &work, why);
}

// A kernel, since a copy would make the stream wait for another engine.
bool report_scalars(const pass_runner *runner, krylov_scalars *copy, failure *why)
{
    report_work work = {runner->space.scalars, copy};
    return launch(runner, report_kernel(), 1, &work, why);
}
