// The analysis for solves: a triangle's graph, its schedule, and its entries in that order.
#include "level2/gpu/pack.h"

#include <stdlib.h>

static rocsparse_status build(bt_arena *arena, const bt_pattern *pattern, bt_plan *plan)
{
    const int64_t rows = pattern->rows;
    bt_solve_layout *layout = &plan->layout;
    bt_solve_packing work;
    BT_TRY(bt_arena_open_for_plan(arena->queue, &plan->memory));
    BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(layout->levels, rows), BT_ARRAY(layout->slots, rows)));
    BT_TRY(bt_find_triangle(arena, pattern, plan->triangle, BT_ENTRIES_PER_LANE, layout->levels,
                            &work.triangle, &plan->facts));

    // The plan serves every type. Cells hold positions, and count their items, in 32 bits.
    const bt_cell_client cells = {.terms_per_item = BT_ENTRIES_PER_LANE,
                                  .rounds = BT_SOLVE_ROUNDS,
                                  .value_bytes = bt_type_bytes(BT_DOUBLE_COMPLEX),
                                  .can_skip_reset = true,
                                  .takes_supernodes = true};
    const bool fits_cells = rows + pattern->entries <= INT32_MAX / 2;
    BT_TRY(bt_schedule_create(&work.triangle.graph, fits_cells ? &cells : NULL, arena,
                              &plan->memory, &plan->schedule, &work.order));

    BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(layout->entries, rows + plan->facts.dependencies),
                   BT_ARRAY(layout->items, work.order.item_count)));
    layout->slot_bits = work.order.node_bits;
    work.layout = *layout;
    return bt_launch_over(arena->queue, bt_pack_solve_kernel(),
                          bt_packing_threads(&arena->queue->device, &work.order), &work);
}

rocsparse_status bt_plan_create(const bt_queue *queue, const bt_pattern *pattern,
                                bt_triangle triangle, bt_plan **plan)
{
    bt_arena arena;
    BT_TRY(bt_arena_open(queue, &arena));
    bt_plan *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return bt_no_host_memory();
    }
    made->triangle = triangle;
    const rocsparse_status status = bt_arena_close(&arena, build(&arena, pattern, made));
    if (status == rocsparse_status_success) {
        *plan = made;
    } else {
        bt_plan_destroy(made);
    }
    return status;
}

const bt_triangle_facts *bt_plan_describe(const bt_plan *plan)
{
    return &plan->facts;
}

size_t bt_plan_bytes(const bt_plan *plan)
{
    return plan->memory.device_bytes;
}

void bt_plan_destroy(bt_plan *plan)
{
    if (plan != NULL) {
        bt_arena_free(&plan->memory);
        free(plan);
    }
}
