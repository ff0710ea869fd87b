#include "level2/cpu/plan.h"

#include "common/host_array.h"
#include "schedule/lines.h"

#include <string.h>

// The plan also serves blocks and groups of columns, whose rows cost about this many times more.
enum { HEAVIEST_SCALE = 16 };

typedef enum { COUNT, FILL } pass;

// Visits one line of the pattern in the plan's order. `crosswise` lines are columns of op(A).
//
// The two passes are a counting sort by row. COUNT leaves row i's length in starts[i + 2], so that
// after a running sum starts[i + 1] is the row's start. FILL advances that to the row's end, which
// is the start of row i + 1.
BT_INLINE void visit_line(const bt_lines *lines, int64_t number, bool crosswise, pass action,
                          bt_plan *plan)
{
    const bt_triangle_rows rows = plan->rows;
    const int64_t mirror = plan->mirrored ? plan->facts.rows - 1 : 0;
    const int64_t sign = plan->mirrored ? -1 : 1;
    const bt_line line = bt_line_at(lines, mirror + (sign * number));
    const int64_t step = sign * line.step;
    int64_t position = line.first + (plan->mirrored ? (line.length - 1) * line.step : 0);
    if (action == COUNT) {
        rows.diagonals[number] = position;
    }
    for (int64_t k = 0; k < line.length; k++, position += step) {
        const int64_t minor = bt_minor_at(lines, position);
        const int64_t row = crosswise ? mirror + (sign * minor) : number;
        const int64_t column = crosswise ? number : mirror + (sign * minor);
        if (minor < 0 || column > row) {
            continue;
        }
        if (action == COUNT) {
            rows.starts[row + 2] += column < row;
            if (!rows.has_diagonal[number]) {
                rows.has_diagonal[number] = column == row;
                rows.diagonals[number] = column == row ? position : position + step;
            }
        } else if (column < row) {
            const int64_t place = rows.starts[row + 1]++;
            rows.needs[place] = (uint32_t)column;
            if (rows.positions != NULL) {
                rows.positions[place] = position;
            }
        }
    }
}

BT_INLINE void visit_lines(const bt_lines *lines, bool crosswise, pass action, bt_plan *plan)
{
    const bt_lines held = *lines;
    for (int64_t number = 0; number < held.pattern.rows; number++) {
        if (crosswise) {
            visit_line(&held, number, true, action, plan);
        } else {
            visit_line(&held, number, false, action, plan);
        }
    }
}

static rocsparse_status gather_rows(const bt_lines *lines, bt_plan *plan)
{
    const int64_t count = plan->facts.rows;
    const bool crosswise = plan->transposed != (lines->pattern.format == BT_CSC);
    const bool scattered = crosswise || !lines->sorted || lines->pattern.format == BT_ELL;
    bt_triangle_rows *rows = &plan->rows;
    BT_TRY(BT_TAKE_ON_HOST(&plan->memory, BT_ARRAY(rows->starts, count + 2),
                           BT_ARRAY(rows->diagonals, count), BT_ARRAY(rows->has_diagonal, count)));
    memset(rows->starts, 0, (size_t)(count + 2) * sizeof *rows->starts);
    memset(rows->has_diagonal, 0, (size_t)count * sizeof *rows->has_diagonal);
    visit_lines(lines, crosswise, COUNT, plan);
    for (int64_t row = 0; row < count; row++) {
        rows->starts[row + 2] += rows->starts[row + 1];
    }
    const int64_t total = rows->starts[count + 1];
    BT_TRY(BT_TAKE_ON_HOST(&plan->memory, BT_ARRAY(rows->needs, total)));
    if (scattered) {
        BT_TRY(BT_TAKE_ON_HOST(&plan->memory, BT_ARRAY(rows->positions, total)));
    }
    visit_lines(lines, crosswise, FILL, plan);
    plan->facts.dependencies = total;
    plan->bytes = ((size_t)count * ((2 * sizeof(int64_t)) + sizeof(bool))) +
                  ((size_t)total * (sizeof(uint32_t) + (scattered ? sizeof(int64_t) : 0)));
    return rocsparse_status_success;
}

static rocsparse_status measure_rows(bt_arena *arena, bt_plan *plan)
{
    const bt_triangle_rows rows = plan->rows;
    bt_triangle_facts *facts = &plan->facts;
    uint32_t *depths = NULL;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(depths, facts->rows)));
    for (int64_t row = 0; row < facts->rows; row++) {
        uint32_t deepest = 0;
        for (int64_t k = rows.starts[row]; k < rows.starts[row + 1]; k++) {
            deepest = depths[rows.needs[k]] > deepest ? depths[rows.needs[k]] : deepest;
        }
        depths[row] = deepest + 1;
        const int64_t length = rows.starts[row + 1] - rows.starts[row];
        facts->levels = depths[row] > facts->levels ? depths[row] : facts->levels;
        facts->longest_row = length > facts->longest_row ? length : facts->longest_row;
        if (!rows.has_diagonal[row] && bt_plan_row(plan, row) < facts->missing_diagonal) {
            facts->missing_diagonal = (uint32_t)bt_plan_row(plan, row);
        }
    }

    return rocsparse_status_success;
}

static rocsparse_status pack_rows(const bt_cpu_graph *graph, bt_arena *arena, bt_plan *plan)
{
    BT_TRY(bt_pack_rows(plan, graph, NULL, arena, &plan->packed_for_loop));
    if (plan->schedule.lists.count > 0) {
        BT_TRY(bt_pack_rows(plan, graph, &plan->schedule.lists, arena, &plan->packed_for_tasks));
    }
    plan->bytes += plan->packed_for_loop.bytes + plan->packed_for_tasks.bytes;
    return rocsparse_status_success;
}

static rocsparse_status analyse(const bt_options *options, const bt_pattern *pattern,
                                bt_arena *arena, bt_plan *plan)
{
    bt_lines lines;
    rocsparse_status status = bt_lines_open(pattern, &lines);
    if (status == rocsparse_status_success) {
        status = gather_rows(&lines, plan);
    }
    bt_lines_close(&lines);
    BT_TRY(status);
    BT_TRY(measure_rows(arena, plan));
    const bool packs = bt_rows_can_be_packed(plan);
    const double cost = (double)((BT_COST_ROW * plan->facts.rows) + plan->facts.dependencies);
    const bt_cpu_graph graph = {.rows = plan->facts.rows,
                                .levels = plan->facts.levels,
                                .starts = plan->rows.starts,
                                .ends = plan->rows.starts + 1,
                                .needs = plan->rows.needs,
                                .scale = packs ? bt_packed_rows_scale(cost) : 1,
                                .heaviest_scale = HEAVIEST_SCALE,
                                .cache_line_log2 = 3,
                                .has_packed_rows = packs};
    BT_TRY(bt_cpu_schedule_create(&graph, options, &plan->schedule));
    plan->bytes += plan->schedule.lists.bytes;
    return packs ? pack_rows(&graph, arena, plan) : rocsparse_status_success;
}

rocsparse_status bt_plan_create(const bt_queue *queue, const bt_pattern *pattern,
                                bt_triangle triangle, int block_dim, bt_plan **plan)
{
    (void)block_dim;
    bt_plan *made = bt_array_new(1, sizeof *made);
    if (made == NULL) {
        return bt_no_host_memory();
    }
    made->facts = (bt_triangle_facts){
        .rows = pattern->rows, .entries = pattern->entries, .missing_diagonal = BT_NO_PIVOT};
    made->mirrored = triangle.upper != triangle.transposed;
    made->transposed = triangle.transposed;
    bt_arena arena = {0};
    const rocsparse_status status =
        bt_arena_close(&arena, analyse(&queue->options, pattern, &arena, made));
    if (status == rocsparse_status_success) {
        *plan = made;
    } else {
        bt_plan_destroy(made);
    }
    return status;
}

const bt_triangle_facts *bt_plan_describe(const bt_plan *plan)
{
    return &plan->facts;
}

size_t bt_plan_bytes(const bt_plan *plan)
{
    return plan->bytes;
}

void bt_plan_destroy(bt_plan *plan)
{
    if (plan == NULL) {
        return;
    }
    bt_arena_free(&plan->memory);
    bt_cpu_schedule_free(&plan->schedule);
    free(plan);
}
