#include "level2/gpu/transposed.h"

#include "common/gpu/arrays.h"

// Fitted to an H100. Each pass goes through all the levels, which must keep the device busy.
enum {
    FEWEST_COLUMNS = 32,
    MOST_IN_PASS = 64,
    FEWEST_UNKNOWNS = 512, // in a level of mean width, for each compute unit
};

// A pass has at most half the columns, since the scratch holds both its copy and its results.
static int64_t columns_per_pass(int64_t columns)
{
    const int64_t most = columns / 2 < MOST_IN_PASS ? columns / 2 : MOST_IN_PASS;
    return bt_divide_up(columns, bt_divide_up(columns, most));
}

static size_t copy_bytes(const bt_plan_facts *facts, const bt_solve_args *args)
{
    const size_t values = (size_t)facts->rows * columns_per_pass(args->columns);
    return BT_ALIGNMENT + values * bt_type_bytes(args->values.type);
}

static size_t solve_bytes(const bt_plan_facts *facts, const bt_solve_args *args, int64_t columns)
{
    const bt_shape shape = {args->values.type, facts->rows, facts->entries, 1, columns, 1};
    return bt_solve_scratch_bytes(&shape);
}

bool bt_transposing_pays(const bt_device *device, const bt_plan_facts *facts,
                         const bt_solve_args *args)
{
    const int64_t level = facts->rows / facts->levels * args->columns;
    return args->mode == BT_SOLVE_TRIANGLE && args->values.block_dim == 1 && args->batch == 1 &&
           args->x.row_stride == 1 && args->y.row_stride == 1 && args->columns >= FEWEST_COLUMNS &&
           level >= FEWEST_UNKNOWNS * (int64_t)device->compute_units &&
           copy_bytes(facts, args) + solve_bytes(facts, args, columns_per_pass(args->columns)) <=
               solve_bytes(facts, args, args->columns);
}

static rocsparse_status transpose(const bt_queue *queue, bt_type type, bt_transpose_work work)
{
    work.tiles_in_line = bt_divide_up(work.length, BT_TRANSPOSED_TILE);
    work.tiles = work.tiles_in_line * bt_divide_up(work.lines, BT_TRANSPOSED_TILE);
    return bt_launch_over(queue, BT_TYPED_KERNEL(bt_transpose_kernel, type, ()),
                          work.tiles * BT_GROUP_SIZE, &work);
}

rocsparse_status bt_solve_transposed(const bt_queue *queue, const bt_plan *plan,
                                     const bt_solve_args *args)
{
    const bt_plan_facts *facts = bt_plan_describe(plan);
    const bt_type type = args->values.type;
    const int64_t rows = facts->rows;
    const int64_t most = columns_per_pass(args->columns);
    const int64_t bytes = (int64_t)bt_type_bytes(type);
    char *scratch = args->scratch;
    char *copy = scratch + (bt_aligned((uintptr_t)scratch) - (uintptr_t)scratch);
    bt_solve_args pass = *args;
    pass.scratch = scratch + copy_bytes(facts, args);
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
        BT_TRY(bt_solve(queue, plan, &pass));
        BT_TRY(transpose(queue, type, out));
    }
    return rocsparse_status_success;
}
