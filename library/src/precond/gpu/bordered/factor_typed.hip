// ILU0 and IC0 of small blocks, border by border. All of a border's edges are solved side by side,
// and only the diagonal block, and the edges that something waits for, are handed over.
#include "precond/gpu/bordered/edges.h"
#include "precond/gpu/pivot.h"

// Takes the edges' products from the diagonal block, which ends up whole in the first edge's lanes.
template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE void gather_diagonal(border_lines<T, SIDE> &held, const staging_lane &me, int most_edges)
{
    const staged_line<T, SIDE> *lines = stage(me, HERMITIAN ? held.lower : held.upper);
    subtract_products<HERMITIAN>(held.diagonal, held.lower, lines);
    for (int distance = 1; distance < most_edges; distance *= 2) {
        const int lane = (lane_id() + distance * SIDE) & (wave_size() - 1);
        BT_UNROLL
        for (int c = 0; c < SIDE; c++) {
            const T share = wave_read(held.diagonal[c], lane);
            if (me.edge_in_part + distance < me.edges) {
                held.diagonal[c] = held.diagonal[c] + share;
            }
        }
    }
}

template <typename T>
struct pivot_step {
    T pivot;
    T multiplier;
};

// Takes the root and divides by it with one reciprocal. Both results are exact where they can be.
template <typename T>
BT_DEVICE pivot_step<T> root_of_moderate(real_of<T> square, T entry)
{
    using Real = real_of<T>;
    const Real rough = rough_inverse_root(square);
    const Real inverse = fma(rough / 2, fma(-square * rough, rough, (Real)1), rough);
    const Real near_root = square * inverse;
    const Real root = fma(fma(-near_root, near_root, square), inverse / 2, near_root);
    const T guess = scale(entry, inverse);
    const T error = add_product(entry, -guess, number<T>(root));
    return {number<T>(root), add_product(guess, error, number<T>(inverse))};
}

// `entry` is the lane's in the pivot's column.
template <bool HERMITIAN, bool ORDINARY, typename T>
BT_DEVICE pivot_step<T> take_pivot(const bt_bordered_work &work, T left, T entry)
{
    if (HERMITIAN && ORDINARY) {
        return root_of_moderate(real_part(left), entry);
    }
    const T pivot = ORDINARY ? left : finish_pivot(work.call, HERMITIAN ? BT_IC0 : BT_ILU0, left);
    return {pivot, divide_by_pivot<ORDINARY>(entry, pivot)};
}

// Returns what elimination left of this lane's pivot. `imaginary` is its original imaginary part.
template <bool HERMITIAN, bool ORDINARY, typename T, int SIDE>
BT_DEVICE T eliminate_diagonal(const bt_bordered_work &work, T (&row)[SIDE], const staging_lane &me,
                               real_of<T> imaginary)
{
    T own_left = {};
    BT_UNROLL
    for (int k = 0; k < SIDE; k++) {
        const int index = afresh(me.index);
        // Rounding leaves a trace in the imaginary part, which a Hermitian update lacks.
        const T left = HERMITIAN ? number<T>(real_part(row[k]), imaginary) : row[k];
        own_left = choose(index == k, left, own_left);
        const pivot_step<T> step = take_pivot<HERMITIAN, ORDINARY>(
            work, k + 1 < SIDE ? wave_read(left, me.first_lane + k) : left, row[k]);
        BT_UNROLL
        for (int c = k + 1; c < SIDE; c++) {
            const T operand = HERMITIAN ? wave_read(step.multiplier, me.first_lane + c)
                                        : wave_read(row[c], me.first_lane + k);
            if (index > k) {
                row[c] = add_product(row[c], -step.multiplier, conjugate_if(HERMITIAN, operand));
            }
        }
        row[k] = choose(index > k && k + 1 < SIDE, step.multiplier,
                        choose(index == k, step.pivot, row[k]));
    }
    return own_left;
}

// Bets that no pivot needs a boost, a scale or a sign, and starts again if one did.
template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE T factor_diagonal(const bt_bordered_work &work, T (&row)[SIDE], const staging_lane &me,
                            real_of<T> imaginary)
{
    const double boost_tolerance = header_scalar<double>(work.call.scratch, BT_BOOST_TOLERANCE);
    T trial[SIDE];
    copy_line(trial, row);
    const T left = eliminate_diagonal<HERMITIAN, true>(work, trial, me, imaginary);
    const bool plain = HERMITIAN ? real_part(left) > 0 && imaginary_part(left) == 0
                                 : largest_part(left) > boost_tolerance;
    if (wave_any(me.has_diagonal && !(plain && is_moderate(left)))) {
        return eliminate_diagonal<HERMITIAN, false>(work, row, me, imaginary);
    }
    copy_line(row, trial);
    return left;
}

template <typename T, int SIDE>
BT_DEVICE void publish_diagonal(const T (&row)[SIDE], const border_shadow<T> &shadow,
                                const staging_lane &me, bool uses_shared_channel)
{
    if (uses_shared_channel) {
        BT_UNROLL
        for (int c = 0; c < SIDE; c++) {
            publish_shared(&shared_at<T>(me.shared_channel), c * BT_GROUP_SIZE + thread_id(),
                           row[c]);
        }
    }
    publish_line(me, row, shadow.blocks, shadow.first_diagonal + me.slot);
}

// Between the lines that load_line gives and those that border_lines holds, in either direction.
template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE void turn_lines(border_lines<T, SIDE> &held, const staging_lane &me, bool by_rows)
{
    if (by_rows) {
        transpose(me, held.lower);
        transpose(me, held.diagonal);
    } else if (!HERMITIAN) {
        transpose(me, held.upper);
    }
}

template <typename T, int SIDE>
BT_DEVICE T *block_at(const bt_bordered_work &work, int32_t instance, int64_t position)
{
    return static_cast<T *>(work.call.values) + instance * work.call.values_stride +
           position * SIDE * SIDE;
}

template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE void load_border(border_lines<T, SIDE> &held, const bt_bordered_work &work,
                           const staging_lane &me, int32_t instance, bt_border_positions positions)
{
    load_line(me, held.lower, block_at<T, SIDE>(work, instance, positions.edge), me.has_edge);
    load_line(me, held.diagonal, block_at<T, SIDE>(work, instance, positions.diagonal),
              me.has_diagonal);
    load_line(me, held.upper, block_at<T, SIDE>(work, instance, positions.mirror),
              me.has_edge && !HERMITIAN);
}

// IC0 leaves what is above the diagonal alone.
template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE void store_border(border_lines<T, SIDE> &held, const bt_bordered_work &work,
                            const staging_lane &me, int32_t instance, bt_border_positions positions)
{
    const bool by_rows = work.call.block.column_stride == 1;
    turn_lines<HERMITIAN>(held, me, by_rows);
    if (me.has_edge) {
        store_line(me, held.lower, block_at<T, SIDE>(work, instance, positions.edge));
        if (!HERMITIAN) {
            store_line(me, held.upper, block_at<T, SIDE>(work, instance, positions.mirror));
        }
    }
    if (me.has_diagonal) {
        store_line(me, held.diagonal, block_at<T, SIDE>(work, instance, positions.diagonal),
                   HERMITIAN && by_rows ? me.index : 0,
                   HERMITIAN && !by_rows ? me.index : SIDE - 1);
    }
}

template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE void factor_slice(const bt_bordered_work &work, uint32_t first_address, int64_t slice,
                            int32_t instance)
{
    const bt_bordered_plan &plan = work.plan;
    const staging_lane me =
        with_addresses<T, SIDE>(place_border_lane(plan, slice, SIDE), first_address);
    const bt_edge edge = me.has_edge ? plan.edges[own_edge(me)] : bt_edge{};
    const agenda todo = open_agenda<SIDE>(plan, me, edge);
    border_lines<T, SIDE> held;
    const bt_border_positions positions = {edge_position(me), edge.mirror, me.border.diagonal,
                                           me.border.row};
    own_positions<T, SIDE>(me) = positions;
    load_border<HERMITIAN>(held, work, me, instance, positions);
    turn_lines<HERMITIAN>(held, me, work.call.block.column_stride == 1);
    const real_of<T> imaginary = imaginary_part(pick(held.diagonal, me.index));
    const int most_edges = (int)wave_uniform(wave_max(me.edges));
    const bool has_diagonals = wave_any(me.has_diagonal);
    const int32_t first_block = instance * work.plan.shadow_blocks;
    const border_shadow<T> shadow = {{static_cast<T *>(work.call.scratch.results), nullptr},
                                     first_block,
                                     first_block + work.call.rows};

    finish_edges<HERMITIAN>(held, plan, shadow, me, edge, todo);
    if (has_diagonals) {
        gather_diagonal<HERMITIAN>(held, me, most_edges);
        const T left = factor_diagonal<HERMITIAN>(work, held.diagonal, me, imaginary);
        if (me.has_diagonal) {
            publish_diagonal(held.diagonal, shadow, me, plan.uses_shared_channel);
            record_bad_pivot(arguments_afresh(work).call, instance, own_positions<T, SIDE>(me).row,
                             left, pick(held.diagonal, me.index));
        }
    }
    store_border<HERMITIAN>(held, arguments_afresh(work), me, instance, own_positions<T, SIDE>(me));
}

// As many workgroups as fit on a compute unit without a spill.
template <bool HERMITIAN, typename T, int SIDE>
constexpr int RESIDENT = sizeof(T) > sizeof(real_of<T>) ? 1
                         : SIDE <= 1 + HERMITIAN        ? 4
                         : SIDE <= 2 + 2 * HERMITIAN    ? 3
                                                        : 2;

template <typename Protocol, bool HERMITIAN, typename T, int SIDE>
BT_CROWDED_KERNEL((RESIDENT<HERMITIAN, T, SIDE>))
factor_bordered(bt_bordered_work arguments)
{
    const uint32_t first_address = first_shared_address();
    const int wave = (int)wave_uniform(wave_id());
    for (;;) {
        const bt_bordered_work &work = arguments_afresh(arguments);
        int64_t ticket = take_ticket(&work.call.scratch.header->ticket);
        if (ticket >= work.tickets) {
            return;
        }
        if (work.plan.uses_shared_channel) {
            clear_shared_channel(&shared_at<T>(channel_address<T, SIDE>(first_address)), SIDE);
        }
        const int32_t instance = (int32_t)take_digit(ticket, work.call.batch);
        const int64_t slice = ticket * waves_per_group() + wave;
        if (slice < work.plan.slices.count) {
            factor_slice<HERMITIAN, T, SIDE>(work, first_address, slice, instance);
        }
    }
}

template <int SIDE>
static bt_kernel kernel_for(bool hermitian)
{
    if constexpr (SIDE > 1 && SIDE <= BT_LARGEST_BORDER_BLOCK &&
                  SIDE * sizeof(BT_VALUE) <= BT_LONGEST_BORDER_LINE) {
        return hermitian ? BT_KERNEL_OF(factor_bordered<by_value, true, BT_VALUE, SIDE>)
                         : BT_KERNEL_OF(factor_bordered<by_value, false, BT_VALUE, SIDE>);
    } else {
        return {};
    }
}

bt_kernel BT_TYPED(bt_bordered_kernel)(int block_dim, bool hermitian)
{
#define INSTANCE(side) kernel_for<side>(hermitian)
    return BT_FOR_BLOCK(block_dim, INSTANCE);
}
