// The host's pool is its heap. Its graphs own no memory, so what they use stays until the pool is
// closed.
#include "runtime/pool.h"

#include <stdlib.h>

typedef struct block {
    struct block *next; // among those that graphs use
    _Alignas(BT_ALIGNMENT) char memory[];
} block;

rocsparse_status bt_pool_take(const bt_queue *queue, size_t bytes, void **memory)
{
    block *taken = NULL;
    if (posix_memalign((void **)&taken, BT_ALIGNMENT, sizeof *taken + bytes) != 0) {
        return bt_no_host_memory();
    }
    if (bt_is_captured(queue)) {
        taken->next = queue->pool->state;
        queue->pool->state = taken;
    }
    *memory = taken->memory;
    return rocsparse_status_success;
}

rocsparse_status bt_pool_give_back(const bt_queue *queue, void *memory, bool is_idle)
{
    (void)is_idle; // a stream that is not captured has run all its work
    if (!bt_is_captured(queue)) {
        free((char *)memory - offsetof(block, memory));
    }
    return rocsparse_status_success;
}

// With a block for each piece, sanitizers see an access past its end.
size_t bt_pool_least_bytes(void)
{
    return 0;
}

void bt_pool_trim(bt_pool *pool)
{
    (void)pool;
}

// The heap is as fast as a pool.
rocsparse_status bt_loan_open(const bt_queue *queue, bt_loan **loan)
{
    (void)queue;
    *loan = NULL;
    return rocsparse_status_success;
}

rocsparse_status bt_loan_take(bt_loan *loan, size_t bytes, void **memory)
{
    (void)loan;
    return bt_device_alloc(memory, bytes);
}

void bt_loan_give_back(bt_loan *loan, void *memory)
{
    (void)loan;
    bt_device_free(memory);
}

void bt_loan_close(bt_loan *loan)
{
    (void)loan;
}

void bt_pool_close(bt_pool *pool)
{
    while (pool->state != NULL) {
        block *latest = pool->state;
        pool->state = latest->next;
        free(latest);
    }
}
