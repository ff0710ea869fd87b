#define _DEFAULT_SOURCE // for madvise
#include "runtime/arena.h"

#include "runtime/pool.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef struct bt_arena_block {
    struct bt_arena_block *earlier;
    void *device; // NULL: the memory is `host`, or was spare
    bool is_lent; // by the arena's loan
    max_align_t host[];
} block;

rocsparse_status bt_arena_open(const bt_queue *queue, bt_arena *arena)
{
    *arena = (bt_arena){0};
    BT_TRY(bt_check_current_device(queue)); // the pool allocates on the current one
    BT_TRY(bt_refuse_capture(queue));
    arena->queue = queue;
    return rocsparse_status_success;
}

rocsparse_status bt_arena_open_for_plan(const bt_queue *queue, bt_arena *arena)
{
    *arena = (bt_arena){0};
    return bt_loan_open(queue, &arena->loan);
}

static rocsparse_status take_temporary(bt_arena *arena, size_t bytes, block *taken, void **memory)
{
    if (bytes <= arena->spare_bytes) {
        *memory = arena->spare;
        arena->spare += bytes;
        arena->spare_bytes -= bytes;
        return rocsparse_status_success;
    }
    const size_t least = bt_pool_least_bytes();
    BT_TRY(bt_pool_take(arena->queue, bytes > least ? bytes : least, memory));
    taken->device = *memory;
    if (bytes < least) {
        arena->spare = (char *)*memory + bytes;
        arena->spare_bytes = least - bytes;
    }
    return rocsparse_status_success;
}

static rocsparse_status take_device_memory(bt_arena *arena, size_t bytes, block *taken,
                                           void **memory)
{
    bytes = bytes > 0 ? bytes : BT_ALIGNMENT;
    if (arena->queue != NULL) {
        BT_TRY(take_temporary(arena, bytes, taken, memory));
    } else {
        taken->is_lent = arena->loan != NULL && bytes <= BT_LARGEST_LOAN;
        BT_TRY(taken->is_lent ? bt_loan_take(arena->loan, bytes, memory)
                              : bt_device_alloc(memory, bytes));
        taken->device = *memory;
    }
    arena->device_bytes += bytes;
    return rocsparse_status_success;
}

// Most blocks are written once, and then their page faults cost more than the writing.
static void ask_for_huge_pages(char *memory, size_t bytes)
{
    const size_t page = 2 << 20;
    const size_t skipped = -(uintptr_t)memory % page;
    if (bytes >= skipped + page) {
        (void)madvise(memory + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
    }
}

rocsparse_status bt_arena_take(bt_arena *arena, bool on_host, const bt_arena_array *arrays,
                               int count)
{
    size_t bytes = 0;
    for (int i = 0; i < count; i++) {
        bytes += bt_aligned(arrays[i].bytes);
    }
    block *taken = malloc(sizeof *taken + (on_host ? bytes : 0));
    if (taken == NULL) {
        return bt_no_host_memory();
    }
    taken->earlier = arena->latest;
    taken->device = NULL;
    arena->latest = taken;
    void *memory = taken->host;
    if (on_host) {
        ask_for_huge_pages(memory, bytes);
    } else {
        BT_TRY(take_device_memory(arena, bytes, taken, &memory));
    }
    char *next = memory;
    for (int i = 0; i < count; i++) {
        memcpy(arrays[i].pointer, (const void *)&next, sizeof next);
        next += bt_aligned(arrays[i].bytes);
    }
    return rocsparse_status_success;
}

rocsparse_status bt_arena_close(bt_arena *arena, rocsparse_status status)
{
    const bt_queue *queue = arena->queue;
    const rocsparse_status waited =
        queue != NULL ? bt_synchronize(queue) : rocsparse_status_success;
    const bool is_idle = waited == rocsparse_status_success;
    status = bt_first_failure(status, waited);
    for (const block *held = arena->latest; held != NULL; held = held->earlier) {
        if (held->device == NULL) {
            continue;
        }
        if (queue != NULL) {
            status = bt_first_failure(status, bt_pool_give_back(queue, held->device, is_idle));
        } else if (held->is_lent) {
            bt_loan_give_back(arena->loan, held->device);
        } else {
            bt_device_free(held->device);
        }
    }
    if (queue != NULL) {
        bt_pool_trim(queue->pool);
    } else if (arena->loan != NULL) {
        bt_loan_close(arena->loan);
    }
    while (arena->latest != NULL) {
        block *held = arena->latest;
        arena->latest = held->earlier;
        free(held);
    }
    *arena = (bt_arena){0};
    return status;
}
