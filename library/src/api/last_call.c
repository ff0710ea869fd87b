#include "api/last_call.h"

#include "api/check.h"
#include "api/handle.h"

#include <baton.h>

static const char *const kernel_names[BT_KERNEL_COUNT] = {
    [BT_KERNEL_NONE] = "none",
    [BT_KERNEL_SLICES] = "slices",
    [BT_KERNEL_PREFETCHING_SLICES] = "prefetching slices",
    [BT_KERNEL_CELLS] = "cells",
    [BT_KERNEL_ONE_CELL] = "one cell",
    [BT_KERNEL_CLUSTER] = "cluster",
    [BT_KERNEL_SUPERNODES] = "supernodes",
    [BT_KERNEL_BLOCK_SLICES] = "block slices",
    [BT_KERNEL_BLOCK_BANDS] = "block bands",
    [BT_KERNEL_WIDE_SLICES] = "wide slices",
    [BT_KERNEL_TRANSPOSING] = "transposing passes",
    [BT_KERNEL_DIAGONAL] = "diagonal",
    [BT_KERNEL_ENTRYWISE_SLICES] = "entrywise slices",
    [BT_KERNEL_ENTRYWISE_CELLS] = "entrywise cells",
    [BT_KERNEL_BORDERED_SLICES] = "bordered slices",
    [BT_KERNEL_BORDERED_BANDS] = "bordered bands",
    [BT_KERNEL_ROWWISE] = "rowwise",
    [BT_KERNEL_SHORT_ROWWISE] = "short rowwise",
    [BT_KERNEL_LOOP] = "loop",
    [BT_KERNEL_THREADS] = "threads",
    [BT_KERNEL_PACKED_LOOP] = "packed loop",
    [BT_KERNEL_PACKED_THREADS] = "packed threads",
    [BT_KERNEL_GATHER] = "gather",
    [BT_KERNEL_SCATTER] = "scatter",
    [BT_KERNEL_CONVERSION] = "conversion",
};

static const char *const fallback_causes[BT_FALLBACK_COUNT] = {
    [BT_FALLBACK_SPECIAL_VALUE] = "a value is not finite, or a pivot is extreme, nearly cancelled, "
                                  "due for a boost or complex in IC0",
    [BT_FALLBACK_UNSUITED_CALL] =
        "the planned kernel does not take this call's batch, type, factorization or hand-off",
    [BT_FALLBACK_BUFFER_LIMIT] = "handing over by value would need a buffer of 2 GB or more",
    [BT_FALLBACK_CLUSTER_REFUSED] = "the stream cannot place a cluster",
    [BT_FALLBACK_NO_THREADS] = "no threads can be had: other work has taken the cores, the "
                               "process is a forked child, or it has no room for their stacks",
};

void bt_note_recorded_call(bt_last_call *last, const bt_pivot_log *log)
{
    bt_log_link_release(atomic_exchange(&last->log, bt_log_link_retain(log->link)));
}

void bt_note_call(bt_last_call *last, bt_kernel_kind kernel)
{
    last->kernel = (int)kernel;
    bt_log_link_release(atomic_exchange(&last->log, NULL));
}

rocsparse_status baton_get_last_kernel(rocsparse_handle handle, const char **kernel,
                                       const char **fallback)
{
    BT_TRY(bt_check_handle(__func__, handle));
    BT_NEED(kernel);
    BT_NEED(fallback);
    bt_path path = {.kernel = (uint32_t)handle->last_call.kernel};
    const bt_log_link *log = handle->last_call.log;
    if (log != NULL) {
        BT_TRY(bt_check(log->records != NULL, rocsparse_status_invalid_pointer, __func__,
                        "the last call's analysis", "has been cleared"));
        BT_TRY(bt_blame(__func__,
                        bt_copy_to_host(&handle->queue, &path, &log->records->path, sizeof path)));
    }
    *kernel = kernel_names[path.kernel];
    *fallback = fallback_causes[path.fallback];
    return rocsparse_status_success;
}
