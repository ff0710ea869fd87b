#include "api/store.h"

#include "api/check.h"
#include "runtime/pattern_copy.h"
#include "schedule/faults.h"

#include <stdlib.h>

static bt_analysis *retain(bt_analysis *analysis)
{
    atomic_fetch_add(&analysis->users, 1);
    return analysis;
}

static void release(bt_analysis *analysis)
{
    if (analysis == NULL || atomic_fetch_sub(&analysis->users, 1) > 1) {
        return;
    }
    bt_plan_destroy(analysis->solve);
    if (analysis->factor != NULL) {
        bt_factor_plan_destroy(analysis->factor);
    }
    free(analysis);
}

bool bt_analysis_fits(const bt_analysis *analysis, const bt_matrix *matrix)
{
    const bt_pattern *pattern = &matrix->pattern;
    return analysis->format == pattern->format && analysis->rows == pattern->rows &&
           analysis->entries == pattern->entries &&
           (analysis->factor == NULL || analysis->block_dim == matrix->values.block_dim);
}

static bool serves(const bt_analysis *analysis, const bt_queue *queue, const bt_matrix *matrix)
{
    return analysis != NULL && analysis->edition == matrix->edition &&
           analysis->device == queue->device.id && bt_analysis_fits(analysis, matrix);
}

static bt_analysis *find(bt_lenders lenders, const bt_queue *queue, const bt_matrix *matrix,
                         bt_slot slot)
{
    for (int i = 0; i < lenders.count; i++) {
        if (serves(lenders.stores[i].slots[slot], queue, matrix)) {
            return lenders.stores[i].slots[slot];
        }
    }
    return NULL;
}

rocsparse_status bt_store_check_device(const char *caller, const bt_store *store, int device)
{
    for (int slot = 0; slot < BT_SLOT_COUNT; slot++) {
        if (store->slots[slot] != NULL && store->slots[slot]->device != device) {
            return bt_refuse(rocsparse_status_invalid_value, caller,
                             "an analysis of device %d cannot be used or replaced on device %d",
                             store->slots[slot]->device, device);
        }
    }
    return rocsparse_status_success;
}

static rocsparse_status fill_slot(bt_store *store, const bt_queue *queue, const bt_matrix *matrix,
                                  bt_slot slot, bt_lenders lenders)
{
    bt_analysis *lent = find(lenders, queue, matrix, slot);
    if (lent != NULL) {
        store->slots[slot] = retain(lent);
        return rocsparse_status_success;
    }
    bt_analysis *analysis = malloc(sizeof *analysis);
    BT_TRY(bt_check_allocation("analysis", analysis));
    const bt_pattern *pattern = &matrix->pattern;
    *analysis = (bt_analysis){.users = 1,
                              .format = pattern->format,
                              .rows = pattern->rows,
                              .entries = pattern->entries,
                              .block_dim = matrix->values.block_dim,
                              .device = queue->device.id,
                              .edition = matrix->edition};
    store->slots[slot] = analysis;
    if (bt_is_factor_slot(slot)) {
        return bt_factor_plan_create(queue, pattern, store->slots[BT_SLOT_LOWER]->solve,
                                     slot == BT_SLOT_HERMITIAN, analysis->block_dim,
                                     &analysis->factor);
    }
    const bt_triangle triangle = {
        .upper = slot == BT_SLOT_UPPER || slot == BT_SLOT_UPPER_TRANSPOSED,
        .transposed = slot == BT_SLOT_LOWER_TRANSPOSED || slot == BT_SLOT_UPPER_TRANSPOSED,
    };
    return bt_plan_create(queue, pattern, triangle, &analysis->solve);
}

static rocsparse_status fill_slots(bt_store *store, const bt_queue *queue, const bt_matrix *matrix,
                                   bt_slot slot, bt_lenders lenders)
{
    if (bt_is_factor_slot(slot)) {
        BT_TRY(fill_slot(store, queue, matrix, BT_SLOT_LOWER, lenders));
    }
    return fill_slot(store, queue, matrix, slot, lenders);
}

static void replace(bt_store *store, bt_slot slot, bt_analysis *analysis)
{
    bt_analysis *replaced = store->slots[slot];
    store->slots[slot] = retain(analysis);
    release(replaced);
}

rocsparse_status bt_store_fill(bt_store *fresh, const bt_store *store, const bt_queue *queue,
                               const bt_matrix *matrix, bt_slot slot, bt_lenders lenders)
{
    bt_analysis *present = store->slots[slot];
    if (store->holds[slot].captured && find(lenders, queue, matrix, slot) != present) {
        bt_pattern *copy = &fresh->holds[slot].pattern;
        BT_TRY(bt_pattern_fetch(queue, &matrix->pattern, copy));
        if (bt_patterns_equal(copy, &store->holds[slot].pattern) &&
            bt_analysis_fits(present, matrix)) {
            replace(fresh, slot, present);
            if (bt_is_factor_slot(slot)) {
                replace(fresh, BT_SLOT_LOWER, store->slots[BT_SLOT_LOWER]);
            }
            return rocsparse_status_success;
        }
        lenders.count = 0; // a lent analysis need not be of the pattern that was copied
    }
    return bt_explain_refusal(queue, &matrix->pattern,
                              fill_slots(fresh, queue, matrix, slot, lenders));
}

void bt_store_adopt(bt_store *store, bt_store *fresh)
{
    for (int slot = 0; slot < BT_SLOT_COUNT; slot++) {
        bt_graph_hold *hold = &store->holds[slot];
        if (fresh->holds[slot].pattern.rows > 0) {
            hold->first = hold->first != NULL ? hold->first : retain(store->slots[slot]);
            bt_pattern_free(&hold->pattern);
            hold->pattern = fresh->holds[slot].pattern;
            fresh->holds[slot].pattern = (bt_pattern){0};
        }
        if (fresh->slots[slot] != NULL) {
            replace(store, slot, fresh->slots[slot]);
        }
    }
}

void bt_store_share(bt_store *store, const bt_store *source)
{
    for (int slot = 0; slot < BT_SLOT_COUNT; slot++) {
        if (source->slots[slot] != NULL && !store->holds[slot].captured) {
            replace(store, slot, source->slots[slot]);
        }
    }
}

void bt_store_clear(bt_store *store)
{
    for (int slot = 0; slot < BT_SLOT_COUNT; slot++) {
        release(store->slots[slot]);
        store->slots[slot] = NULL;
        release(store->holds[slot].first);
        bt_pattern_free(&store->holds[slot].pattern);
        store->holds[slot] = (bt_graph_hold){0};
    }
    bt_pivot_log_clear(&store->pivots);
}
