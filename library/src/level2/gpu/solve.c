// Chooses a solve's kernel and how its waves are spread.
#include "level2/solve.h"

#include "common/gpu/grid.h"
#include "common/gpu/protocol.h"
#include "level2/gpu/solve_kernels.h"

// Fewer columns to a wave would waste most of each memory transaction.
enum { FEWEST_COLUMN_LANES = 4 };

static bt_scratch_sizes scratch_sizes(const bt_shape *shape)
{
    const size_t rows = (size_t)shape->rows * shape->batch;
    return (bt_scratch_sizes){
        .result_bytes = rows * shape->block_dim * shape->columns * bt_type_bytes(shape->type),
        .flag_bytes = rows * bt_strip_count(shape->block_dim) *
                      bt_divide_up(shape->columns, FEWEST_COLUMN_LANES),
    };
}

size_t bt_solve_scratch_bytes(const bt_shape *shape)
{
    return bt_scratch_bytes(scratch_sizes(shape));
}

// The log2 of the power of two that covers `count`, but at most `most`.
static int covering_log2(int64_t count, int most)
{
    int bits = 0;
    while (bits < most && (int64_t)1 << bits < count) {
        bits++;
    }
    return bits;
}

// Lanes go to a row's dependencies first, since all that one round of polls misses costs another
// round trip; then to columns; then to more rows.
static bt_wave_spread spread_wave(const bt_device *device, const bt_plan_facts *facts,
                                  int block_dim, int64_t columns)
{
    const int side = bt_tile_side(block_dim);
    const int free_bits = covering_log2(device->wave_size / BT_ROW_LANES(side), INT32_MAX);
    const int fewest_bits = covering_log2(columns, covering_log2(FEWEST_COLUMN_LANES, free_bits));
    const int64_t twice_mean = bt_divide_up(2 * facts->dependencies, facts->rows);
    const int64_t usual = twice_mean < facts->longest_row ? twice_mean : facts->longest_row;
    // The strips of a block wait for each other, so their wave takes no second block row.
    const int64_t seats =
        block_dim > side ? device->wave_size : bt_divide_up(usual, BT_TILES_PER_LANE(side));

    bt_wave_spread spread = {.entry_lanes_log2 = covering_log2(seats, free_bits - fewest_bits)};
    spread.column_lanes_log2 = covering_log2(columns, free_bits - spread.entry_lanes_log2);
    spread.rows_log2 = free_bits - spread.entry_lanes_log2 - spread.column_lanes_log2;
    spread.whole_group = columns >= BT_GROUP_SIZE;
    const int64_t together = spread.whole_group ? BT_GROUP_SIZE / device->wave_size : 1;
    spread.column_groups =
        (int32_t)(bt_divide_up(columns, together << spread.column_lanes_log2) * together);
    return spread;
}

static bt_solve_work describe_work(const bt_plan *plan, const bt_solve_args *args)
{
    const bool transposed = plan->triangle.transposed;
    const bool triangle = args->mode == BT_SOLVE_TRIANGLE;
    const bool unit_diagonal = args->unit_diagonal && triangle;
    const bool by_cells = triangle && args->values.block_dim == 1 && args->columns == 1;
    return (bt_solve_work){
        .layout = plan->layout,
        .cells = by_cells ? plan->cells : (bt_cell_layout){0},
        .alpha = args->alpha,
        .missing_diagonal = unit_diagonal ? BT_NO_PIVOT : plan->facts.missing_diagonal,
        .alone = by_cells && plan->cells.task_count == 1 && args->batch == 1,
        .slices = plan->slices.slices,
        .pivots = args->pivots,
        .values = args->values.data,
        .values_stride = args->values.batch_stride,
        .block = bt_block_form_of(args->values.block_dim,
                                  args->values.column_major_blocks != transposed),
        .x = args->x,
        .y = args->y,
        .rows = (int32_t)plan->facts.rows,
        .columns = (int32_t)args->columns,
        .batch = (int32_t)args->batch,
        .upper = plan->triangle.upper != transposed,
        .unit_diagonal = unit_diagonal,
        .conjugate_values = args->conjugate_values,
        .conjugate_x = args->conjugate_x,
        .modulus = args->mode == BT_SOLVE_DIAGONAL_MODULUS,
    };
}

static rocsparse_status launch_cells(const bt_queue *queue, bt_type type, bt_handoff handoff,
                                     bt_solve_work *work)
{
    bt_kernel kernel = BT_TYPED_KERNEL(bt_cell_solve_kernel, type, (handoff));
    kernel.shared_bytes = bt_cell_bytes(work->cells.largest, bt_type_bytes(type));
    work->items = (int64_t)work->cells.task_count * work->batch;
    // A second workgroup on a compute unit would slow the steps of the first with its polls.
    const int64_t most = queue->device.compute_units;
    return bt_launch(queue, kernel, work->items < most ? work->items : most, work);
}

static rocsparse_status launch_triangle(const bt_queue *queue, const bt_plan *plan, bt_type type,
                                        bt_handoff handoff, bt_solve_work *work)
{
    const int block_dim = work->block.dim;
    bt_kernel kernel;
    if (block_dim == 1 && work->columns == 1) {
        work->items = plan->slices.count * work->batch;
        kernel = BT_TYPED_KERNEL(bt_slice_solve_kernel, type, (handoff));
    } else {
        work->spread = spread_wave(&queue->device, &plan->facts, block_dim, work->columns);
        work->items = bt_divide_up(work->rows, (int64_t)1 << work->spread.rows_log2) *
                      work->block.strips * work->batch * work->spread.column_groups;
        kernel = BT_TYPED_KERNEL(bt_block_solve_kernel, type, (handoff, block_dim));
    }
    return bt_launch(queue, kernel,
                     bt_ticket_groups(&queue->device, work->items, plan->facts.levels), work);
}

rocsparse_status bt_solve(const bt_queue *queue, const bt_plan *plan, const bt_solve_args *args)
{
    if (args->columns > INT32_MAX / 2 || args->batch > INT32_MAX ||
        (plan->facts.longest_row + 1) * bt_strip_count(args->values.block_dim) > INT32_MAX / 2) {
        return bt_fail(rocsparse_status_invalid_size,
                       "solve: too many columns, instances or entries in a row");
    }
    const bt_type type = args->values.type;
    const bt_shape shape = {
        type,          plan->facts.rows, plan->facts.entries, args->values.block_dim,
        args->columns, args->batch};
    const bt_handoff handoff = bt_choose_handoff(queue->device.handoff, true);
    const bool waits = args->mode == BT_SOLVE_TRIANGLE;
    bt_solve_work work = describe_work(plan, args);
    const bt_call_start start = {
        .scalars[BT_ALPHA] = args->alpha,
        .pivots = args->pivots,
        .batch = args->batch,
        .missing_diagonal = work.missing_diagonal,
    };
    if (!work.alone) {
        BT_TRY(bt_scratch_reset(queue, args->scratch,
                                waits ? scratch_sizes(&shape) : (bt_scratch_sizes){0}, handoff,
                                &start, &work.scratch));
    }
    if (work.cells.task_count > 0) {
        return launch_cells(queue, type, handoff, &work);
    }
    if (waits) {
        return launch_triangle(queue, plan, type, handoff, &work);
    }
    work.items = shape.rows * shape.block_dim * shape.columns * shape.batch;
    return bt_launch_over(queue, BT_TYPED_KERNEL(bt_diagonal_solve_kernel, type, ()), work.items,
                          &work);
}
