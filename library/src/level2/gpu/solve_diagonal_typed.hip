// Divides by the diagonal alone: the middle step of L D L^H.
#include "level2/gpu/solve_row.h"

template <typename T>
BT_KERNEL solve_diagonal(bt_solve_work work)
{
    const int64_t dim = work.block.dim;
    BT_FOR_EACH (item, work.rows * dim * work.columns * work.batch) {
        int64_t rest = item;
        const int64_t in_block = take_digit(rest, dim);
        const bt_slot_row slot = work.layout.slots[take_digit(rest, work.rows)];
        const int64_t column = take_digit(rest, work.columns);
        const unknown mine = {rest, slot.row * dim + in_block, column};
        const uint64_t entry = work.layout.entries[slot.start];
        T stored = number<T>(1);
        if (entry != BT_NO_ENTRY) {
            const int64_t index = position_in(work, entry) * dim * dim + in_block * (dim + 1);
            stored = matrix_value<T>(work, mine.instance, index);
        }
        const T diagonal = nonzero_diagonal(work, mine.instance, slot.row,
                                            work.modulus ? number<T>(modulus(stored)) : stored);
        write_own(element<T>(work.y, mine),
                  divide(header_scalar<T>(work.scratch, BT_ALPHA) * right_hand_side<T>(work, mine),
                         make_divisor(diagonal)));
    }
}

bt_kernel BT_TYPED(bt_diagonal_solve_kernel)(void)
{
    return BT_KERNEL_OF(solve_diagonal<BT_VALUE>);
}
