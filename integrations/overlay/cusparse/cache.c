#include "cache.h"

#include "tally.h"

#include <stdlib.h>

enum { DEFAULT_MEBIBYTES = 512, MOST_PLANS = 16 };

rocsparse_status bt_cache_open(bt_cache *cache)
{
    const char *setting = getenv("BATON_CUSPARSE_CACHE");
    long mebibytes = DEFAULT_MEBIBYTES;
    if (setting != NULL && *setting != '\0') {
        char *end = NULL;
        mebibytes = strtol(setting, &end, 10);
        if (*end != '\0' || mebibytes < 0 || mebibytes > INT32_MAX) {
            return bt_fail(rocsparse_status_invalid_value,
                           "BATON_CUSPARSE_CACHE is '%s', not a number of MiB", setting);
        }
    }
    *cache = (bt_cache){.most_bytes = (size_t)mebibytes << 20};
    return rocsparse_status_success;
}

static void trim(bt_cache *cache)
{
    size_t bytes = 0;
    int count = 0;
    for (bt_kept_plan **link = &cache->newest; *link != NULL;) {
        bt_kept_plan *plan = *link;
        if (count < MOST_PLANS && bytes + bt_kept_plan_bytes(plan) <= cache->most_bytes) {
            bytes += bt_kept_plan_bytes(plan);
            count++;
            link = &plan->older;
        } else {
            *link = plan->older;
            bt_kept_plan_destroy(plan);
        }
    }
}

static void destroy_all(bt_kept_plan **list)
{
    while (*list != NULL) {
        bt_kept_plan *plan = *list;
        *list = plan->older;
        bt_kept_plan_destroy(plan);
    }
}

void bt_cache_close(bt_cache *cache)
{
    cache->is_closed = true;
    destroy_all(&cache->newest);
    destroy_all(&cache->captured);
}

// No event orders a graph's work, so a plan that one has captured cannot pass to another user.
void bt_cache_give_back(bt_cache *cache, bt_kept_plan *plan)
{
    if (plan == NULL || cache->is_closed) {
        bt_kept_plan_destroy(plan);
        return;
    }
    bt_kept_plan **list = plan->captured ? &cache->captured : &cache->newest;
    plan->older = *list;
    *list = plan;
    trim(cache);
}

static bt_kept_plan *find(bt_cache *cache, const bt_call *call, bt_kept_plan *held)
{
    if (held != NULL && bt_kept_plan_serves(held, call)) {
        return held;
    }
    for (bt_kept_plan **link = &cache->newest; *link != NULL; link = &(*link)->older) {
        bt_kept_plan *plan = *link;
        if (bt_kept_plan_serves(plan, call)) {
            *link = plan->older;
            return plan;
        }
    }
    return NULL;
}

rocsparse_status bt_cache_exchange(bt_cache *cache, const bt_call *call, bt_kept_plan **plan)
{
    bt_kept_plan *held = *plan;
    *plan = find(cache, call, held);
    if (*plan != held) {
        bt_cache_give_back(cache, held);
    }
    if (*plan != NULL) {
        bt_tally(BT_PLAN_REUSED);
        return rocsparse_status_success;
    }
    BT_TRY(bt_kept_plan_create(call, plan));
    bt_tally(BT_PLAN_MADE);
    return rocsparse_status_success;
}

// Different sizes may collide.
bool bt_cache_expects_more(bt_cache *cache, const bt_call *call)
{
    // A factorization's plan takes about this much.
    enum { BYTES_AN_ENTRY = 64 };
    const bt_pattern *pattern = &call->matrix.pattern;
    const uint64_t sizes = (uint64_t)pattern->entries << 40 ^ (uint64_t)pattern->rows << 16 ^
                           (uint64_t)call->matrix.values.block_dim << 4 ^ call->plan_kind;
    for (int i = 0; i < BT_REMEMBERED_SIZES; i++) {
        if (cache->factorized[i] == sizes) {
            return (size_t)pattern->entries * BYTES_AN_ENTRY <= cache->most_bytes;
        }
    }
    cache->factorized[cache->factorizations++ % BT_REMEMBERED_SIZES] = sizes;
    return false;
}
