// The device, and the page-locked host memory through which data reach it and come back.
#pragma once

#include "common/device.h"

enum { STAGING_AREAS = 2, MAILBOX_BYTES = 16 << 10 };

typedef struct {
    device device;
    void *mailbox; // where kernels leave results for the host
    char *staging[STAGING_AREAS];
    hipEvent_t emptied[STAGING_AREAS];
    int turn;
} station;

// Close the station after a failure too.
bool station_open(station *s, failure *why);
void station_close(station *s);

// Both are ordered on the stream, and have read `from` on return.
bool upload_bytes(station *s, void *to, const void *from, size_t bytes, failure *why);
bool upload_real_parts(station *s, double *to, const number *from, size_t count, failure *why);

// Waits for the stream.
bool download_bytes(station *s, void *to, const void *from, size_t bytes, failure *why);

// An allocation costs a GPU more than a small solve, so arrays share one, at multiples of this.
static inline size_t aligned_size(size_t bytes)
{
    const size_t alignment = 256;
    return (bytes + alignment - 1) / alignment * alignment;
}
