// Blocks as an edge's lanes hold them: each lane has one line, a row or a column, in registers.
#pragma once

#include "common/gpu/handoff.h"
#include "precond/gpu/bordered/lanes.h"
#include "precond/gpu/bordered/launch.h"

template <typename T, int SIDE>
struct alignas(16) staged_line {
    T at[BT_STAGED_LINE_BYTES(SIDE * sizeof(T)) / sizeof(T)];
};

// Shared memory has a staged line for each thread, then the shared channel, then each thread's
// positions.
struct staging_lane : border_lane {
    uint32_t own_line;
    uint32_t edge_lines;
    uint32_t shared_channel;
};

template <typename T, int SIDE>
BT_DEVICE uint32_t channel_address(uint32_t first_address)
{
    return first_address + BT_GROUP_SIZE * (uint32_t)sizeof(staged_line<T, SIDE>);
}

template <typename T, int SIDE>
BT_DEVICE staging_lane with_addresses(const border_lane &me, uint32_t first_address)
{
    constexpr uint32_t BYTES = sizeof(staged_line<T, SIDE>);
    const int edge_thread = thread_id() - lane_id() + me.first_lane + me.edge_in_part * SIDE;
    return {me, computed_now(first_address + thread_id() * BYTES),
            computed_now(first_address + edge_thread * BYTES),
            channel_address<T, SIDE>(first_address)};
}

template <typename T, int SIDE>
BT_DEVICE bt_border_positions &own_positions(const staging_lane &me)
{
    const uint32_t all_positions = me.shared_channel + BT_GROUP_SIZE * SIDE * (uint32_t)sizeof(T);
    return shared_at<bt_border_positions>(all_positions +
                                          thread_id() * (uint32_t)sizeof(bt_border_positions));
}

// Shows each lane all the lines of its edge, until the next call. Every lane calls it.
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
    return &shared_at<staged_line<T, SIDE>>(me.edge_lines);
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
