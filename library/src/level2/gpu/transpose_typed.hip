// Transposes a dense matrix, square by square through shared memory, so that both sides coalesce.
#include "common/gpu/number.h"
#include "level2/gpu/transposed.h"

template <typename T>
BT_KERNEL transpose_squares(bt_transpose_work work)
{
    constexpr int SIDE = BT_SQUARE_SIDE;
    constexpr int LINES_AT_ONCE = BT_GROUP_SIZE / SIDE;
    constexpr int PITCH = SIDE + 1; // a column then meets every bank
    BT_SHARED(T, square, SIDE * PITCH);
    const int across = thread_id() % SIDE;
    for (int64_t item = group_id(); item < work.squares; item += group_count()) {
        int64_t square_line = item;
        const int64_t first_value = take_digit(square_line, work.squares_in_line) * SIDE;
        const int64_t first_line = square_line * SIDE;
        const int values = (int)smaller(work.length - first_value, (int64_t)SIDE);
        const int lines = (int)smaller(work.lines - first_line, (int64_t)SIDE);
        const T *from =
            static_cast<const T *>(work.from) + first_line * work.from_stride + first_value;
        T *to = static_cast<T *>(work.to) + first_value * work.to_stride + first_line;
        BT_UNROLL
        for (int step = 0; step < SIDE; step += LINES_AT_ONCE) {
            const int down = step + thread_id() / SIDE;
            square[down * PITCH + across] =
                from[smaller(down, lines - 1) * work.from_stride + smaller(across, values - 1)];
        }
        group_barrier();
        BT_UNROLL
        for (int step = 0; step < SIDE; step += LINES_AT_ONCE) {
            const int down = step + thread_id() / SIDE;
            if (down < values && across < lines) {
                to[down * work.to_stride + across] = square[across * PITCH + down];
            }
        }
        group_barrier();
    }
}

bt_kernel BT_TYPED(bt_transpose_kernel)(void)
{
    return BT_KERNEL_OF(transpose_squares<BT_VALUE>);
}
