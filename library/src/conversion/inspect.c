#include "conversion/inspect.h"

#include "conversion/convert.h"
#include "conversion/inspect_loops.h"

#include <inttypes.h>

static rocsparse_status check_span(const bt_queue *queue, const bt_pattern *pattern)
{
    const int32_t *pointers = pattern->major.data;
    int32_t first = 0;
    int32_t last = 0;
    BT_TRY(bt_copy_to_host(queue, &first, pointers, sizeof first));
    BT_TRY(bt_copy_to_host(queue, &last, pointers + pattern->rows, sizeof last));
    const int64_t span = (int64_t)last - first;
    return span == pattern->entries
               ? rocsparse_status_success
               : bt_fail(rocsparse_status_invalid_value,
                         "nnz is %" PRId64 ", but row_ptr spans %" PRId64 " entries",
                         pattern->entries, span);
}

static rocsparse_status run_steps(const bt_queue *queue, const bt_inspection_work *work,
                                  bt_findings *found)
{
    BT_TRY(bt_fill_bytes(queue, work->first_rows, 0xff, sizeof found->first_rows));
    BT_TRY(BT_LOOP(queue, inspect_pointers, work));
    BT_TRY(BT_LOOP(queue, inspect_entries, work));
    return bt_copy_to_host(queue, found->first_rows, work->first_rows, sizeof found->first_rows);
}

// Twins are neighbours in a sorted copy.
static rocsparse_status find_distant_repeat(bt_arena *arena, bt_inspection_work work,
                                            uint32_t *first_row)
{
    const bt_pattern *pattern = &work.of.pattern;
    size_t bytes = 0;
    int32_t *columns = NULL;
    char *scratch = NULL;
    BT_TRY(bt_conversion_scratch_bytes(BT_SORT_ROWS, pattern->entries, &bytes));
    BT_TRY(BT_TAKE(arena, BT_ARRAY(columns, pattern->entries), BT_ARRAY(scratch, bytes)));
    BT_TRY(bt_copy_on_device(arena->queue, columns, pattern->minor.data,
                             pattern->entries * sizeof *columns));
    work.of.pattern.minor.data = columns;
    work.of.values.data = NULL;
    const bt_conversion sort = {.from = *pattern, .to.minor = columns, .scratch = scratch};
    bt_findings sorted;
    BT_TRY(bt_convert(arena->queue, BT_SORT_ROWS, &sort));
    BT_TRY(run_steps(arena->queue, &work, &sorted));
    *first_row = sorted.first_rows[BT_REPEATED_COLUMN];
    return rocsparse_status_success;
}

rocsparse_status bt_inspect(bt_arena *arena, const bt_inspection *inspection, bt_findings *found)
{
    bt_inspection_work work = {.items = inspection->pattern.rows, .of = *inspection};
    BT_TRY(check_span(arena->queue, &inspection->pattern));
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work.first_rows, BT_FINDING_COUNT)));
    BT_TRY(run_steps(arena->queue, &work, found));
    if (inspection->any_order && found->first_rows[BT_FALLING_COLUMN] != BT_NO_PIVOT) {
        return find_distant_repeat(arena, work, &found->first_rows[BT_REPEATED_COLUMN]);
    }
    return rocsparse_status_success;
}

rocsparse_status bt_require_sorted_rows(bt_arena *arena, const bt_pattern *pattern,
                                        uint32_t *lacking_diagonal)
{
    static const struct {
        bt_finding kind;
        rocsparse_status status;
        const char *fault;
    } refusals[] = {
        {BT_BAD_POINTER, rocsparse_status_invalid_value,
         "row_ptr falls, or does not start at the index base,"},
        {BT_COLUMN_OUT_OF_RANGE, rocsparse_status_invalid_value, "col_ind is out of range"},
        {BT_REPEATED_COLUMN, rocsparse_status_invalid_value, "col_ind repeats a column"},
        {BT_FALLING_COLUMN, rocsparse_status_requires_sorted_storage, "col_ind is not sorted"},
    };
    bt_findings found;
    BT_TRY(bt_inspect(arena, &(bt_inspection){.pattern = *pattern}, &found));
    for (size_t k = 0; k < sizeof refusals / sizeof *refusals; k++) {
        const uint32_t row = found.first_rows[refusals[k].kind];
        if (row != BT_NO_PIVOT) {
            return bt_fail(refusals[k].status, "%s in row %" PRId64, refusals[k].fault,
                           (int64_t)row + pattern->base);
        }
    }
    *lacking_diagonal = found.first_rows[BT_LACKING_DIAGONAL];
    return rocsparse_status_success;
}
