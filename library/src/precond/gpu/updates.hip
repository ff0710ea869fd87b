// Counts and lists a factorization's updates.
#include "precond/gpu/update_walk.h"
#include "schedule/gpu/thread_totals.h"

BT_KERNEL survey_updates(bt_updates work)
{
    const bt_factor_rows &rows = work.rows;
    thread_totals<BT_UPDATED_ENTRIES + 1, BT_ANY_LATE_PIVOT + 1> totals = {};
    for_each_searched_entry(work, [&](int64_t position, team lanes) {
        const int32_t i = rows.row_of[position];
        const int32_t j = rows.columns[position];
        const int32_t level = rows.levels[smaller(i, j)];
        const int64_t count =
            find_updates(work, position, lanes, [&](int64_t, int64_t left, int64_t) {
                note_largest(totals, BT_ANY_LATE_PIVOT, rows.levels[rows.columns[left]] >= level);
            });
        if (lanes.lane == 0) {
            work.starts[position] = count;
            totals.sums[BT_UPDATES] += count;
            totals.sums[BT_LOWER_UPDATES] += j < i ? count : 0;
            totals.sums[BT_UPDATED_ENTRIES] += j != i && count > 0;
        }
    });
    if (group_id() == 0 && thread_id() == 0) {
        work.starts[rows.pattern.entries] = 0;
    }
    report_totals(totals, work.totals);
}

BT_KERNEL list_updates(bt_updates work)
{
    for_each_searched_entry(work, [&](int64_t position, team lanes) {
        const int64_t start = work.starts[position];
        if (work.starts[position + 1] > start) {
            find_updates(work, position, lanes, [&](int64_t number, int64_t left, int64_t right) {
                work.list[start + number] = {(int32_t)left, (int32_t)right};
            });
        }
    });
}

bt_update_kernels bt_get_update_kernels(void)
{
    return {BT_KERNEL_OF(survey_updates), BT_KERNEL_OF(list_updates)};
}
