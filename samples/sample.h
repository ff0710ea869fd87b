// What the samples share: checked calls, device memory, and the error of a result.
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocsparse/rocsparse.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Both HIP and rocSPARSE give 0 for success.
#define CHECK(call) check((int)(call), #call)

static inline void check(int status, const char *call)
{
    if (status != 0) {
        fprintf(stderr, "%s gave status %d; BATON_LOG=1 says why\n", call, status);
        exit(EXIT_FAILURE);
    }
}

// Without a device, ends the program with the status that test runners read as "skipped".
static inline void need_device(void)
{
    int devices = 0;
    if (hipGetDeviceCount(&devices) != hipSuccess || devices == 0) {
        printf("skipped: this build needs a GPU, and none was found\n");
        exit(77);
    }
}

static inline rocsparse_handle create_handle(void)
{
    need_device();
    rocsparse_handle handle = NULL;
    CHECK(rocsparse_create_handle(&handle));
    return handle;
}

static inline void *device_alloc(size_t bytes)
{
    void *device = NULL;
    CHECK(hipMalloc(&device, bytes));
    return device;
}

static inline void *device_copy(const void *host, size_t bytes)
{
    void *device = device_alloc(bytes);
    CHECK(hipMemcpy(device, host, bytes, hipMemcpyHostToDevice));
    return device;
}

// The list ends with NULL.
static inline void device_free(void **arrays)
{
    for (; *arrays != NULL; arrays++) {
        CHECK(hipFree(*arrays));
    }
}

// A NaN counts as the largest.
static inline double largest_error(const double *x, const double *solution, int count)
{
    double largest = 0;
    for (int i = 0; i < count; i++) {
        const double error = fabs(x[i] - solution[i]);
        largest = error > largest || isnan(error) ? error : largest;
    }
    return largest;
}
