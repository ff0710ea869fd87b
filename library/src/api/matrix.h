// A sparse matrix of either interface, once its arguments have passed their checks.
#pragma once

#include "common/view.h"

typedef struct {
    bt_pattern pattern;
    bt_values values;
    bool blocked; // BSR, even with blocks of one
    bool upper;
    bool unit_diagonal;
    uint64_t edition; // changes when the caller announces another pattern
} bt_matrix;
