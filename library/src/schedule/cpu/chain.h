// One schedule for two that run one after the other, so that threads start only once.
#pragma once

#include "schedule/cpu/schedule.h"

// Of a schedule without lists, all rows are one task.
static inline int64_t bt_chained_task_count(const bt_cpu_schedule *part)
{
    return part->lists.count > 0 ? part->lists.task_count : 1;
}

// The rows and tasks of `second`, which may be NULL, are numbered on from those of `first`, and
// wait for all of those. It is taken to sweep back over the same data, so its lists are taken in
// reverse: a thread then returns to the region that it has in its cache.
//
// The whole has no order of rows. Its row function knows them by their task, or is given them all.
// Free it whatever the status.
rocsparse_status bt_chain_schedules(const bt_cpu_schedule *first, const bt_cpu_schedule *second,
                                    bt_cpu_schedule *whole);
