// The functions of baton/precond.h.
#include "api/object/arguments.h"
#include "precond/object/queries.h"
#include "runtime/pool.h"
#include "runtime/stream_identity.h"

#include <hip/hip_runtime_api.h>
#include <rocsparse/rocsparse-config.h>

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { REMEMBERED_CAPTURES = 8 };

struct baton_precond {
    pthread_mutex_t turn; // its plans have one workspace, so threads take turns
    bt_queue queue;       // with the stream of the latest call
    bool has_queued_work;
    bool has_graph_elsewhere;     // one that may have been launched on another stream than this:
    bt_stream_identity queued_on; // that of the latest call that was not captured
    bt_stream_identity captures[REMEMBERED_CAPTURES]; // the latest, since several may be open
    unsigned capture_count;
    bt_pool pool;
    int64_t rows; // scalar ones
    bt_type type;
    int given_factors; // 0: it computes its own
    bt_object object;
    baton_precond_info info;
    char summary[400];
    bt_exported_factor exported[BT_PART_COUNT];
};

// A copy, since a call that succeeds may have met a breakdown and got past it.
static _Thread_local char last_error[BT_CAUSE_BYTES];

const char *baton_last_error(void)
{
    return last_error;
}

const char *baton_precond_backend(void)
{
    return BATON_BACKEND_NAME;
}

static int code_of(rocsparse_status status)
{
    if (status == rocsparse_status_success) {
        return BATON_SUCCESS;
    }
    snprintf(last_error, sizeof last_error, "%s", bt_last_cause());
    switch (status) {
    case rocsparse_status_zero_pivot:
        return BATON_BREAKDOWN;
    case rocsparse_status_memory_error:
        return BATON_OUT_OF_MEMORY;
    case rocsparse_status_not_implemented:
        return BATON_NOT_AVAILABLE;
    case rocsparse_status_internal_error:
        return BATON_DEVICE_FAILURE;
    default:
        return BATON_INVALID_INPUT;
    }
}

static int refuse(const char *fault)
{
    return code_of(bt_fail(rocsparse_status_invalid_value, "%s", fault));
}

static rocsparse_status refuse_capture(const baton_precond *precond, const char *call)
{
    return bt_is_captured(&precond->queue)
               ? bt_fail(rocsparse_status_invalid_value,
                         "%s waits for the stream, so it cannot be captured in a graph", call)
               : rocsparse_status_success;
}

// A capture cannot wait, and its streams may become branches that run side by side.
static rocsparse_status join_capture(baton_precond *precond, const bt_stream_identity *now)
{
    precond->has_graph_elsewhere |= now->handle != precond->queued_on.handle;
    for (int k = 0; now->capture != 0 && k < REMEMBERED_CAPTURES; k++) {
        if (now->capture == precond->captures[k].capture) {
            return bt_is_same_stream(now, &precond->captures[k])
                       ? rocsparse_status_success
                       : bt_fail(rocsparse_status_invalid_value,
                                 "within one graph, all calls on an object must use one stream");
        }
    }
    precond->captures[precond->capture_count++ % REMEMBERED_CAPTURES] = *now;
    return rocsparse_status_success;
}

// Two launches of one plan at once would wait for each other's results for ever. The earlier stream
// may be gone by now, so a change of streams waits for the whole device.
static rocsparse_status move_to_stream(baton_precond *precond, void *stream)
{
    bt_stream_identity now;
    BT_TRY(bt_check_current_device(&precond->queue));
    precond->queue.stream = stream;
    BT_TRY(bt_identify_stream(&precond->queue, &now));
    if (now.is_captured) {
        return join_capture(precond, &now);
    }
    if (precond->has_queued_work &&
        (precond->has_graph_elsewhere || !bt_is_same_stream(&now, &precond->queued_on))) {
        BT_TRY(bt_runtime_status(hipDeviceSynchronize(), "waiting for the earlier stream"));
    }
    precond->queued_on = now;
    precond->has_queued_work = true;
    precond->has_graph_elsewhere = false;
    return rocsparse_status_success;
}

static void begin_turn(baton_precond *precond)
{
    pthread_mutex_lock(&precond->turn);
}

static int end_turn(baton_precond *precond, rocsparse_status status)
{
    pthread_mutex_unlock(&precond->turn);
    return code_of(status);
}

int baton_precond_destroy(baton_precond *precond)
{
    if (precond != NULL) {
        bt_object_free(&precond->object);
        for (int part = 0; part < BT_PART_COUNT; part++) {
            bt_arena_free(&precond->exported[part].memory);
        }
        bt_pool_close(&precond->pool);
        pthread_mutex_destroy(&precond->turn);
        free(precond);
    }
    return BATON_SUCCESS;
}

static rocsparse_status open_precond(const bt_input *input, void *stream, baton_precond **precond)
{
    baton_precond *made = *precond = calloc(1, sizeof *made);
    if (made == NULL) {
        return bt_no_host_memory();
    }
    pthread_mutex_init(&made->turn, NULL);
    made->rows = input->pattern.rows * input->given.block_dim;
    made->type = input->given.type;
    BT_TRY(bt_queue_open(stream, &made->queue));
    made->queue.pool = &made->pool;
    BT_TRY(refuse_capture(made, "creating a preconditioner"));
    return bt_read_thread_option(&made->queue.options);
}

// Later calls seldom need temporary memory, so the pool returns what it has.
static int end_creation(baton_precond **precond, rocsparse_status status)
{
    if (status == rocsparse_status_success) {
        bt_pool_close(&(*precond)->pool);
    } else {
        baton_precond_destroy(*precond);
        *precond = NULL;
    }
    return code_of(status);
}

static rocsparse_status create(baton_precond **precond, const baton_matrix *matrix,
                               const char *options, void *stream)
{
    bt_input input;
    bt_settings settings;
    BT_TRY(bt_read_matrix("matrix", matrix, &input));
    BT_TRY(bt_read_settings(options, false, &settings));
    BT_TRY(bt_check_settings_for(matrix, &settings));
    BT_TRY(open_precond(&input, stream, precond));
    if (input.pattern.rows > 0) {
        return bt_object_create(&(*precond)->queue, &input, matrix->permutation, &settings,
                                &(*precond)->object);
    }
    settings.kind = settings.kind == BT_KIND_AUTO ? BT_KIND_ILU : settings.kind;
    settings.ordering = settings.ordering == BT_ORDER_AUTO ? BT_ORDER_NATURAL : settings.ordering;
    (*precond)->object = (bt_object){.settings = settings, .reason = "the matrix is empty"};
    return rocsparse_status_success;
}

int baton_precond_create(baton_precond **precond, const baton_matrix *matrix, const char *options,
                         void *stream)
{
    if (precond == NULL) {
        return refuse("precond is NULL");
    }
    *precond = NULL;
    return end_creation(precond, create(precond, matrix, options, stream));
}

static rocsparse_status adopt(baton_precond **precond, const baton_factors *factors,
                              const char *options, void *stream)
{
    bt_given_factors given;
    bt_settings settings;
    BT_TRY(bt_read_factors(factors, &given));
    BT_TRY(bt_read_settings(options, true, &settings));
    BT_TRY(open_precond(&given.inputs[factors->lower != NULL ? BT_LOWER_FACTOR : BT_UPPER_FACTOR],
                        stream, precond));
    (*precond)->given_factors = (factors->lower != NULL) + (factors->upper != NULL);
    return bt_object_adopt(&(*precond)->queue, &given, &settings, &(*precond)->object);
}

int baton_precond_create_from_factors(baton_precond **precond, const baton_factors *factors,
                                      const char *options, void *stream)
{
    if (precond == NULL) {
        return refuse("precond is NULL");
    }
    *precond = NULL;
    return end_creation(precond, adopt(precond, factors, options, stream));
}

static rocsparse_status solve(baton_precond *precond, bt_part part, bt_operation_kind operation,
                              bt_vectors vectors, void *stream)
{
    BT_TRY(bt_check_vectors(vectors, precond->rows, bt_type_bytes(precond->type)));
    BT_TRY(move_to_stream(precond, stream));
    return precond->rows > 0
               ? bt_object_solve(&precond->queue, &precond->object, part, operation, vectors)
               : rocsparse_status_success;
}

int baton_precond_solve(baton_precond *precond, baton_part part, baton_operation operation,
                        int64_t count, const void *r, int64_t r_stride, void *z, int64_t z_stride,
                        void *stream)
{
    _Static_assert((int)BATON_UPPER_PART == (int)BT_UPPER_PART &&
                       (int)BATON_CONJUGATE_TRANSPOSE == (int)BT_CONJUGATE_TRANSPOSE,
                   "the enums agree");
    if (precond == NULL) {
        return refuse("precond is NULL");
    }
    if ((unsigned)part > BATON_UPPER_PART) {
        return refuse("part is not a baton_part");
    }
    if ((unsigned)operation > BATON_CONJUGATE_TRANSPOSE) {
        return refuse("operation is not a baton_operation");
    }
    const bt_vectors vectors = {r, z, count > 1 ? r_stride : 0, count > 1 ? z_stride : 0, count};
    begin_turn(precond);
    return end_turn(precond,
                    solve(precond, (bt_part)part, (bt_operation_kind)operation, vectors, stream));
}

int baton_precond_apply(baton_precond *precond, const void *r, void *z, void *stream)
{
    return baton_precond_solve(precond, BATON_BOTH_PARTS, BATON_AS_IS, 1, r, 0, z, 0, stream);
}

static rocsparse_status update(baton_precond *precond, const void *lower, const void *upper,
                               void *stream)
{
    const void *values[BT_FACTOR_COUNT] = {lower, upper};
    BT_TRY(move_to_stream(precond, stream));
    for (int k = 0; k < BT_FACTOR_COUNT; k++) {
        const bt_factor_array *array = &precond->object.factors.arrays[k];
        if (array->given_bytes > 0 && values[k] == NULL) {
            return bt_fail(rocsparse_status_invalid_pointer, "the new values are NULL");
        }
        if (array->staging != NULL) {
            BT_TRY(refuse_capture(precond, "an update from the host"));
        }
    }
    return bt_object_update(&precond->queue, &precond->object, values);
}

int baton_precond_update(baton_precond *precond, const void *values, void *stream)
{
    if (precond == NULL) {
        return refuse("precond is NULL");
    }
    if (precond->given_factors > 1) {
        return refuse("an object with two given factors needs baton_precond_update_factors");
    }
    begin_turn(precond);
    return end_turn(precond, update(precond, values, values, stream));
}

int baton_precond_update_factors(baton_precond *precond, const void *lower_values,
                                 const void *upper_values, void *stream)
{
    if (precond == NULL) {
        return refuse("precond is NULL");
    }
    if (precond->given_factors == 0) {
        return refuse("an object that computes its factors needs baton_precond_update");
    }
    begin_turn(precond);
    return end_turn(precond, update(precond, lower_values, upper_values, stream));
}

static void summarize(baton_precond *precond)
{
    const baton_precond_info *info = &precond->info;
    const int cycle = precond->object.settings.cycle;
    char fill[24] = "";
    char ordering[24];
    char shift[32] = "";
    char steps[40] = "";
    if (precond->given_factors == 0) {
        snprintf(fill, sizeof fill,
                 info->fill == BT_COMPLETE_FILL ? "(complete)"
                 : info->fill == BT_STRONG_FILL ? "(strong)"
                                                : "(%d)",
                 info->fill);
    }
    snprintf(ordering, sizeof ordering, cycle > 0 ? "%s %d" : "%s", info->ordering, cycle);
    if (info->shift > 0) {
        snprintf(shift, sizeof shift, ", shift %g", info->shift);
    }
    if (info->steps != info->levels) {
        snprintf(steps, sizeof steps, " merged into %" PRId64, info->steps);
    }
    snprintf(precond->summary, sizeof precond->summary,
             "%s%s%s%s, ordering %s (%s): %" PRId64 " rows, %" PRId64 " entries, %" PRId64
             " levels%s, %s%s, %.3g MB",
             info->kind, fill, info->matched ? ", rows matched" : "", shift, ordering, info->reason,
             info->rows, info->entries, info->levels, steps, info->kernel,
             info->compact ? " in compact storage" : "", (double)info->bytes / 1e6);
}

static rocsparse_status describe(baton_precond *precond, const baton_precond_info **info,
                                 void *stream)
{
    BT_TRY(move_to_stream(precond, stream));
    BT_TRY(refuse_capture(precond, "a query"));
    const bt_object *object = &precond->object;
    bt_object_facts facts = {.apply.kernel = "none", .smallest_pivot = 1};
    if (precond->rows > 0) {
        BT_TRY(bt_object_describe(&precond->queue, object, &facts));
    }
    precond->info = (baton_precond_info){
        .summary = precond->summary,
        .kind = bt_kind_name((bt_precond_kind)object->settings.kind),
        .ordering = bt_ordering_name((bt_ordering)object->settings.ordering),
        .reason = object->reason,
        .kernel = facts.apply.kernel,
        .fallback = facts.apply.fallback,
        .rows = precond->rows,
        .entries = facts.entries,
        .levels = facts.apply.levels,
        .steps = facts.apply.steps,
        .bytes = facts.apply.bytes,
        .fill = object->settings.fill,
        .matched = object->matched,
        .compact = facts.apply.compact,
        .shift = object->factors.arrays[0].work.shift,
        .smallest_pivot = facts.smallest_pivot,
        .negative_pivots = facts.negative_pivots,
    };
    summarize(precond);
    *info = &precond->info;
    return bt_factors_judge(&precond->queue, &object->factors);
}

int baton_precond_get_info(baton_precond *precond, const baton_precond_info **info, void *stream)
{
    if (precond == NULL || info == NULL) {
        return refuse(precond == NULL ? "precond is NULL" : "info is NULL");
    }
    *info = NULL;
    begin_turn(precond);
    return end_turn(precond, describe(precond, info, stream));
}

static rocsparse_status export_factor(baton_precond *precond, bt_part part, baton_matrix *factor,
                                      void *stream)
{
    static const int32_t no_entries = 0;
    bt_exported_factor *exported = &precond->exported[part];
    BT_TRY(move_to_stream(precond, stream));
    BT_TRY(refuse_capture(precond, "a query"));
    if (precond->rows > 0) {
        BT_TRY(bt_object_export(&precond->queue, &precond->object, part, exported));
    }
    *factor = (baton_matrix){.rows = precond->rows,
                             .row_starts = precond->rows > 0 ? exported->starts : &no_entries,
                             .columns = exported->columns,
                             .values = exported->values,
                             .type = bt_public_type(precond->type),
                             .on_host = 1,
                             .permutation = exported->permutation};
    return rocsparse_status_success;
}

int baton_precond_get_factor(baton_precond *precond, baton_part part, baton_matrix *factor,
                             void *stream)
{
    if (precond == NULL || factor == NULL) {
        return refuse(precond == NULL ? "precond is NULL" : "factor is NULL");
    }
    if (part != BATON_LOWER_PART && part != BATON_UPPER_PART) {
        return refuse("part is neither BATON_LOWER_PART nor BATON_UPPER_PART");
    }
    begin_turn(precond);
    return end_turn(precond, export_factor(precond, (bt_part)part, factor, stream));
}
