// The steps that find strong fill. An item is an entry (i, k), whose column is a pivot for its row
// if it has the earlier colour. Eliminating k then fills (i, j) for each later neighbour j of k.
#pragma once

#include "common/item.h"
#include "precond/object/steps/steps.h"

// Of a product, as a share of the diagonal. Weaker ones cost an apply more than they save.
#define LEAST_STRENGTH 0.01F

// Longer rows take no part, or one lane would hold up the device.
enum { LONGEST_FILLED_ROW = 128 };

// An entry's strength is its size over the roots of its two diagonals.
BT_STEP void weigh_entry(const bt_fill_work *work, int64_t entry)
{
    const bt_owned_pattern *pattern = &work->pattern;
    const int32_t row = pattern->row_of[entry];
    const int32_t column = pattern->columns[entry];
    const double unit =
        sqrt(work->sizes[pattern->diagonals[row]]) * sqrt(work->sizes[pattern->diagonals[column]]);
    const bool takes_part =
        unit > 0 && pattern->starts[row + 1] - pattern->starts[row] <= LONGEST_FILLED_ROW &&
        pattern->starts[column + 1] - pattern->starts[column] <= LONGEST_FILLED_ROW;
    work->strengths[entry] = takes_part ? (float)fmin(work->sizes[entry] / unit, 1e9) : 0;
    if (row == column) {
        work->colours[row] = bt_colour_of(work->numbers[row], work->cycle);
    }
}

BT_STEP bool is_pivot(const bt_fill_work *work, int32_t entry, int32_t row)
{
    return work->strengths[entry] > 0 &&
           work->colours[work->pattern.columns[entry]] < work->colours[row];
}

// Whether the entries (i, k) and (k, j), with k a pivot for i, have a strong product.
BT_STEP bool is_strong(const bt_fill_work *work, int32_t left, int32_t right)
{
    const int32_t *columns = work->pattern.columns;
    return work->strengths[left] * work->strengths[right] >= LEAST_STRENGTH &&
           work->colours[columns[left]] < work->colours[columns[right]];
}

BT_STEP int32_t position_in_row(const bt_owned_pattern *pattern, int32_t row, int32_t column)
{
    return search_columns(pattern->columns, pattern->starts[row], pattern->starts[row + 1], column);
}

// Whether the row lacks the column j, and none of its entries before `left` fills it.
BT_STEP bool is_new(const bt_fill_work *work, int32_t left, int32_t j)
{
    const bt_owned_pattern *pattern = &work->pattern;
    const int32_t i = pattern->row_of[left];
    bool lacks = position_in_row(pattern, i, j) < 0;
    for (int32_t earlier = pattern->starts[i]; lacks && earlier < left; earlier++) {
        const int32_t right = is_pivot(work, earlier, i)
                                  ? position_in_row(pattern, pattern->columns[earlier], j)
                                  : -1;
        lacks = right < 0 || !is_strong(work, earlier, right);
    }
    return lacks;
}

// Returns how much the entry fills, and writes those columns to `added` unless that is NULL.
BT_STEP int32_t find_strong_fill(const bt_fill_work *work, int32_t left, int32_t *added,
                                 int32_t *in_a_colour)
{
    const bt_owned_pattern *pattern = &work->pattern;
    const int32_t i = pattern->row_of[left];
    const int32_t k = pattern->columns[left];
    const int32_t end = is_pivot(work, left, i) ? pattern->starts[k + 1] : 0;
    int32_t count = 0;
    for (int32_t right = pattern->starts[k]; right < end; right++) {
        const int32_t j = pattern->columns[right];
        if (j == i || !is_strong(work, left, right) || !is_new(work, left, j)) {
            continue;
        }
        if (work->colours[i] == work->colours[j]) {
            ++*in_a_colour;
            continue;
        }
        if (added != NULL) {
            added[count] = j;
        }
        count++;
    }
    return count;
}

// There is one more item.
BT_STEP void count_strong_fill(const bt_fill_work *work, int64_t entry)
{
    int32_t in_a_colour = 0;
    work->added_before[entry] = entry < work->pattern.entries
                                    ? find_strong_fill(work, (int32_t)entry, NULL, &in_a_colour)
                                    : 0;
    if (in_a_colour > 0) {
        add_to(work->buckets + entry % BT_BUCKETS, (uint64_t)in_a_colour * BT_FIXED_POINT_ONE);
    }
}

// Each entry is followed by its fill.
BT_STEP void write_strong_fill(const bt_fill_work *work, int64_t entry)
{
    const bt_owned_pattern *pattern = &work->pattern;
    const bt_owned_pattern *padded = &work->padded;
    const int32_t row = pattern->row_of[entry];
    const int32_t first = (int32_t)(entry + work->added_before[entry]);
    const int32_t end = (int32_t)(entry + 1 + work->added_before[entry + 1]);
    padded->columns[first] = pattern->columns[entry];
    padded->origins[first] = pattern->origins[entry];
    if (end > first + 1) {
        int32_t in_a_colour = 0;
        find_strong_fill(work, (int32_t)entry, padded->columns + first + 1, &in_a_colour);
    }
    for (int32_t position = first + 1; position < end; position++) {
        padded->origins[position] = BT_ZERO_ORIGIN;
    }
    if (entry == 0) {
        padded->starts[0] = 0;
    }
    if (entry + 1 == pattern->starts[row + 1]) {
        padded->starts[row + 1] = end;
    }
}
