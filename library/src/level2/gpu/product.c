// Launches the matrix-vector products.
#include "level2/gpu/product_kernels.h"
#include "runtime/gpu/sort.h"

static bt_kernel kernel_for(bt_product_kind kind, const bt_product_args *args)
{
    return BT_TYPED_KERNEL(bt_product_kernel, args->values.type, (kind, args));
}

// Enough lanes to load an average row at once. The rows of a block share their indices and their
// part of x, which pays for smaller teams.
static int team_shift(const bt_product_args *args, int wave_size)
{
    const int64_t length =
        bt_divide_up(args->pattern.entries, args->pattern.rows) * args->values.block_dim;
    const int64_t terms_per_lane = args->values.block_dim == 1 ? 4 : 8;
    int shift = 0;
    while ((1 << shift) < wave_size && (terms_per_lane << shift) < length) {
        shift++;
    }
    return shift;
}

static rocsparse_status loop_over_y(const bt_queue *queue, bt_product_kind kind,
                                    const bt_product_args *args)
{
    const bt_product_launch launch = {.args = *args, .items = bt_product_y_size(args)};
    return bt_launch_over(queue, kernel_for(kind, args), launch.items, &launch);
}

rocsparse_status bt_product_gather(const bt_queue *queue, const bt_product_args *args)
{
    if (args->pattern.format == BT_ELL) {
        return loop_over_y(queue, BT_PRODUCT_ELL_ROWS, args);
    }
    bt_product_launch launch = {.args = *args,
                                .team_shift = team_shift(args, queue->device.wave_size)};
    const int64_t groups =
        bt_divide_up(bt_product_y_size(args), BT_GROUP_SIZE >> launch.team_shift);
    const int64_t most = queue->device.most_groups;
    for (; launch.first_group < groups; launch.first_group += most) {
        const int64_t left = groups - launch.first_group;
        BT_TRY(bt_launch(queue, kernel_for(BT_PRODUCT_ROWS, args), left < most ? left : most,
                         &launch));
    }
    return rocsparse_status_success;
}

rocsparse_status bt_product_scale(const bt_queue *queue, const bt_product_args *args)
{
    return loop_over_y(queue, BT_PRODUCT_SCALE, args);
}

size_t bt_product_scratch_bytes(bt_type type)
{
    return (bt_is_complex(type) ? 2 : 1) * sizeof(bt_product_tally);
}

rocsparse_status bt_product_scatter(const bt_queue *queue, const bt_product_args *args,
                                    bool skip_diagonal, void *scratch)
{
    bt_product_launch launch = {
        .args = *args,
        .items = bt_product_y_size(args),
        .skip_diagonal = skip_diagonal,
        .tallies = scratch,
        .width = 63 - bt_bits_for(args->pattern.entries), // an entry gives each sum one term
    };
    const bt_kernel scatter = kernel_for(BT_PRODUCT_SCATTER, args);
    const int64_t terms = args->pattern.entries * args->values.block_dim;
    BT_TRY(bt_fill_bytes(queue, scratch, 0,
                         launch.items * bt_product_scratch_bytes(args->values.type)));
    BT_TRY(bt_launch_over(queue, scatter, terms, &launch));
    launch.ranked = true;
    BT_TRY(bt_launch_over(queue, scatter, terms, &launch));
    return bt_launch_over(queue, kernel_for(BT_PRODUCT_ADD_SUMS, args), launch.items, &launch);
}
