#include "common/store.h"

#include "common/check.h"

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

static bt_analysis *borrow(bt_lenders lenders, const bt_matrix *matrix, bt_slot slot)
{
    for (int i = 0; i < lenders.count; i++) {
        bt_analysis *analysis = lenders.stores[i].slots[slot];
        if (analysis != NULL && analysis->edition == matrix->edition &&
            bt_analysis_fits(analysis, matrix)) {
            return retain(analysis);
        }
    }
    return NULL;
}

static rocsparse_status fill_slot(bt_store *store, const bt_queue *queue, const bt_matrix *matrix,
                                  bt_slot slot, bt_lenders lenders)
{
    store->slots[slot] = borrow(lenders, matrix, slot);
    if (store->slots[slot] != NULL) {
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

rocsparse_status bt_store_fill(bt_store *store, const bt_queue *queue, const bt_matrix *matrix,
                               bt_slot slot, bt_lenders lenders)
{
    if (bt_is_factor_slot(slot)) {
        BT_TRY(fill_slot(store, queue, matrix, BT_SLOT_LOWER, lenders));
    }
    return fill_slot(store, queue, matrix, slot, lenders);
}

void bt_store_share(bt_store *store, const bt_store *source)
{
    for (int slot = 0; slot < BT_SLOT_COUNT; slot++) {
        if (source->slots[slot] != NULL) {
            bt_analysis *replaced = store->slots[slot];
            store->slots[slot] = retain(source->slots[slot]);
            release(replaced);
        }
    }
}

void bt_store_clear(bt_store *store)
{
    for (int slot = 0; slot < BT_SLOT_COUNT; slot++) {
        release(store->slots[slot]);
        store->slots[slot] = NULL;
    }
    bt_pivot_log_clear(&store->pivots);
}
