// Why a step failed, in words for the user.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char text[512];
} failure;

void describe_failure(failure *why, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Records the cause and is false, for `return FAIL(...)`.
#define FAIL(why, ...) (describe_failure(why, __VA_ARGS__), false)

// Zeroed memory, or NULL and a cause. A count of zero still gives a block.
void *allocate(size_t count, size_t size, failure *why);

// Refuses a size beyond the available memory: the system would grant it, then end the process.
bool fits_in_memory(double bytes, failure *why);
