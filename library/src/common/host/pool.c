// Only the emulator's kernels take scratch memory. Its graphs own none, so what they use stays
// until the pool is closed.
#include "common/pool.h"

#include "common/check.h"

#include <stdlib.h>

typedef struct block {
    struct block *next;
    max_align_t memory[];
} block;

rocsparse_status bt_pool_take(bt_pool *pool, const bt_queue *queue, size_t bytes, void **memory)
{
    (void)queue;
    block *taken = malloc(sizeof *taken + bytes);
    BT_TRY(bt_check_allocation("allocating scratch memory", taken));
    taken->next = pool->state;
    pool->state = taken;
    *memory = taken->memory;
    return rocsparse_status_success;
}

static void free_latest(bt_pool *pool)
{
    block *latest = pool->state;
    pool->state = latest->next;
    free(latest);
}

rocsparse_status bt_pool_give_back(bt_pool *pool, const bt_queue *queue, void *memory)
{
    (void)memory;
    if (!bt_is_captured(queue)) {
        free_latest(pool);
    }
    return rocsparse_status_success;
}

void bt_pool_close(bt_pool *pool)
{
    while (pool->state != NULL) {
        free_latest(pool);
    }
}
