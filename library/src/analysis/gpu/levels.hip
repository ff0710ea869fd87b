// Checks the rows and finds their levels: a lane takes a row, in the order of the solve.
#include "analysis/gpu/survey.h"
#include "common/gpu/indices.h"

constexpr int WINDOW = 4; // dependencies polled at once
constexpr int32_t NO_ROW = -1;

// Walks a row's dependencies from the farthest to the nearest, which tends to finish last.
struct dependency_walk {
    int64_t next;
    int64_t left;
    int32_t window[WINDOW];
};

BT_DEVICE bool depends(const bt_row_view &view, int64_t row, int64_t column)
{
    return view.upper ? column > row && column < view.rows : column < row && column >= 0;
}

BT_DEVICE dependency_walk check_row(const bt_solve_analysis &work, int64_t row,
                                    thread_totals &totals, int32_t &dependencies)
{
    const bt_row_view &view = work.view;
    // A sorted view ends before the entries that it leaves out, and its pointers are sound.
    const int64_t checked_rows = view.keys != nullptr ? INT64_MAX : view.rows;
    const entry_range range = entries_of(view.starts, checked_rows, view.entries, view.base, row);
    bool broken = range.broken;
    bool falls = false;
    int diagonals = 0;
    int64_t first = range.end;
    int64_t last = range.end - 1;
    int64_t previous = -1;
    int64_t count = 0;
    for (int64_t entry = range.first; entry < range.end; entry++) {
        const int64_t column = from_zero(view.columns, entry, view.base);
        broken |= column < 0 || column >= view.rows || column == previous;
        diagonals += column == row && diagonals < 2;
        if (depends(view, row, column)) {
            first = smaller(first, entry);
            last = entry;
            count++;
        }
        falls |= column != row && column < previous;
        previous = column != row ? column : previous;
    }
    note_first(totals, BT_FIRST_BROKEN, broken || diagonals > 1 || count > INT32_MAX, row);
    note_first(totals, BT_FIRST_MISSING, diagonals == 0, row);
    note_largest(totals, BT_TOTAL_MAY_REPEAT, falls);
    note_largest(totals, BT_TOTAL_LONGEST_ROW, count);
    totals.values[BT_TOTAL_SIZE] += count;
    dependencies = (int32_t)count;
    return {view.upper ? last : first, last - first + 1, {}};
}

BT_DEVICE void refill(dependency_walk &walk, const bt_row_view &view, int64_t row)
{
    BT_UNROLL
    for (int i = 0; i < WINDOW; i++) {
        const int64_t entry = walk.next + (view.upper ? -i : i);
        const int64_t column = i < walk.left ? from_zero(view.columns, entry, view.base) : row;
        walk.window[i] = depends(view, row, column) ? (int32_t)column : NO_ROW;
    }
    walk.next += view.upper ? -WINDOW : WINDOW;
    walk.left -= WINDOW;
}

// Strikes the finished rows from the window; true when none is left in it.
BT_DEVICE bool drain(dependency_walk &walk, const level_board &board, int32_t &level)
{
    int32_t seen[WINDOW];
    BT_UNROLL
    for (int i = 0; i < WINDOW; i++) {
        seen[i] = walk.window[i] != NO_ROW ? peek_level(board, walk.window[i]) : LEVEL_UNKNOWN;
    }
    bool empty = true;
    BT_UNROLL
    for (int i = 0; i < WINDOW; i++) {
        if (seen[i] != LEVEL_UNKNOWN) {
            level = larger(level, seen[i] + 1);
            walk.window[i] = NO_ROW;
        }
        empty &= walk.window[i] == NO_ROW;
    }
    return empty;
}

// A row may wait for a row of its own wave, whose lanes run in lockstep. So no lane loops by
// itself: the wave does, and each lane publishes as soon as its own row is ready.
BT_DEVICE int32_t await_level(const bt_row_view &view, const level_board &board,
                              dependency_walk walk, int64_t row, bool waiting)
{
    int32_t level = 0;
    refill(walk, view, row);
    for (;;) {
        if (waiting && drain(walk, board, level)) {
            if (walk.left > 0) {
                refill(walk, view, row);
            } else {
                publish_level(board, row, level);
                waiting = false;
            }
        }
        if (!wave_any(waiting)) {
            return level;
        }
        keep_waiting(waiting ? (int)row : -1);
    }
}

BT_CROWDED_KERNEL(4)
find_levels_by_value(bt_solve_analysis work)
{
    BT_SHARED(int32_t, near_levels, BT_GROUP_SIZE);
    const int64_t rows = work.view.rows;
    thread_totals totals = {};
    for (;;) {
        const int64_t taken = take_ticket(&work.totals->ticket) * BT_GROUP_SIZE;
        if (taken >= rows) {
            break;
        }
        const level_board board = {work.layout.levels, near_levels,
                                   work.view.upper ? rows - taken - BT_GROUP_SIZE : taken};
        clear_near_level(board);
        const int64_t row = board.first_row + thread_id();
        const bool has_row = row >= 0 && row < rows;
        int32_t dependencies = 0;
        const dependency_walk walk =
            has_row ? check_row(work, row, totals, dependencies) : dependency_walk{};
        const int32_t level = await_level(work.view, board, walk, row, has_row);
        if (has_row) {
            work.order.keys[row] =
                order_key(work.order, level, solve_lanes_log2(dependencies), row);
            work.dependencies[row] = dependencies;
            note_largest(totals, BT_TOTAL_LAST_LEVEL, level);
        }
    }
    report_totals(totals, work.totals);
}

bt_kernel bt_find_levels_kernel(void)
{
    return BT_KERNEL_OF(find_levels_by_value);
}
