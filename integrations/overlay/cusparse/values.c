// The captured entries are followed by room for a diagonal. An entry's *source* is its own
// position, or for a diagonal entry its row's place in that room, so one gather in place sets the
// diagonal:
//   entries (0,0) (1,0) (1,1), then the room at 3 and 4: the sources are 3 1 4
#include "values.h"

#include "api/handle.h"
#include "api/scalar.h"
#include "conversion/convert.h"
#include "runtime/pattern_copy.h"

#include <math.h>
#include <stdlib.h>

static size_t bytes_of(const bt_call *call, int64_t values)
{
    return (size_t)values * bt_type_bytes(call->matrix.values.type);
}

// A division by the diagonal records its zeros. Its vector lies before the scratch.
rocsparse_status bt_require_diagonal(bt_kept_plan *plan, const bt_call *call)
{
    if (call->matrix.unit_diagonal) {
        return rocsparse_status_success;
    }
    bt_call division = *call;
    division.columns = 1;
    const size_t vector_bytes =
        bytes_of(call, call->matrix.pattern.rows * call->matrix.values.block_dim);
    BT_TRY(bt_make_scratch(plan, &division, vector_bytes));
    const bt_dense vector = {.data = plan->scratch.data, .row_stride = 1};
    BT_TRY(bt_call_solve(&division, (bt_solve_args){
                                        .mode = BT_SOLVE_DIAGONAL,
                                        .alpha.type = call->matrix.values.type,
                                        .x = vector,
                                        .y = vector,
                                        .scratch = (char *)plan->scratch.data + vector_bytes,
                                    }));
    int64_t row = -1;
    BT_TRY(bt_pivots_first(&call->handle->queue, plan->store.pivots.latest, false, &row));
    return row < 0 ? rocsparse_status_success : rocsparse_status_zero_pivot;
}

rocsparse_status bt_capture_values(bt_kept_plan *plan, const bt_call *call)
{
    const bt_queue *queue = &call->handle->queue;
    const bt_pattern *pattern = &plan->copy.pattern;
    BT_TRY(bt_make_room(plan, &plan->values, bytes_of(call, pattern->entries + pattern->rows)));
    return bt_copy_on_device(queue, plan->values.data, call->matrix.values.data,
                             bytes_of(call, pattern->entries));
}

static rocsparse_status list_sources(const bt_pattern *pattern, int32_t **sources)
{
    *sources = calloc((size_t)pattern->entries, sizeof **sources);
    if (*sources == NULL) {
        return bt_no_host_memory();
    }
    int64_t row = 0;
    for (int64_t entry = 0; entry < pattern->entries; entry++) {
        if (pattern->format == BT_COO) {
            row = bt_index_at(pattern->major, entry) - pattern->base;
        } else {
            while (bt_index_at(pattern->major, row + 1) - pattern->base <= entry) {
                row++;
            }
        }
        const bool on_diagonal = bt_index_at(pattern->minor, entry) - pattern->base == row;
        (*sources)[entry] = (int32_t)(on_diagonal ? pattern->entries + row : entry);
    }
    return rocsparse_status_success;
}

// For the caller to free.
static rocsparse_status find_sources(const bt_kept_plan *plan, const bt_queue *queue,
                                     int32_t **sources)
{
    bt_pattern on_host;
    rocsparse_status status = bt_pattern_fetch(queue, &plan->copy.pattern, &on_host);
    if (status == rocsparse_status_success) {
        status = list_sources(&on_host, sources);
    }
    bt_pattern_free(&on_host);
    return status;
}

static rocsparse_status upload_sources(bt_kept_plan *plan, const bt_queue *queue)
{
    int32_t *on_device = NULL;
    int32_t *sources = NULL;
    BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(on_device, plan->copy.pattern.entries)));
    BT_TRY(find_sources(plan, queue, &sources));
    const rocsparse_status status = bt_copy_to_device(
        queue, on_device, sources, (size_t)plan->copy.pattern.entries * sizeof *sources);
    free(sources);
    plan->diagonal_sources = status == rocsparse_status_success ? on_device : NULL;
    return status;
}

// On a stream of its own, since the caller's may be in a capture.
static rocsparse_status prepare_sources(bt_kept_plan *plan, bt_queue queue)
{
    BT_TRY(bt_runtime_status(hipStreamCreateWithFlags(&queue.stream, hipStreamNonBlocking),
                             "creating a stream"));
    const rocsparse_status status = upload_sources(plan, &queue);
    return bt_first_failure(
        status, bt_runtime_status(hipStreamDestroy(queue.stream), "destroying a stream"));
}

rocsparse_status bt_capture_diagonal(bt_kept_plan *plan, const bt_call *call)
{
    const bt_queue *queue = &call->handle->queue;
    const bt_pattern *pattern = &plan->copy.pattern;
    if (plan->diagonal_sources == NULL) {
        BT_TRY(prepare_sources(plan, *queue));
    }
    BT_TRY(bt_copy_on_device(queue, (char *)plan->values.data + bytes_of(call, pattern->entries),
                             call->matrix.values.data, bytes_of(call, pattern->rows)));
    const bt_conversion gather = {
        .from = {.entries = pattern->entries, .minor.data = plan->diagonal_sources},
        .values = {.data = plan->values.data, .type = call->matrix.values.type, .block_dim = 1},
        .to.values = plan->values.data,
    };
    return bt_convert(queue, BT_GATHER, &gather);
}

static rocsparse_status spoil_on_host(bt_kept_plan *plan, const bt_call *call,
                                      const int32_t *sources, char *values)
{
    const bt_queue *queue = &call->handle->queue;
    const bt_type type = call->matrix.values.type;
    const int64_t entries = plan->copy.pattern.entries;
    BT_TRY(bt_copy_to_host(queue, values, plan->values.data, bytes_of(call, entries)));
    for (int64_t entry = 0; entry < entries; entry++) {
        char *place = values + bytes_of(call, entry);
        const bt_scalar value = bt_scalar_at(place, type, rocsparse_pointer_mode_host);
        if (sources[entry] != entry && value.real == 0 && value.imag == 0) {
            bt_store_real(place, type, 0, NAN);
        }
    }
    return bt_copy_to_device(queue, plan->values.data, values, bytes_of(call, entries));
}

rocsparse_status bt_spoil_zero_diagonal(bt_kept_plan *plan, const bt_call *call)
{
    int32_t *sources = NULL;
    BT_TRY(find_sources(plan, &call->handle->queue, &sources));
    char *values = malloc(bytes_of(call, plan->copy.pattern.entries));
    const rocsparse_status status =
        values != NULL ? spoil_on_host(plan, call, sources, values) : bt_no_host_memory();
    free(values);
    free(sources);
    return status;
}
