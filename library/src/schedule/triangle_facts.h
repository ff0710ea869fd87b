// One triangle of a square pattern, and what an analysis finds out about it.
#pragma once

#include "common/record.h"
#include "common/view.h"

typedef struct {
    bool upper;      // the triangle of the stored matrix, before any transposition
    bool transposed; // serves the conjugate transpose too
} bt_triangle;

typedef struct {
    int64_t rows;
    int64_t entries;      // of the whole pattern
    int64_t dependencies; // entries strictly inside the triangle
    int64_t levels;
    int64_t longest_row;       // most dependencies of one row
    uint32_t missing_diagonal; // the first such row, or BT_NO_PIVOT

} bt_triangle_facts;
