// A checked square pattern of any format in host memory, read line by line. A line is a column in
// CSC, and a row otherwise.
#pragma once

#include "common/inline.h"
#include "common/status.h"
#include "common/view.h"

typedef struct {
    int64_t line;
    const char *cause; // NULL: there is no fault
} bt_line_fault;

typedef struct {
    bt_pattern pattern;
    int64_t *starts; // of the lines, from zero, then the entry count; NULL for ELL
    bool sorted;     // every line ascends
    int64_t first_unsorted;
    bt_line_fault fault; // the first
} bt_lines;

// The positions first, first + step, ... in the caller's arrays.
typedef struct {
    int64_t first;
    int64_t step;
    int64_t length;
} bt_line;

// Refuses broken structure as bt_plan_create promises. Close the lines whatever the status.
rocsparse_status bt_lines_open(const bt_pattern *pattern, bt_lines *lines);
void bt_lines_close(bt_lines *lines);

BT_INLINE bt_line bt_line_at(const bt_lines *lines, int64_t line)
{
    if (lines->starts == NULL) {
        return (bt_line){line, lines->pattern.rows, lines->pattern.entries / lines->pattern.rows};
    }
    return (bt_line){lines->starts[line], 1, lines->starts[line + 1] - lines->starts[line]};
}

// Where an entry lies along its line, from zero. Negative for padding.
BT_INLINE int64_t bt_minor_at(const bt_lines *lines, int64_t position)
{
    const int64_t index = bt_index_at(lines->pattern.minor, position);
    return index < 0 ? -1 : index - lines->pattern.base;
}
