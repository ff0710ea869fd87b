#include "schedule/lines.h"

#include "common/host_array.h"

#include <inttypes.h>

static bool is_in_range(const bt_pattern *pattern, int64_t index)
{
    return index >= pattern->base && index - pattern->base < pattern->rows;
}

// Each of the next two fills the starts up to the first line that it finds fault with.
static bt_line_fault read_pointers(const bt_pattern *pattern, int64_t *starts)
{
    if (bt_index_at(pattern->major, 0) != pattern->base) {
        return (bt_line_fault){0, "does not start at the index base"};
    }
    for (int64_t line = 0; line < pattern->rows; line++) {
        const int64_t end = bt_index_at(pattern->major, line + 1);
        if (end < starts[line] + pattern->base) {
            return (bt_line_fault){line, "ends before it starts"};
        }
        starts[line + 1] = end - pattern->base;
        if (starts[line + 1] > pattern->entries) {
            return (bt_line_fault){line, "ends after the last entry"};
        }
    }
    if (starts[pattern->rows] != pattern->entries) {
        return (bt_line_fault){pattern->rows - 1, "ends before the last entry"};
    }
    return (bt_line_fault){pattern->rows, NULL};
}

static bt_line_fault compress_rows(const bt_pattern *pattern, int64_t *starts)
{
    int64_t line = 0;
    for (int64_t position = 0; position < pattern->entries; position++) {
        const int64_t row = bt_index_at(pattern->major, position);
        if (!is_in_range(pattern, row) || row - pattern->base < line) {
            return (bt_line_fault){line, "holds or ends at a row index out of range or order"};
        }
        while (line < row - pattern->base) {
            starts[++line] = position;
        }
    }
    while (line < pattern->rows) {
        starts[++line] = pattern->entries;
    }
    return (bt_line_fault){pattern->rows, NULL};
}

// Returns the fault, or NULL. Repeats are left to `repeats_an_index`, if the line does not ascend.
static const char *check_indices(const bt_lines *lines, int64_t number, bool *ascends)
{
    const bt_pattern *pattern = &lines->pattern;
    const bt_line line = bt_line_at(lines, number);
    int64_t previous = -1;
    bool rises = true;
    for (int64_t k = 0; k < line.length; k++) {
        const int64_t index = bt_index_at(pattern->minor, line.first + (k * line.step));
        if (index < 0 && pattern->format == BT_ELL) {
            continue;
        }
        if (!is_in_range(pattern, index)) {
            return "has an index out of range";
        }
        rises &= index > previous;
        previous = index;
    }
    *ascends = rises;
    return NULL;
}

// `seen_in` holds, for each index, one more than the latest line that had it.
static bool repeats_an_index(const bt_lines *lines, int64_t number, uint32_t *seen_in)
{
    const bt_line line = bt_line_at(lines, number);
    for (int64_t k = 0; k < line.length; k++) {
        const int64_t index = bt_minor_at(lines, line.first + (k * line.step));
        if (index < 0) {
            continue;
        }
        if (seen_in[index] == number + 1) {
            return true;
        }
        seen_in[index] = (uint32_t)number + 1;
    }
    return false;
}

// Looks for a fault before the one that is known. False if there is no memory.
static bool check_lines(bt_lines *lines)
{
    uint32_t *seen_in = NULL;
    for (int64_t line = 0; line < lines->fault.line; line++) {
        bool ascends = true;
        const char *cause = check_indices(lines, line, &ascends);
        if (!ascends && lines->sorted) {
            lines->sorted = false;
            lines->first_unsorted = line;
            seen_in = bt_array_new(lines->pattern.rows, sizeof *seen_in);
            if (seen_in == NULL) {
                return false;
            }
        }
        if (!ascends && repeats_an_index(lines, line, seen_in)) {
            cause = "repeats an index";
        }
        if (cause != NULL) {
            lines->fault = (bt_line_fault){line, cause};
        }
    }
    free(seen_in);
    return true;
}

rocsparse_status bt_lines_open(const bt_pattern *pattern, bt_lines *lines)
{
    *lines = (bt_lines){.pattern = *pattern, .sorted = true, .fault.line = pattern->rows};
    if (pattern->rows < 1 || pattern->rows > INT32_MAX || pattern->entries > INT64_MAX / 256) {
        return bt_fail(rocsparse_status_invalid_size,
                       "cannot analyse %" PRId64 " rows with %" PRId64 " entries", pattern->rows,
                       pattern->entries);
    }
    if (pattern->format != BT_ELL) {
        lines->starts = bt_array_new(pattern->rows + 1, sizeof *lines->starts);
        if (lines->starts == NULL) {
            return bt_no_host_memory();
        }
        lines->fault = pattern->format == BT_COO ? compress_rows(pattern, lines->starts)
                                                 : read_pointers(pattern, lines->starts);
    }
    if (!check_lines(lines)) {
        return bt_no_host_memory();
    }
    return lines->fault.cause == NULL ? rocsparse_status_success : rocsparse_status_invalid_value;
}

void bt_lines_close(bt_lines *lines)
{
    free(lines->starts);
    lines->starts = NULL;
}
