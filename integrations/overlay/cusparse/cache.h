// Plans that no descriptor holds, for programs that analyse before every solve. Allocators reuse
// addresses, so a plan is found by comparing every index, on the host.
#pragma once

#include "plan.h"

typedef struct {
    bt_kept_plan *newest;
    bt_kept_plan *captured; // a graph may still run these
    bool is_closed;
    size_t most_bytes;
    void *staging; // pinned host memory, for the caller's indices
    size_t staging_bytes;
} bt_cache;

// Empty. Fails on a bad setting.
rocsparse_status bt_cache_open(bt_cache *cache);

// Frees everything. Plans that are given back later are freed at once.
void bt_cache_close(bt_cache *cache);

// Replaces `*plan`, which may be NULL, by one for the call's pattern, or on failure by NULL.
// Blocks.
rocsparse_status bt_cache_exchange(bt_cache *cache, const bt_call *call, bt_kept_plan **plan);

// Takes NULL.
void bt_cache_give_back(bt_cache *cache, bt_kept_plan *plan);

bool bt_cache_could_keep(const bt_cache *cache, const bt_pattern *pattern);
