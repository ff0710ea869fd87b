#include "precond/gpu/bordered/launch.h"

#include "schedule/gpu/grid.h"

bool bt_bordered_takes(const bt_factor_args *args)
{
    return args->kind != BT_ILDLT0 &&
           args->values.block_dim * bt_type_bytes(args->values.type) <= BT_LONGEST_BORDER_LINE;
}

bt_scratch_sizes bt_bordered_scratch(const bt_bordered_plan *plan, const bt_factor_args *args)
{
    const size_t dim = args->values.block_dim;
    return (bt_scratch_sizes){.result_bytes = (size_t)plan->shadow_blocks * args->batch * dim *
                                              dim * bt_type_bytes(args->values.type)};
}

rocsparse_status bt_launch_bordered(const bt_queue *queue, const bt_bordered_plan *plan,
                                    bt_type type, const bt_factor_call *call)
{
    const int64_t slices = plan->slices.count;
    const bt_bordered_work work = {*call, *plan,
                                   bt_groups_for_waves(&queue->device, slices) * call->batch};
    bt_kernel kernel =
        BT_TYPED_KERNEL(bt_bordered_kernel, type, (call->block.dim, call->kind != BT_ILU0));
    const size_t line = call->block.dim * bt_type_bytes(type);
    kernel.shared_bytes =
        BT_GROUP_SIZE * (BT_STAGED_LINE_BYTES(line) + line + sizeof(bt_border_positions));
    return bt_launch(queue, kernel, bt_ticket_groups(queue, slices * call->batch, plan->levels),
                     &work);
}
