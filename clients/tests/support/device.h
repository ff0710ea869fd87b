// Device arrays of exactly the size asked for, freed with the scope. Copies and fills have ended on
// return, but do not wait for work on a test_stream.
#pragma once

#include "support/number.h"

// Has every bit set, which makes values NaN and indices -1. NULL for no bytes.
void *device_alloc(size_t bytes);
void *device_copy_of(const void *host, size_t bytes);
void *device_numbers(int type, const number *values, size_t count);

void device_fill(void *device, int byte, size_t bytes);

// Another byte at each call: any one of them could be what a kernel forgot to reset a buffer to.
void device_scramble(void *device, size_t bytes);

void upload(void *device, const void *host, size_t bytes);
void upload_numbers(int type, void *device, const number *values, size_t count);

// The results are freed with the scope.
void *download(const void *device, size_t bytes);
number *download_numbers(int type, const void *device, size_t count);

// A scalar in host or in device memory.
void *scalar_create(int type, bool on_device, number value);
void scalar_set(int type, bool on_device, void *scalar, number value);
