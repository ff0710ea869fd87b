#include "precond/object/cpu/factor_graph.h"

#include <string.h>

// The blocks of a stored row beside its diagonal.
typedef struct {
    int32_t first;
    int32_t count;
} stored_row;

static stored_row stored_row_of(const bt_triangular_factor *factor, int32_t row)
{
    const int32_t diagonal = factor->pattern.diagonals[row];
    const int32_t *starts = factor->pattern.starts;
    return factor->upper ? (stored_row){diagonal + 1, starts[row + 1] - diagonal - 1}
                         : (stored_row){starts[row], diagonal - starts[row]};
}

static void copy_rows(const bt_triangular_factor *factor, const bt_factor_graph *found,
                      int64_t *starts, uint32_t *needs)
{
    int64_t place = 0;
    for (int64_t row = 0; row < found->graph.rows; row++) {
        const stored_row stored = stored_row_of(factor, bt_graph_row(found, row));
        starts[row] = place;
        for (int32_t k = 0; k < stored.count; k++) {
            const int32_t position = stored.first + (found->descends ? stored.count - 1 - k : k);
            needs[place++] = (uint32_t)bt_graph_row(found, factor->pattern.columns[position]);
        }
    }
    starts[found->graph.rows] = place;
}

// A counting sort. Row i's length goes to starts[i + 2], so that after a running sum starts[i + 1]
// is the row's start. Filling the row advances that to the start of the next.
static void transpose_rows(const bt_triangular_factor *factor, const bt_factor_graph *found,
                           int64_t *starts, uint32_t *needs)
{
    const int64_t rows = found->graph.rows;
    const int32_t *columns = factor->pattern.columns;
    memset(starts, 0, (size_t)(rows + 2) * sizeof *starts);
    for (int32_t row = 0; row < rows; row++) {
        const stored_row stored = stored_row_of(factor, row);
        for (int32_t position = stored.first; position < stored.first + stored.count; position++) {
            starts[(int64_t)bt_graph_row(found, columns[position]) + 2]++;
        }
    }
    for (int64_t row = 0; row < rows; row++) {
        starts[row + 2] += starts[row + 1];
    }
    for (uint32_t need = 0; need < rows; need++) {
        const stored_row stored = stored_row_of(factor, bt_graph_row(found, need));
        for (int32_t position = stored.first; position < stored.first + stored.count; position++) {
            const int64_t place = starts[bt_graph_row(found, columns[position]) + 1]++;
            needs[place] = need;
            found->positions[place] = position;
        }
    }
}

static int64_t bandwidth_of(const bt_cpu_graph *graph)
{
    int64_t widest = 0;
    for (int64_t row = 0; row < graph->rows; row++) {
        const int64_t first = graph->starts[row];
        const int64_t width = first < graph->ends[row] ? row - graph->needs[first] : 0;
        widest = width > widest ? width : widest;
    }
    return widest;
}

rocsparse_status bt_find_factor_graph(const bt_triangular_factor *factor, bt_arena *arena,
                                      bt_factor_graph *found)
{
    const int64_t rows = factor->pattern.rows;
    int64_t total = 0;
    for (int32_t row = 0; row < rows; row++) {
        total += stored_row_of(factor, row).count;
    }
    *found = (bt_factor_graph){.graph.rows = rows, .descends = factor->upper != factor->transposed};
    int64_t *starts = NULL;
    uint32_t *needs = NULL;
    BT_TRY(BT_TAKE(arena, BT_ARRAY(starts, rows + 2), BT_ARRAY(needs, total)));
    if (factor->transposed) {
        BT_TRY(BT_TAKE(arena, BT_ARRAY(found->positions, total)));
        transpose_rows(factor, found, starts, needs);
    } else {
        copy_rows(factor, found, starts, needs);
    }
    found->graph.starts = starts;
    found->graph.ends = starts + 1;
    found->graph.needs = needs;
    found->bandwidth = bandwidth_of(&found->graph);
    return bt_count_levels(&found->graph, arena);
}
