// Chooses a solve's kernel and how its waves are spread.
#include "level2/solve.h"

#include "common/gpu/grid.h"
#include "common/gpu/protocol.h"
#include "level2/gpu/solve_blocks.h"
#include "level2/gpu/transposed.h"

static bt_scratch_sizes scratch_sizes(const bt_shape *shape)
{
    const size_t rows = (size_t)shape->rows * shape->batch;
    return (bt_scratch_sizes){
        .result_bytes = rows * shape->block_dim * shape->columns * bt_type_bytes(shape->type),
        .flag_bytes = rows * bt_strip_count(shape->block_dim) *
                      bt_divide_up(shape->columns, BT_FEWEST_COLUMN_LANES),
    };
}

size_t bt_solve_scratch_bytes(const bt_shape *shape)
{
    return bt_scratch_bytes(scratch_sizes(shape));
}

static bool is_scalar_solve(const bt_solve_args *args)
{
    return args->mode == BT_SOLVE_TRIANGLE && args->values.block_dim == 1 && args->columns == 1;
}

static bt_solve_work describe_work(const bt_plan *plan, const bt_solve_args *args)
{
    const bool transposed = plan->triangle.transposed;
    const bool triangle = args->mode == BT_SOLVE_TRIANGLE;
    const bool unit_diagonal = args->unit_diagonal && triangle;
    const bool by_cells = is_scalar_solve(args);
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
    kernel.shared_bytes =
        bt_cell_bytes(work->cells.largest, BT_ENTRIES_PER_LANE, bt_type_bytes(type));
    work->items = (int64_t)work->cells.task_count * work->batch;
    return bt_launch(queue, kernel, bt_cell_groups(&queue->device, work->items), work);
}

// The plan's cluster, unless the call is beyond it. The bits are the same either way.
static size_t cluster_bytes(const bt_device *device, const bt_plan *plan, const bt_solve_args *args,
                            bt_cluster_layout *layout)
{
    const int groups = bt_chosen_cluster(&plan->forecast);
    const bool serves = groups > 0 && groups <= device->cluster_size && is_scalar_solve(args) &&
                        args->batch == 1 && device->cluster != BT_CLUSTER_OFF &&
                        bt_choose_handoff(device->handoff, true) == BT_HANDOFF_VALUE;
    return serves ? bt_lay_out_cluster(device, groups, plan->facts.rows, plan->cells.largest,
                                       bt_type_bytes(args->values.type), layout)
                  : 0;
}

static rocsparse_status launch_cluster(const bt_queue *queue, const bt_plan *plan, bt_type type,
                                       size_t shared_bytes, bt_solve_work *work)
{
    bt_kernel kernel = BT_TYPED_KERNEL(bt_cluster_solve_kernel, type, ());
    kernel.shared_bytes = shared_bytes;
    kernel.is_one_cluster = true;
    work->slice_count = (int32_t)plan->slices.count;
    work->items = work->cells.task_count > 0
                      ? work->cells.task_count
                      : bt_groups_for_waves(&queue->device, plan->slices.count);
    return bt_launch(queue, kernel, bt_chosen_cluster(&plan->forecast), work);
}

static rocsparse_status launch_triangle(const bt_queue *queue, const bt_plan *plan, bt_type type,
                                        bt_handoff handoff, bt_solve_work *work)
{
    if (work->block.dim > 1 || work->columns > 1) {
        return bt_launch_blocks(queue, &plan->facts, type, handoff, work);
    }
    work->items = plan->slices.count * work->batch;
    const int64_t groups = bt_ticket_groups(&queue->device, work->items, plan->facts.levels);
    // In wide levels, the tickets drawn ahead would make waves wait that could work.
    const int64_t narrow = queue->device.compute_units / 4 + 1; // waves in a level
    const bool ahead = work->batch == 1 && work->items <= narrow * plan->facts.levels;
    return bt_launch(queue, BT_TYPED_KERNEL(bt_slice_solve_kernel, type, (handoff, ahead)), groups,
                     work);
}

rocsparse_status bt_solve(const bt_queue *queue, const bt_plan *plan, const bt_solve_args *args)
{
    if (args->columns > INT32_MAX / 2 || args->batch > INT32_MAX ||
        (plan->facts.longest_row + 1) * bt_strip_count(args->values.block_dim) > INT32_MAX / 2) {
        return bt_fail(rocsparse_status_invalid_size,
                       "solve: too many columns, instances or entries in a row");
    }
    if (bt_transposing_pays(&queue->device, &plan->facts, args)) {
        return bt_solve_transposed(queue, plan, args);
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
    const size_t in_cluster = cluster_bytes(&queue->device, plan, args, &work.cluster);
    // A stream that has only part of the device may refuse a cluster.
    if (in_cluster > 0 &&
        launch_cluster(queue, plan, type, in_cluster, &work) == rocsparse_status_success) {
        return rocsparse_status_success;
    }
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
