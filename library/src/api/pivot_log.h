// The device memory that pivots are recorded in, and the queries that read it.
#pragma once

#include "common/record.h"
#include "runtime/device.h"

#include <stdatomic.h>

// What the latest analysis, solve or factorization left behind.
typedef struct {
    bt_call_record *records;
    int64_t instances; // 0: nothing has run
    int64_t recorded;  // 0 for an empty matrix, 1 if all instances are the same, or all of them
    int base;
    bool counts_near; // whether a pivot that is nearly zero is a singularity
} bt_pivot_result;

enum { BT_RECORD_ARRAYS = 32 };

// Lets a handle find the records of its latest call, though either may be destroyed first.
typedef struct {
    atomic_int users;
    const bt_call_record *records; // NULL once the log is cleared
} bt_log_link;

// Both take NULL.
bt_log_link *bt_log_link_retain(bt_log_link *link);
void bt_log_link_release(bt_log_link *link);

// All zero is an empty log.
typedef struct {
    // Array k holds 2^k records. One that is outgrown stays, since a graph may still write to it.
    bt_call_record *arrays[BT_RECORD_ARRAYS];
    bt_pivot_result latest;
    bt_log_link *link; // comes with the first array
} bt_pivot_log;

typedef struct {
    rocsparse_singularity kind;
    int64_t position; // with the index base, or -1
} bt_singularity;

// Room for `count` records, up to 2^31. Allocates only for a count above all earlier ones.
rocsparse_status bt_pivot_log_reserve(bt_pivot_log *log, int64_t count, bt_call_record **records);

// Makes `result` the latest, in the log's own memory, with only a missing diagonal. Blocks.
rocsparse_status bt_pivot_log_start(bt_pivot_log *log, const bt_queue *queue,
                                    bt_pivot_result result, uint32_t missing);

// Into an empty log. Waits for the whole device.
rocsparse_status bt_pivot_log_copy(bt_pivot_log *log, const bt_pivot_log *source);

void bt_pivot_log_clear(bt_pivot_log *log);

// Before anything has run, there is still an answer for one instance.
static inline size_t bt_pivot_answers(const bt_pivot_result *result)
{
    return result->instances > 0 ? (size_t)result->instances : 1;
}

// The first singularity of each instance, in bt_pivot_answers elements for the caller to free.
// Blocks.
rocsparse_status bt_pivots_each(const bt_queue *queue, const bt_pivot_result *result,
                                bt_singularity **each);

// The first position of any instance, or -1. Blocks.
rocsparse_status bt_pivots_first(const bt_queue *queue, bt_pivot_result result, bool with_near,
                                 int64_t *position);

// What a *_zero_pivot query returns for this position.
rocsparse_status bt_zero_pivot_status(const char *caller, int64_t position);
