#include "runtime/pattern_copy.h"

#include <stdlib.h>
#include <string.h>

static size_t bytes_of(bt_indices indices, int64_t count)
{
    return (size_t)count * (indices.wide ? sizeof(int64_t) : sizeof(int32_t));
}

static size_t major_bytes(const bt_pattern *pattern)
{
    const int64_t counts[] = {[BT_CSR] = pattern->rows + 1,
                              [BT_CSC] = pattern->rows + 1,
                              [BT_COO] = pattern->entries,
                              [BT_ELL] = 0};
    return bytes_of(pattern->major, counts[pattern->format]);
}

static size_t minor_bytes(const bt_pattern *pattern)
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
    void *major = malloc(major_bytes(pattern) + 1);
    void *minor = calloc(minor_bytes(pattern) + 1, 1);
    *copy = *pattern;
    copy->major.data = major;
    copy->minor.data = minor;
    if (major == NULL || minor == NULL) {
        return bt_no_host_memory();
    }
    BT_TRY(bt_copy_to_host(queue, major, pattern->major.data, major_bytes(pattern)));
    return bt_copy_to_host(queue, minor, pattern->minor.data,
                           bytes_of(pattern->minor, entries_pointed_at(copy)));
}

bool bt_patterns_equal(const bt_pattern *one, const bt_pattern *another)
{
    return one->format == another->format && one->rows == another->rows &&
           one->columns == another->columns && one->entries == another->entries &&
           one->base == another->base && one->major.wide == another->major.wide &&
           one->minor.wide == another->minor.wide &&
           memcmp(one->major.data, another->major.data, major_bytes(one)) == 0 &&
           memcmp(one->minor.data, another->minor.data, minor_bytes(one)) == 0;
}

void bt_pattern_free(bt_pattern *copy)
{
    free((void *)copy->major.data);
    free((void *)copy->minor.data);
    *copy = (bt_pattern){0};
}
