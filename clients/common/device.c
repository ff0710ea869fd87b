#include "common/device.h"

#include <baton.h>
#include <limits.h>

bool hip_succeeded(hipError_t error, const char *action, failure *why)
{
    if (error == hipSuccess) {
        return true;
    }
    (void)hipGetLastError(); // or the next launch would be blamed
    return FAIL(why, "%s: %s", action, hipGetErrorString(error));
}

bool library_succeeded(rocsparse_status status, const char *action, failure *why)
{
    return status == rocsparse_status_success ||
           FAIL(why, "%s: %s", action, rocsparse_get_status_name(status));
}

bool device_open(device *d, failure *why)
{
    *d = (device){0};
    int count = 0;
    if (hip_succeeded(hipGetDeviceCount(&count), "looking for one", why) &&
        hip_succeeded(hipStreamCreate(&d->stream), "creating a stream", why)) {
        // The library's log names the variable, or the line of the costs, that it refuses.
        rocsparse_enable_debug_arguments_verbose();
        const rocsparse_status status = rocsparse_handle_create(&d->handle, d->stream, NULL);
        rocsparse_disable_debug_arguments_verbose();
        if (status == rocsparse_status_invalid_value) {
            return FAIL(why, "the library refuses the environment variable named above");
        }
        if (library_succeeded(status, "creating a handle", why)) {
            return true;
        }
    }
    return FAIL(why, "the %s back end has no usable device (%s)", baton_get_backend(), why->text);
}

void device_close(device *d)
{
    if (d->handle) {
        rocsparse_destroy_handle(d->handle);
    }
    if (d->stream) {
        (void)hipStreamDestroy(d->stream);
    }
    *d = (device){0};
}

bool device_wait(const device *d, failure *why)
{
    return hip_succeeded(hipStreamSynchronize(d->stream), "running on the device", why);
}

void *device_allocate(size_t bytes, failure *why)
{
    void *block = NULL;
#if defined(BATON_BACKEND_CPU) || defined(BATON_BACKEND_EMU)
    if (!fits_in_memory((double)bytes, why)) {
        return NULL;
    }
#endif
    if (!hip_succeeded(hipMalloc(&block, bytes > 0 ? bytes : 1), "allocating", why)) {
        describe_failure(why, "%s (%.2f GB of device memory)", why->text, (double)bytes / 1e9);
        return NULL;
    }
    return block;
}

bool device_upload(void *to, const void *from, size_t bytes, failure *why)
{
    return hip_succeeded(hipMemcpy(to, from, bytes, hipMemcpyHostToDevice), "uploading", why);
}

bool device_download(void *to, const void *from, size_t bytes, failure *why)
{
    return hip_succeeded(hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost), "downloading", why);
}

static int *upload_indices(const int *indices, size_t count, failure *why)
{
    int *copy = device_allocate(count * sizeof(int), why);
    if (copy && !device_upload(copy, indices, count * sizeof(int), why)) {
        (void)hipFree(copy);
        return NULL;
    }
    return copy;
}

bool device_matrix_create(device_matrix *a, const sparse_matrix *pattern, failure *why)
{
    a->rows = pattern->rows;
    a->entries = matrix_entries(pattern);
    if ((int64_t)a->rows * a->block >= INT_MAX) {
        return FAIL(why, "too many rows for 32-bit indices");
    }
    a->values = device_allocate(values_bytes(a), why);
    a->row_ptr = a->values ? upload_indices(pattern->row_ptr, (size_t)a->rows + 1, why) : NULL;
    a->col_ind = a->row_ptr ? upload_indices(pattern->col_ind, (size_t)a->entries, why) : NULL;
    return a->col_ind != NULL;
}

void device_matrix_destroy(device_matrix *a)
{
    (void)hipFree(a->row_ptr);
    (void)hipFree(a->col_ind);
    (void)hipFree(a->values);
    *a = (device_matrix){0};
}
