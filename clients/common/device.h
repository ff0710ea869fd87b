// The device as the tools use it: one handle on one stream, memory, and a matrix in that memory.
#pragma once

#include "common/clock.h"
#include "common/matrix.h"

#include <hip/hip_runtime_api.h>
#include <rocsparse/rocsparse.h>

#if defined(BATON_BACKEND_CUDA) || defined(BATON_BACKEND_HIP)
enum { IS_GPU_BUILD = true };
#else
enum { IS_GPU_BUILD = false }; // work has ended when the call that submits it returns
#endif

typedef struct {
    rocsparse_handle handle;
    hipStream_t stream;
} device;

bool hip_succeeded(hipError_t error, const char *action, failure *why);
bool library_succeeded(rocsparse_status status, const char *action, failure *why);

// The destructors here take zeroed and half-made objects too.
bool device_open(device *d, failure *why);
void device_close(device *d);
bool device_wait(const device *d, failure *why);

// NULL on failure. Release with hipFree.
void *device_allocate(size_t bytes, failure *why);
bool device_upload(void *to, const void *from, size_t bytes, failure *why);
bool device_download(void *to, const void *from, size_t bytes, failure *why);

typedef struct {
    scalar_type type;
    int rows;     // of blocks
    int entries;  // blocks
    int block;    // 1 for CSR
    bool blocked; // BSR, even with blocks of 1
    bool column_major;
    int *row_ptr;
    int *col_ind;
    void *values;
} device_matrix;

static inline size_t block_bytes(const device_matrix *a)
{
    return (size_t)a->block * (size_t)a->block * type_size(a->type);
}

static inline size_t values_bytes(const device_matrix *a)
{
    return (size_t)a->entries * block_bytes(a);
}

static inline int scalar_rows(const device_matrix *a)
{
    return a->rows * a->block;
}

// Given a's type and block layout, uploads the pattern and allocates the values.
bool device_matrix_create(device_matrix *a, const sparse_matrix *pattern, failure *why);
void device_matrix_destroy(device_matrix *a);
