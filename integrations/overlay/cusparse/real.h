// The real cuSPARSE. The program loads it as it would without the overlay.
#pragma once

#include "routines.h"

#include <stdbool.h>

// NULL for a function that the library lacks.
typedef struct {
#define BT_MEMBER(name) __typeof__(cusparse##name) *(name);
    BT_TAKEN_OVER(BT_MEMBER)
    BT_GETTERS(BT_MEMBER)
    bool has_getters;
} bt_real_library;

// All zero until the program has loaded the library.
const bt_real_library *bt_real(void);

// For bt_real, which keeps the result. False while the library is not loaded.
bool bt_search_real_library(bt_real_library *functions);

// Logs the cause, and gives NOT_SUPPORTED.
cusparseStatus_t bt_real_lacks(const char *name);

#define BT_CALL_REAL(name, ...)                                                                    \
    (bt_real()->name != NULL ? bt_real()->name(__VA_ARGS__) : bt_real_lacks(#name))
