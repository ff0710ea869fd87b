#include "api/iterative/history.h"

#include "api/check.h"
#include "api/handle.h"
#include "api/scalar.h"

#include <hip/hip_runtime_api.h>
#include <rocsparse/rocsparse.h>

// Tells a history from whatever else a buffer may hold.
static const uint64_t history_mark = 0x30756c6974694221;

typedef struct {
    uint64_t mark;
    bt_history history;
} marked_history;

rocsparse_status bt_check_itilu0_alg(const char *caller, rocsparse_itilu0_alg alg)
{
    return bt_check_enum(caller, "alg", alg, 0, rocsparse_itilu0_alg_sync_split_fusion);
}

rocsparse_status bt_check_history_buffer(const char *caller, size_t buffer_size, const void *buffer)
{
    BT_TRY(bt_check_pointer(caller, "buffer", buffer));
    return bt_check(buffer_size >= BT_HISTORY_BYTES, rocsparse_status_invalid_size, caller,
                    "buffer_size", "is less than csritilu0_buffer_size gives");
}

rocsparse_status bt_write_history(const bt_queue *queue, void *buffer, bt_history history)
{
    const marked_history marked = {history_mark, history};
    return bt_copy_to_device(queue, buffer, &marked, sizeof marked);
}

// Some callers have `data` on the host, and some on the device.
static rocsparse_status deliver_norm(const bt_queue *queue, bt_type type, char *data, int index,
                                     double norm)
{
    const size_t bytes = bt_type_bytes(bt_real_type(type));
    const float narrow = (float)norm;
    const void *source = bytes == sizeof narrow ? (const void *)&narrow : &norm;
    BT_TRY(bt_runtime_status(
        hipMemcpyAsync(data + (index * bytes), source, bytes, hipMemcpyDefault, queue->stream),
        "copying the history to data"));
    return bt_synchronize(queue);
}

static rocsparse_status deliver(const bt_queue *queue, bt_type type, const bt_history *history,
                                void *data)
{
    if (history->option & rocsparse_itilu0_option_compute_nrm_correction) {
        BT_TRY(deliver_norm(queue, type, data, 0, history->norms.correction));
    }
    if (history->option & rocsparse_itilu0_option_compute_nrm_residual) {
        BT_TRY(deliver_norm(queue, type, data, 1, history->norms.residual));
    }
    return rocsparse_status_success;
}

static rocsparse_status read_history(const char *caller, rocsparse_handle handle,
                                     rocsparse_itilu0_alg alg, rocsparse_int *niter, bt_type type,
                                     void *data, size_t buffer_size, const void *buffer)
{
    BT_TRY(bt_check_handle(caller, handle));
    BT_TRY(bt_check_itilu0_alg(caller, alg));
    BT_TRY(bt_check_pointer(caller, "niter", niter));
    if (buffer_size == 0) { // an empty matrix's
        *niter = 0;
        return rocsparse_status_success;
    }
    BT_TRY(bt_check_pointer(caller, "data", data));
    BT_TRY(bt_check_history_buffer(caller, buffer_size, buffer));
    marked_history marked;
    BT_TRY(bt_blame(caller, bt_copy_to_host(&handle->queue, &marked, buffer, sizeof marked)));
    BT_TRY(bt_check(marked.mark == history_mark, rocsparse_status_invalid_value, caller, "buffer",
                    "has not been through csritilu0_preprocess"));
    BT_TRY(bt_check(marked.history.option & rocsparse_itilu0_option_convergence_history,
                    rocsparse_status_internal_error, caller, "buffer",
                    "has no history, since the option convergence_history was not set"));
    if (marked.history.steps > 0) {
        BT_TRY(bt_blame(caller, deliver(&handle->queue, type, &marked.history, data)));
    }
    *niter = marked.history.steps;
    return rocsparse_status_success;
}

#define DEFINE_HISTORY(function, X)                                                                \
    rocsparse_status function(rocsparse_handle handle, rocsparse_itilu0_alg alg,                   \
                              rocsparse_int *niter, bt_real_##X *data, size_t buffer_size,         \
                              void *buffer)                                                        \
    {                                                                                              \
        return read_history(__func__, handle, alg, niter, BT_TYPE_OF(X), data, buffer_size,        \
                            buffer);                                                               \
    }

DEFINE_HISTORY(rocsparse_scsritilu0_history, s)
DEFINE_HISTORY(rocsparse_dcsritilu0_history, d)
DEFINE_HISTORY(rocsparse_ccsritilu0_history, c)
DEFINE_HISTORY(rocsparse_zcsritilu0_history, z)
