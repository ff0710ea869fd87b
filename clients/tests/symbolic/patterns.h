// Patterns to test on, in test_arena. All have a full diagonal.
#pragma once

#include "symbolic/suite.h"

// From a fixed sequence.
int32_t random_below(int32_t limit);

// Unsymmetric, with up to `entries` off the diagonal.
bt_host_pattern random_pattern(int32_t rows, int32_t entries);

// The 5-point stencil. A height of 1 makes a chain.
bt_host_pattern mesh(int32_t width, int32_t height);

// Row and column `hub` are full.
bt_host_pattern star(int32_t rows, int32_t hub);

bt_host_pattern lower_triangle(bt_host_pattern pattern);

// Row and column order[k] come k-th.
bt_host_pattern reordered(bt_host_pattern pattern, const int32_t *order);
bt_host_pattern shuffled(bt_host_pattern pattern);

// Of that entry, or -1.
int32_t position_of(bt_host_pattern pattern, int32_t row, int32_t column);
