// Makes an apply's plan: the graph of sums, merged if that pays, scheduled and packed.
#include "precond/object/gpu/plan.h"

#include <math.h>
#include <stdlib.h>

// Small plans, which leave most of the device idle, keep results for several vectors.
enum { MOST_INSTANCES = 32, SEVERAL_RESULTS_BYTES = 16 << 20 };

static rocsparse_status pack(bt_arena *arena, const bt_sums *sums, const bt_order *order,
                             bt_apply_plan *plan, bt_packed_graph *packed)
{
    const bt_queue *queue = arena->queue;
    const size_t value_bytes = bt_type_bytes(plan->spec.type);
    const int64_t nodes = sums->graph.node_count;
    const int64_t items = plan->kernel == BT_PACKED_CELLS ? order->item_count : 0;
    const int64_t slice_terms =
        bt_divide_up(sums->graph.term_count, BT_ENTRIES_PER_LANE) * BT_ENTRIES_PER_LANE;
    const int64_t terms = slice_terms + items * BT_ENTRIES_PER_LANE;
    const size_t result_bytes = nodes * plan->instances * value_bytes;
    const bool scales = plan->spec.factors[0].diagonal != BT_UNIT_DIAGONAL;
    bt_packed_layout *layout = &packed->layout;
    *packed = (bt_packed_graph){.layout = {.node_count = (int32_t)nodes,
                                           .slice_count = (int32_t)order->slices.count,
                                           .item_count = (int32_t)items,
                                           .first_item_term = (int32_t)slice_terms},
                                .levels = sums->graph.level_count};
    BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(layout->counter, 1),
                   BT_ARRAY(layout->slices, order->slices.count + 1),
                   BT_ARRAY(layout->needs, slice_terms), BT_ARRAY(layout->origins, terms),
                   {(void *)&layout->coefficients,
                    terms * value_bytes / (plan->kernel == BT_COMPACT_SLICES ? 2 : 1)},
                   BT_ARRAY(layout->inputs, nodes + items),
                   BT_ARRAY(layout->outputs, nodes + items),
                   {(void *)&layout->scales, scales ? (nodes + items) * value_bytes : 0},
                   BT_ARRAY(layout->items, items), BT_ARRAY(layout->item_slots, items),
                   BT_ARRAY(layout->rows, nodes), {(void *)&layout->results, result_bytes}));
    layout->scales = scales ? layout->scales : NULL;
    BT_TRY(bt_fill_bytes(queue, layout->results, 0, result_bytes));
    const bt_packing work = {*sums, *order, *layout};
    return bt_launch_over(queue, bt_pack_sums_kernel(), bt_packing_threads(&queue->device, order),
                          &work);
}

// The planner knows neither that packed slices are faster nor that a long node takes many polls.
static double plain_time(const bt_queue *queue, const bt_sums *sums, const bt_schedule *schedule)
{
    const bt_costs *costs = &queue->options.costs;
    const bt_prediction chosen = schedule->forecast.predictions[schedule->forecast.chosen];
    const double steps = (double)sums->graph.level_count;
    const double by_levels = schedule->cells.task_count > 0
                                 ? chosen.time - costs->reset
                                 : bt_packed_time(costs, steps, (double)sums->graph.term_count);
    const int64_t polls = sums->most_terms / BT_MOST_ANCESTORS;
    return by_levels + (double)polls * costs->packed_step;
}

static rocsparse_status try_merging(bt_arena *arena, const bt_sums *sums,
                                    const bt_schedule *schedule, bt_apply_plan *plan,
                                    bt_sums *merged)
{
    const bt_queue *queue = arena->queue;
    const bt_apply_spec *spec = &plan->spec;
    const bool forced = spec->merge == BT_CHOICE_ON;
    const bt_costs *costs = &queue->options.costs;
    const double plain = plain_time(queue, sums, schedule);
    // It must gain enough to pay for its memory and its slower updates.
    const bt_merge_limits limits = {forced ? INFINITY : 0.8 * plain - costs->merged_step,
                                    bt_type_bytes(spec->type), spec->merge_bytes};
    const bool promises = queue->options.plan == BT_PLAN_AUTO &&
                          bt_is_worth_merging(costs, plain, (double)sums->graph.term_count);
    if (spec->merge == BT_CHOICE_OFF || spec->compact == BT_CHOICE_ON || !(forced || promises)) {
        return rocsparse_status_success;
    }
    return bt_merge_levels(arena, sums, limits, &plan->memory, merged, &plan->merging);
}

static bt_apply_kernel choose_kernel(const bt_queue *queue, const bt_apply_plan *plan,
                                     const bt_sums *sums, bool merges)
{
    const bt_apply_spec *spec = &plan->spec;
    const bool has_compact_form = spec->type == BT_DOUBLE || spec->type == BT_DOUBLE_COMPLEX;
    const bool compact_pays = spec->compact == BT_CHOICE_AUTO && plan->cells.task_count == 0 &&
                              (double)sums->graph.term_count >=
                                  queue->options.costs.compact_terms * queue->device.compute_units;
    if (merges) {
        return BT_LONG_SLICES;
    }
    if (has_compact_form && (spec->compact == BT_CHOICE_ON || compact_pays)) {
        return BT_COMPACT_SLICES;
    }
    return plan->cells.task_count > 0 ? BT_PACKED_CELLS : BT_PACKED_SLICES;
}

static rocsparse_status build(bt_arena *arena, bt_apply_plan *plan)
{
    const size_t value_bytes = bt_type_bytes(plan->spec.type);
    const bt_cell_client cells = {.terms_per_item = BT_ENTRIES_PER_LANE,
                                  .rounds = BT_SOLVE_ROUNDS,
                                  .has_two_triangles = plan->spec.count > 1,
                                  .value_bytes = value_bytes};
    bt_sums sums;
    bt_sums merged = {0};
    bt_schedule schedule;
    bt_order order;
    BT_TRY(bt_make_sums(arena, &plan->spec, &sums));
    BT_TRY(bt_schedule_create(&sums.graph, &cells, arena, &plan->memory, &schedule, &order));
    BT_TRY(try_merging(arena, &sums, &schedule, plan, &merged));

    plan->cells = schedule.cells;
    plan->kernel = choose_kernel(arena->queue, plan, &sums, merged.graph.node_count > 0);
    const int64_t nodes = (int64_t)sums.graph.node_count + merged.graph.node_count;
    const int64_t fitting = plan->kernel == BT_COMPACT_SLICES
                                ? 1
                                : SEVERAL_RESULTS_BYTES / (nodes * (int64_t)value_bytes);
    plan->instances = fitting > MOST_INSTANCES ? MOST_INSTANCES : (int)bt_count_of((double)fitting);
    BT_TRY(pack(arena, &sums, &order, plan, &plan->plain));
    if (merged.graph.node_count > 0) {
        BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(plan->may_merge, 1)));
        BT_TRY(bt_schedule_create(&merged.graph, NULL, arena, arena, &schedule, &order));
        BT_TRY(pack(arena, &merged, &order, plan, &plan->merged));
    }
    return bt_apply_refresh(arena->queue, plan);
}

static rocsparse_status make(const bt_queue *queue, const bt_apply_spec *spec, bt_apply_plan *plan)
{
    bt_arena arena;
    *plan = (bt_apply_plan){.spec = *spec};
    BT_TRY(bt_arena_open(queue, &arena));
    return bt_arena_close(&arena, build(&arena, plan));
}

// The fall-back has no cells. So if the weights grow from the start, a plan without them is better.
static rocsparse_status make_stable(const bt_queue *queue, const bt_apply_spec *spec,
                                    bt_apply_plan *plan)
{
    uint32_t may_merge = 1;
    BT_TRY(make(queue, spec, plan));
    BT_TRY(bt_copy_to_host(queue, &may_merge, plan->may_merge,
                           plan->may_merge != NULL ? sizeof may_merge : 0));
    if (may_merge != 0) {
        return rocsparse_status_success;
    }
    bt_apply_spec unmerged = *spec;
    unmerged.merge = BT_CHOICE_OFF;
    bt_arena_free(&plan->memory);
    BT_TRY(make(queue, &unmerged, plan));
    plan->weights_grew = true;
    return rocsparse_status_success;
}

rocsparse_status bt_apply_create(const bt_queue *queue, const bt_apply_spec *spec,
                                 bt_apply_plan **plan)
{
    bt_apply_plan *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return bt_no_host_memory();
    }
    const rocsparse_status status = make_stable(queue, spec, made);
    if (status == rocsparse_status_success) {
        *plan = made;
    } else {
        bt_apply_destroy(made);
    }
    return status;
}

rocsparse_status bt_apply_describe(const bt_queue *queue, const bt_apply_plan *plan,
                                   bt_apply_facts *facts)
{
    static const char *const names[] = {[BT_PACKED_SLICES] = "packed slices",
                                        [BT_COMPACT_SLICES] = "packed slices",
                                        [BT_LONG_SLICES] = "packed slices",
                                        [BT_PACKED_CELLS] = "packed cells"};
    uint32_t merges = 0;
    BT_TRY(bt_copy_to_host(queue, &merges, plan->may_merge,
                           plan->may_merge != NULL ? sizeof merges : 0));
    const bool fell_back = plan->weights_grew || (plan->may_merge != NULL && merges == 0);
    *facts = (bt_apply_facts){
        .kernel = merges != 0 ? "merged slices" : names[plan->kernel],
        .fallback =
            fell_back ? "merged levels would lose accuracy, since their weights grow" : NULL,
        .levels = plan->plain.levels,
        .steps = merges != 0 ? plan->merged.levels : plan->plain.levels,
        .bytes = plan->memory.device_bytes,
        .compact = plan->kernel == BT_COMPACT_SLICES,
    };
    return rocsparse_status_success;
}

void bt_apply_destroy(bt_apply_plan *plan)
{
    if (plan != NULL) {
        bt_arena_free(&plan->memory);
        free(plan);
    }
}
