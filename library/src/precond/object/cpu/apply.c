// Submits an apply or a refresh. Both run under the plan's schedule, so the thread that writes a
// segment's values, and is the first to touch their pages, is the one that will read them.
#include "precond/object/cpu/plan.h"
#include "precond/object/cpu/sweep_steps.h"
#include "runtime/host/stream.h"
#include "schedule/cpu/dispatch.h"

typedef struct {
    const bt_apply_plan *plan;
    bt_vectors vectors;
} call;

typedef void segment_function(const call *work, int64_t vector, int which, int64_t segment);

// A span is one task, or else all of them, in the order of their numbers.
BT_INLINE void visit_segments(segment_function *visit, const call *work, int64_t vector,
                              bt_row_span span)
{
    const bt_apply_plan *plan = work->plan;
    const int64_t in_first = plan->sweeps[0].segment_count;
    const int64_t end = span.end - span.begin == plan->schedule.rows
                            ? in_first + plan->sweeps[1].segment_count
                            : (int64_t)span.task + 1;
    for (int64_t task = span.task; task < end; task++) {
        visit(work, vector, task >= in_first, task >= in_first ? task - in_first : task);
    }
}

static void dispatch(bt_row_function *do_rows, const call *work)
{
    const bt_apply_plan *plan = work->plan;
    bt_dispatch(&(bt_work){.schedule = &plan->schedule,
                           .do_rows = do_rows,
                           .context = work,
                           .batch_items = work->vectors.count,
                           .scale = plan->schedule.scale,
                           .packed = true,
                           .scratch = plan->scratch,
                           .records = plan->record,
                           .instances = 1,
                           .missing_diagonal = BT_NO_PIVOT});
}

static bt_vectors one_vector(const call *work, int64_t vector)
{
    const int64_t value_bytes = (int64_t)bt_type_bytes(work->plan->spec.type);
    const bt_vectors *all = &work->vectors;
    return (bt_vectors){.r = (const char *)all->r + (vector * all->r_stride * value_bytes),
                        .z = (char *)all->z + (vector * all->z_stride * value_bytes),
                        .count = 1};
}

static void solve_segment(const call *work, int64_t vector, int which, int64_t segment)
{
    const bt_apply_plan *plan = work->plan;
    const bt_sweep *sweep = &plan->sweeps[which];
    const bt_vectors own = one_vector(work, vector);
    void *x = plan->x != NULL ? plan->x : own.z;
    bt_sweep_function *solve = sweep->dim == 1 ? BT_INSTANCE_FOR(bt_sweep_scalars, plan->spec.type)
                                               : BT_INSTANCE_FOR(bt_sweep_blocks, plan->spec.type);
    solve(sweep, sweep->segments[segment], &(bt_sweep_vectors){which == 0 ? own.r : x, x, own.z});
}

static void solve_rows(const void *context, int64_t vector, bt_row_span span)
{
    visit_segments(solve_segment, context, vector, span);
}

// Vectors that share the plan's x must take turns.
static void run_apply(const void *arguments)
{
    const call *work = arguments;
    if (work->plan->x == NULL) {
        dispatch(solve_rows, work);
        return;
    }
    for (int64_t vector = 0; vector < work->vectors.count; vector++) {
        dispatch(solve_rows, &(call){work->plan, one_vector(work, vector)});
    }
}

rocsparse_status bt_apply(const bt_queue *queue, const bt_apply_plan *plan, bt_vectors vectors)
{
    const call work = {plan, vectors};
    return bt_submit(queue->stream, run_apply, &work, sizeof work);
}

static void refresh_segment(const call *work, int64_t vector, int which, int64_t segment)
{
    (void)vector;
    const bt_apply_spec *spec = &work->plan->spec;
    const bt_sweep *sweep = &work->plan->sweeps[which];
    BT_INSTANCE_FOR(bt_refresh_segment, spec->type)(spec, sweep, sweep->segments[segment]);
}

static void refresh_rows(const void *context, int64_t vector, bt_row_span span)
{
    visit_segments(refresh_segment, context, vector, span);
}

static void run_refresh(const void *arguments)
{
    dispatch(refresh_rows, arguments);
}

rocsparse_status bt_apply_refresh(const bt_queue *queue, const bt_apply_plan *plan)
{
    const call work = {plan, {.count = 1}};
    return bt_submit(queue->stream, run_refresh, &work, sizeof work);
}
