// The memory and the stream of Baton's back end, and whether PETSc's arrays can lie there.
#pragma once

#include <petscdevicetypes.h>

#include <stdbool.h>

#if (defined(BATON_ON_CUDA) && defined(PETSC_HAVE_CUDA)) ||                                        \
    (defined(BATON_ON_HIP) && defined(PETSC_HAVE_HIP))
#define SHARES_PETSC_DEVICE 1
#else
#define SHARES_PETSC_DEVICE 0
#endif

bool device_reads(PetscMemType memory);

// PETSc's current stream, if it uses Baton's device, and otherwise NULL.
PetscErrorCode device_get_stream(void **stream);

// All zero is empty.
typedef struct {
    void *data;
    size_t bytes;
} device_buffer;

// Growing loses the contents.
PetscErrorCode device_reserve(device_buffer *buffer, size_t bytes);
PetscErrorCode device_release(device_buffer *buffer);

// Both wait for the copy.
PetscErrorCode device_upload(device_buffer *to, const void *from, size_t bytes, void *stream);
PetscErrorCode device_download(void *to, const device_buffer *from, size_t bytes, void *stream);
