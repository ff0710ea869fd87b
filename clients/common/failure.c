#include "common/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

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
    const double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if (memory > 0 && bytes > memory) {
        return FAIL(why, "needs %.1f GB, and this machine has %.1f GB of memory", bytes / 1e9,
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
