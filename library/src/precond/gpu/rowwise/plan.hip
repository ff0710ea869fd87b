// Sizes the rows in panels, and turns the updates into matches.
#include "precond/gpu/rowwise/matches.h"
#include "precond/gpu/rowwise/plan.h"
#include "precond/gpu/update_walk.h"
#include "schedule/gpu/packing.h"

// A multiple of four, which keeps the words of long rows aligned.
BT_DEVICE int64_t match_bytes(const bt_factor_row &row)
{
    if (row.length > BT_SHORT_ROW) {
        return (int64_t)row.length * (int64_t)sizeof(uint32_t);
    }
    return (match_index(row.length, row.lower, row.lower + 1) + 3) & ~3;
}

BT_DEVICE int32_t panels_of(const bt_rowwise_analysis &work, const bt_factor_row &row)
{
    const int tiles_per_panel = wave_size() / work.tile_side;
    return larger((row.length * work.strips + tiles_per_panel - 1) / tiles_per_panel, 1);
}

BT_KERNEL size_rows(bt_rowwise_analysis work)
{
    const bt_graph &graph = work.order.graph;
    BT_FOR_EACH (i, graph.node_count) {
        const bt_factor_row row = work.updates.rows.rows[i];
        // The strips of a block wait for each other, so their wave takes no second row.
        const int32_t lanes = work.strips > 1 ? wave_size() : row.length * work.tile_side;
        graph.nodes[i] = {row.start, row.lower, lanes, panels_of(work, row) * work.strips};
        work.match_starts[i] = match_bytes(row);
    }
    if (group_id() == 0 && thread_id() == 0) {
        work.match_starts[graph.node_count] = 0;
    }
}

BT_DEVICE void record_match(const bt_rowwise_analysis &work, int64_t position, int64_t left,
                            int64_t right)
{
    const bt_factor_rows &rows = work.updates.rows;
    const int32_t i = rows.row_of[position];
    const bt_factor_row row = rows.rows[i];
    const int64_t diagonal = diagonal_of(rows.rows[rows.row_of[right]]);
    // Rows stop at a missing pivot, and a Hermitian diagonal's operands are in its own row.
    if (diagonal < 0 || left == right) {
        return;
    }
    const int pivot = (int)(left - row.start);
    const int entry = (int)(position - row.start);
    const int64_t distance = larger(right - diagonal, diagonal - right);
    uint8_t *matches = work.plan.matches + work.match_starts[i];
    if (row.length > BT_SHORT_ROW) {
        device_min(reinterpret_cast<uint32_t *>(matches) + entry, (uint32_t)pivot);
    } else {
        matches[match_index(row.length, pivot, entry)] =
            (uint8_t)(distance < BT_MATCH_NONE ? distance : (int64_t)BT_MATCH_FAR);
    }
}

BT_KERNEL match_entries(bt_rowwise_analysis work)
{
    BT_FOR_EACH (i, work.order.graph.node_count) {
        const bt_factor_row row = work.updates.rows.rows[i];
        work.plan.order[i] = node_in_slot(work.order, i);
        work.plan.rows[i] = {row.start,  work.match_starts[i], row.lower,
                             row.length, row.has_diagonal,     panels_of(work, row)};
    }
    for_each_update(work.updates, [&](int64_t position, int64_t left, int64_t right) {
        record_match(work, position, left, right);
    });
}

bt_rowwise_kernels bt_get_rowwise_kernels(void)
{
    return {BT_KERNEL_OF(size_rows), BT_KERNEL_OF(match_entries)};
}
