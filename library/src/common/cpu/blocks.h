// Loops of their own for small block sizes.
#pragma once

#include "common/cpu/scalar.h"

// Beyond it a column of a block no longer fits the registers, and a constant size gains little.
enum { SMALL_BLOCK = sizeof(scalar) > sizeof(real) ? 4 : 8 };

#define BT_UNROLL_SMALL _Pragma("GCC unroll 8")

// Calls a BT_INLINE function whose first parameter is a block size above 1, with a constant for it
// if it is small.
#define BT_CALL_FOR_BLOCK(function, dim, ...)                                                      \
    ((dim) > SMALL_BLOCK              ? function(dim, __VA_ARGS__)                                 \
     : (dim) == 2                     ? function(2, __VA_ARGS__)                                   \
     : (dim) == 3                     ? function(3, __VA_ARGS__)                                   \
     : (dim) == 4 || SMALL_BLOCK == 4 ? function(4, __VA_ARGS__)                                   \
     : (dim) == 5                     ? function(5, __VA_ARGS__)                                   \
     : (dim) == 6                     ? function(6, __VA_ARGS__)                                   \
     : (dim) == 7                     ? function(7, __VA_ARGS__)                                   \
                                      : function(8, __VA_ARGS__))
