#include "symbolic/patterns.h"

#include <stdlib.h>

// Entries in any order, with repeats. Each is row * 2^32 + column.
typedef struct {
    int32_t rows;
    int32_t count;
    int64_t *keys;
} entry_list;

int32_t random_below(int32_t limit)
{
    static uint64_t state;
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int32_t)((state >> 32U) * (uint64_t)limit >> 32U);
}

static void add(entry_list *list, int32_t row, int32_t column)
{
    list->keys[list->count++] = (int64_t)row << 32 | column;
}

static entry_list diagonal_with_room(int32_t rows, int32_t room)
{
    entry_list list = {rows, 0, NEW(int64_t, rows + room)};
    for (int32_t row = 0; row < rows; row++) {
        add(&list, row, row);
    }
    return list;
}

static int compare_keys(const void *first, const void *second)
{
    const int64_t a = *(const int64_t *)first;
    const int64_t b = *(const int64_t *)second;
    return (a > b) - (a < b);
}

static bt_host_pattern compressed(entry_list list)
{
    const bt_host_pattern pattern = {list.rows, NEW(int32_t, list.rows + 1),
                                     NEW(int32_t, list.count)};
    qsort(list.keys, list.count, sizeof *list.keys, compare_keys);
    int32_t entries = 0;
    for (int32_t k = 0; k < list.count; k++) {
        if (k == 0 || list.keys[k] != list.keys[k - 1]) {
            pattern.columns[entries++] = (int32_t)(list.keys[k] & INT32_MAX);
            pattern.starts[(list.keys[k] >> 32) + 1] = entries;
        }
    }
    return pattern;
}

bt_host_pattern random_pattern(int32_t rows, int32_t entries)
{
    entry_list list = diagonal_with_room(rows, entries);
    for (int32_t k = 0; k < entries && rows > 0; k++) {
        const int32_t row = random_below(rows);
        add(&list, row, random_below(rows));
    }
    return compressed(list);
}

static void couple(entry_list *list, int32_t a, int32_t b)
{
    add(list, a, b);
    add(list, b, a);
}

bt_host_pattern mesh(int32_t width, int32_t height)
{
    entry_list list = diagonal_with_room(width * height, 4 * width * height);
    for (int32_t row = 0; row < list.rows; row++) {
        if (row % width > 0) {
            couple(&list, row, row - 1);
        }
        if (row >= width) {
            couple(&list, row, row - width);
        }
    }
    return compressed(list);
}

bt_host_pattern star(int32_t rows, int32_t hub)
{
    entry_list list = diagonal_with_room(rows, 2 * rows);
    for (int32_t row = 0; row < rows; row++) {
        couple(&list, row, hub);
    }
    return compressed(list);
}

bt_host_pattern lower_triangle(bt_host_pattern pattern)
{
    entry_list list = diagonal_with_room(pattern.rows, pattern.starts[pattern.rows]);
    for (int32_t row = 0; row < pattern.rows; row++) {
        for (int32_t e = pattern.starts[row]; pattern.columns[e] < row; e++) {
            add(&list, row, pattern.columns[e]);
        }
    }
    return compressed(list);
}

bt_host_pattern reordered(bt_host_pattern pattern, const int32_t *order)
{
    int32_t *places = NEW(int32_t, pattern.rows);
    for (int32_t k = 0; k < pattern.rows; k++) {
        places[order[k]] = k;
    }
    entry_list list = diagonal_with_room(pattern.rows, pattern.starts[pattern.rows]);
    for (int32_t row = 0; row < pattern.rows; row++) {
        for (int32_t e = pattern.starts[row]; e < pattern.starts[row + 1]; e++) {
            add(&list, places[row], places[pattern.columns[e]]);
        }
    }
    return compressed(list);
}

bt_host_pattern shuffled(bt_host_pattern pattern)
{
    int32_t *order = NEW(int32_t, pattern.rows);
    for (int32_t k = 0; k < pattern.rows; k++) {
        const int32_t other = random_below(k + 1);
        order[k] = order[other];
        order[other] = k;
    }
    return reordered(pattern, order);
}

int32_t position_of(bt_host_pattern pattern, int32_t row, int32_t column)
{
    for (int32_t e = pattern.starts[row]; e < pattern.starts[row + 1]; e++) {
        if (pattern.columns[e] == column) {
            return e;
        }
    }
    return -1;
}
