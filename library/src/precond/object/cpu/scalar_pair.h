// Two scalars side by side. Real ones share a vector register, which compilers do not reliably
// arrange by themselves in a loop as short as a block's column.
#pragma once

#include "common/cpu/scalar.h"

#include <string.h>

#if defined(BT_SCALAR_C) || defined(BT_SCALAR_Z)

typedef struct {
    scalar halves[2];
} scalar_pair;

BT_INLINE scalar_pair make_pair(scalar first, scalar second)
{
    return (scalar_pair){{first, second}};
}

BT_INLINE scalar half_of(scalar_pair pair, int which)
{
    return pair.halves[which];
}

BT_INLINE scalar_pair add_pairs(scalar_pair a, scalar_pair b)
{
    return make_pair(a.halves[0] + b.halves[0], a.halves[1] + b.halves[1]);
}

BT_INLINE scalar_pair subtract_pairs(scalar_pair a, scalar_pair b)
{
    return make_pair(a.halves[0] - b.halves[0], a.halves[1] - b.halves[1]);
}

BT_INLINE scalar_pair multiply_pairs(scalar_pair a, scalar_pair b)
{
    return make_pair(multiply(a.halves[0], b.halves[0]), multiply(a.halves[1], b.halves[1]));
}

#else

typedef scalar scalar_pair __attribute__((vector_size(2 * sizeof(scalar))));

BT_INLINE scalar_pair make_pair(scalar first, scalar second)
{
    return (scalar_pair){first, second};
}

BT_INLINE scalar half_of(scalar_pair pair, int which)
{
    return pair[which];
}

BT_INLINE scalar_pair add_pairs(scalar_pair a, scalar_pair b)
{
    return a + b;
}

BT_INLINE scalar_pair subtract_pairs(scalar_pair a, scalar_pair b)
{
    return a - b;
}

BT_INLINE scalar_pair multiply_pairs(scalar_pair a, scalar_pair b)
{
    return a * b;
}

#endif

BT_INLINE scalar_pair load_pair(const scalar *first)
{
    scalar_pair pair;
    memcpy(&pair, first, sizeof pair);
    return pair;
}
