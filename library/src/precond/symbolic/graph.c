#include "precond/symbolic/graph.h"

#include <string.h>

rocsparse_status bt_graph_of_rows(bt_arena *arena, const bt_host_pattern *pattern, bt_graph *graph)
{
    int64_t *starts;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(starts, (size_t)pattern->rows + 1)));
    for (int64_t row = 0; row <= pattern->rows; row++) {
        starts[row] = pattern->starts[row];
    }
    *graph = (bt_graph){pattern->rows, starts, pattern->columns};
    return rocsparse_status_success;
}

rocsparse_status bt_graph_of_columns(bt_arena *arena, const bt_host_pattern *pattern,
                                     bt_graph *graph)
{
    const int32_t rows = pattern->rows;
    const int32_t entries = pattern->starts[rows];
    int64_t *starts;
    int32_t *neighbours;
    BT_TRY(
        BT_TAKE_ON_HOST(arena, BT_ARRAY(starts, (size_t)rows + 1), BT_ARRAY(neighbours, entries)));
    memset(starts, 0, ((size_t)rows + 1) * sizeof *starts);
    for (int32_t e = 0; e < entries; e++) {
        starts[pattern->columns[e]]++;
    }
    for (int32_t column = 0; column < rows; column++) {
        starts[column + 1] += starts[column];
    }
    // These are the lists' ends. Filling from the back moves them to the starts.
    for (int32_t row = rows - 1; row >= 0; row--) {
        for (int32_t e = pattern->starts[row]; e < pattern->starts[row + 1]; e++) {
            neighbours[--starts[pattern->columns[e]]] = row;
        }
    }
    *graph = (bt_graph){rows, starts, neighbours};
    return rocsparse_status_success;
}

// Returns the length of the union.
static int32_t unite_lists(const bt_host_pattern *pattern, const bt_graph *transpose, int32_t row,
                           int32_t *united)
{
    int32_t e = pattern->starts[row];
    int64_t t = transpose->starts[row];
    const int32_t row_end = pattern->starts[row + 1];
    const int64_t column_end = transpose->starts[row + 1];
    int32_t length = 0;
    while (e < row_end || t < column_end) {
        const int32_t in_row = e < row_end ? pattern->columns[e] : INT32_MAX;
        const int32_t in_column = t < column_end ? transpose->neighbours[t] : INT32_MAX;
        united[length++] = in_row < in_column ? in_row : in_column;
        e += in_row <= in_column;
        t += in_column <= in_row;
    }
    return length;
}

static rocsparse_status unite(bt_arena *arena, const bt_host_pattern *pattern,
                              const bt_graph *transpose, bt_graph *graph)
{
    const int32_t rows = pattern->rows;
    int64_t *starts;
    int32_t *neighbours;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(starts, (size_t)rows + 1),
                           BT_ARRAY(neighbours, 2 * (size_t)pattern->starts[rows])));
    starts[0] = 0;
    for (int32_t row = 0; row < rows; row++) {
        starts[row + 1] =
            starts[row] + unite_lists(pattern, transpose, row, neighbours + starts[row]);
    }
    *graph = (bt_graph){rows, starts, neighbours};
    return rocsparse_status_success;
}

rocsparse_status bt_graph_of_both(bt_arena *arena, const bt_host_pattern *pattern, bt_graph *graph)
{
    bt_graph transpose;
    BT_TRY(bt_graph_of_columns(arena, pattern, &transpose));
    return unite(arena, pattern, &transpose, graph);
}
