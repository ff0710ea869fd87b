// Sorts and sums on the host. Both write all the space that they asked for, as a GPU's may.
#include "runtime/gpu/sort.h"
#include "runtime/host/stream.h"

#include <string.h>

enum { DIGIT_BITS = 8, SPACE_ALIGNMENT = 256 };

typedef struct {
    uint64_t *space;
    const uint64_t *keys;
    uint64_t *sorted;
    int64_t count;
    int first_bit;
    int end_bit;
} sort_job;

typedef struct {
    void *space;
    int64_t *items;
    int64_t count;
} sum_job;

static size_t space_for(int64_t count)
{
    return (size_t)count * sizeof(uint64_t);
}

static void sum_in_place(int64_t *items, int64_t count)
{
    int64_t sum = 0;
    for (int64_t i = 0; i < count; i++) {
        const int64_t item = items[i];
        items[i] = sum;
        sum += item;
    }
}

static void run_sort(const void *arguments)
{
    const sort_job *job = arguments;
    memcpy(job->sorted, job->keys, space_for(job->count));
    for (int bit = job->first_bit; bit < job->end_bit; bit += DIGIT_BITS) {
        const int width = job->end_bit - bit < DIGIT_BITS ? job->end_bit - bit : DIGIT_BITS;
        const uint64_t mask = ((uint64_t)1 << width) - 1;
        int64_t starts[1 << DIGIT_BITS] = {0};
        memcpy(job->space, job->sorted, space_for(job->count));
        for (int64_t i = 0; i < job->count; i++) {
            starts[job->space[i] >> bit & mask]++;
        }
        sum_in_place(starts, 1 << DIGIT_BITS);
        for (int64_t i = 0; i < job->count; i++) {
            job->sorted[starts[job->space[i] >> bit & mask]++] = job->space[i];
        }
    }
}

static void run_sum(const void *arguments)
{
    const sum_job *job = arguments;
    memset(job->space, 0xa5, space_for(job->count));
    sum_in_place(job->items, job->count);
}

static rocsparse_status submit(const bt_queue *queue, bt_sort_space space, int64_t count,
                               bt_operation *operation, const void *job, size_t job_bytes)
{
    if (count == 0) {
        return rocsparse_status_success;
    }
    if (space.bytes < space_for(count) || (uintptr_t)space.memory % SPACE_ALIGNMENT != 0) {
        return bt_fail(rocsparse_status_internal_error,
                       "the space for sorting or summing %lld items is too small or misaligned",
                       (long long)count);
    }
    return bt_submit(queue->stream, operation, job, job_bytes);
}

rocsparse_status bt_sort_space_bytes(int64_t count, size_t *bytes)
{
    *bytes = space_for(count);
    return rocsparse_status_success;
}

rocsparse_status bt_sum_space_bytes(int64_t count, size_t *bytes)
{
    return bt_sort_space_bytes(count, bytes);
}

rocsparse_status bt_sort_keys(const bt_queue *queue, bt_sort_space space, const uint64_t *keys,
                              uint64_t *sorted, int64_t count, int first_bit, int end_bit)
{
    const sort_job job = {space.memory, keys, sorted, count, first_bit, end_bit};
    return submit(queue, space, count, run_sort, &job, sizeof job);
}

rocsparse_status bt_exclusive_sum(const bt_queue *queue, bt_sort_space space, int64_t *items,
                                  int64_t count)
{
    const sum_job job = {space.memory, items, count};
    return submit(queue, space, count, run_sum, &job, sizeof job);
}
