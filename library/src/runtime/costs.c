#include "runtime/costs.h"

#include "runtime/costs_file.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PLACE(name) offsetof(bt_costs, name)

// A fitted figure is the H100's, times the ratio of the measured figure that it follows to the
// H100's; for bandwidth, the inverse ratio.
typedef struct {
    const char *name;
    size_t place;
    double on_h100;
    size_t follows; // its own place, if it is measured
} figure;

#define MEASURED(name, on_h100) {#name, PLACE(name), on_h100, PLACE(name)}
#define FITTED(name, on_h100, follows) {#name, PLACE(name), on_h100, PLACE(follows)}

#define THRESHOLD(name, on_h100) MEASURED(name, on_h100) // no other figure scales it

// The measured figures come first, in the order of bt_costs.
static const figure figures[] = {
    MEASURED(wave_shuffle, 20),
    MEASURED(barrier, 33),
    MEASURED(shared_poll, 48),
    MEASURED(cluster_poll, 109),
    MEASURED(device_poll, 300),
    MEASURED(launch, 6000),
    MEASURED(bandwidth, 3050),
    FITTED(reset, 4000, launch),
    FITTED(slice_level, 370, device_poll),
    FITTED(slice_crowd, 8, device_poll),
    FITTED(slice_lane, 0.06, bandwidth),
    FITTED(cluster_level, 270, cluster_poll),
    FITTED(cluster_lane, 0.3, cluster_poll),
    FITTED(shuffle, 34, wave_shuffle),
    FITTED(staging, 5400, device_poll),
    FITTED(crossing, 430, device_poll),
    FITTED(step, 38, barrier),
    FITTED(step_lane, 0.59, barrier),
    FITTED(cell_load, 2600, device_poll),
    FITTED(cell_lane, 5.5, bandwidth),
    FITTED(slice_task, 2000, device_poll),
    FITTED(supernode_crossing, 850, device_poll),
    FITTED(supernode_row, 28, wave_shuffle),
    FITTED(supernode_round, 700, device_poll),
    FITTED(block_level, 480, device_poll),
    FITTED(block_term, 0.011, bandwidth),
    FITTED(block_slice, 130, device_poll),
    FITTED(block_step, 40, barrier),
    FITTED(block_crossing, 80, device_poll),
    FITTED(block_staging, 1000, device_poll),
    FITTED(division, 31, barrier),
    FITTED(term, 0.05, bandwidth),
    FITTED(panel_level, 500, barrier),
    FITTED(panel_pivot, 12, wave_shuffle),
    FITTED(panel_entry, 0.1, bandwidth),
    FITTED(iteration, 13000, launch),
    FITTED(packed_step, 520, device_poll),
    FITTED(merged_step, 820, device_poll),
    FITTED(packed_term, 0.004, bandwidth),
    FITTED(merged_term, 0.008, bandwidth),
    THRESHOLD(merging_term, 0.05),
    THRESHOLD(entrywise_weight, 1.5),
    THRESHOLD(block_weight, 0.6),
    THRESHOLD(gated_terms, 2),
    THRESHOLD(late_waves, 2),
    THRESHOLD(range_lanes, 32),
    THRESHOLD(range_items, 20000),
    THRESHOLD(supernode_terms, 2),
    THRESHOLD(split_lanes, 24),
    THRESHOLD(levels_ahead, 12),
    THRESHOLD(fewest_groups, 1.0 / 3),
    THRESHOLD(most_groups, 4),
    THRESHOLD(prefetch_waves, 0.25),
    THRESHOLD(stagger_waves, 4),
    THRESHOLD(idle_lanes, 128),
    THRESHOLD(busy_lanes, 150),
    THRESHOLD(band_levels, 2),
    THRESHOLD(wide_columns, 32),
    THRESHOLD(pass_columns, 64),
    THRESHOLD(packed_ahead, 6),
    THRESHOLD(packed_groups, 6),
    THRESHOLD(cached_terms, 2e6),
    THRESHOLD(complete_entries, 1e5),
    THRESHOLD(complete_levels, 1000),
    THRESHOLD(strong_entries, 1e6),
    THRESHOLD(compact_terms, 8000),
    THRESHOLD(transposed_unknowns, 512),
};
_Static_assert(COUNT_OF(figures) * sizeof(double) == PLACE(origin), "a line for each figure");

// A measured figure that is left out is taken to be the H100's.
typedef struct {
    const char *prefix; // of the architecture's name
    bt_costs measured;
} known_architecture;

// No AMD GPU has been measured. Bandwidth is three quarters of the data sheet's, for an MI250X's
// die, an MI300X, an MI355X and an RX 7900 XTX. A hand-off through device memory is two trips to
// the cache that all workgroups share, at the 218 ns that Chips and Cheese give for the MI300X. A
// shuffle goes through the shared memory's crossbar, so it is taken to cost what a barrier does.
#define AMD_ESTIMATE(name, bytes_a_nanosecond)                                                     \
    {.wave_shuffle = 50,                                                                           \
     .barrier = 50,                                                                                \
     .device_poll = 440,                                                                           \
     .bandwidth = (bytes_a_nanosecond),                                                            \
     .origin = "the costs are estimates for " name ", which has not been measured"}

// The first that matches counts.
static const known_architecture architectures[] = {
    {"sm_90", {.origin = "the costs are fitted to an H100"}},
    {"gfx90a", AMD_ESTIMATE("gfx90a", 1200)},
    {"gfx942", AMD_ESTIMATE("gfx942", 4000)},
    {"gfx950", AMD_ESTIMATE("gfx950", 6000)},
    {"gfx", AMD_ESTIMATE("this AMD GPU", 720)},
    {"", {.origin = "the costs are an H100's, and only estimates for this device"}},
};

static const known_architecture *look_up(const char *name)
{
    const known_architecture *known = architectures;
    while (strncmp(name, known->prefix, strlen(known->prefix)) != 0) {
        known++;
    }
    return known;
}

static double *figure_at(bt_costs *costs, size_t place)
{
    return (double *)((char *)costs + place);
}

// What a file says.
typedef struct {
    const known_architecture *base;
    double values[COUNT_OF(figures)];
    bool named[COUNT_OF(figures)];
} changes;

// The limits keep every scaled figure and predicted time finite.
static const char *take_line(void *context, const char *name, const char *text, double value)
{
    changes *file = context;
    if (strcmp(name, "architecture") == 0) {
        file->base = look_up(text);
        return file->base->prefix[0] != '\0' ? NULL : "has no table for this value";
    }
    for (size_t k = 0; k < COUNT_OF(figures); k++) {
        if (strcmp(name, figures[k].name) == 0) {
            file->values[k] = value;
            file->named[k] = true;
            if (figures[k].follows == figures[k].place) {
                return value >= 1e-3 && value <= 1e9 ? NULL : "needs a number from 0.001 to 1e9";
            }
            return value >= 0 && value <= 1e9 ? NULL : "needs a number from 0 to 1e9";
        }
    }
    return "is not the name of a cost";
}

static double usual_value(bt_costs *costs, const figure *wanted)
{
    const double followed = *figure_at(costs, wanted->follows);
    if (wanted->follows == wanted->place) {
        return followed > 0 ? followed : wanted->on_h100;
    }
    const double ratio = followed / figures[wanted->follows / sizeof(double)].on_h100;
    return wanted->follows == PLACE(bandwidth) ? wanted->on_h100 / ratio : wanted->on_h100 * ratio;
}

rocsparse_status bt_costs_find(const char *architecture, bt_costs *costs)
{
    changes file = {.base = look_up(architecture)};
    const char *path = getenv("BATON_COSTS");
    if (path != NULL && path[0] != '\0') {
        BT_TRY(bt_read_costs_file(path, take_line, &file));
    }
    *costs = file.base->measured;
    bool any_named = false;
    for (size_t k = 0; k < COUNT_OF(figures); k++) {
        *figure_at(costs, figures[k].place) =
            file.named[k] ? file.values[k] : usual_value(costs, &figures[k]);
        any_named |= file.named[k];
    }
    if (any_named) {
        costs->origin = "the costs follow the file that BATON_COSTS names";
    }
    return rocsparse_status_success;
}
