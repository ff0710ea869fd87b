#include "cache.h"

#include "api/handle.h"
#include "runtime/pattern_copy.h"
#include "tally.h"

#include <stdlib.h>

enum {
    DEFAULT_MEBIBYTES = 512,
    MOST_PLANS = 16,
    // The host compares indices more slowly than the GPU analyses a large pattern.
    MOST_COMPARED_BYTES = 16 << 20,
};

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

static void free_staging(bt_cache *cache)
{
    if (cache->staging != NULL) {
        (void)bt_runtime_status(hipHostFree(cache->staging), "freeing pinned memory");
    }
    cache->staging = NULL;
    cache->staging_bytes = 0;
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
    free_staging(cache);
}

static bool is_worth_comparing(const bt_pattern *pattern)
{
    return bt_index_bytes(pattern) <= MOST_COMPARED_BYTES;
}

// No event orders a graph's work, so a plan that one has captured cannot pass to another user.
void bt_cache_give_back(bt_cache *cache, bt_kept_plan *plan)
{
    if (plan == NULL || cache->is_closed ||
        (!plan->captured && !is_worth_comparing(&plan->pattern))) {
        bt_kept_plan_destroy(plan);
        return;
    }
    bt_kept_plan **list = plan->captured ? &cache->captured : &cache->newest;
    plan->older = *list;
    *list = plan;
    trim(cache);
}

static rocsparse_status start_download(const bt_queue *queue, void *host, const void *device,
                                       size_t bytes)
{
    return bt_runtime_status(
        hipMemcpyAsync(host, device, bytes, hipMemcpyDeviceToHost, queue->stream), "copying");
}

// The copy lasts until the next one.
static rocsparse_status stage(bt_cache *cache, const bt_queue *queue, const bt_pattern *pattern,
                              bt_pattern *copy)
{
    const size_t minor_offset = bt_aligned(bt_major_bytes(pattern));
    const size_t bytes = minor_offset + bt_minor_bytes(pattern);
    if (bytes > cache->staging_bytes) {
        free_staging(cache);
        const size_t ample = bytes + bytes / 2;
        BT_TRY(bt_runtime_status(hipHostMalloc(&cache->staging, ample, hipHostMallocDefault),
                                 "allocating pinned memory"));
        cache->staging_bytes = ample;
    }
    char *major = cache->staging;
    char *minor = major + minor_offset;
    BT_TRY(start_download(queue, major, pattern->major.data, bt_major_bytes(pattern)));
    BT_TRY(start_download(queue, minor, pattern->minor.data, bt_minor_bytes(pattern)));
    *copy = *pattern;
    copy->major.data = major;
    copy->minor.data = minor;
    return bt_synchronize(queue);
}

// `staged` is all zero until a plan resembles the call. A failure is only a miss.
static bool matches(bt_cache *cache, const bt_call *call, bt_kept_plan *plan, bt_pattern *staged)
{
    const bt_queue *queue = &call->handle->queue;
    if (!bt_kept_plan_resembles(plan, call) ||
        bt_kept_plan_fetch_pattern(plan, queue) != rocsparse_status_success) {
        return false;
    }
    if (staged->rows == 0 &&
        stage(cache, queue, &call->matrix.pattern, staged) != rocsparse_status_success) {
        *staged = (bt_pattern){0};
        return false;
    }
    return bt_patterns_equal(staged, &plan->host_pattern);
}

static bt_kept_plan *find(bt_cache *cache, const bt_call *call, bt_kept_plan *held)
{
    bt_pattern staged = {0};
    // A graph outlives a new analysis of the same pattern, whatever its size.
    if (held != NULL && (held->captured || is_worth_comparing(&held->pattern)) &&
        matches(cache, call, held, &staged)) {
        return held;
    }
    for (bt_kept_plan **link = &cache->newest; *link != NULL; link = &(*link)->older) {
        bt_kept_plan *plan = *link;
        if (matches(cache, call, plan, &staged)) {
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

bool bt_cache_could_keep(const bt_cache *cache, const bt_pattern *pattern)
{
    return cache->most_bytes > 0 && is_worth_comparing(pattern);
}
