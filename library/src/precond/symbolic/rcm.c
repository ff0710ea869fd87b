// Reverse Cuthill-McKee from George and Liu's pseudo-peripheral vertex. Ties fall as in their
// SPARSPAK, which PETSc uses, since an incomplete factorization's quality depends on them.
#include "precond/symbolic/graph.h"
#include "precond/symbolic/sort.h"

#include <string.h>

// Two or three sweeps are the rule. The limit keeps the time linear on any graph.
enum { MOST_SWEEPS = 16 };

typedef struct {
    bt_graph graph;
    bool *is_reached;
    bt_ranked *by_degree; // room to sort one vertex's neighbours
} ordering;

// What a breadth-first search has put in its queue.
typedef struct {
    int32_t count;
    int32_t depth;
    int32_t last_level; // where that starts
} levels;

static int32_t degree_of(const ordering *o, int32_t vertex)
{
    return (int32_t)(o->graph.starts[vertex + 1] - o->graph.starts[vertex]);
}

// Returns the queue's new length.
static int32_t append_neighbours(const ordering *o, int32_t vertex, int32_t *queue, int32_t count)
{
    const int64_t end = o->graph.starts[vertex + 1];
    for (int64_t e = o->graph.starts[vertex]; e < end; e++) {
        const int32_t neighbour = o->graph.neighbours[e];
        if (!o->is_reached[neighbour]) {
            o->is_reached[neighbour] = true;
            queue[count++] = neighbour;
        }
    }
    return count;
}

// Leaves no marks.
static levels sweep_from(const ordering *o, int32_t root, int32_t *queue)
{
    levels found = {.count = 1};
    queue[0] = root;
    o->is_reached[root] = true;
    for (int32_t next = 0; next < found.count; found.depth++) {
        found.last_level = next;
        for (const int32_t level_end = found.count; next < level_end; next++) {
            found.count = append_neighbours(o, queue[next], queue, found.count);
        }
    }
    for (int32_t k = 0; k < found.count; k++) {
        o->is_reached[queue[k]] = false;
    }
    return found;
}

// Moves to the farthest vertex of least degree, for as long as the farthest get farther.
static int32_t find_peripheral(const ordering *o, int32_t root, int32_t *queue)
{
    int32_t depth = 0;
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        const levels found = sweep_from(o, root, queue);
        if (found.depth <= depth || found.depth == found.count) {
            break;
        }
        depth = found.depth;
        root = queue[found.last_level];
        for (int32_t k = found.last_level + 1; k < found.count; k++) {
            root = degree_of(o, queue[k]) < degree_of(o, root) ? queue[k] : root;
        }
    }
    return root;
}

static void sort_by_degree(const ordering *o, int32_t *vertices, int32_t count)
{
    if (count < 2) {
        return;
    }
    for (int32_t k = 0; k < count; k++) {
        o->by_degree[k] = (bt_ranked){degree_of(o, vertices[k]), vertices[k]};
    }
    bt_sort_ranked(o->by_degree, count);
    for (int32_t k = 0; k < count; k++) {
        vertices[k] = o->by_degree[k].index;
    }
}

// Returns the size of the root's component.
static int32_t order_component(const ordering *o, int32_t root, int32_t *order)
{
    int32_t count = 1;
    order[0] = root;
    o->is_reached[root] = true;
    for (int32_t next = 0; next < count; next++) {
        const int32_t before = count;
        count = append_neighbours(o, order[next], order, count);
        sort_by_degree(o, order + before, count - before);
    }
    for (int32_t front = 0, back = count - 1; front < back; front++, back--) {
        const int32_t vertex = order[front];
        order[front] = order[back];
        order[back] = vertex;
    }
    return count;
}

rocsparse_status bt_order_by_rcm(bt_arena *arena, const bt_host_pattern *pattern, int32_t *order)
{
    const int32_t rows = pattern->rows;
    ordering o;
    BT_TRY(bt_graph_of_both(arena, pattern, &o.graph));
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(o.is_reached, rows), BT_ARRAY(o.by_degree, rows)));
    memset(o.is_reached, 0, (size_t)rows * sizeof *o.is_reached);
    int32_t *rest = order; // which also serves as the sweeps' queue
    for (int32_t row = 0; row < rows; row++) {
        if (!o.is_reached[row]) {
            rest += order_component(&o, find_peripheral(&o, row, rest), rest);
        }
    }
    return rocsparse_status_success;
}
