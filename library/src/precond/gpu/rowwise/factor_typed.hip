// ILU0, IC0 and ILDLT0, for scalars and blocks.
#include "precond/gpu/rowwise/diagonal_tile.h"

template <typename Protocol, typename T, int SIDE, int PIVOTS>
BT_DEVICE void factor_panel(const bt_rowwise_work &work, int64_t item)
{
    panel_lane<T, SIDE> me = take_panel<Protocol, T, SIDE>(work, item);
    const real_of<T> imaginary =
        work.call.kind == BT_IC0 ? imaginary_part(pick(me.entry, me.index)) : 0;
    eliminate<Protocol, T, SIDE, PIVOTS>(work, me);
    const T left = factor_diagonal_tile<Protocol>(work, me, imaginary);
    store_panel<Protocol>(me);
    if (me.active && own_tile(me) == me.diagonal_tile) {
        record_pivot(arguments_afresh(work), me, left);
    }
}

// Wide matrices need many waves in flight, so each kernel gets as few registers as it fits in.
template <typename Protocol, typename T, int SIDE, int PIVOTS>
constexpr int RESIDENT = sizeof(T) > sizeof(real_of<T>) || SIDE == BT_LARGEST_TILE ? 1
                         : SIDE > 1 ? 2 - (SIDE == 3 && Protocol::has_flags)
                                    : (PIVOTS == BT_FEW_PIVOTS ? 3 : 2) - Protocol::has_flags;

template <typename Protocol, typename T, int SIDE, int PIVOTS>
BT_CROWDED_KERNEL((RESIDENT<Protocol, T, SIDE, PIVOTS>))
factor_rowwise(bt_rowwise_work work)
{
    if (SIDE == 1 && !Protocol::has_flags && work.is_fallback &&
        work.call.scratch.header->ordinary != 0) {
        return;
    }
    BT_FOR_EACH_WAVE (item, &work.call.scratch.header->ticket, work.waves) {
        factor_panel<Protocol, T, SIDE, PIVOTS>(arguments_afresh(work), item);
    }
}

// The pivot tiles whose operands a lane holds at once.
static constexpr int pivots_at_once(int side)
{
    const int halved = sizeof(BT_VALUE) > sizeof(double) ? 2 : 1;
    return side == 1 ? 16 / halved : side < BT_LARGEST_TILE ? (9 / side + halved - 1) / halved : 1;
}

bt_kernel BT_TYPED(bt_rowwise_kernel)(bt_kernel_kind kind, bt_handoff handoff, int block_dim)
{
    if (kind == BT_KERNEL_SHORT_ROWWISE) {
        return BT_KERNEL_FOR(handoff, factor_rowwise, BT_VALUE, 1, BT_FEW_PIVOTS);
    }
#define INSTANCE(side) BT_KERNEL_FOR(handoff, factor_rowwise, BT_VALUE, side, pivots_at_once(side))
    return BT_FOR_BLOCK(block_dim, INSTANCE);
}
