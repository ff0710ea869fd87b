// What Jacobi sweeps work on, and their loops. An item is a row.
#pragma once

#include "schedule/loop.h"
#include "schedule/triangle_facts.h"

BT_BEGIN_C

typedef struct {
    bt_pattern pattern; // square CSR, with at least one row
    bt_values values;
    bt_triangle triangle;
    bool conjugate;
    bool unit_diagonal;
    bt_scalar alpha; // read on the host already
    const void *x;
    void *y; // not x
} bt_jacobi_system;

typedef struct {
    int64_t items;
    bt_jacobi_system system;
    int32_t *strict_columns; // -1, which products skip, for what is not in S
    void *diagonal;          // D
    void *sums;              // S y
    void *product_scratch;
    uint64_t *norm;
    uint32_t *bad_pivot;
} bt_jacobi_work;

bt_loop bt_split_row_loop(void);
bt_loop bt_finish_sweep_loop(void);
bt_loop bt_measure_residual_loop(void);

BT_END_C
