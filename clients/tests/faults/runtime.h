// Counts the allocations of host and device memory, makes one fail, and pretends to other devices.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Lets `count` allocations succeed, and fails the one after them.
void fail_allocation_after(int count);

// Returns whether it came to that.
bool end_failing(void);

int64_t live_allocations(void);

// Of all allocations so far, freed or not.
int64_t bytes_allocated(void);

// Of device memory so far, but for those from a pool. Only cuda and hip count them.
int64_t system_allocations(void);

// Is added to the number of the current device.
void shift_device_number(int shift);

// On cuda, the next launch of a cluster gives this cudaError_t.
void fail_next_cluster(int error);
