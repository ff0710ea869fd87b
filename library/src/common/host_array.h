// Host arrays for the analysis.
#pragma once

#include "common/status.h"

#include <stdint.h>
#include <stdlib.h>

// Zeroed. NULL only on failure, even for no elements.
static inline void *bt_array_new(int64_t count, size_t element_bytes)
{
    return calloc(count > 0 ? (size_t)count : 1, element_bytes);
}
