#include "runtime/host/internal.h"

#include <pthread.h>
#include <search.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysinfo.h>

enum { ALIGNMENT = 256 };

// The live allocations, so that freeing anything else is an error, as it is on a GPU.
static void *live_blocks;
static pthread_mutex_t live_blocks_lock = PTHREAD_MUTEX_INITIALIZER;

// Inverted, or the tree would hide every leak from a leak checker.
static const void *key_of(const void *memory)
{
    return (const void *)~(uintptr_t)memory;
}

static int compare_keys(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static bool remember(const void *memory)
{
    pthread_mutex_lock(&live_blocks_lock);
    const bool added = tsearch(key_of(memory), &live_blocks, compare_keys) != NULL;
    pthread_mutex_unlock(&live_blocks_lock);
    return added;
}

static bool forget(const void *memory)
{
    pthread_mutex_lock(&live_blocks_lock);
    const bool found = tdelete(key_of(memory), &live_blocks, compare_keys) != NULL;
    pthread_mutex_unlock(&live_blocks_lock);
    return found;
}

hipError_t hipMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    struct sysinfo system;
    if (free_bytes == NULL || total_bytes == NULL || sysinfo(&system) != 0) {
        return bt_host_result(hipErrorInvalidValue);
    }
    *free_bytes = (system.freeram + system.freeswap) * system.mem_unit;
    *total_bytes = (system.totalram + system.totalswap) * system.mem_unit;
    return hipSuccess;
}

size_t bt_host_memory_bytes(void)
{
    size_t free_bytes = 0;
    size_t total_bytes = SIZE_MAX;
    (void)hipMemGetInfo(&free_bytes, &total_bytes);
    return total_bytes;
}

static hipError_t allocate(void **memory, size_t bytes)
{
    if (memory == NULL) {
        return bt_host_result(hipErrorInvalidValue);
    }
    *memory = NULL;
    if (bytes == 0) {
        return hipSuccess;
    }
    // The system may promise more than it has, and end the process when that is touched.
    void *block = NULL;
    if (bytes > bt_host_memory_bytes() || posix_memalign(&block, ALIGNMENT, bytes) != 0 ||
        !remember(block)) {
        free(block);
        return bt_host_result(hipErrorOutOfMemory);
    }
#ifdef BATON_BACKEND_EMU
    memset(block, 0xa5, bytes); // neither zero nor the sentinel, so a missing reset shows
#endif
    *memory = block;
    return hipSuccess;
}

static hipError_t release(void *memory)
{
    if (memory != NULL && !forget(memory)) {
        return bt_host_result(hipErrorInvalidValue);
    }
    free(memory);
    return hipSuccess;
}

hipError_t hipMalloc(void **memory, size_t bytes)
{
    const hipError_t error = bt_host_outside_thread_capture();
    return error != hipSuccess ? error : allocate(memory, bytes);
}

hipError_t hipMallocAsync(void **memory, size_t bytes, hipStream_t stream)
{
    const hipError_t error = bt_host_outside_capture(stream);
    return error != hipSuccess ? error : allocate(memory, bytes);
}

hipError_t hipMallocManaged(void **memory, size_t bytes, unsigned flags)
{
    (void)flags;
    return hipMalloc(memory, bytes);
}

hipError_t hipHostMalloc(void **memory, size_t bytes, unsigned flags)
{
    return hipMallocManaged(memory, bytes, flags);
}

hipError_t hipFree(void *memory)
{
    const hipError_t error = bt_host_outside_thread_capture();
    return error != hipSuccess ? error : release(memory);
}

hipError_t hipFreeAsync(void *memory, hipStream_t stream)
{
    const hipError_t error = bt_host_outside_capture(stream);
    return error != hipSuccess ? error : release(memory);
}

hipError_t hipHostFree(void *memory)
{
    return hipFree(memory);
}
