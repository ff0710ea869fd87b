#include "bench/floor/launch.h"
#include "bench/floor/probe.h"
#include "bench/median.h"

#include <math.h>

enum { LAUNCHES = 101, INBOX_BYTES = RELAY_INBOX_WORDS * sizeof(int32_t) };

// The inboxes, then the count that a relay reached.
enum { RELAY_BYTES = (RELAY_MOST_GROUPS + 1) * INBOX_BYTES };

typedef struct {
    const device *device;
    const probe_effort *effort;
    hipEvent_t start;
    hipEvent_t stop;
    char *memory; // the relays' words, then the two halves of a copy
    size_t copy_bytes;
    int compute_units;
    failure *why;
} probe;

typedef struct {
    probe_kernel kernel;
    int groups;
    bool as_cluster;
} grid;

static bool succeeded(const probe *p, hipError_t error)
{
    return hip_succeeded(error, "measuring the device's costs", p->why);
}

// As the benchmark times a routine: between two events, on an idle stream.
static bool time_kernel(const probe *p, grid g, const void *work, double *nanoseconds)
{
    hipStream_t stream = p->device->stream;
    float milliseconds = 0;
    const bool timed =
        device_wait(p->device, p->why) && succeeded(p, hipEventRecord(p->start, stream)) &&
        hip_succeeded(launch_probe(stream, g.kernel, g.groups, g.as_cluster, work), g.kernel.name,
                      p->why) &&
        succeeded(p, hipEventRecord(p->stop, stream)) && device_wait(p->device, p->why) &&
        succeeded(p, hipEventElapsedTime(&milliseconds, p->start, p->stop));
    *nanoseconds = milliseconds * 1e6;
    return timed;
}

static cost cost_of(double value)
{
    return isfinite(value) && value > 0 ? (cost){.value = value}
                                        : (cost){.absent = "the timer did not resolve it"};
}

static bool measure_launch(const probe *p, cost *launch)
{
    const relay_work none = {0};
    double times[LAUNCHES];
    for (int k = 0; k < LAUNCHES; k++) {
        if (!time_kernel(p, (grid){do_nothing_kernel(), 1, false}, &none, &times[k])) {
            return false;
        }
    }
    *launch = cost_of(median_of(times, LAUNCHES));
    return true;
}

static bool measure_bandwidth(const probe *p, cost launch, cost *bandwidth)
{
    enum { PATTERN = 0x5a };
    hipStream_t stream = p->device->stream;
    char *from = p->memory + RELAY_BYTES;
    char *to = from + p->copy_bytes;
    const copy_work work = {from, to, (int64_t)(p->copy_bytes / COPY_ITEM_BYTES)};
    const probe_kernel copy = copy_items_kernel();
    const grid g = {copy, (int)((work.items + copy.threads - 1) / copy.threads), false};
    bool timed = succeeded(p, hipMemsetAsync(from, PATTERN, p->copy_bytes, stream)) &&
                 succeeded(p, hipMemsetAsync(to, 0, p->copy_bytes, stream));
    double shortest = INFINITY;
    // The many repeats also bring the clocks up for the relays.
    for (int k = 0; timed && k < 8 * p->effort->repeats; k++) {
        double time = 0;
        timed = time_kernel(p, g, &work, &time);
        shortest = fmin(shortest, time);
    }
    char last = 0;
    if (!timed || !device_download(&last, to + p->copy_bytes - 1, 1, p->why)) {
        return false;
    }
    *bandwidth = cost_of(2 * (double)p->copy_bytes / (shortest - launch.value));
    return last == PATTERN || FAIL(p->why, "measuring bandwidth: the copy is wrong");
}

// Gives NaN if a run did not come to its last step.
static bool time_relay(const probe *p, grid g, int steps, double *shortest)
{
    const relay_work work = {.steps = steps,
                             .patience = p->effort->patience,
                             .one = 1,
                             .reached = (int32_t *)(p->memory + RELAY_BYTES - INBOX_BYTES),
                             .inboxes = (int32_t *)p->memory};
    *shortest = INFINITY;
    for (int k = 0; k < p->effort->repeats && !isnan(*shortest); k++) {
        double time = 0;
        int32_t reached = 0;
        if (!succeeded(p, hipMemsetAsync(p->memory, 0, RELAY_BYTES, p->device->stream)) ||
            !time_kernel(p, g, &work, &time) ||
            !device_download(&reached, work.reached, sizeof reached, p->why)) {
            return false;
        }
        *shortest = reached == steps ? fmin(*shortest, time) : NAN;
    }
    return true;
}

// The difference of a long run and a short one leaves out the launch and the start.
static bool measure_step(const probe *p, grid g, cost *step)
{
    const int many = p->effort->steps;
    const int few = many / 8;
    double brief = NAN;
    double full = NAN;
    if (!time_relay(p, g, few, &brief) || (!isnan(brief) && !time_relay(p, g, many, &full))) {
        return false;
    }
    *step = cost_of((full - brief) / (many - few));
    if (isnan(full) && g.as_cluster) {
        step->absent = "its kernel did not finish; it needs a build for sm_90 or later";
    } else if (isnan(full)) {
        step->absent = "its kernel did not finish; the device may be busy";
    }
    return true;
}

static bool measure_steps(const probe *p, cost costs[COST_COUNT])
{
    const int ring = (int)fmin(fmax(p->compute_units, 2), RELAY_MOST_GROUPS);
    const grid grids[] = {
        [COST_WAVE_SHUFFLE] = {relay_by_shuffle_kernel(), 1, false},
        [COST_BARRIER] = {relay_by_barrier_kernel(), 1, false},
        [COST_SHARED_POLL] = {relay_by_shared_poll_kernel(), 1, false},
        [COST_CLUSTER_POLL] = {relay_by_cluster_poll_kernel(), RELAY_CLUSTER_GROUPS, true},
        [COST_DEVICE_POLL] = {relay_by_device_poll_kernel(), ring, false},
    };
    for (size_t kind = 0; kind < sizeof grids / sizeof *grids; kind++) {
        if (grids[kind].as_cluster && !device_has_clusters()) {
            costs[kind] = (cost){.absent = "this device has no clusters"};
        } else if (!measure_step(p, grids[kind], &costs[kind])) {
            return false;
        }
    }
    return true;
}

static bool open_probe(probe *p)
{
    int id = 0;
    size_t free_bytes = 0;
    size_t all_bytes = 0;
    if (!succeeded(p, hipGetDevice(&id)) ||
        !succeeded(p, hipDeviceGetAttribute(&p->compute_units,
                                            hipDeviceAttributeMultiprocessorCount, id)) ||
        !succeeded(p, hipMemGetInfo(&free_bytes, &all_bytes)) ||
        !succeeded(p, hipEventCreate(&p->start)) || !succeeded(p, hipEventCreate(&p->stop))) {
        return false;
    }
    p->copy_bytes = p->effort->copy_bytes;
    while (p->copy_bytes > free_bytes / 4 && p->copy_bytes > RELAY_BYTES) {
        p->copy_bytes /= 2;
    }
    p->memory = device_allocate(RELAY_BYTES + 2 * p->copy_bytes, p->why);
    return p->memory != NULL;
}

static void close_probe(const probe *p)
{
    (void)hipFree(p->memory);
    if (p->start) {
        (void)hipEventDestroy(p->start);
    }
    if (p->stop) {
        (void)hipEventDestroy(p->stop);
    }
}

bool probe_costs(const device *d, const probe_effort *effort, cost costs[COST_COUNT], failure *why)
{
    probe p = {.device = d, .effort = effort, .why = why};
    const bool measured = open_probe(&p) && measure_launch(&p, &costs[COST_LAUNCH]) &&
                          measure_bandwidth(&p, costs[COST_LAUNCH], &costs[COST_BANDWIDTH]) &&
                          measure_steps(&p, costs);
    close_probe(&p);
    return measured;
}
