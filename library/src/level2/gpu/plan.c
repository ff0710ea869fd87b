// The analysis for solves: a triangle's graph, its schedule, and its entries in that order.
#include "level2/gpu/pack.h"

#include <stdlib.h>

// Zeros in place of a missing diagonal block would spread a NaN.
static bool blocks_suit_cells(const bt_options *options, const bt_triangle_facts *facts,
                              int block_dim)
{
    return block_dim <= BT_LARGEST_CELL_BLOCK && facts->missing_diagonal == BT_NO_PIVOT &&
           options->plan == BT_PLAN_AUTO && options->handoff == BT_HANDOFF_VALUE;
}

// They have room for double complex scalars, which any plan must serve.
static bt_cell_client cells_for(int block_dim)
{
    return (bt_cell_client){.terms_per_item = BT_ENTRIES_PER_LANE,
                            .rounds = BT_CELL_ROUNDS(block_dim),
                            .value_bytes = (block_dim > 2 ? block_dim : 2) * sizeof(double),
                            .further_rows = block_dim - 1,
                            .can_skip_reset = true,
                            .takes_supernodes = block_dim == 1};
}

static rocsparse_status build(bt_arena *arena, const bt_pattern *pattern, int block_dim,
                              bt_plan *plan)
{
    const int64_t rows = pattern->rows;
    bt_solve_layout *layout = &plan->layout;
    bt_solve_packing work;
    BT_TRY(bt_arena_open_for_plan(arena->queue, &plan->memory));
    BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(layout->levels, rows), BT_ARRAY(layout->slots, rows)));
    BT_TRY(bt_find_triangle(arena, pattern, plan->triangle, BT_ENTRIES_PER_LANE, layout->levels,
                            &work.triangle, &plan->facts));

    plan->cell_block_dim =
        blocks_suit_cells(&arena->queue->options, &plan->facts, block_dim) ? block_dim : 1;
    const bt_cell_client cells = cells_for(plan->cell_block_dim);
    // Cells hold positions, and count their items, in 32 bits.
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
                                bt_triangle triangle, int block_dim, bt_plan **plan)
{
    bt_arena arena;
    BT_TRY(bt_arena_open(queue, &arena));
    bt_plan *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return bt_no_host_memory();
    }
    made->triangle = triangle;
    const rocsparse_status status = bt_arena_close(&arena, build(&arena, pattern, block_dim, made));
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
