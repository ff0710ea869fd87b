// Solving blocks and many right-hand sides where levels are narrow. A ticket is a band: the
// consecutive slots that fill a workgroup, for a few columns. Inside it, results pass through a
// shared channel.
#pragma once

#include "level2/gpu/block_lane.h"

template <typename T>
struct band {
    T *shared;
    int64_t first_slot;
};

template <typename T, int SIDE>
BT_DEVICE int shared_index(const band<T> &own, const bt_solve_work &work, const block_lane &me,
                           int32_t slot)
{
    const int column_bits = work.spread.column_lanes_log2;
    const int column = (int)low_bits(me.column, column_bits);
    return ((int)(slot - own.first_slot) << column_bits | column) * BT_ROW_LANES(SIDE);
}

// Waits for those of the round's unknowns that earlier bands solve. Returns the parcels that are
// left, which are then expected from the shared channel.
template <typename T, int SIDE>
BT_DEVICE uint32_t import_round(lane_tiles<T, SIDE, 1> &held, const band<T> &own,
                                const bt_solve_work &work, const block_lane &me)
{
    uint32_t inside = 0;
    BT_UNROLL
    for (int i = 0; i < TILES<T, SIDE>; i++) {
        if ((held.solved.due >> i & 1) && held.slot[i] >= own.first_slot) {
            inside |= 1U << i;
            held.solved.at[i] = shared_index<T, SIDE>(own, work, me, held.slot[i]);
        }
    }
    held.solved.due &= ~inside;
    wait_for<by_value>(results_of<T>(work, 0), held.solved, me.slot.row);
    return inside;
}

// Returns the unknown of a lane that holds one. The rows take turns by level.
template <typename T, int SIDE>
BT_DEVICE T take_turns_in_band(T sum, lane_tiles<T, SIDE, 1> &held,
                               const diagonal_row<T, SIDE> &diagonal, const band<T> &own,
                               const bt_solve_work &work, const block_lane &me, int own_turn)
{
    const int turns = (int)wave_uniform(wave_max(own_turn)) + 1;
    const int publishing_turn = holds_unknown(me) ? own_turn : -1;
    const int own_index = shared_index<T, SIDE>(own, work, me, me.slot_index) + me.tile_row;
    const bool any_long = wave_any(has_more(held, work, me));
    uint32_t inside = import_round(held, own, work, me);
    T result = {};
    for (int next = 0; next < turns;) {
        const bool turn = next == own_turn;
        held.solved.due = turn ? inside : 0;
        wait_for_shared(own.shared, held.solved, me.slot.row);
        const T rest = subtract_tiles(sum, held, 0);
        if (any_long && wave_any(turn && has_more(held, work, me))) {
            if (turn) {
                sum = rest;
                fetch(held, work, me);
            }
            const uint32_t next_inside = import_round(held, own, work, me);
            inside = turn ? next_inside : inside;
            continue;
        }
        const T solved = finish_row(rest, diagonal, work.spread);
        if (next == publishing_turn) {
            publish_shared(own.shared, own_index, solved);
            result = solved;
        }
        next++;
    }
    return result;
}
