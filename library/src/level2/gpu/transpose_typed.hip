// Transposes a dense matrix, tile by tile through shared memory, so that both sides coalesce.
#include "common/gpu/number.h"
#include "level2/gpu/transposed.h"

template <typename T>
BT_KERNEL transpose_tiles(bt_transpose_work work)
{
    constexpr int SIDE = BT_TRANSPOSED_TILE;
    constexpr int LINES_AT_ONCE = BT_GROUP_SIZE / SIDE;
    constexpr int PITCH = SIDE + 1; // a column then meets every bank
    BT_SHARED(T, tile, SIDE * PITCH);
    const int across = thread_id() % SIDE;
    for (int64_t item = group_id(); item < work.tiles; item += group_count()) {
        int64_t tile_line = item;
        const int64_t first_value = take_digit(tile_line, work.tiles_in_line) * SIDE;
        const int64_t first_line = tile_line * SIDE;
        const int values = (int)smaller(work.length - first_value, (int64_t)SIDE);
        const int lines = (int)smaller(work.lines - first_line, (int64_t)SIDE);
        const T *from =
            static_cast<const T *>(work.from) + first_line * work.from_stride + first_value;
        T *to = static_cast<T *>(work.to) + first_value * work.to_stride + first_line;
        BT_UNROLL
        for (int step = 0; step < SIDE; step += LINES_AT_ONCE) {
            const int down = step + thread_id() / SIDE;
            tile[down * PITCH + across] =
                from[smaller(down, lines - 1) * work.from_stride + smaller(across, values - 1)];
        }
        group_barrier();
        BT_UNROLL
        for (int step = 0; step < SIDE; step += LINES_AT_ONCE) {
            const int down = step + thread_id() / SIDE;
            if (down < values && across < lines) {
                to[down * work.to_stride + across] = tile[across * PITCH + down];
            }
        }
        group_barrier();
    }
}

bt_kernel BT_TYPED(bt_transpose_kernel)(void)
{
    return BT_KERNEL_OF(transpose_tiles<BT_VALUE>);
}
