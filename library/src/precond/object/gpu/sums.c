#include "precond/object/gpu/sums.h"

#include "level2/gpu/layout.h"

rocsparse_status bt_take_sums(bt_arena *arena, bool on_host, bt_sums *sums)
{
    const int64_t nodes = sums->graph.node_count;
    return BT_TAKE_(arena, on_host, BT_ARRAY(sums->graph.nodes, nodes),
                    BT_ARRAY(sums->graph.levels, nodes), BT_ARRAY(sums->rows, nodes),
                    BT_ARRAY(sums->graph.needs, sums->term_places),
                    BT_ARRAY(sums->origins, sums->term_places));
}

static rocsparse_status find_triangle(bt_arena *arena, const bt_triangular_factor *factor,
                                      int block_dim, bt_sum_work *work, bt_triangle_facts *facts)
{
    bt_owned_pattern scalars = factor->pattern;
    if (block_dim > 1) {
        const bt_recipe recipe = {.from = bt_view_of(&factor->pattern),
                                  .expanded_dim = block_dim,
                                  .taken = factor->upper ? BT_UPPER_HALF : BT_LOWER_HALF};
        BT_TRY(bt_assemble(arena->queue, &recipe, arena, &scalars));
        work->positions = scalars.origins;
    }
    const bt_pattern view = bt_view_of(&scalars);
    int32_t *levels = NULL;
    BT_TRY(BT_TAKE(arena, BT_ARRAY(levels, view.rows)));
    return bt_find_triangle(arena, &view, (bt_triangle){factor->upper, factor->transposed},
                            BT_ENTRIES_PER_LANE, levels, &work->triangle, facts);
}

rocsparse_status bt_make_sums(bt_arena *arena, const bt_apply_spec *spec, bt_sums *sums)
{
    bt_sum_work works[2] = {0};
    bt_graph *graph = &sums->graph;
    int64_t nodes = 0;
    *sums = (bt_sums){.graph.needs_per_term = 1};
    for (int k = 0; k < spec->count; k++) {
        bt_triangle_facts facts;
        BT_TRY(find_triangle(arena, &spec->factors[k], spec->block_dim, &works[k], &facts));
        works[k].factor = k;
        works[k].is_last = k == spec->count - 1;
        works[k].first_is_descending = works[0].triangle.graph.descending;
        works[k].first_term = sums->term_places;
        // All its levels follow the first factor's. Rows that could go earlier would gain nothing,
        // and would be scattered over many small cells.
        works[k].first_level = (int32_t)graph->level_count;
        nodes += facts.rows;
        sums->term_places += facts.entries; // the diagonal's place is room for the first term
        sums->most_terms =
            facts.longest_row + k > sums->most_terms ? facts.longest_row + k : sums->most_terms;
        graph->level_count += facts.levels;
        graph->term_count += facts.dependencies + k * facts.rows;
    }
    // Packed terms are counted in 32 bits, also where cells hold them a second time, with padding.
    if (nodes + graph->term_count > INT32_MAX / 4) {
        return bt_fail(
            rocsparse_status_invalid_size,
            "the factors have 2^29 rows and entries or more, which a GPU's apply cannot hold");
    }
    graph->node_count = (int32_t)nodes;
    BT_TRY(bt_take_sums(arena, false, sums));
    for (int k = 0; k < spec->count; k++) {
        works[k].sums = *sums;
        BT_TRY(bt_launch_over(arena->queue, bt_list_sums_kernel(), nodes / spec->count, &works[k]));
    }
    return rocsparse_status_success;
}
