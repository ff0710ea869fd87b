#include "bench/contender.h"

#include <stdlib.h>

static void *start(const device *d, failure *why)
{
    device *copy = allocate(1, sizeof *copy, why);
    if (copy) {
        *copy = *d;
    }
    return copy;
}

static const char *const *policies(const job *work)
{
    static const char *const names[] = {"auto", NULL};
    (void)work;
    return names;
}

static bool solves_in_place(const job *work)
{
    return work->kind == JOB_MULTISOLVE && !work->a.blocked;
}

static bool open_task(void *library, const job *work, int policy, void **task, failure *why)
{
    (void)policy;
    *task = allocate(1, sizeof(operation), why);
    return *task && operation_open(*task, library, work, why);
}

static bool analyse(void *task, failure *why)
{
    return operation_analyse(task, why);
}

static bool run(void *task, failure *why)
{
    return operation_run(task, why);
}

static void close_task(void *task)
{
    operation_close(task);
    free(task);
}

static void set_vectors(void *task, void *x, void *y)
{
    job *work = &((operation *)task)->job;
    work->x = x;
    work->y = y;
}

// Every call reads the values anew.
static bool take_values(void *task, failure *why)
{
    (void)task;
    (void)why;
    return true;
}

const contender baton_contender = {.name = "Baton",
                                   .start = start,
                                   .stop = free,
                                   .policies = policies,
                                   .solves_in_place = solves_in_place,
                                   .open = open_task,
                                   .analyse = analyse,
                                   .run = run,
                                   .close = close_task,
                                   .set_vectors = set_vectors,
                                   .take_values = take_values};

#ifndef BATON_BENCH_HAS_PEER
const contender *const peer_contender = NULL;
#endif
