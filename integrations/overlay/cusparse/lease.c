#include "lease.h"

#include "../table.h"
#include "api/handle.h"
#include "cache.h"
#include "real.h"

#include <stdlib.h>

// What the overlay keeps for a real handle, which threads may share and descriptors may outlive.
typedef struct bt_lender {
    atomic_int users;
    pthread_mutex_t lock;
    struct _rocsparse_handle twin;
    bt_cache cache;
} lender;

static rocsparse_status create_lender(const char *caller, void **made)
{
    (void)caller;
    lender fresh = {.users = 1, .twin.pool.serves_plans = true};
    BT_TRY(bt_queue_open(NULL, &fresh.twin.queue));
    BT_TRY(bt_cache_open(&fresh.cache));
    lender *kept = malloc(sizeof *kept);
    if (kept == NULL) {
        return bt_no_host_memory();
    }
    *kept = fresh;
    kept->twin.queue.pool = &kept->twin.pool;
    pthread_mutex_init(&kept->lock, NULL);
    *made = kept;
    return rocsparse_status_success;
}

static void release(lender *from)
{
    if (atomic_fetch_sub(&from->users, 1) == 1) {
        bt_pool_close(&from->twin.pool);
        bt_log_link_release(from->twin.last_call.log);
        pthread_mutex_destroy(&from->lock);
        free(from);
    }
}

static void close_lender(void *kept)
{
    lender *from = kept;
    pthread_mutex_lock(&from->lock);
    bt_cache_close(&from->cache);
    pthread_mutex_unlock(&from->lock);
    release(from);
}

static bt_table lenders = {create_lender, close_lender, PTHREAD_MUTEX_INITIALIZER, NULL};

cusparseStatus_t cusparseDestroy(cusparseHandle_t handle)
{
    bt_table_drop(&lenders, handle);
    return BT_CALL_REAL(Destroy, handle);
}

// The caller holds the lock.
static rocsparse_status mirror(cusparseHandle_t handle, rocsparse_handle twin)
{
    cudaStream_t stream = NULL;
    cusparsePointerMode_t mode = CUSPARSE_POINTER_MODE_HOST;
    if (bt_real()->GetStream(handle, &stream) != CUSPARSE_STATUS_SUCCESS ||
        bt_real()->GetPointerMode(handle, &mode) != CUSPARSE_STATUS_SUCCESS) {
        return bt_fail(rocsparse_status_invalid_handle, "the handle cannot be read");
    }
    twin->queue.stream = (hipStream_t)stream;
    twin->pointer_mode = mode == CUSPARSE_POINTER_MODE_HOST ? rocsparse_pointer_mode_host
                                                            : rocsparse_pointer_mode_device;
    return bt_check_current_device(&twin->queue);
}

static rocsparse_status exchange(bt_lease *lease, cusparseHandle_t handle, bt_call call)
{
    call.handle = &lease->lender->twin;
    BT_TRY(mirror(handle, call.handle));
    BT_TRY(bt_refuse_capture(&call.handle->queue));
    return bt_cache_exchange(&lease->lender->cache, &call, &lease->plan);
}

static rocsparse_status renew(bt_lease *lease, cusparseHandle_t handle, bt_call call)
{
    void *found = NULL;
    BT_TRY(bt_table_obtain(call.caller, &lenders, handle, &found));
    lender *from = found;
    // A graph's plan stays with its lease, whichever handle analyses next.
    if (lease->plan != NULL && lease->plan->captured &&
        lease->lender->twin.queue.device.id == from->twin.queue.device.id) {
        from = lease->lender;
    }
    if (lease->lender != from) {
        bt_lease_end(lease);
        atomic_fetch_add(&from->users, 1);
        lease->lender = from;
    }
    pthread_mutex_lock(&from->lock);
    const rocsparse_status status = exchange(lease, handle, call);
    pthread_mutex_unlock(&from->lock);
    return status;
}

rocsparse_status bt_lease_renew(bt_lease *lease, cusparseHandle_t handle, bt_call call)
{
    const rocsparse_status status = renew(lease, handle, call);
    if (status != rocsparse_status_success) {
        bt_lease_end(lease);
    }
    return status;
}

// Work may allocate.
static rocsparse_status run_captured(bt_kept_plan *plan, const bt_call *call, bt_work *work,
                                     void *argument)
{
    plan->captured = true;
    const int mode = bt_relax_capture();
    const rocsparse_status status = work(plan, call, argument);
    bt_restore_capture(mode);
    return status;
}

static rocsparse_status run_in_order(bt_kept_plan *plan, cusparseHandle_t handle,
                                     const bt_call *call, bt_work *work, void *argument)
{
    BT_TRY(mirror(handle, call->handle));
    const bt_queue *queue = &call->handle->queue;
    if (bt_is_captured(queue)) {
        return run_captured(plan, call, work, argument);
    }
    BT_TRY(bt_runtime_status(hipStreamWaitEvent(queue->stream, plan->last_use, 0),
                             "waiting for an event"));
    const rocsparse_status status = work(plan, call, argument);
    return bt_first_failure(status, bt_runtime_status(hipEventRecord(plan->last_use, queue->stream),
                                                      "recording an event"));
}

rocsparse_status bt_lease_run(const bt_lease *lease, cusparseHandle_t handle, bt_call call,
                              bt_work *work, void *argument)
{
    call.handle = &lease->lender->twin;
    call.store = &lease->plan->store;
    pthread_mutex_lock(&lease->lender->lock);
    const rocsparse_status status = run_in_order(lease->plan, handle, &call, work, argument);
    pthread_mutex_unlock(&lease->lender->lock);
    return status;
}

void bt_lease_end(bt_lease *lease)
{
    lender *from = lease->lender;
    if (from != NULL) {
        pthread_mutex_lock(&from->lock);
        bt_cache_give_back(&from->cache, lease->plan);
        pthread_mutex_unlock(&from->lock);
        release(from);
    }
    *lease = (bt_lease){0};
}

bool bt_handle_recognizes(cusparseHandle_t handle, const bt_call *call)
{
    void *found = NULL;
    if (bt_table_obtain(call->caller, &lenders, handle, &found) != rocsparse_status_success) {
        return false;
    }
    lender *from = found;
    pthread_mutex_lock(&from->lock);
    const bool recognizes = bt_cache_expects_more(&from->cache, call);
    pthread_mutex_unlock(&from->lock);
    return recognizes;
}

bool bt_handle_is_captured(cusparseHandle_t handle)
{
    cudaStream_t stream = NULL;
    return bt_real()->GetStream(handle, &stream) == CUSPARSE_STATUS_SUCCESS &&
           bt_is_captured(&(bt_queue){.stream = (hipStream_t)stream});
}
