// Running a solve or a factorization in the way that is predicted to be fastest with the threads
// at hand.
#pragma once

#include "schedule/cpu/row_span.h"
#include "schedule/cpu/schedule.h"

typedef struct {
    const bt_cpu_schedule *schedule;
    bt_row_function *do_rows;
    const void *context; // for do_rows
    int64_t batch_items;
    double scale;            // of a batch item's cost to the schedule's
    bool independent_rows;   // whatever the schedule says
    bool packed;             // do_rows reads packed rows, which only the records care about
    void *scratch;           // of bt_task_runner_bytes
    bt_call_record *records; // one for each instance; they are reset first
    int64_t instances;
    uint32_t missing_diagonal;
} bt_work;

// In the plain loop.
static inline double bt_batch_item_cost(const bt_work *work)
{
    return work->scale * work->schedule->cost;
}

// Does every row of every batch item, each after the rows that it needs.
void bt_dispatch(const bt_work *work);
