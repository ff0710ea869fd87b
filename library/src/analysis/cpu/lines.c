#include "analysis/cpu/lines.h"

#include "common/cpu/array.h"

#include <inttypes.h>

static rocsparse_status refuse_line(const bt_pattern *pattern, int64_t line, const char *fault)
{
    return bt_fail(rocsparse_status_invalid_value, "%s %" PRId64 " %s",
                   pattern->format == BT_CSC ? "column" : "row", line + pattern->base, fault);
}

static bool is_in_range(const bt_pattern *pattern, int64_t index)
{
    return index >= pattern->base && index - pattern->base < pattern->rows;
}

static rocsparse_status read_pointers(const bt_pattern *pattern, int64_t *starts)
{
    if (bt_index_at(pattern->major, 0) != pattern->base) {
        return refuse_line(pattern, 0, "does not start at the index base");
    }
    for (int64_t line = 0; line < pattern->rows; line++) {
        const int64_t end = bt_index_at(pattern->major, line + 1);
        if (end < starts[line] + pattern->base) {
            return refuse_line(pattern, line, "ends before it starts");
        }
        starts[line + 1] = end - pattern->base;
        if (starts[line + 1] > pattern->entries) {
            return refuse_line(pattern, line, "ends after the last entry");
        }
    }
    if (starts[pattern->rows] != pattern->entries) {
        return refuse_line(pattern, pattern->rows - 1, "ends before the last entry");
    }
    return rocsparse_status_success;
}

static rocsparse_status compress_rows(const bt_pattern *pattern, int64_t *starts)
{
    int64_t line = 0;
    for (int64_t position = 0; position < pattern->entries; position++) {
        const int64_t row = bt_index_at(pattern->major, position);
        if (!is_in_range(pattern, row) || row - pattern->base < line) {
            return bt_fail(rocsparse_status_invalid_value,
                           "row %" PRId64 " of entry %" PRId64 " is out of range or out of order",
                           row, position);
        }
        while (line < row - pattern->base) {
            starts[++line] = position;
        }
    }
    while (line < pattern->rows) {
        starts[++line] = pattern->entries;
    }
    return rocsparse_status_success;
}

static rocsparse_status check_line(const bt_lines *lines, int64_t number, bool *sorted)
{
    const bt_pattern *pattern = &lines->pattern;
    const bt_line line = bt_line_at(lines, number);
    int64_t previous = -1;
    int64_t diagonals = 0;
    bool falls = false;
    for (int64_t k = 0; k < line.length; k++) {
        const int64_t index = bt_index_at(pattern->minor, line.first + (k * line.step));
        if (index < 0 && pattern->format == BT_ELL) {
            continue;
        }
        if (!is_in_range(pattern, index)) {
            return refuse_line(pattern, number, "has an index out of range");
        }
        diagonals += index - pattern->base == number;
        if (index == previous || diagonals > 1) {
            return refuse_line(pattern, number, "repeats an index");
        }
        falls |= index < previous;
        previous = index;
    }
    *sorted &= !falls;
    return rocsparse_status_success;
}

rocsparse_status bt_lines_open(const bt_pattern *pattern, bt_lines *lines)
{
    *lines = (bt_lines){.pattern = *pattern, .sorted = true};
    if (pattern->rows < 1 || pattern->rows > INT32_MAX || pattern->entries > INT64_MAX / 256) {
        return bt_fail(rocsparse_status_invalid_size,
                       "cannot analyse %" PRId64 " rows with %" PRId64 " entries", pattern->rows,
                       pattern->entries);
    }
    if (pattern->format != BT_ELL) {
        lines->starts = bt_array_new(pattern->rows + 1, sizeof *lines->starts);
        if (lines->starts == NULL) {
            return bt_out_of_memory();
        }
        BT_TRY(pattern->format == BT_COO ? compress_rows(pattern, lines->starts)
                                         : read_pointers(pattern, lines->starts));
    }
    for (int64_t line = 0; line < pattern->rows; line++) {
        BT_TRY(check_line(lines, line, &lines->sorted));
    }
    return rocsparse_status_success;
}

void bt_lines_close(bt_lines *lines)
{
    free(lines->starts);
    lines->starts = NULL;
}
