// What the Matrix Market reader promises for any bytes, as one check for tests and for libFuzzer.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// NULL, or the promise that was broken. Overwrites the file at `scratch`.
const char *find_reader_fault(const void *bytes, size_t count, const char *scratch, bool *accepted);
