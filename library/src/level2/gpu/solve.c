// Chooses a solve's kernel and how its waves are spread.
#include "level2/solve.h"

#include "schedule/gpu/grid.h"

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

// Whether the plan's own slices, cells and cluster can run the call.
static bool suits_schedule(const bt_queue *queue, const bt_plan *plan, const bt_solve_args *args)
{
    const bt_values *values = &args->values;
    return args->mode == BT_SOLVE_TRIANGLE && args->columns == 1 &&
           (values->block_dim == 1 ||
            (values->block_dim == plan->cell_block_dim && !bt_is_complex(values->type) &&
             plan->schedule.cells.task_count > 0 && queue->options.handoff == BT_HANDOFF_VALUE));
}

// Cells and supernodes have far shorter levels than the kernels for blocks, but load the matrix
// again for each column. The buffer has no flags for that.
static bool takes_columns_apart(const bt_queue *queue, const bt_plan *plan,
                                const bt_solve_args *args)
{
    const bt_options *options = &queue->options;
    const bt_schedule *schedule = &plan->schedule;
    if (args->mode != BT_SOLVE_TRIANGLE || args->values.block_dim > 1 || args->columns == 1 ||
        args->batch > 1 || options->handoff != BT_HANDOFF_VALUE || options->plan != BT_PLAN_AUTO ||
        schedule->cells.task_count + schedule->supernodes.task_count == 0) {
        return false;
    }
    const bt_prediction one = schedule->forecast.predictions[schedule->forecast.chosen];
    const double columns = (double)args->columns;
    const double entries = (double)(plan->facts.rows + plan->facts.dependencies);
    const double steps =
        fmax((double)plan->facts.levels, (double)plan->facts.longest_row / BT_BLOCK_ROUND);
    return bt_time_on(queue->device.compute_units / columns, one.latency, one.busy) <
           steps * options->costs.block_level + entries * columns * options->costs.block_term;
}

static void make_columns_instances(bt_solve_work *work)
{
    work->batch = work->columns;
    work->columns = 1;
    work->values_stride = 0;
    work->x.batch_stride = work->x.column_stride;
    work->y.batch_stride = work->y.column_stride;
    work->shares_record = true;
}

static bt_solve_work describe_work(const bt_plan *plan, const bt_solve_args *args)
{
    const bool transposed = plan->triangle.transposed;
    const bool unit_diagonal = args->unit_diagonal && args->mode == BT_SOLVE_TRIANGLE;
    return (bt_solve_work){
        .layout = plan->layout,
        .slices = plan->schedule.slices,
        .cells = plan->schedule.cells,
        .alpha = args->alpha,
        .records = args->records,
        .record = bt_fresh_record(unit_diagonal ? BT_NO_PIVOT : plan->facts.missing_diagonal,
                                  BT_KERNEL_NONE, BT_FALLBACK_NONE),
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

static size_t result_bytes(const bt_solve_work *work, bt_type type)
{
    return work->block.dim * bt_type_bytes(type);
}

static size_t cell_bytes(const bt_solve_work *work, bt_type type)
{
    return bt_cell_bytes(work->cells.most_items, BT_ENTRIES_PER_LANE, result_bytes(work, type));
}

static bt_solve_launch choose_cells(const bt_queue *queue, bt_type type, bt_solve_work *work)
{
    bt_kernel kernel = BT_TYPED_KERNEL(bt_cell_solve_kernel, type,
                                       (queue->options.handoff, false, work->block.dim));
    kernel.shared_bytes = cell_bytes(work, type);
    work->tickets = (int64_t)work->cells.task_count * work->batch;
    work->one_cell = work->tickets == 1;
    return (bt_solve_launch){work->one_cell ? BT_KERNEL_ONE_CELL : BT_KERNEL_CELLS, kernel,
                             bt_cell_groups(&queue->device, work->tickets)};
}

static bt_solve_launch choose_supernodes(const bt_queue *queue, const bt_supernodes *supernodes,
                                         bt_type type, bt_solve_work *work)
{
    work->supernode_tasks = supernodes->tasks;
    work->tickets = (int64_t)supernodes->task_count * work->batch;
    const int64_t waves = work->tickets * (BT_GROUP_SIZE / queue->device.wave_size);
    return (bt_solve_launch){
        BT_KERNEL_SUPERNODES,
        BT_TYPED_KERNEL(bt_supernode_solve_kernel, type, (queue->options.handoff)),
        bt_ticket_groups(queue, waves, supernodes->stages)};
}

static bt_solve_launch choose_slices(const bt_queue *queue, int64_t levels, bt_type type,
                                     bt_solve_work *work)
{
    const bt_options *options = &queue->options;
    work->waves = work->slices.count * work->batch;
    const int64_t narrow =
        (int64_t)(options->costs.prefetch_waves * queue->device.compute_units) + 1;
    const bool prefetches = work->batch == 1 && bt_divide_up(work->waves, levels) <= narrow;
    return (bt_solve_launch){
        prefetches ? BT_KERNEL_PREFETCHING_SLICES : BT_KERNEL_SLICES,
        BT_TYPED_KERNEL(bt_slice_solve_kernel, type, (options->handoff, prefetches)),
        bt_ticket_groups(queue, work->waves, levels)};
}

static bt_solve_launch choose_launch(const bt_queue *queue, const bt_plan *plan,
                                     const bt_solve_args *args, bt_solve_work *work)
{
    const bt_type type = args->values.type;
    if (args->mode != BT_SOLVE_TRIANGLE) {
        const int64_t unknowns = plan->facts.rows * work->block.dim * args->columns * args->batch;
        return (bt_solve_launch){BT_KERNEL_DIAGONAL,
                                 BT_TYPED_KERNEL(bt_diagonal_solve_kernel, type, ()),
                                 bt_groups_over(&queue->device, unknowns)};
    }
    if (takes_columns_apart(queue, plan, args)) {
        make_columns_instances(work);
    } else if (!suits_schedule(queue, plan, args)) {
        return bt_choose_block_launch(queue, &plan->facts, type, work);
    }
    if (plan->schedule.supernodes.task_count > 0) {
        return choose_supernodes(queue, &plan->schedule.supernodes, type, work);
    }
    return work->cells.task_count > 0 ? choose_cells(queue, type, work)
                                      : choose_slices(queue, plan->facts.levels, type, work);
}

// A stream that has refused the cluster is not asked again.
static rocsparse_status place_cluster(const bt_queue *queue, const bt_plan *plan, bt_kernel kernel,
                                      int groups, const bt_solve_work *work, bool *placed)
{
#ifdef BATON_BACKEND_CUDA
    uintptr_t *refuser = &((bt_plan *)plan)->refusing_stream;
    const uintptr_t stream = ~(uintptr_t)queue->stream;
    if (groups <= queue->device.cluster_size &&
        __atomic_load_n(refuser, __ATOMIC_RELAXED) != stream) {
        BT_TRY(bt_launch_cluster(queue, kernel, groups, work, placed));
        if (!*placed) {
            __atomic_store_n(refuser, stream, __ATOMIC_RELAXED);
        }
    }
#else
    (void)queue, (void)plan, (void)kernel, (void)groups, (void)work;
    *placed = false;
#endif
    return rocsparse_status_success;
}

// Runs the solve in the plan's cluster, or says why not. The bits are the same either way.
static rocsparse_status try_cluster(const bt_queue *queue, const bt_plan *plan, bt_type type,
                                    bt_solve_work work, uint32_t *fallback)
{
    const int groups = bt_chosen_cluster(&plan->schedule.forecast);
    bt_kernel kernel =
        BT_TYPED_KERNEL(bt_cell_solve_kernel, type, (BT_HANDOFF_VALUE, true, work.block.dim));
    kernel.shared_bytes =
        bt_lay_out_cluster(&queue->device, groups, work.rows, cell_bytes(&work, type),
                           result_bytes(&work, type), &work.cluster);
    if (kernel.shared_bytes == 0 || work.batch > 1 || queue->options.handoff != BT_HANDOFF_VALUE) {
        *fallback = BT_FALLBACK_UNSUITED_CALL;
        return rocsparse_status_success;
    }
    work.record.path.kernel = BT_KERNEL_CLUSTER;
    work.tickets = work.cells.task_count > 0
                       ? work.cells.task_count
                       : bt_groups_for_waves(&queue->device, work.slices.count);
    bool placed = false;
    BT_TRY(place_cluster(queue, plan, kernel, groups, &work, &placed));
    *fallback = placed ? BT_FALLBACK_NONE : BT_FALLBACK_CLUSTER_REFUSED;
    return rocsparse_status_success;
}

rocsparse_status bt_solve_in_one_pass(const bt_queue *queue, const bt_plan *plan,
                                      const bt_solve_args *args, bool is_transposing_pass)
{
    bt_solve_work work = describe_work(plan, args);
    if (bt_chosen_cluster(&plan->schedule.forecast) > 0 && suits_schedule(queue, plan, args) &&
        queue->options.cluster != BT_CLUSTER_OFF) {
        BT_TRY(try_cluster(queue, plan, args->values.type, work, &work.record.path.fallback));
        if (work.record.path.fallback == BT_FALLBACK_NONE) {
            return rocsparse_status_success;
        }
    }
    const bt_solve_launch launch = choose_launch(queue, plan, args, &work);
    work.record.path.kernel = is_transposing_pass ? BT_KERNEL_TRANSPOSING : launch.kind;
    if (!work.one_cell) {
        const bt_shape shape = {args->values.type,      plan->facts.rows, plan->facts.entries,
                                args->values.block_dim, args->columns,    args->batch};
        const bt_call_start start = {.scalars[BT_ALPHA] = args->alpha,
                                     .records = args->records,
                                     .batch = args->batch,
                                     .record = work.record};
        const bool waits = args->mode == BT_SOLVE_TRIANGLE;
        BT_TRY(bt_scratch_reset(queue, args->scratch,
                                waits ? scratch_sizes(&shape) : (bt_scratch_sizes){0},
                                queue->options.handoff, &start, &work.scratch));
    }
    return bt_launch(queue, launch.kernel, launch.groups, &work);
}

rocsparse_status bt_solve(const bt_queue *queue, const bt_plan *plan, const bt_solve_args *args)
{
    if (args->columns > INT32_MAX / 2 || args->batch > INT32_MAX ||
        (plan->facts.longest_row + 1) * bt_strip_count(args->values.block_dim) > INT32_MAX / 2) {
        return bt_fail(rocsparse_status_invalid_size,
                       "solve: too many columns, instances or entries in a row");
    }
    return bt_transposing_pays(queue, &plan->facts, args) && !takes_columns_apart(queue, plan, args)
               ? bt_solve_transposed(queue, plan, args)
               : bt_solve_in_one_pass(queue, plan, args, false);
}
