#include "faults/runtime.h"

#include "faults/wrap.h"

#include <hip/hip_runtime_api.h>
#include <rocsparse/rocsparse-config.h>

#include <errno.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int until_failure; // 0: none is due
static atomic_bool failed;
static _Atomic int64_t live;
static _Atomic int64_t total_bytes;
static _Atomic int64_t from_system;
static bool in_emulator; // whose own memory stands for the GPU's registers and caches
static int device_shift;

void fail_allocation_after(int count)
{
    failed = false;
    until_failure = count + 1;
}

bool end_failing(void)
{
    until_failure = 0;
    return failed;
}

int64_t live_allocations(void)
{
    return live;
}

int64_t bytes_allocated(void)
{
    return total_bytes;
}

int64_t system_allocations(void)
{
    return from_system;
}

void shift_device_number(int shift)
{
    device_shift = shift;
}

static bool is_granted(size_t bytes)
{
    if (in_emulator) {
        return true;
    }
    if (until_failure > 0) {
        until_failure--;
        if (until_failure == 0) {
            failed = true;
            return false;
        }
    }
    total_bytes += (int64_t)bytes;
    return true;
}

static void *counted(void *memory, int change)
{
    live += memory != NULL && !in_emulator ? change : 0;
    return memory;
}

WRAP(void *, malloc, malloc, (size_t bytes))
{
    return is_granted(bytes) ? counted(real_malloc(bytes), 1) : NULL;
}

WRAP(void *, calloc, calloc, (size_t count, size_t bytes))
{
    return is_granted(count * bytes) ? counted(real_calloc(count, bytes), 1) : NULL;
}

WRAP(void *, realloc, realloc, (void *memory, size_t bytes))
{
    const int added = memory == NULL;
    return is_granted(bytes) ? counted(real_realloc(memory, bytes), added) : NULL;
}

WRAP(void *, aligned_alloc, aligned_alloc, (size_t alignment, size_t bytes))
{
    return is_granted(bytes) ? counted(real_aligned_alloc(alignment, bytes), 1) : NULL;
}

WRAP(int, posix_memalign, posix_memalign, (void **memory, size_t alignment, size_t bytes))
{
    const int error = is_granted(bytes) ? real_posix_memalign(memory, alignment, bytes) : ENOMEM;
    counted(error == 0 ? *memory : NULL, 1);
    return error;
}

WRAP(void, free, free, (void *memory))
{
    real_free(counted(memory, -1));
}

WRAP(hipError_t, get_device, hipGetDevice, (int *device))
{
    const hipError_t error = real_get_device(device);
    *device += device_shift;
    return error;
}

#if defined(BATON_BACKEND_CUDA) || defined(BATON_BACKEND_HIP)

WRAP(hipError_t, device_malloc, hipMalloc, (void **memory, size_t bytes))
{
    from_system++;
    const hipError_t error =
        is_granted(bytes) ? real_device_malloc(memory, bytes) : hipErrorOutOfMemory;
    counted(error == hipSuccess ? *memory : NULL, 1);
    return error;
}

WRAP(hipError_t, device_free, hipFree, (void *memory))
{
    return real_device_free(counted(memory, -1));
}

#ifdef BATON_BACKEND_CUDA
static cudaError_t cluster_error;

void fail_next_cluster(int error)
{
    cluster_error = (cudaError_t)error;
}

WRAP(cudaError_t, launch, cudaLaunchKernelExC,
     (const cudaLaunchConfig_t *config, const void *kernel, void **parameters))
{
    const cudaError_t error = cluster_error;
    if (config->numAttrs == 0 || error == cudaSuccess) {
        return real_launch(config, kernel, parameters);
    }
    cluster_error = cudaSuccess;
    return error;
}
#endif

#elif defined(BATON_BACKEND_EMU)

WRAP(void, run_kernel, bt_emu_run, (const void *grid, const void *arguments))
{
    in_emulator = true;
    real_run_kernel(grid, arguments);
    in_emulator = false;
}

#endif
