// The loops that measure factors. An item is a row.
#pragma once

#include "schedule/loop.h"

BT_BEGIN_C

enum { BT_NORM_OF_A, BT_NORM_OF_CORRECTION, BT_NORM_OF_RESIDUAL, BT_NORM_COUNT };

typedef struct {
    int64_t items;
    const int32_t *starts;
    const int32_t *columns;
    int base;
    bt_type type;
    const void *a;
    const void *factors;
    bt_type wide_type; // double, or double complex
    void *remainders;  // of that type, by position: what L U has not yet taken from A
    uint64_t *norms;
} bt_residual_work;

bt_loop bt_find_remainders_loop(void);
bt_loop bt_measure_remainders_loop(void);

BT_END_C
