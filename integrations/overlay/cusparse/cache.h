// Plans that no descriptor holds, for programs that analyse before every solve.
#pragma once

#include "plan.h"

enum { BT_REMEMBERED_SIZES = 32 };

typedef struct {
    bt_kept_plan *newest;
    bt_kept_plan *captured; // a graph may still run these
    bool is_closed;
    size_t most_bytes;
    uint64_t factorized[BT_REMEMBERED_SIZES]; // the sizes of the latest matrices
    unsigned factorizations;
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

// Whether this was lately asked about a call of the same sizes, so that a plan for it is likely to
// be found again. Either answer gives right results.
bool bt_cache_expects_more(bt_cache *cache, const bt_call *call);
