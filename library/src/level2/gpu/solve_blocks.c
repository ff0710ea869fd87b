#include "level2/gpu/solve_blocks.h"

#include "schedule/gpu/grid.h"

static int64_t at_most(int64_t count, int64_t most)
{
    return count < most ? count : most;
}

// The log2 of the power of two that covers `count`, but at most `most`.
static int covering_log2(int64_t count, int most)
{
    int bits = 0;
    while (bits < most && (int64_t)1 << bits < count) {
        bits++;
    }
    return bits;
}

// Whether a level of scalar entries has this many times the lanes that keep the device busy.
static bool fills_device(const bt_queue *queue, const bt_triangle_facts *facts,
                         const bt_solve_work *work, int times)
{
    const int64_t busy = bt_count_of(queue->options.costs.busy_lanes * queue->device.compute_units);
    return work->block.dim == 1 &&
           facts->rows / facts->levels >= times * busy / work->columns / work->batch;
}

// The lanes that share a row's dependencies. They cover a usual row and, while a level leaves most
// of the device idle, longer ones. In a crowded one, more rows at once are worth a second round.
static int64_t lanes_for_a_row(const bt_queue *queue, const bt_triangle_facts *facts,
                               const bt_solve_work *work)
{
    // The strips of a block wait for each other, so their wave takes no second block row.
    if (work->block.strips > 1) {
        return queue->device.wave_size;
    }
    const int side = work->block.dim;
    const int64_t round = facts->rows * BT_TILES_PER_LANE(side);
    const int64_t usual = fills_device(queue, facts, work, 2)
                              ? bt_divide_up(facts->dependencies, 2 * round)
                              : bt_divide_up(2 * facts->dependencies, round);
    const int64_t longest = bt_divide_up(facts->longest_row, BT_TILES_PER_LANE(side));
    const int64_t room =
        bt_count_of(queue->options.costs.idle_lanes * queue->device.compute_units) /
        BT_ROW_LANES(side) / bt_divide_up(facts->rows, facts->levels) / work->columns / work->batch;
    return at_most(usual > room ? usual : room, longest);
}

// Lanes go to a row's dependencies first, since all that one round of polls misses costs another
// round trip; then to columns, from `fewest` to `most`; then to more rows.
static bt_wave_spread spread_wave(const bt_queue *queue, const bt_triangle_facts *facts,
                                  const bt_solve_work *work, int64_t fewest, int64_t most)
{
    const int side = bt_tile_side(work->block.dim);
    const int free_bits = covering_log2(queue->device.wave_size / BT_ROW_LANES(side), INT32_MAX);
    const int fewest_bits = covering_log2(at_most(fewest, most), free_bits);
    const int64_t row_lanes = lanes_for_a_row(queue, facts, work);
    bt_wave_spread spread = {.entry_lanes_log2 = covering_log2(row_lanes, free_bits - fewest_bits)};
    spread.column_lanes_log2 = covering_log2(most, free_bits - spread.entry_lanes_log2);
    spread.rows_log2 = free_bits - spread.entry_lanes_log2 - spread.column_lanes_log2;
    return spread;
}

// Each column group is a chain of bands of its own. They get as few columns, and so as many rows,
// as leaves a compute unit for each.
static bt_wave_spread spread_bands(const bt_queue *queue, const bt_triangle_facts *facts,
                                   const bt_solve_work *work)
{
    const int64_t chains = (int64_t)work->columns * work->batch;
    const int64_t lanes = bt_divide_up(chains, queue->device.compute_units);
    bt_wave_spread spread = spread_wave(queue, facts, work, 1, at_most(lanes, work->columns));
    spread.column_groups =
        (int32_t)bt_divide_up(work->columns, (int64_t)1 << spread.column_lanes_log2);
    spread.slot_stride = 1;
    return spread;
}

static bt_wave_spread spread_slices(const bt_queue *queue, const bt_triangle_facts *facts,
                                    const bt_solve_work *work, int lane_columns)
{
    const int64_t lanes = bt_divide_up(work->columns, lane_columns);
    bt_wave_spread spread = spread_wave(queue, facts, work, BT_FEWEST_COLUMN_LANES, lanes);
    spread.whole_group = lane_columns == 1 && work->columns >= BT_GROUP_SIZE;
    const int64_t together = spread.whole_group ? BT_GROUP_SIZE / queue->device.wave_size : 1;
    spread.column_groups =
        (int32_t)(bt_divide_up(lanes, together << spread.column_lanes_log2) * together);
    spread.slot_stride = work->columns;
    return spread;
}

static int64_t rows_per_band(const bt_device *device, bt_wave_spread spread)
{
    return (int64_t)(BT_GROUP_SIZE / device->wave_size) << spread.rows_log2;
}

static bool bands_pay(const bt_queue *queue, const bt_triangle_facts *facts, bt_wave_spread spread)
{
    if (queue->options.plan != BT_PLAN_AUTO) {
        return queue->options.plan != BT_PLAN_SLICES;
    }
    return (double)(rows_per_band(&queue->device, spread) * facts->levels) >=
           queue->options.costs.band_levels * (double)facts->rows;
}

static int64_t band_groups(const bt_queue *queue, const bt_triangle_facts *facts,
                           bt_solve_work *work)
{
    const bt_device *device = &queue->device;
    const int64_t chains = (int64_t)work->spread.column_groups * work->batch;
    work->tickets = bt_divide_up(work->rows, rows_per_band(device, work->spread)) * chains;
    const int64_t waves = work->tickets * (BT_GROUP_SIZE / device->wave_size);
    const int64_t usual = bt_ticket_groups(queue, waves, facts->levels);
    // Each chain's next band loads while one works.
    const int64_t ahead = 2 * at_most(chains, 2 * (int64_t)device->compute_units);
    return at_most(ahead > usual ? ahead : usual, work->tickets);
}

static bool is_wide(const bt_queue *queue, const bt_triangle_facts *facts,
                    const bt_solve_work *work)
{
    return work->columns >= queue->options.costs.wide_columns &&
           fills_device(queue, facts, work, 1);
}

bt_solve_launch bt_choose_block_launch(const bt_queue *queue, const bt_triangle_facts *facts,
                                       bt_type type, bt_solve_work *work)
{
    const bt_handoff handoff = queue->options.handoff;
    const bool by_value = handoff == BT_HANDOFF_VALUE;
    const size_t line = bt_tile_side(work->block.dim) * bt_type_bytes(type);
    bt_solve_launch launch = {.kind = BT_KERNEL_BLOCK_BANDS};
    work->spread = spread_bands(queue, facts, work);
    if (by_value && work->block.strips == 1 && line <= BT_LONGEST_BAND_LINE &&
        bands_pay(queue, facts, work->spread)) {
        launch.groups = band_groups(queue, facts, work);
    } else {
        const bool wide = by_value && is_wide(queue, facts, work);
        work->spread = spread_slices(queue, facts, work, wide ? BT_WIDE_COLUMNS : 1);
        work->waves = bt_divide_up(work->rows, (int64_t)1 << work->spread.rows_log2) *
                      work->block.strips * work->batch * work->spread.column_groups;
        launch.kind = wide ? BT_KERNEL_WIDE_SLICES : BT_KERNEL_BLOCK_SLICES;
        launch.groups = bt_ticket_groups(queue, work->waves, facts->levels);
    }
    launch.kernel =
        BT_TYPED_KERNEL(bt_block_solve_kernel, type, (launch.kind, handoff, work->block.dim));
    return launch;
}
