// A set of indices that gives them back in ascending order, in a few steps each however many there
// are. It is a tree of bit sets: a bit says that a word of the tier below is not empty.
#pragma once

#include "runtime/arena.h"

#include <stdint.h>
#include <string.h>

enum { BT_MOST_QUEUE_TIERS = 6 }; // 64^6 > 2^31

typedef struct {
    uint64_t *tiers[BT_MOST_QUEUE_TIERS]; // the first has a bit for each index
    int tier_count;
} bt_index_queue;

// Empty, for indices from 0 to `limit`.
static inline rocsparse_status bt_index_queue_create(bt_arena *arena, int32_t limit,
                                                     bt_index_queue *queue)
{
    queue->tier_count = 0;
    do {
        limit /= 64;
        uint64_t *words;
        BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(words, limit + 1)));
        memset(words, 0, (size_t)(limit + 1) * sizeof *words);
        queue->tiers[queue->tier_count++] = words;
    } while (limit > 0);
    return rocsparse_status_success;
}

static inline void bt_index_queue_add(const bt_index_queue *queue, uint32_t index)
{
    for (int tier = 0; tier < queue->tier_count; tier++, index /= 64) {
        uint64_t *word = &queue->tiers[tier][index / 64];
        const bool was_empty = *word == 0;
        *word |= UINT64_C(1) << index % 64;
        if (!was_empty) {
            return;
        }
    }
}

// Removes `least`, which must be the least index, and returns the next one, or -1.
static inline int32_t bt_index_queue_advance(const bt_index_queue *queue, uint32_t least)
{
    uint32_t place = least;
    for (int tier = 0; tier < queue->tier_count; tier++) {
        place /= 64;
        uint64_t *word = &queue->tiers[tier][place];
        *word &= *word - 1;
        if (*word != 0) {
            for (int below = tier; below >= 0; below--) {
                place = place * 64 + (uint32_t)__builtin_ctzll(queue->tiers[below][place]);
            }
            return (int32_t)place;
        }
    }
    return -1;
}
