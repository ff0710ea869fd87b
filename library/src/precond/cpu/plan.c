#include "precond/cpu/plan.h"

#include "common/host_array.h"
#include "precond/cpu/matches.h"
#include "schedule/lines.h"

enum { LONGEST_LIST_BYTES = 1 + (2 * BT_MOST_LISTED) };

typedef struct {
    bt_cpu_factor_rows *rows;
    bool hermitian;
    int64_t used; // bytes of the match lists
    int64_t capacity;
} lister;

// Takes over the lines' starts.
static rocsparse_status copy_rows(bt_lines *lines, bt_factor_plan *plan)
{
    if (!lines->sorted) {
        return rocsparse_status_requires_sorted_storage;
    }
    const int64_t count = lines->pattern.rows;
    bt_cpu_factor_rows *rows = &plan->rows;
    rows->starts = lines->starts;
    lines->starts = NULL;
    BT_TRY(BT_TAKE_ON_HOST(&plan->memory, BT_ARRAY(rows->columns, lines->pattern.entries),
                           BT_ARRAY(rows->diagonals, count), BT_ARRAY(rows->has_diagonal, count),
                           BT_ARRAY(rows->match_list_starts, count)));
    plan->missing_diagonal = BT_NO_PIVOT;
    for (int64_t row = count - 1; row >= 0; row--) {
        const int64_t end = rows->starts[row + 1];
        int64_t diagonal = rows->starts[row];
        for (int64_t position = diagonal; position < end; position++) {
            rows->columns[position] = (uint32_t)bt_minor_at(lines, position);
            diagonal += rows->columns[position] < row;
        }
        rows->diagonals[row] = diagonal;
        rows->has_diagonal[row] = diagonal < end && rows->columns[diagonal] == row;
        if (!rows->has_diagonal[row]) {
            plan->missing_diagonal = (uint32_t)row;
        }
    }
    return rocsparse_status_success;
}

static bool resize_lists(lister *out, int64_t capacity)
{
    uint8_t *match_lists = realloc(out->rows->match_lists, (size_t)capacity);
    if (match_lists != NULL) {
        out->rows->match_lists = match_lists;
        out->capacity = capacity;
    }
    return match_lists != NULL;
}

// Appends one entry's list. Returns the number of its matches, or a bound on it.
static int64_t list_matches(lister *out, int64_t row, int64_t position)
{
    uint8_t *list = out->rows->match_lists + out->used++;
    bt_matches matches = bt_matches_search(out->rows, row, position, out->hermitian);
    const bt_match from = matches.from;
    int64_t count = 0;
    for (bt_match match; bt_matches_next_found(&matches, out->rows->columns, &match); count++) {
        const bt_match offset = {match.own - from.own, match.other - from.other};
        if (count == BT_MOST_LISTED || offset.own > UINT8_MAX || offset.other > UINT8_MAX) {
            const int64_t own = matches.end.own - from.own;
            const int64_t other = matches.end.other - from.other;
            list[0] = BT_UNLISTED;
            return own < other ? own : other;
        }
        list[1 + (2 * count)] = (uint8_t)offset.own;
        list[2 + (2 * count)] = (uint8_t)offset.other;
    }
    list[0] = (uint8_t)count;
    out->used += 2 * count;
    return count;
}

// Also finds what each row costs.
static rocsparse_status list_rows(lister *out, int64_t count, int block_dim, float *costs)
{
    bt_cpu_factor_rows *rows = out->rows;
    const float product_cost = (float)block_dim * (float)block_dim * (float)block_dim;
    for (int64_t row = 0; row < count; row++) {
        rows->match_list_starts[row] = out->used;
        int64_t pivots = 1;
        int64_t products = 0;
        // A row never gets past a missing pivot.
        for (int64_t position = rows->starts[row];
             position < rows->diagonals[row] && rows->has_diagonal[rows->columns[position]];
             position++, pivots++) {
            if (out->capacity - out->used < LONGEST_LIST_BYTES &&
                !resize_lists(out, (2 * out->capacity) + LONGEST_LIST_BYTES)) {
                return bt_no_host_memory();
            }
            products += list_matches(out, row, position);
        }
        costs[row] = (float)(BT_COST_ROW * pivots) + ((float)(pivots + products) * product_cost);
    }
    return resize_lists(out, out->used + 1) ? rocsparse_status_success : bt_no_host_memory();
}

// A hint for the scheduler.
static int64_t count_levels(const bt_cpu_factor_rows *rows, int64_t count, uint32_t *depths)
{
    uint32_t levels = 0;
    for (int64_t row = 0; row < count; row++) {
        uint32_t deepest = 0;
        for (int64_t position = rows->starts[row]; position < rows->diagonals[row]; position++) {
            const uint32_t depth = depths[rows->columns[position]];
            deepest = depth > deepest ? depth : deepest;
        }
        depths[row] = deepest + 1;
        levels = depths[row] > levels ? depths[row] : levels;
    }
    return levels;
}

static rocsparse_status plan_work(const bt_options *options, const bt_pattern *pattern,
                                  bool hermitian, int block_dim, bt_arena *arena,
                                  bt_factor_plan *plan)
{
    bt_cpu_factor_rows *rows = &plan->rows;
    lister out = {.rows = rows, .hermitian = hermitian};
    float *costs = NULL;
    uint32_t *depths = NULL;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(costs, pattern->rows), BT_ARRAY(depths, pattern->rows)));
    BT_TRY(list_rows(&out, pattern->rows, block_dim, costs));
    const bt_cpu_graph graph = {.rows = pattern->rows,
                                .levels = count_levels(rows, pattern->rows, depths),
                                .starts = rows->starts,
                                .ends = rows->diagonals,
                                .needs = rows->columns,
                                .costs = costs,
                                .scale = 1,
                                .heaviest_scale = 1};
    BT_TRY(bt_cpu_schedule_create(&graph, options, &plan->schedule));
    plan->bytes = ((size_t)pattern->rows * ((3 * sizeof(int64_t)) + sizeof(bool))) +
                  ((size_t)pattern->entries * sizeof *rows->columns) + (size_t)out.used +
                  plan->schedule.lists.bytes;
    return rocsparse_status_success;
}

static rocsparse_status read_pattern(const bt_pattern *pattern, bt_factor_plan *plan)
{
    bt_lines lines;
    rocsparse_status status = bt_lines_open(pattern, &lines);
    if (status == rocsparse_status_success) {
        status = copy_rows(&lines, plan);
    }
    bt_lines_close(&lines);
    return status;
}

rocsparse_status bt_factor_plan_create(const bt_queue *queue, const bt_pattern *pattern,
                                       bool hermitian, int block_dim, bt_factor_plan **plan)
{
    bt_factor_plan *made = bt_array_new(1, sizeof *made);
    if (made == NULL) {
        return bt_no_host_memory();
    }
    rocsparse_status status = read_pattern(pattern, made);
    if (status == rocsparse_status_success) {
        bt_arena arena = {0};
        status = bt_arena_close(
            &arena, plan_work(&queue->options, pattern, hermitian, block_dim, &arena, made));
    }
    if (status == rocsparse_status_success) {
        *plan = made;
    } else {
        bt_factor_plan_destroy(made);
    }
    return status;
}

uint32_t bt_factor_plan_missing_diagonal(const bt_factor_plan *plan)
{
    return plan->missing_diagonal;
}

size_t bt_factor_plan_bytes(const bt_factor_plan *plan)
{
    return plan->bytes;
}

void bt_factor_plan_destroy(bt_factor_plan *plan)
{
    if (plan == NULL) {
        return;
    }
    free(plan->rows.starts);

    free(plan->rows.match_lists);
    bt_arena_free(&plan->memory);
    bt_cpu_schedule_free(&plan->schedule);
    free(plan);
}
