// Entry (i, j) has level k if the shortest path from i to j through vertices below both has k + 1
// edges (Hysom and Pothen). So a search finds a row of U, or in the transpose a column of L, with
// no need of the earlier ones.
#include "precond/symbolic/fill_bound.h"

#include "precond/symbolic/graph.h"

#include <string.h>

// At a high level, a search could walk all the earlier rows and find nothing. It gives up when it
// has looked at this many edges for each entry found.
enum { EDGES_PER_ENTRY = 64 };

typedef struct {
    bt_graph graph;
    int32_t *reached_from; // the last root whose search came to each vertex
    int32_t *queue;
} search;

static int32_t count_beyond_diagonal(const search *s, int32_t root, int level)
{
    int32_t found = 0;
    int32_t queued = 1;
    int64_t edges = 0;
    s->queue[0] = root;
    s->reached_from[root] = root;
    for (int32_t next = 0, depth = 0, depth_end = 1; next < queued; next++) {
        if (next == depth_end) {
            depth++;
            depth_end = queued;
        }
        const int32_t lowest = depth < level ? 0 : root; // paths of full length must end here
        const int64_t first = s->graph.starts[s->queue[next]];
        for (int64_t e = s->graph.starts[s->queue[next] + 1] - 1;
             e >= first && s->graph.neighbours[e] >= lowest; e--) {
            if (++edges > EDGES_PER_ENTRY * ((int64_t)found + 1)) {
                return found;
            }
            const int32_t vertex = s->graph.neighbours[e];
            if (s->reached_from[vertex] == root) {
                continue;
            }
            s->reached_from[vertex] = root;
            if (vertex > root) {
                found++;
            } else {
                s->queue[queued++] = vertex;
            }
        }
    }
    return found;
}

static void count_triangle(const search *s, int level, int64_t *entries)
{
    memset(s->reached_from, -1, (size_t)s->graph.vertices * sizeof *s->reached_from);
    for (int32_t root = 0; root < s->graph.vertices && *entries <= INT32_MAX; root++) {
        *entries += count_beyond_diagonal(s, root, level);
    }
}

rocsparse_status bt_bound_fill(bt_arena *arena, const bt_host_pattern *pattern, int level,
                               bool hermitian, int64_t *entries)
{
    const int32_t rows = pattern->rows;
    search s;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(s.reached_from, rows), BT_ARRAY(s.queue, rows)));
    *entries = rows;
    BT_TRY((hermitian ? bt_graph_of_both : bt_graph_of_rows)(arena, pattern, &s.graph));
    count_triangle(&s, level, entries);
    if (!hermitian) {
        BT_TRY(bt_graph_of_columns(arena, pattern, &s.graph));
        count_triangle(&s, level, entries);
    }
    return rocsparse_status_success;
}
