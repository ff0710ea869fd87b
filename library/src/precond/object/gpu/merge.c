// Writes the merged graph on the host, and sends it to the device.
#include "precond/object/gpu/groups.h"

#include "level2/gpu/layout.h"

typedef struct {
    const bt_sums *from;
    const bt_groups *groups;
    bt_sums to;             // its counts grow as it is written
    bt_merge_layout layout; // on the host
    int32_t *sum_node;      // by node of `from`: its t
    int32_t *result_node;   // and its x
} writer;

static void add_term(writer *out, int32_t need, int32_t origin)
{
    out->to.graph.needs[out->to.graph.term_count] = need;
    out->to.origins[out->to.graph.term_count++] = origin;
}

// Of the terms from `first_term` on. Returns its number.
static int32_t add_node(writer *out, int64_t first_term, int64_t end_term, bt_node_row row)
{
    bt_graph *graph = &out->to.graph;
    const int32_t terms = (int32_t)(end_term - first_term);
    int32_t level = 0;
    for (int64_t term = first_term; term < end_term; term++) {
        const int32_t theirs = graph->levels[graph->needs[term]];
        level = theirs >= level ? theirs + 1 : level;
    }
    graph->nodes[graph->node_count] =
        (bt_node){first_term, terms, (int32_t)bt_divide_up(terms, BT_ENTRIES_PER_LANE), 1};
    graph->levels[graph->node_count] = level;
    graph->level_count = level >= graph->level_count ? level + 1 : graph->level_count;
    out->to.rows[graph->node_count] = row;
    out->to.most_terms = terms > out->to.most_terms ? terms : out->to.most_terms;
    return graph->node_count++;
}

// Sorts a node's terms into the outer ones, which it adds, and the inner ones.
static void add_outer_terms(writer *out, int32_t node)
{
    const bt_sums *from = out->from;
    const bt_node own = from->graph.nodes[node];
    int32_t inner = out->layout.inner_starts[node];
    for (int64_t term = own.first_term; term < own.first_term + own.terms; term++) {
        if (bt_is_inner(from, out->groups, node, term)) {
            out->layout.inner_owners[inner] = node;
            out->layout.inner_needs[inner] = from->graph.needs[term];
            out->layout.inner_origins[inner++] = from->origins[term];
        } else {
            add_term(out, out->result_node[from->graph.needs[term]], from->origins[term]);
        }
    }
    out->layout.inner_starts[node + 1] = inner;
}

static void merge_node(writer *out, int32_t node)
{
    const int64_t *end = &out->to.graph.term_count;
    const bt_node_row row = out->from->rows[node];
    const bt_node_row inside = {row.row, row.diagonal, row.factor, false, false};
    int64_t first = *end;
    add_outer_terms(out, node);
    if (bt_partial_sums((int32_t)(*end - first)) > 0) {
        const int64_t latest = *end - BT_LATEST_TERMS;
        for (; first < latest; first += BT_MOST_OUTER_TERMS) {
            const int64_t last =
                first + BT_MOST_OUTER_TERMS < latest ? first + BT_MOST_OUTER_TERMS : latest;
            add_term(out, add_node(out, first, last, inside), BT_PARTIAL_SUM);
        }
        first = latest;
    }
    const int32_t *starts = out->groups->ancestor_starts;
    const bool is_own_result = starts[node + 1] - starts[node] == 1;
    bt_node_row sum = row;
    sum.writes_output &= is_own_result;
    out->result_node[node] = out->sum_node[node] = add_node(out, first, *end, sum);
    if (!is_own_result) {
        first = *end;
        for (int32_t k = starts[node]; k < starts[node + 1]; k++) {
            add_term(out, out->sum_node[out->groups->ancestors[k]], BT_FIRST_WEIGHT - k);
        }
        bt_node_row result = row;
        result.reads_input = false;
        out->result_node[node] = add_node(out, first, *end, result);
    }
}

static rocsparse_status write_graph(bt_arena *arena, writer *out)
{
    const bt_groups *groups = out->groups;
    const int64_t nodes = out->from->graph.node_count;
    bt_graph *graph = &out->to.graph;
    out->to = (bt_sums){.graph.node_count = (int32_t)groups->nodes, .term_places = groups->terms};
    BT_TRY(bt_take_sums(arena, true, &out->to));
    graph->node_count = 0;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(out->sum_node, nodes), BT_ARRAY(out->result_node, nodes),
                           BT_ARRAY(out->layout.inner_starts, nodes + 1),
                           BT_ARRAY(out->layout.inner_owners, groups->inner_terms),
                           BT_ARRAY(out->layout.inner_needs, groups->inner_terms),
                           BT_ARRAY(out->layout.inner_origins, groups->inner_terms)));
    graph->needs_per_term = 1;
    out->layout.inner_starts[0] = 0;
    for (int32_t node = 0; node < nodes; node++) {
        merge_node(out, node);
    }

    return rocsparse_status_success;
}

static rocsparse_status upload_layout(const bt_queue *queue, const writer *out, size_t value_bytes,
                                      bt_arena *memory, bt_merge_layout *layout)
{
    const bt_groups *groups = out->groups;
    const int64_t nodes = out->from->graph.node_count;
    const int64_t weights = groups->ancestor_starts[nodes];
    const bt_arena_array arrays[] = {
        BT_ARRAY(layout->ancestor_starts, nodes + 1),
        BT_ARRAY(layout->ancestors, weights),
        BT_ARRAY(layout->inner_starts, nodes + 1),
        BT_ARRAY(layout->inner_owners, groups->inner_terms),
        BT_ARRAY(layout->inner_needs, groups->inner_terms),
        BT_ARRAY(layout->inner_origins, groups->inner_terms),
        BT_ARRAY(layout->rows, nodes),
        {(void *)&layout->inner_coefficients, groups->inner_terms * value_bytes},
        {(void *)&layout->weights, weights * value_bytes}};
    const void *const contents[] = {groups->ancestor_starts,  groups->ancestors,
                                    out->layout.inner_starts, out->layout.inner_owners,
                                    out->layout.inner_needs,  out->layout.inner_origins,
                                    out->from->rows};
    layout->node_count = (int32_t)nodes;
    layout->inner_count = (int32_t)groups->inner_terms;
    BT_TRY(bt_arena_take(memory, false, arrays, sizeof arrays / sizeof *arrays));
    for (size_t k = 0; k < sizeof contents / sizeof *contents; k++) {
        BT_TRY(bt_start_upload(queue, *(void **)arrays[k].pointer, contents[k], arrays[k].bytes));
    }
    return rocsparse_status_success;
}

static rocsparse_status merge(bt_arena *arena, writer *out, size_t value_bytes, bt_arena *memory,
                              bt_sums *merged, bt_merge_layout *layout)
{
    BT_TRY(write_graph(arena, out));
    *merged = out->to;
    BT_TRY(bt_take_sums(arena, false, merged));
    BT_TRY(bt_start_upload(arena->queue, merged->graph.nodes, out->to.graph.nodes,
                           bt_sums_bytes(merged)));
    return upload_layout(arena->queue, out, value_bytes, memory, layout);
}

rocsparse_status bt_merge_levels(bt_arena *arena, const bt_sums *sums, bt_merge_limits limits,
                                 bt_arena *memory, bt_sums *merged, bt_merge_layout *layout)
{
    bt_sums copy = *sums;
    BT_TRY(bt_take_sums(arena, true, &copy));
    BT_TRY(bt_copy_to_host(arena->queue, copy.graph.nodes, sums->graph.nodes, bt_sums_bytes(sums)));
    bt_groups groups = {0};
    writer out = {.from = &copy, .groups = &groups};
    rocsparse_status status =
        bt_choose_groups(&arena->queue->options.costs, &copy, limits, &groups);
    if (status == rocsparse_status_success && groups.nodes > 0) {
        status = merge(arena, &out, limits.value_bytes, memory, merged, layout);
        status =
            bt_first_failure(status, bt_synchronize(arena->queue)); // before the groups are freed
    }
    bt_arena_free(&groups.memory);
    return status;
}
