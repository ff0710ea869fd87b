#include "api/store.h"

#include "api/check.h"
#include "schedule/faults.h"

#include <stdlib.h>

static bt_stored_plan *retain(bt_stored_plan *plan)
{
    atomic_fetch_add(&plan->users, 1);
    return plan;
}

static void release(bt_stored_plan *plan)
{
    if (plan == NULL || atomic_fetch_sub(&plan->users, 1) > 1) {
        return;
    }
    bt_plan_destroy(plan->solve);
    if (plan->factor != NULL) {
        bt_factor_plan_destroy(plan->factor);
    }
    free(plan);
}

bool bt_stored_plan_fits(const bt_stored_plan *plan, const bt_matrix *matrix)
{
    const bt_pattern *pattern = &matrix->pattern;
    return plan->format == pattern->format && plan->rows == pattern->rows &&
           plan->entries == pattern->entries &&
           (plan->factor == NULL || plan->block_dim == matrix->values.block_dim);
}

uint32_t bt_stored_plan_missing_diagonal(const bt_stored_plan *plan)
{
    return plan->factor != NULL ? bt_factor_plan_missing_diagonal(plan->factor)
                                : bt_plan_describe(plan->solve)->missing_diagonal;
}

static bool serves(const bt_stored_plan *plan, const bt_queue *queue, const bt_matrix *matrix)
{
    return plan != NULL && plan->edition == matrix->edition && plan->device == queue->device.id &&
           bt_stored_plan_fits(plan, matrix);
}

static bt_stored_plan *find(bt_lenders lenders, const bt_queue *queue, const bt_matrix *matrix,
                            bt_plan_kind kind)
{
    for (int i = 0; i < lenders.count; i++) {
        if (serves(lenders.stores[i].plans[kind], queue, matrix)) {
            return lenders.stores[i].plans[kind];
        }
    }
    return NULL;
}

rocsparse_status bt_store_check_device(const char *caller, const bt_store *store, int device)
{
    for (int kind = 0; kind < BT_PLAN_KIND_COUNT; kind++) {
        if (store->plans[kind] != NULL && store->plans[kind]->device != device) {
            return bt_refuse(rocsparse_status_invalid_value, caller,
                             "an analysis of device %d cannot be used or replaced on device %d",
                             store->plans[kind]->device, device);
        }
    }
    return rocsparse_status_success;
}

static rocsparse_status obtain_plan(bt_store *store, const bt_queue *queue, const bt_matrix *matrix,
                                    bt_plan_kind kind, bt_lenders lenders)
{
    bt_stored_plan *lent = find(lenders, queue, matrix, kind);
    if (lent != NULL) {
        store->plans[kind] = retain(lent);
        return rocsparse_status_success;
    }
    bt_stored_plan *plan = malloc(sizeof *plan);
    BT_TRY(bt_check_allocation("analysis", plan));
    const bt_pattern *pattern = &matrix->pattern;
    *plan = (bt_stored_plan){.users = 1,
                             .format = pattern->format,
                             .rows = pattern->rows,
                             .entries = pattern->entries,
                             .block_dim = matrix->values.block_dim,
                             .device = queue->device.id,
                             .edition = matrix->edition};
    store->plans[kind] = plan;
    if (bt_is_factor_plan(kind)) {
        return bt_factor_plan_create(queue, pattern, kind == BT_HERMITIAN_PLAN, plan->block_dim,
                                     &plan->factor);
    }
    const bt_triangle triangle = {
        .upper = kind == BT_UPPER_PLAN || kind == BT_UPPER_TRANSPOSED_PLAN,
        .transposed = kind == BT_LOWER_TRANSPOSED_PLAN || kind == BT_UPPER_TRANSPOSED_PLAN,
    };
    return bt_plan_create(queue, pattern, triangle, plan->block_dim, &plan->solve);
}

static void replace(bt_store *store, bt_plan_kind kind, bt_stored_plan *plan)
{
    bt_stored_plan *replaced = store->plans[kind];
    store->plans[kind] = retain(plan);
    release(replaced);
}

rocsparse_status bt_store_fill(bt_store *fresh, const bt_store *store, const bt_queue *queue,
                               const bt_matrix *matrix, bt_plan_kind kind, bt_lenders lenders)
{
    bt_stored_plan *present = store->plans[kind];
    const bool is_held =
        store->holds[kind].captured && find(lenders, queue, matrix, kind) != present;
    if (is_held) {
        bool is_same = false;
        BT_TRY(bt_recognize_pattern(queue, &store->holds[kind].copy, &matrix->pattern, &is_same));
        if (is_same && bt_stored_plan_fits(present, matrix)) {
            replace(fresh, kind, present);
            return rocsparse_status_success;
        }
        lenders.count = 0; // a lent plan need not be of the pattern that is copied
    }
    BT_TRY(bt_explain_refusal(queue, &matrix->pattern,
                              obtain_plan(fresh, queue, matrix, kind, lenders)));
    return is_held ? bt_keep_pattern(queue, &matrix->pattern, &fresh->holds[kind].copy)
                   : rocsparse_status_success;
}

void bt_store_adopt(bt_store *store, bt_store *fresh)
{
    for (int kind = 0; kind < BT_PLAN_KIND_COUNT; kind++) {
        bt_graph_hold *hold = &store->holds[kind];
        if (fresh->holds[kind].copy.pattern.rows > 0) {
            hold->first = hold->first != NULL ? hold->first : retain(store->plans[kind]);
            bt_kept_pattern_free(&hold->copy);
            hold->copy = fresh->holds[kind].copy;
            fresh->holds[kind].copy = (bt_kept_pattern){0};
        }
        if (fresh->plans[kind] != NULL) {
            replace(store, kind, fresh->plans[kind]);
        }
    }
}

void bt_store_share(bt_store *store, const bt_store *source)
{
    for (int kind = 0; kind < BT_PLAN_KIND_COUNT; kind++) {
        if (source->plans[kind] != NULL && !store->holds[kind].captured) {
            replace(store, kind, source->plans[kind]);
        }
    }
}

void bt_store_keep_only(bt_store *store, bt_plan_kind kept)
{
    for (int kind = 0; kind < BT_PLAN_KIND_COUNT; kind++) {
        if (kind != (int)kept) {
            release(store->plans[kind]);
            store->plans[kind] = NULL;
        }
    }
}

void bt_store_clear(bt_store *store)
{
    for (int kind = 0; kind < BT_PLAN_KIND_COUNT; kind++) {
        release(store->plans[kind]);
        store->plans[kind] = NULL;
        release(store->holds[kind].first);
        bt_kept_pattern_free(&store->holds[kind].copy);
        store->holds[kind] = (bt_graph_hold){0};
    }
    bt_pivot_log_clear(&store->pivots);
}
