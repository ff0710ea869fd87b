// Sums and maxima over all rows or entries, which the host reads in one copy. Each analysis names
// those that it uses.
#pragma once

#include "common/record.h"
#include "runtime/arena.h"

enum { BT_MOST_SUMS = 4, BT_MOST_MAXIMA = 8 };

// The first maximum of every analysis: the first row whose structure is broken. Once it is set,
// later kernels must not follow the pattern's indices.
enum { BT_FIRST_BROKEN };

typedef struct {
    uint64_t sums[BT_MOST_SUMS];
    uint64_t maxima[BT_MOST_MAXIMA];
    // For bt_start_finding_levels.
    uint64_t last_level;
    uint64_t ticket;
} bt_totals;

// In device memory, and zeroed.
static inline rocsparse_status bt_totals_open(bt_arena *arena, bt_totals **totals)
{
    const bt_arena_array array = {(void *)totals, sizeof **totals};
    BT_TRY(bt_arena_take(arena, false, &array, 1));
    return bt_fill_bytes(arena->queue, *totals, 0, sizeof **totals);
}

// A first row is kept as the maximum of BT_NO_PIVOT - row, so that zero means BT_NO_PIVOT: none.
static inline uint32_t bt_first_row(const bt_totals *totals, int which)
{
    return BT_NO_PIVOT - (uint32_t)totals->maxima[which];
}

// Blocks. Gives invalid_value for a broken row, which it leaves to faults.h to log.
static inline rocsparse_status bt_read_totals(const bt_queue *queue, const bt_totals *on_device,
                                              bt_totals *totals)
{
    BT_TRY(bt_copy_to_host(queue, totals, on_device, sizeof *totals));
    return bt_first_row(totals, BT_FIRST_BROKEN) == BT_NO_PIVOT ? rocsparse_status_success
                                                                : rocsparse_status_invalid_value;
}
