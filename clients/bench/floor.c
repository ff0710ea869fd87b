#include "bench/floor.h"

#include "bench/floor/probe.h"
#include "bench/json.h"

#include <baton.h>
#include <math.h>
#include <stdio.h>

// The names are those that the library reads.
static const struct {
    const char *name;
    const char *meaning;
} labels[COST_COUNT] = {
    [COST_WAVE_SHUFFLE] = {"wave_shuffle", "a shuffle inside a wave"},
    [COST_BARRIER] = {"barrier", "shared memory and a workgroup's barrier"},
    [COST_SHARED_POLL] = {"shared_poll", "shared memory, polled"},
    [COST_CLUSTER_POLL] = {"cluster_poll", "a cluster's distributed shared memory, polled"},
    [COST_DEVICE_POLL] = {"device_poll", "device memory, polled"},
    [COST_LAUNCH] = {"launch", "an empty launch between two events"},
    [COST_BANDWIDTH] = {"bandwidth", "a copy, reads and writes together"},
};

bool measure_costs(const device *d, device_costs *costs, failure *why)
{
    static const probe_effort effort = {
        .steps = 8000, .patience = 1 << 16, .repeats = 5, .copy_bytes = (size_t)512 << 20U};
    *costs = (device_costs){0};
    int id = 0;
    hipDeviceProp_t properties;
    if (!hip_succeeded(hipGetDevice(&id), "naming the device", why) ||
        !hip_succeeded(hipGetDeviceProperties(&properties, id), "naming the device", why)) {
        return false;
    }
    snprintf(costs->device, sizeof costs->device, "%s", properties.name);
    return probe_costs(d, &effort, costs->of, why);
}

static const char *unit_of(int kind)
{
    return kind == COST_BANDWIDTH ? "GB/s" : "ns";
}

static void json_costs(const device_costs *costs)
{
    for (int kind = 0; kind < COST_COUNT; kind++) {
        const cost c = costs->of[kind];
        json_begin("cost");
        json_text("device", costs->device);
        json_text("name", labels[kind].name);
        json_number("value", c.absent ? NAN : c.value);
        json_text("unit", unit_of(kind));
        if (c.absent) {
            json_text("cause", c.absent);
        }
        json_end();
    }
}

void print_costs(const device_costs *costs, bool json)
{
    if (json) {
        json_costs(costs);
        return;
    }
    printf("# Costs measured by Baton %s, %s back end, on: %s\n", baton_get_version(),
           baton_get_backend(), costs->device);
    for (int kind = 0; kind < COST_COUNT; kind++) {
        const cost c = costs->of[kind];
        if (c.absent) {
            printf("# %s is not measured: %s\n", labels[kind].name, c.absent);
        } else {
            printf("%-12s %9.5g  # %s: %s\n", labels[kind].name, c.value, unit_of(kind),
                   labels[kind].meaning);
        }
    }
}

static double value_or(cost c, double otherwise)
{
    return c.absent ? otherwise : c.value;
}

double floor_seconds(const device_costs *costs, double levels, double bytes)
{
    const double waiting = levels * value_or(costs->of[COST_BARRIER], 0);
    const double moving = bytes / value_or(costs->of[COST_BANDWIDTH], NAN);
    return (value_or(costs->of[COST_LAUNCH], 0) + (waiting > moving ? waiting : moving)) * 1e-9;
}
