// How a row gets a number from those of its earlier neighbours. The rule is named by its cycle:
//
//   BT_BY_LEVEL   one more than the highest: its level
//   BT_GREEDY     the lowest that none has, which needs the fewest colours
//   2 to 64       one more than the highest, or more still, until it differs from them all modulo
//                 the cycle. Ordered by that residue, most neighbours keep their order, as the
//                 factors like.
#pragma once

#include <stdint.h>

enum { BT_BY_LEVEL = -1, BT_GREEDY = 0, BT_LONGEST_CYCLE = 64, BT_MOST_RULES = 6 };

#ifdef __cplusplus // a kernel's
#include "common/gpu/wave.h"
#define BT_RULE BT_DEVICE
#else
#define BT_RULE static inline
#endif

// All zero: it has none.
typedef struct {
    int32_t next;   // one more than the highest number
    uint64_t taken; // a bit for each colour below 64
} bt_neighbours;

BT_RULE int32_t bt_colour_of(int32_t number, int cycle)
{
    return cycle > 0 ? number % cycle : number;
}

BT_RULE void bt_meet_neighbour(bt_neighbours *met, int cycle, int32_t number)
{
    const int32_t colour = bt_colour_of(number, cycle);
    met->next = number >= met->next ? number + 1 : met->next;
    met->taken |= (uint64_t)(colour < BT_LONGEST_CYCLE) << (colour % BT_LONGEST_CYCLE);
}

BT_RULE int32_t bt_number_after(bt_neighbours met, int cycle)
{
    const int tries = cycle == BT_GREEDY ? (int)BT_LONGEST_CYCLE : cycle;
    for (int k = 0; k < tries; k++) {
        const int32_t number = cycle == BT_GREEDY ? k : met.next + k;
        if ((met.taken >> (number % tries) & 1) == 0) {
            return number;
        }
    }
    return met.next;
}
