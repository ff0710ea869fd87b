// What work costs on a core. The unit is one entry of a scalar solve.
#pragma once

#define BT_COST_SECONDS 1e-9 // roughly

enum { BT_CACHE_LINE = 64 }; // bytes

enum {
    BT_COST_ROW = 4,          // a row or a pivot: loop set-up and a division
    BT_COST_JUMP = 60,        // going on at a row that is not the next in memory
    BT_COST_FETCHED_JUMP = 5, // the same in packed rows, which fetch ahead
    BT_COST_TASK = 400,       // its first loads and last stores, which nothing overlaps
    BT_COST_REMOTE_LINE = 13, // a cache line of another thread's results; such loads overlap
    BT_COST_WAIT = 40,        // reading another thread's progress
    BT_COST_HANDOFF = 100,    // from the end of a task until another thread sees it
    BT_COST_THREADS = 3000,   // starting and joining threads
    BT_COST_EACH_THREAD = 300,
};

static inline double bt_start_cost(int threads)
{
    return BT_COST_THREADS + (BT_COST_EACH_THREAD * threads);
}

// The share of its cost that a real solve takes with packed rows. It grows as the matrix outgrows
// the caches.
static inline double bt_packed_rows_scale(double cost)
{
    return 0.55 + (1.2 * cost / (cost + 4e6));
}
