// What a solve or a factorization found on the diagonal.
#pragma once

#include <stdint.h>

#define BT_NO_PIVOT UINT32_MAX

// In device memory, one for each batch instance. Each is the smallest such (block) row, from zero.
typedef struct {
    uint32_t missing;
    uint32_t zero;
    uint32_t near_zero;
} bt_pivots;
