// Keeps the device busy with the steps of CG or BiCGStab. The host reads the scalars after one
// batch of steps while the next runs, and the device halts by itself.
#include "solve/methods.h"

#include <limits.h>

_Static_assert(BATCHES_AHEAD * sizeof(krylov_scalars) <= MAILBOX_BYTES, "the reports do not fit");

static int steps_per_iteration(const krylov_solver *s)
{
    return s->problem.method == METHOD_CG ? 1 : 2;
}

// A halt cannot stop a preconditioner, so a slow one gets short batches. Its first use also loads
// its kernels, which a capture may not do.
static bool choose_length(krylov_solver *s)
{
    const double slow = 300e-6;
    const preconditioner *m = s->problem.m;
    double seconds = 0;
    for (int use = 0; m->apply && use < 2; use++) {
        const double start = wall_seconds();
        if (!m->apply(m->state, s->r, s->z, s->why) || !device_wait(device_of(s), s->why)) {
            return false;
        }
        seconds = wall_seconds() - start;
    }
    s->queue.length = seconds > slow ? 2 : LONGEST_BATCH;
    return true;
}

bool open_batches(krylov_solver *s)
{
    s->queue = (batch_queue){.length = 1,
                             .uses_graphs = s->problem.queues_ahead && s->problem.uses_graphs};
    for (int k = 0; k < BATCHES_AHEAD; k++) {
        if (!hip_succeeded(hipEventCreateWithFlags(&s->queue.reported[k], hipEventDisableTiming),
                           "creating an event", s->why)) {
            return false;
        }
    }
    return !s->problem.queues_ahead || choose_length(s);
}

void close_batches(krylov_solver *s)
{
    for (int k = 0; k <= LONGEST_BATCH; k++) {
        if (s->queue.graphs[k]) {
            (void)hipGraphExecDestroy(s->queue.graphs[k]);
        }
    }
    for (int k = 0; k < BATCHES_AHEAD; k++) {
        if (s->queue.reported[k]) {
            (void)hipEventDestroy(s->queue.reported[k]);
        }
    }
}

static bool queue_steps(krylov_solver *s, int first, int count)
{
    bool queued = true;
    for (int step = first; queued && step < first + count; step++) {
        queued = (s->problem.method == METHOD_CG ? queue_cg_step : queue_bicgstab_step)(s, step);
    }
    return queued;
}

// A batch starts at an even step, so one graph serves all of its length.
static bool capture(krylov_solver *s, int count)
{
    hipStream_t stream = device_of(s)->stream;
    hipGraphExec_t *executable = &s->queue.graphs[count];
    if (count == 0 || *executable) {
        return true;
    }
    hipGraph_t graph = NULL;
    bool captured = hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal) == hipSuccess;
    if (captured) {
        captured = queue_steps(s, 0, count);
        captured = hipStreamEndCapture(stream, &graph) == hipSuccess && captured &&
                   hipGraphInstantiateWithFlags(executable, graph, 0) == hipSuccess;
    }
    if (graph) {
        (void)hipGraphDestroy(graph);
    }
    (void)hipGetLastError(); // or the next launch would be blamed
    return captured;
}

static int allowed_steps(const krylov_solver *s)
{
    const int64_t foreseen = s->run->foreseen_steps - s->progress->steps;
    const int64_t left =
        (int64_t)(s->problem.most_iterations - s->progress->iterations) * steps_per_iteration(s);
    const int64_t steps = foreseen > 0 && foreseen < left ? foreseen : left;
    return steps < INT_MAX / 2 ? (int)steps : INT_MAX / 2;
}

// What cannot be captured is launched piece by piece.
bool prepare_batches(krylov_solver *s)
{
    batch_queue *q = &s->queue;
    q->uses_graphs =
        q->uses_graphs && capture(s, q->length) && capture(s, allowed_steps(s) % q->length);
    s->progress->in_graphs = q->uses_graphs;
    return s->problem.method == METHOD_CG ||
           hip_succeeded(hipMemcpyAsync(shadow_vector(s), s->r, s->stride * sizeof(double),
                                        hipMemcpyDeviceToDevice, device_of(s)->stream),
                         "copying", s->why);
}

typedef struct {
    int first_iteration;
    int allowed_steps;
    int queued_steps;
    int known_steps; // from the reports
    int sent_batches;
    int read_batches;
    halt_cause halt;
} cycle;

static krylov_scalars *report_of(const krylov_solver *s, int batch)
{
    return (krylov_scalars *)s->problem.system->station->mailbox + batch % BATCHES_AHEAD;
}

static bool send_batch(krylov_solver *s, cycle *c)
{
    const batch_queue *q = &s->queue;
    hipStream_t stream = device_of(s)->stream;
    const int first = c->queued_steps;
    const int count = c->allowed_steps - first < q->length ? c->allowed_steps - first : q->length;
    const int batch = c->sent_batches++;
    c->queued_steps += count;
    return (q->uses_graphs ? hip_succeeded(hipGraphLaunch(q->graphs[count], stream),
                                           "launching a graph", s->why)
                           : queue_steps(s, first, count)) &&
           report_scalars(&s->problem.system->runner, report_of(s, batch), s->why) &&
           hip_succeeded(hipEventRecord(q->reported[batch % BATCHES_AHEAD], stream), "iterating",
                         s->why);
}

static int iteration_of_step(const krylov_solver *s, const cycle *c, int step)
{
    return c->first_iteration + step / steps_per_iteration(s) + 1;
}

static bool read_batch(krylov_solver *s, cycle *c)
{
    const int batch = c->read_batches++;
    if (!hip_succeeded(hipEventSynchronize(s->queue.reported[batch % BATCHES_AHEAD]), "iterating",
                       s->why)) {
        return false;
    }
    const krylov_scalars *report = report_of(s, batch);
    c->halt = report->halt;
    for (; c->known_steps < report->steps; c->known_steps++) {
        s->progress->iterations = iteration_of_step(s, c, c->known_steps);
        if (!note_residual(s, sqrt(report->squares[c->known_steps % LONGEST_BATCH]))) {
            return false;
        }
    }
    return true;
}

bool run_batches(krylov_solver *s)
{
    const int ahead = s->problem.queues_ahead ? BATCHES_AHEAD : 1;
    cycle c = {.first_iteration = s->progress->iterations, .allowed_steps = allowed_steps(s)};
    bool well = true;
    while (well && c.halt == RUNNING && c.known_steps < c.allowed_steps) {
        if (c.known_steps > 0 && is_out_of_time(s)) {
            well = run_out_of_time(s);
        } else if (c.sent_batches - c.read_batches < ahead && c.queued_steps < c.allowed_steps) {
            well = send_batch(s, &c);
        } else {
            well = read_batch(s, &c);
        }
    }
    s->progress->steps += c.known_steps;
    s->progress->idle_steps += c.queued_steps - c.known_steps;
    if (well && (c.halt == HALT_AT_ZERO || c.halt == HALT_AT_NON_FINITE)) {
        return break_down(s, iteration_of_step(s, &c, c.known_steps), "a step's length",
                          c.halt == HALT_AT_ZERO);
    }
    return well;
}
