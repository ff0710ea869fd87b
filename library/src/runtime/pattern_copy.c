#include "runtime/pattern_copy.h"

#include <stdlib.h>

static size_t bytes_of(bt_indices indices, int64_t count)
{
    return (size_t)count * (indices.wide ? sizeof(int64_t) : sizeof(int32_t));
}

int64_t bt_major_count(const bt_pattern *pattern)
{
    const int64_t counts[] = {[BT_CSR] = pattern->rows + 1,
                              [BT_CSC] = pattern->rows + 1,
                              [BT_COO] = pattern->entries,
                              [BT_ELL] = 0};
    return counts[pattern->format];
}

size_t bt_major_bytes(const bt_pattern *pattern)
{
    return bytes_of(pattern->major, bt_major_count(pattern));
}

size_t bt_minor_bytes(const bt_pattern *pattern)
{
    return bytes_of(pattern->minor, pattern->entries);
}

// The entry count may be what is wrong, so it alone is no reason to read that far.
static int64_t entries_pointed_at(const bt_pattern *copy)
{
    if (copy->format != BT_CSR && copy->format != BT_CSC) {
        return copy->entries;
    }
    int64_t end = copy->base;
    for (int64_t line = 0; line <= copy->rows; line++) {
        const int64_t pointer = bt_index_at(copy->major, line);
        end = pointer > end ? pointer : end;
    }
    return end - copy->base < copy->entries ? end - copy->base : copy->entries;
}

rocsparse_status bt_pattern_fetch(const bt_queue *queue, const bt_pattern *pattern,
                                  bt_pattern *copy)
{
    void *major = malloc(bt_major_bytes(pattern) + 1);
    void *minor = calloc(bt_minor_bytes(pattern) + 1, 1);
    *copy = *pattern;
    copy->major.data = major;
    copy->minor.data = minor;
    if (major == NULL || minor == NULL) {
        return bt_no_host_memory();
    }
    BT_TRY(bt_copy_to_host(queue, major, pattern->major.data, bt_major_bytes(pattern)));
    return bt_copy_to_host(queue, minor, pattern->minor.data,
                           bytes_of(pattern->minor, entries_pointed_at(copy)));
}

void bt_pattern_free(bt_pattern *copy)
{
    free((void *)copy->major.data);
    free((void *)copy->minor.data);
    *copy = (bt_pattern){0};
}
