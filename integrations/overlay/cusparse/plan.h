// An analysis with all the memory that its calls need. It serves one descriptor at a time. The
// caller's buffer is never used, since programs share it with calls of the real library.
#pragma once

#include "api/call.h"
#include "runtime/arena.h"

#include <hip/hip_runtime_api.h>

// Device memory that grows on demand. What is outgrown stays, since queued work or a graph uses it.
typedef struct {
    void *data;
    size_t bytes;
} bt_room;

typedef struct bt_kept_plan {
    bt_store store;
    bt_plan_kind kind;
    int block_dim;
    bt_kept_pattern copy; // the caller's arrays may go
    bt_arena memory;
    bt_room scratch;
    bt_room values;            // as SpSV and SpSM capture them
    int32_t *diagonal_sources; // see values.c
    hipEvent_t last_use;       // orders its uses on different streams
    bool captured;             // by a graph
    struct bt_kept_plan *older;
} bt_kept_plan;

// Blocks.
rocsparse_status bt_kept_plan_create(const bt_call *call, bt_kept_plan **plan);

// Takes NULL. Waits for queued work.
void bt_kept_plan_destroy(bt_kept_plan *plan);

size_t bt_kept_plan_bytes(const bt_kept_plan *plan);

// Blocks, and then the plan's earlier work has ended too. A failure is only a miss.
bool bt_kept_plan_serves(const bt_kept_plan *plan, const bt_call *call);

bool bt_stores_diagonal(const bt_kept_plan *plan);

// The contents are lost if it grows.
rocsparse_status bt_make_room(bt_kept_plan *plan, bt_room *room, size_t bytes);

// Makes the scratch large enough for the call, and `extra` bytes more.
rocsparse_status bt_make_scratch(bt_kept_plan *plan, const bt_call *call, size_t extra);
