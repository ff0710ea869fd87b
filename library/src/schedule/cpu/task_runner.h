// Threads running a schedule's task lists. Every wait of the cpu back end is here.
//
// None lasts for ever. The first unfinished task needs only finished ones, so it can always run. No
// list belongs to a thread: one that cannot go on is let go after a bounded wait, and a thread
// leaves only when every unfinished list is held by another. So a single thread is enough.
#pragma once

#include "schedule/cpu/dispatch.h"

// Of the scratch in which the threads note their progress.
size_t bt_task_runner_bytes(int64_t rows);

// Right with any number of threads, whatever was asked for. More than there are lists would idle.
void bt_run_tasks(const bt_work *work, int64_t batch_item, int threads);
