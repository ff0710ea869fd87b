#include "bench/measure.h"

#include "bench/check.h"
#include "bench/median.h"

#include <stdlib.h>

enum { FEWEST_RUNS = 3, MOST_RUNS = 1000, MOST_ANALYSES = 3 };

typedef struct {
    const contender *contender;
    const job *work;
    const workload *w;
    double budget;
    void *task;
    hipEvent_t start;
    hipEvent_t stop;
    double warm_up_seconds;
    measurement result;
} trial;

static void close_task(trial *t)
{
    if (t->task) {
        t->contender->close(t->task);
        t->task = NULL;
    }
}

// An analysis blocks the host, so the host's clock times it. The fastest of a few counts, because
// the first also loads kernels.
static bool time_analysis(trial *t, void *library, int policy, failure *why)
{
    const double deadline = wall_seconds() + t->budget;
    t->result.analysis_seconds = INFINITY;
    for (int k = 0; k == 0 || (k < MOST_ANALYSES && wall_seconds() < deadline); k++) {
        close_task(t);
        if (!t->contender->open(library, t->work, policy, &t->task, why) ||
            !device_wait(t->w->device, why)) {
            return false;
        }
        const double start = wall_seconds();
        if (!t->contender->analyse(t->task, why) || !device_wait(t->w->device, why)) {
            return false;
        }
        t->result.analysis_seconds = fmin(t->result.analysis_seconds, wall_seconds() - start);
    }
    return true;
}

static bool time_run(trial *t, double *seconds, failure *why)
{
    hipStream_t stream = t->w->device->stream;
    const bool in_place = t->contender->solves_in_place && t->contender->solves_in_place(t->work);
    float milliseconds = 0;
    // Without the wait, the refresh would hide the launch cost of the routines that need one.
    const bool timed =
        job_refresh(t->work, t->w, in_place, why) && device_wait(t->w->device, why) &&
        hip_succeeded(hipEventRecord(t->start, stream), "timing", why) &&
        t->contender->run(t->task, why) &&
        hip_succeeded(hipEventRecord(t->stop, stream), "timing", why) &&
        device_wait(t->w->device, why) &&
        hip_succeeded(hipEventElapsedTime(&milliseconds, t->start, t->stop), "timing", why);
    *seconds = milliseconds * 1e-3;
    return timed;
}

static bool time_runs(trial *t, failure *why)
{
    double times[MOST_RUNS];
    int runs = 0;
    const double deadline = wall_seconds() + t->budget;
    while (runs < FEWEST_RUNS || (runs < MOST_RUNS && wall_seconds() < deadline)) {
        if (!time_run(t, &times[runs++], why)) {
            return false;
        }
    }
    t->result.runs = runs;
    t->result.seconds = median_of(times, runs);
    return true;
}

static bool begin_trial(trial *t, void *library, int policy)
{
    failure *why = &t->result.why;
    return hip_succeeded(hipEventCreate(&t->start), "creating an event", why) &&
           hip_succeeded(hipEventCreate(&t->stop), "creating an event", why) &&
           job_refresh(t->work, t->w, false, why) && time_analysis(t, library, policy, why) &&
           time_run(t, &t->warm_up_seconds, why);
}

static bool check_result(const trial *t, verdict *v, failure *why)
{
    if (t->contender->check) {
        return t->contender->check(t->task, v, why);
    }
    return (is_factorization(t->work->kind) ? check_factors : check_solve)(t->work, t->w, v, why);
}

static void finish_trial(trial *t)
{
    failure *why = &t->result.why;
    verdict v;
    if (!job_spoil_result(t->work, t->w, why) || !time_runs(t, why) || !check_result(t, &v, why)) {
        return;
    }
    t->result.rows_checked = v.rows_checked;
    t->result.outcome = v.wrong_row == NO_WRONG_ROW ? OUTCOME_RIGHT : OUTCOME_WRONG;
    if (t->result.outcome == OUTCOME_WRONG) {
        describe_failure(why, "wrong result in row %d", v.wrong_row + 1);
    }
}

static void end_trial(trial *t)
{
    close_task(t);
    if (t->start) {
        (void)hipEventDestroy(t->start);
    }
    if (t->stop) {
        (void)hipEventDestroy(t->stop);
    }
}

// The slack keeps a policy whose one run also loaded a kernel.
static bool is_far_slower(const trial *t, const measurement *best)
{
    const double slack = 0.005;
    return best->outcome == OUTCOME_RIGHT && t->warm_up_seconds > 1.5 * best->seconds + slack;
}

static int compare_warm_ups(const void *left, const void *right)
{
    return compare_times(&((const trial *)left)->warm_up_seconds,
                         &((const trial *)right)->warm_up_seconds);
}

measurement measure(const contender *c, void *library, const job *work, const workload *w,
                    double budget)
{
    const char *const *policies = c->policies(work);
    trial trials[MOST_POLICIES];
    int count = 0;
    for (; count < MOST_POLICIES && policies[count]; count++) {
        trial *t = &trials[count];
        *t = (trial){.contender = c, .work = work, .w = w, .budget = budget};
        t->result = (measurement){.outcome = OUTCOME_FAILED, .policy = policies[count]};
        if (!begin_trial(t, library, count)) {
            t->warm_up_seconds = INFINITY;
        }
    }
    qsort(trials, (size_t)count, sizeof *trials, compare_warm_ups);

    measurement best = {.outcome = OUTCOME_ABSENT};
    for (trial *t = trials; t < trials + count; t++) {
        if (isfinite(t->warm_up_seconds) && !is_far_slower(t, &best)) {
            finish_trial(t);
        }
        if (t->result.outcome > best.outcome ||
            (t->result.outcome == OUTCOME_RIGHT && t->result.seconds < best.seconds)) {
            best = t->result;
        }
        end_trial(t);
    }
    return best;
}
