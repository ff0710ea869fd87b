// Level-of-fill patterns, by eliminating row after row without values. That takes no more steps
// than the factorization will. IC's pattern is the lower triangle of ILU's on A + A^T.
#include "precond/symbolic/fill_bound.h"
#include "precond/symbolic/graph.h"
#include "precond/symbolic/index_queue.h"
#include "precond/symbolic/sort.h"

// Elimination keeps what it finds, so it would notice too late that there is too much. After this
// many steps, which ordinary cases never reach, the entries are counted before it goes on.
enum { UNCHECKED_STEPS = 1 << 24, UNCHECKED_STEPS_PER_ENTRY = 32 };

enum { ABSENT = INT32_MAX }; // as a level

typedef struct {
    const bt_host_pattern *pattern;
    bool hermitian;
    int32_t level;
    bt_graph graph;
    int64_t steps;

    // The current row.
    bt_index_queue pending;
    int32_t *levels; // by column

    // The result so far.
    int32_t *starts;
    int32_t *columns;
    int64_t column_capacity;

    // The entries of U that can cause fill. Each row's are ranked by level, so that a later row
    // reads only those that it keeps.
    int64_t *cause_starts;
    bt_ranked *causes;
    int64_t cause_capacity;
} elimination;

static rocsparse_status refuse_size(const elimination *s)
{
    return bt_fail(rocsparse_status_invalid_size,
                   "fill %d would give the factors 2^31 entries or more; use less fill, or the amd "
                   "ordering",
                   s->level);
}

// Makes room for a row of any length.
static rocsparse_status reserve_row(elimination *s, int32_t row)
{
    const int64_t most_columns = (int64_t)s->starts[row] + s->pattern->rows;
    if (most_columns > s->column_capacity) {
        s->column_capacity = most_columns + most_columns / 2;
        int32_t *columns = realloc(s->columns, (size_t)s->column_capacity * sizeof *columns);
        if (columns == NULL) {
            return bt_no_host_memory();
        }
        s->columns = columns;
    }
    const int64_t most_causes = s->cause_starts[row] + s->pattern->rows;
    if (most_causes > s->cause_capacity) {
        s->cause_capacity = most_causes + most_causes / 2;
        bt_ranked *causes = realloc(s->causes, (size_t)s->cause_capacity * sizeof *causes);
        if (causes == NULL) {
            return bt_no_host_memory();
        }
        s->causes = causes;
    }
    return rocsparse_status_success;
}

// Adds the fill from eliminating the current row's entry in column `pivot`, which has `level`.
static void merge_pivot_row(elimination *s, int32_t pivot, int32_t level)
{
    const bt_ranked *first = s->causes + s->cause_starts[pivot];
    const bt_ranked *end = s->causes + s->cause_starts[pivot + 1];
    const int32_t headroom = s->level - level;
    const bt_ranked *cause = first;
    for (; cause < end && cause->rank < headroom; cause++) {
        const int32_t offered = level + cause->rank + 1;
        int32_t *held = &s->levels[cause->index];
        if (*held == ABSENT) {
            bt_index_queue_add(&s->pending, cause->index);
        }
        *held = offered < *held ? offered : *held;
    }
    s->steps += cause - first;
}

static rocsparse_status eliminate_row(elimination *s, int32_t row)
{
    const int64_t first = s->graph.starts[row];
    for (int64_t e = first; e < s->graph.starts[row + 1]; e++) {
        s->levels[s->graph.neighbours[e]] = 0;
        bt_index_queue_add(&s->pending, s->graph.neighbours[e]);
    }
    int64_t entries = s->starts[row];
    bt_ranked *causes = s->causes + s->cause_starts[row];
    int32_t cause_count = 0;
    // Fill lies to the right of its pivot, so a column's level is final when its turn comes.
    for (int32_t column = s->graph.neighbours[first]; column >= 0;
         column = bt_index_queue_advance(&s->pending, column)) {
        const int32_t level = s->levels[column];
        s->levels[column] = ABSENT;
        if (column <= row || !s->hermitian) {
            s->columns[entries++] = column;
        }
        if (level < s->level && column < row) {
            merge_pivot_row(s, column, level);
        } else if (level < s->level && column > row) {
            causes[cause_count++] = (bt_ranked){level, column};
        }
    }
    if (entries > INT32_MAX) {
        return refuse_size(s);
    }
    bt_sort_ranked(causes, cause_count);
    s->starts[row + 1] = (int32_t)entries;
    s->cause_starts[row + 1] = s->cause_starts[row] + cause_count;
    return rocsparse_status_success;
}

static rocsparse_status eliminate(bt_arena *scratch, elimination *s)
{
    const int32_t rows = s->pattern->rows;
    BT_TRY((s->hermitian ? bt_graph_of_both : bt_graph_of_rows)(scratch, s->pattern, &s->graph));
    BT_TRY(bt_index_queue_create(scratch, rows, &s->pending));
    BT_TRY(BT_TAKE_ON_HOST(scratch, BT_ARRAY(s->levels, rows),
                           BT_ARRAY(s->starts, (size_t)rows + 1),
                           BT_ARRAY(s->cause_starts, (size_t)rows + 1)));
    for (int32_t column = 0; column < rows; column++) {
        s->levels[column] = ABSENT;
    }
    s->starts[0] = 0;
    s->cause_starts[0] = 0;
    int64_t step_limit = UNCHECKED_STEPS + UNCHECKED_STEPS_PER_ENTRY * s->graph.starts[rows];
    for (int32_t row = 0; row < rows; row++) {
        BT_TRY(reserve_row(s, row));
        BT_TRY(eliminate_row(s, row));
        if (s->steps > step_limit && (int64_t)rows * rows > INT32_MAX) {
            step_limit = INT64_MAX;
            int64_t entries;
            BT_TRY(bt_bound_fill(scratch, s->pattern, s->level, s->hermitian, &entries));
            if (entries > INT32_MAX) {
                return refuse_size(s);
            }
        }
    }
    return rocsparse_status_success;
}

static rocsparse_status hand_over(bt_arena *arena, const elimination *s, bt_host_pattern *filled,
                                  int32_t **origins)
{
    const bt_host_pattern *pattern = s->pattern;
    const int32_t rows = pattern->rows;
    bt_host_pattern result = {.rows = rows};
    int32_t *positions;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(result.starts, (size_t)rows + 1),
                           BT_ARRAY(result.columns, s->starts[rows]),
                           BT_ARRAY(positions, s->starts[rows])));
    memcpy(result.starts, s->starts, ((size_t)rows + 1) * sizeof *result.starts);
    for (int32_t row = 0; row < rows; row++) {
        int32_t next = pattern->starts[row];
        const int32_t end = pattern->starts[row + 1];
        for (int32_t e = s->starts[row]; e < s->starts[row + 1]; e++) {
            result.columns[e] = s->columns[e];
            positions[e] = next < end && pattern->columns[next] == s->columns[e] ? next++ : -1;
        }
    }
    *filled = result;
    *origins = positions;
    return rocsparse_status_success;
}

rocsparse_status bt_add_fill(bt_arena *arena, const bt_host_pattern *pattern, int level,
                             bool hermitian, bt_host_pattern *filled, int32_t **origins)
{
    bt_arena scratch = {0};
    elimination s = {.pattern = pattern, .hermitian = hermitian, .level = level};
    rocsparse_status status = eliminate(&scratch, &s);
    free(s.causes);
    if (status == rocsparse_status_success) {
        status = hand_over(arena, &s, filled, origins);
    }
    free(s.columns);
    return bt_arena_close(&scratch, status);
}
