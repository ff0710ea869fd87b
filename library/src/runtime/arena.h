// Memory that is taken piece by piece, and freed all at once. An analysis has one arena for all
// that it needs only while it runs, and its plan has another for what stays.
#pragma once

#include "runtime/device.h"

BT_BEGIN_C

// All zero is an empty arena for memory that stays.
typedef struct {
    struct bt_arena_block *latest;
    size_t device_bytes;
    const bt_queue *queue; // whose pool lends temporary memory; NULL if the memory stays
    struct bt_loan *loan;  // for memory that stays; NULL if it comes from the system
    char *spare;           // what is left of the latest temporary block
    size_t spare_bytes;
} bt_arena;

// For temporary memory, which only work on this queue may use.
rocsparse_status bt_arena_open(const bt_queue *queue, bt_arena *arena);

// For memory that stays, and that the queue's pool may lend.
rocsparse_status bt_arena_open_for_plan(const bt_queue *queue, bt_arena *arena);

// Waits for the work that may still use the memory, then frees it. Returns `status`, or the failure
// of that work if `status` is success.
rocsparse_status bt_arena_close(bt_arena *arena, rocsparse_status status);

static inline void bt_arena_free(bt_arena *arena)
{
    (void)bt_arena_close(arena, rocsparse_status_success);
}

typedef struct {
    void *pointer; // the address of the pointer to set
    size_t bytes;
} bt_arena_array;

#define BT_ARRAY(pointer, count) {(void *)&(pointer), (size_t)(count) * sizeof *(pointer)}

// The arrays lie side by side, in the order given, at multiples of BT_ALIGNMENT from the first.
// Their contents are undefined. Ask for several at once: a call can cost as much as a small solve.
rocsparse_status bt_arena_take(bt_arena *arena, bool on_host, const bt_arena_array *arrays,
                               int count);

#define BT_TAKE_(arena, on_host, ...)                                                              \
    bt_arena_take(arena, on_host, (const bt_arena_array[]){__VA_ARGS__},                           \
                  (int)(sizeof((const bt_arena_array[]){__VA_ARGS__}) / sizeof(bt_arena_array)))
#define BT_TAKE(arena, ...) BT_TAKE_(arena, false, __VA_ARGS__)
#define BT_TAKE_ON_HOST(arena, ...) BT_TAKE_(arena, true, __VA_ARGS__)

BT_END_C
