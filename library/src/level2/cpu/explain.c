// This back end's part of the schedule report.
#include "level2/cpu/plan.h"
#include "level2/report.h"

#include <math.h>
#include <string.h>

static const double nanoseconds_a_unit = BT_COST_SECONDS * 1e9;

rocsparse_status bt_plan_copy_graph(const bt_queue *queue, const bt_plan *plan, const bt_dag *dag)
{
    (void)queue;
    memcpy(dag->starts, plan->rows.starts, (plan->facts.rows + 1) * sizeof *dag->starts);
    memcpy(dag->needs, plan->rows.needs, plan->facts.dependencies * sizeof *dag->needs);
    for (int64_t node = 0; node < plan->facts.rows; node++) {
        dag->rows[node] = (uint32_t)bt_plan_row(plan, node);
    }
    return rocsparse_status_success;
}

static baton_candidate with_threads(const bt_cpu_schedule *schedule)
{
    const bool kept = schedule->lists.count > 0;
    if (!kept && schedule->dropped_lists == 0) {
        return (baton_candidate){"threads", schedule->obstacle, 0, NAN};
    }
    const double time =
        kept ? bt_task_lists_time(&schedule->lists, schedule->scale) : schedule->dropped_time;
    return (baton_candidate){"threads", "not predicted to gain enough on the plain loop",
                             kept ? schedule->lists.count : schedule->dropped_lists,
                             time * nanoseconds_a_unit};
}

bt_explanation bt_plan_explain(const bt_queue *queue, const bt_plan *plan)
{
    (void)queue;
    const bt_cpu_schedule *schedule = &plan->schedule;
    const bool has_lists = schedule->lists.count > 0;
    const double loop_time = schedule->scale * schedule->cost;
    baton_candidate loop = {"loop", "the plain plan, unless threads pay", 1,
                            loop_time * nanoseconds_a_unit};
    baton_candidate threads = with_threads(schedule);
    bool threaded = true;
    if (has_lists && schedule->mode == BT_THREADS_ON) {
        threads.reason = "BATON_CPU_SCHEDULE asks for it";
        loop.reason = "BATON_CPU_SCHEDULE rules it out";
    } else if (has_lists &&
               bt_task_lists_time(&schedule->lists, schedule->scale) <= BT_WORTHWHILE * loop_time) {
        threads.reason = "the shortest predicted time";
        loop.reason = "predicted to be slower";
    } else {
        threaded = false;
    }
    return (bt_explanation){
        .candidates = {loop, threads},
        .count = 2,
        .chosen = threaded ? 1 : 0,
        .forced = schedule->mode != BT_THREADS_AUTO,
        .basis = "the cost model is rough, and each solve chooses again with the threads at hand",
        .on_blocks = "the plans and times are for scalar entries, and threads pay sooner on blocks",
    };
}
