// Chooses a factorization's algorithm and protocol.
#include "precond/gpu/bordered/launch.h"
#include "precond/gpu/entrywise/launch.h"
#include "precond/gpu/plan.h"
#include "precond/gpu/rowwise/launch.h"
#include "runtime/gpu/protocol.h"

// The largest buffer with a shadow: some callers keep the size in an int, and may round it up.
enum { SHADOW_LIMIT = INT32_MAX - (1 << 20) };

// The work is in place, so a value can be its own flag only in a second array that starts as
// absent: the shadow of the values, in the caller's buffer.
static bt_scratch_sizes shadow_sizes(const bt_shape *shape)
{
    const size_t values =
        (size_t)shape->entries * shape->batch * shape->block_dim * shape->block_dim;
    return (bt_scratch_sizes){.result_bytes = values * bt_type_bytes(shape->type)};
}

static bt_scratch_sizes flag_sizes(const bt_shape *shape)
{
    const size_t strips = bt_strip_count(shape->block_dim);
    return (bt_scratch_sizes){.flag_bytes =
                                  (size_t)shape->entries * shape->batch * strips * strips};
}

// A buffer also serves every smaller type and batch, which may have a shadow where this has none.
size_t bt_factor_scratch_bytes(const bt_shape *shape)
{
    const size_t whole_shadow = bt_scratch_bytes(shadow_sizes(shape));
    const size_t shadow = whole_shadow < SHADOW_LIMIT ? whole_shadow : SHADOW_LIMIT;
    const size_t flags = bt_scratch_bytes(flag_sizes(shape));
    return shadow > flags ? shadow : flags;
}

// How one call runs.
typedef struct {
    bt_kernel_kind kernel;
    bt_fallback fallback;
    bt_handoff handoff;
    bt_scratch_sizes scratch; // that is waited on first
} method;

static method choose_method(const bt_queue *queue, const bt_factor_plan *plan,
                            const bt_factor_args *args)
{
    const bt_values *values = &args->values;
    const bt_handoff asked = queue->options.handoff;
    const bt_shape shape = {
        values->type, plan->facts.rows, plan->facts.entries, values->block_dim, 1, args->batch};
    const bool has_bordered = plan->bordered.slices.count > 0;
    if (has_bordered && asked == BT_HANDOFF_VALUE && bt_bordered_takes(args)) {
        const bt_scratch_sizes sizes = bt_bordered_scratch(&plan->bordered, args);
        if (bt_scratch_bytes(sizes) <= SHADOW_LIMIT) {
            return (method){bt_bordered_kernel_kind(&plan->bordered), BT_FALLBACK_NONE, asked,
                            sizes};
        }
    }
    const bt_scratch_sizes shadow = shadow_sizes(&shape);
    const bt_handoff handoff = bt_choose_handoff(asked, bt_scratch_bytes(shadow) <= SHADOW_LIMIT);
    const bool has_entrywise = plan->entrywise.node_count > 0;
    if (has_entrywise && handoff == BT_HANDOFF_VALUE && args->batch == 1) {
        return (method){bt_entrywise_kernel_kind(&plan->entrywise),
                        BT_FALLBACK_NONE,
                        handoff,
                        {.result_bytes = plan->entrywise.node_count * bt_type_bytes(values->type)}};
    }
    const bt_fallback unsuited =
        has_bordered || has_entrywise ? BT_FALLBACK_UNSUITED_CALL : BT_FALLBACK_NONE;
    return (method){bt_rowwise_kernel_kind(&plan->rowwise, values->block_dim),
                    handoff != asked ? BT_FALLBACK_BUFFER_LIMIT : unsuited, handoff,
                    handoff == BT_HANDOFF_VALUE ? shadow : flag_sizes(&shape)};
}

rocsparse_status bt_factor(const bt_queue *queue, const bt_factor_plan *plan,
                           const bt_factor_args *args)
{
    if (args->batch > INT32_MAX) {
        return bt_fail(rocsparse_status_invalid_size, "factorization: too many instances");
    }
    const bt_values *values = &args->values;
    const method chosen = choose_method(queue, plan, args);
    const bt_call_start start = {
        .scalars = {[BT_NEAR_TOLERANCE] = args->near_tolerance,
                    [BT_BOOST_TOLERANCE] = args->boost ? args->boost_tolerance : (bt_scalar){0},
                    [BT_BOOST_VALUE] = args->boost ? args->boost_value : (bt_scalar){0}},
        .records = args->records,
        .batch = args->batch,
        .record = bt_fresh_record(plan->facts.missing_diagonal, chosen.kernel, chosen.fallback),
    };
    bt_factor_call call = {
        .records = args->records,
        .values = values->data,
        .values_stride = values->batch_stride,
        .diagonal = args->kind == BT_ILDLT0 ? args->diagonal : NULL,
        .block = bt_block_form_of(values->block_dim, values->column_major_blocks),
        .rows = (int32_t)plan->facts.rows,
        .batch = (int32_t)args->batch,
        .kind = args->kind,
        .boost = args->boost,
    };
    BT_TRY(bt_scratch_reset(queue, args->scratch, chosen.scratch, chosen.handoff, &start,
                            &call.scratch));
    switch (chosen.kernel) {
    case BT_KERNEL_BORDERED_SLICES:
    case BT_KERNEL_BORDERED_BANDS:
        return bt_launch_bordered(queue, &plan->bordered, values->type, &call);
    case BT_KERNEL_ENTRYWISE_SLICES:
    case BT_KERNEL_ENTRYWISE_CELLS:
        BT_TRY(bt_launch_entrywise(queue, &plan->entrywise, values->type, &call,
                                   bt_rowwise_kernel_kind(&plan->rowwise, 1)));
        return bt_launch_rowwise(queue, &plan->rowwise, values->type, chosen.handoff, &call, true);
    default:
        return bt_launch_rowwise(queue, &plan->rowwise, values->type, chosen.handoff, &call, false);
    }
}
