// Running sweeps in the way that is predicted to be fastest with the threads at hand.
#pragma once

#include "schedule/cpu/schedule.h"
#include "schedule/cpu/sweep.h"

typedef struct {
    const bt_schedule *schedule;
    bt_sweep *sweep;
    const void *context;
    int64_t jobs;
    double scale;            // of a job's cost to the schedule's
    bool independent_rows;   // whatever the schedule says
    bool packed;             // the sweep follows a route
    void *scratch;           // of bt_relay_scratch_bytes
    bt_call_record *records; // are reset first
    int64_t instances;
    uint32_t missing_diagonal;
} bt_work;

// In the plain loop.
static inline double bt_job_cost(const bt_work *work)
{
    return work->scale * work->schedule->cost;
}

// Sweeps every row of every job, each after the rows that it needs.
void bt_team_run(const bt_work *work);
