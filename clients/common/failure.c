#include "common/failure.h"

#include "common/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void describe_failure(failure *why, const char *format, ...)
{
    failure next; // an argument may be the earlier text
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    *why = next;
}

bool fits_in_memory(double bytes, failure *why)
{
    const double worth_asking = 64e6;
    const double memory = bytes < worth_asking ? worth_asking : available_memory("");
    if (bytes > memory) {
        return FAIL(why, "needs %.1f GB of memory, and %.1f GB is available", bytes / 1e9,
                    memory / 1e9);
    }
    return true;
}

void *allocate(size_t count, size_t size, failure *why)
{
    const double bytes = (double)count * (double)size;
    if (!fits_in_memory(bytes, why)) {
        return NULL;
    }
    void *block = calloc(count > 0 ? count : 1, size);
    if (!block) {
        describe_failure(why, "out of host memory (%.2f GB wanted)", bytes / 1e9);
    }
    return block;
}
