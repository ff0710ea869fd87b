#include "level2/gpu/transposed.h"

// A pass has at most half the columns, since the scratch holds both its copy and its results.
static int64_t columns_per_pass(const bt_costs *costs, int64_t columns)
{
    const int64_t limit = bt_count_of(costs->pass_columns);
    const int64_t most = columns / 2 < limit ? columns / 2 : limit;
    return bt_divide_up(columns, bt_divide_up(columns, most));
}

// With room for its alignment, and for alpha before it.
static size_t copy_bytes(const bt_triangle_facts *facts, const bt_solve_args *args, int64_t columns)
{
    const size_t values = (size_t)facts->rows * columns;
    return 2 * (size_t)BT_ALIGNMENT + values * bt_type_bytes(args->values.type);
}

static size_t solve_bytes(const bt_triangle_facts *facts, const bt_solve_args *args,
                          int64_t columns)
{
    const bt_shape shape = {args->values.type, facts->rows, facts->entries, 1, columns, 1};
    return bt_solve_scratch_bytes(&shape);
}

// Each pass goes through all the levels, which must keep the device busy. A few levels stay in the
// cache, in any layout.
bool bt_transposing_pays(const bt_queue *queue, const bt_triangle_facts *facts,
                         const bt_solve_args *args)
{
    const bt_costs *costs = &queue->options.costs;
    enum { FEW_LEVELS = 64 };
    const int64_t levels = facts->levels > FEW_LEVELS ? facts->levels : FEW_LEVELS;
    const int64_t level = facts->rows / levels * args->columns;
    if (args->mode != BT_SOLVE_TRIANGLE || args->values.block_dim > 1 || args->batch > 1 ||
        args->x.row_stride != 1 || args->y.row_stride != 1 || args->columns < 2 ||
        (double)args->columns < costs->wide_columns ||
        (double)level < costs->transposed_unknowns * queue->device.compute_units) {
        return false;
    }
    const int64_t pass = columns_per_pass(costs, args->columns);
    return copy_bytes(facts, args, pass) + solve_bytes(facts, args, pass) <=
           solve_bytes(facts, args, args->columns);
}

static rocsparse_status transpose(const bt_queue *queue, bt_type type, bt_transpose_work work)
{
    work.squares_in_line = bt_divide_up(work.length, BT_SQUARE_SIDE);
    work.squares = work.squares_in_line * bt_divide_up(work.lines, BT_SQUARE_SIDE);
    return bt_launch_over(queue, BT_TYPED_KERNEL(bt_transpose_kernel, type, ()),
                          work.squares * BT_GROUP_SIZE, &work);
}

rocsparse_status bt_solve_transposed(const bt_queue *queue, const bt_plan *plan,
                                     const bt_solve_args *args)
{
    const bt_triangle_facts *facts = bt_plan_describe(plan);
    const bt_type type = args->values.type;
    const int64_t rows = facts->rows;
    const int64_t most = columns_per_pass(&queue->options.costs, args->columns);
    const int64_t bytes = (int64_t)bt_type_bytes(type);
    char *scratch = args->scratch;
    char *alpha = scratch + (bt_aligned((uintptr_t)scratch) - (uintptr_t)scratch);
    char *copy = alpha + BT_ALIGNMENT;
    bt_solve_args pass = *args;
    if (args->alpha.device != NULL) { // it may lie in the columns that an early pass overwrites
        BT_TRY(
            bt_copy_on_device(queue, alpha, args->alpha.device, bt_type_bytes(args->alpha.type)));
        pass.alpha.device = alpha;
    }
    pass.scratch = scratch + copy_bytes(facts, args, most);
    for (int64_t first = 0; first < args->columns; first += most) {
        const int64_t columns = args->columns - first < most ? args->columns - first : most;
        const bt_transpose_work in = {
            .from = (const char *)args->x.data + first * args->x.column_stride * bytes,
            .to = copy,
            .from_stride = args->x.column_stride,
            .to_stride = columns,
            .lines = columns,
            .length = rows,
        };
        const bt_transpose_work out = {
            .from = copy,
            .to = (char *)args->y.data + first * args->y.column_stride * bytes,
            .from_stride = columns,
            .to_stride = args->y.column_stride,
            .lines = rows,
            .length = columns,
        };
        pass.columns = columns;
        pass.x = pass.y = (bt_dense){.data = copy, .row_stride = columns, .column_stride = 1};
        BT_TRY(transpose(queue, type, in));
        BT_TRY(bt_solve_in_one_pass(queue, plan, &pass, true));
        BT_TRY(transpose(queue, type, out));
    }
    return rocsparse_status_success;
}
