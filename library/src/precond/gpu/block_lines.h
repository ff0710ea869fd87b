// Blocks as a seat of lanes holds them: each lane has one line, a row or a column, in registers.
#pragma once

#include "analysis/gpu/border_seats.h"
#include "common/gpu/handoff.h"
#include "precond/gpu/borders.h"

template <typename T, int SIDE>
struct alignas(16) staged_line {
    T at[BT_STAGED_LINE_BYTES(SIDE * sizeof(T)) / sizeof(T)];
};

// Shared memory has a staged line for each thread, then the board, then a home for each thread.
struct staging_lane : border_lane {
    uint32_t own_line;
    uint32_t seat_lines;
    uint32_t board;
};

template <typename T, int SIDE>
BT_DEVICE uint32_t board_place(uint32_t first_place)
{
    return first_place + BT_GROUP_SIZE * (uint32_t)sizeof(staged_line<T, SIDE>);
}

template <typename T, int SIDE>
BT_DEVICE staging_lane with_places(const border_lane &me, uint32_t first_place)
{
    constexpr uint32_t BYTES = sizeof(staged_line<T, SIDE>);
    const int seat_thread = thread_id() - lane_id() + me.first_lane + me.seat * SIDE;
    return {me, computed_now(first_place + thread_id() * BYTES),
            computed_now(first_place + seat_thread * BYTES), board_place<T, SIDE>(first_place)};
}

template <typename T, int SIDE>
BT_DEVICE bt_border_home &own_home(const staging_lane &me)
{
    const uint32_t homes = me.board + BT_GROUP_SIZE * SIDE * (uint32_t)sizeof(T);
    return shared_at<bt_border_home>(homes + thread_id() * (uint32_t)sizeof(bt_border_home));
}

// Shows each lane all the lines of its seat, until the next call. Every lane calls it.
template <typename T, int SIDE>
BT_DEVICE const staged_line<T, SIDE> *stage(const staging_lane &me, const T (&line)[SIDE])
{
    staged_line<T, SIDE> &own = shared_at<staged_line<T, SIDE>>(me.own_line);
    wave_barrier(); // the last ones have been read
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        own.at[c] = line[c];
    }
    wave_barrier();
    return &shared_at<staged_line<T, SIDE>>(me.seat_lines);
}

template <typename T, int SIDE>
BT_DEVICE void copy_line(T (&to)[SIDE], const T (&from)[SIDE])
{
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        to[c] = from[c];
    }
}

// Turns rows into columns, and back. Every lane calls it.
template <typename T, int SIDE>
BT_DEVICE void transpose(const staging_lane &me, T (&line)[SIDE])
{
    const staged_line<T, SIDE> *lines = stage(me, line);
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        line[c] = lines[c].at[me.index];
    }
}

// Neighbouring lanes access neighbouring values, so a lane gets a column of a block stored by rows.
template <typename T, int SIDE>
BT_DEVICE void load_line(const staging_lane &me, T (&line)[SIDE], const T *block, bool present)
{
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        line[c] = present ? read_own(block + c * SIDE + me.index) : T{};
    }
}

// Stores the line's entries from `first` to `last`.
template <typename T, int SIDE>
BT_DEVICE void store_line(const staging_lane &me, const T (&line)[SIDE], T *block, int first = 0,
                          int last = SIDE - 1)
{
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        if (c >= first && c <= last) {
            write_own(block + c * SIDE + me.index, line[c]);
        }
    }
}

template <typename T, int SIDE>
BT_DEVICE void publish_line(const staging_lane &me, const T (&line)[SIDE], const channel<T> &to,
                            int32_t block)
{
    const int64_t first = (uint32_t)(block * SIDE * SIDE + me.index);
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        publish<by_value>(to, first + c * SIDE, line[c]);
    }
}

// Takes from each entry of `target` the product of `own` and one of the staged lines.
template <bool CONJUGATE, typename T, int SIDE>
BT_DEVICE void subtract_products(T (&target)[SIDE], const T (&own)[SIDE],
                                 const staged_line<T, SIDE> *lines)
{
    BT_UNROLL
    for (int c = 0; c < SIDE; c++) {
        const staged_line<T, SIDE> other = lines[c];
        BT_UNROLL
        for (int k = 0; k < SIDE; k++) {
            target[c] = add_product(target[c], -own[k], conjugate_if(CONJUGATE, other.at[k]));
        }
    }
}
