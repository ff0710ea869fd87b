// What both clients solve. The host's arrays are the device's, and every result is exact.
#pragma once

#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) require(condition, #condition)
#define CALL(call) require((call) == 0, #call)
#define EQUAL(a, b) equal(a, b, sizeof(b) / sizeof(double))

static void require(int holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static int equal(const double *a, const double *b, size_t count)
{
    size_t same = 0;
    while (same < count && a[same] == b[same]) {
        same++;
    }
    return same == count;
}

// A = L U, with L = [1; 2 1; 0 2 1] and U = [2 4 0; 1 2; 16]. A is symmetric, and indices count
// from one, so that a descriptor that is misread shows.
enum { ROWS = 3, ENTRIES = 7, BUFFER_BYTES = 1 << 20 };
static int starts[] = {1, 3, 6, 8};
static int columns[] = {1, 2, 1, 2, 3, 2, 3};
#define A_VALUES {2, 4, 4, 9, 2, 2, 20}
#define LU_VALUES {2, 4, 2, 1, 2, 2, 16}
static const double lu[] = LU_VALUES;
static const double solution[] = {1, 2, 3};
#define A_TIMES_SOLUTION {10, 28, 64}
#define U_TIMES_SOLUTION {10, 8, 48}
static const double one = 1;
static _Alignas(256) char buffer[BUFFER_BYTES];
