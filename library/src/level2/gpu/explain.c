// The GPU back ends' part of the schedule report.
#include "level2/gpu/layout.h"
#include "level2/report.h"

#include <math.h>
#include <stdlib.h>

_Static_assert(BT_MOST_PREDICTIONS + 2 <= (int)BT_MOST_CANDIDATES,
               "room for the plans not predicted");

static const char *const plan_names[] = {
    [BT_PLAN_SLICES] = "slices", [BT_PLAN_BANDS] = "bands", [BT_PLAN_TILES] = "tiles"};
static const char asked_for[] = "BATON_PLAN asks for it";
static const char ruled_out[] = "BATON_PLAN rules it out";

// The graph's nodes are the slots.
static rocsparse_status unpack_graph(const bt_queue *queue, const bt_plan *plan, bt_slot_row *slots,
                                     uint64_t *entries, const bt_dag *dag)
{
    const bt_triangle_facts *facts = &plan->facts;
    BT_TRY(bt_copy_to_host(queue, slots, plan->layout.slots, facts->rows * sizeof *slots));
    BT_TRY(bt_copy_to_host(queue, entries, plan->layout.entries,
                           (facts->rows + facts->dependencies) * sizeof *entries));
    const uint64_t slot_mask = (UINT64_C(1) << plan->layout.slot_bits) - 1;
    int64_t count = 0;
    dag->starts[0] = 0;
    for (int64_t slot = 0; slot < facts->rows; slot++) {
        for (int32_t k = 0; k < slots[slot].dependencies; k++) {
            dag->needs[count++] = (uint32_t)(entries[slots[slot].start + 1 + k] & slot_mask);
        }
        dag->starts[slot + 1] = count;
        dag->rows[slot] = (uint32_t)slots[slot].row;
    }
    return rocsparse_status_success;
}

rocsparse_status bt_plan_copy_graph(const bt_queue *queue, const bt_plan *plan, const bt_dag *dag)
{
    bt_slot_row *slots = calloc(plan->facts.rows, sizeof *slots);
    uint64_t *entries = calloc(plan->facts.rows + plan->facts.dependencies, sizeof *entries);
    const rocsparse_status status = slots != NULL && entries != NULL
                                        ? unpack_graph(queue, plan, slots, entries, dag)
                                        : bt_no_memory_to_report();
    free(slots);
    free(entries);
    return status;
}

static bt_plan_choice kind_of(bt_prediction prediction)
{
    if (prediction.ranges == 0) {
        return BT_PLAN_SLICES;
    }
    return prediction.ranges == 1 ? BT_PLAN_BANDS : BT_PLAN_TILES;
}

static const char *verdict_on(const bt_forecast *forecast, int index)
{
    const bt_prediction prediction = forecast->predictions[index];
    const bool forced = forecast->asked != BT_PLAN_AUTO;
    const bool wanted = !forced || forecast->asked == kind_of(prediction);
    if (!prediction.usable) {
        return forced ? "no level fits a workgroup" : "no level both fits a workgroup and gains";
    }
    if (index != forecast->chosen) {
        return wanted ? "not predicted to be faster" : ruled_out;
    }
    if (!wanted) {
        return "the nearest that can be built to what BATON_PLAN asks for";
    }
    return forced ? asked_for : "the shortest predicted time";
}

static const char *why_not_predicted(const bt_forecast *forecast, bt_plan_choice kind)
{
    if (forecast->count == 0 && kind == BT_PLAN_SLICES) {
        return forecast->asked == kind ? asked_for : "the only plan for a matrix this large";
    }
    if (forecast->asked != BT_PLAN_AUTO && forecast->asked != kind) {
        return ruled_out;
    }
    return forecast->count == 0 ? "the matrix is too large for 32-bit positions"
                                : "the levels are too narrow to split into ranges";
}

static void add_candidates(const bt_forecast *forecast, bt_plan_choice kind, double launch,
                           bt_explanation *out)
{
    const int before = out->count;
    for (int k = forecast->count - 1; k >= 0; k--) {
        const bt_prediction prediction = forecast->predictions[k];
        if (kind_of(prediction) == kind && !prediction.has_supernodes) {
            out->chosen = k == forecast->chosen ? out->count : out->chosen;
            out->candidates[out->count++] =
                (baton_candidate){plan_names[kind], verdict_on(forecast, k), prediction.ranges,
                                  prediction.usable ? launch + prediction.time : NAN};
        }
    }
    if (out->count == before) {
        out->candidates[out->count++] =
            (baton_candidate){plan_names[kind], why_not_predicted(forecast, kind), 0, NAN};
    }
}

// They come last, and BATON_PLAN has no name for them, so they are listed only where they can run.
static void add_supernodes(const bt_forecast *forecast, double launch, bt_explanation *out)
{
    const int last = forecast->count - 1;
    if (last >= 0 && forecast->predictions[last].has_supernodes &&
        forecast->predictions[last].usable) {
        out->chosen = last == forecast->chosen ? out->count : out->chosen;
        out->candidates[out->count++] = (baton_candidate){
            "supernodes", verdict_on(forecast, last), 0, launch + forecast->predictions[last].time};
    }
}

bt_explanation bt_plan_explain(const bt_queue *queue, const bt_plan *plan)
{
    const bt_costs costs = queue->options.costs;
    bt_explanation out = {
        .forced = plan->schedule.forecast.asked != BT_PLAN_AUTO,
        .basis = costs.origin,
        .on_blocks = plan->cell_block_dim > 1
                         ? "the plans and times are for real blocks and one right-hand side, and "
                           "other calls choose their kernel at each solve"
                         : "the plans and times are for scalar entries, and blocks choose their "
                           "kernel at each solve",
        .on_cluster = queue->device.cluster_size > 0 ? plan->schedule.forecast.on_cluster : NULL,
        .cluster = bt_chosen_cluster(&plan->schedule.forecast),
        .wave_size = queue->device.wave_size,
        .launch = costs.launch,
        .handoff = costs.barrier,
        .bandwidth = costs.bandwidth,
    };
    add_candidates(&plan->schedule.forecast, BT_PLAN_SLICES, costs.launch, &out);
    add_candidates(&plan->schedule.forecast, BT_PLAN_BANDS, costs.launch, &out);
    add_candidates(&plan->schedule.forecast, BT_PLAN_TILES, costs.launch, &out);
    add_supernodes(&plan->schedule.forecast, costs.launch, &out);
    return out;
}
