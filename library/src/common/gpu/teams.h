// Loops over items of very different lengths, such as rows. A thread takes a short item alone, and
// its whole wave takes a long one, or a hub would keep one lane busy while the device idles.
#pragma once

#include "common/gpu/wave.h"

// The lanes that share an item: one, or a wave.
struct team {
    int lane;
    int lanes;
};

constexpr int LONGEST_FOR_ONE_LANE = 256;

// Calls work(item, team) for every item, in every lane of its team.
template <typename Length, typename Work>
BT_DEVICE void for_each_in_teams(int64_t count, Length length, Work work)
{
    for (int64_t first = group_id() * BT_GROUP_SIZE + thread_id() - lane_id(); first < count;
         first += group_count() * BT_GROUP_SIZE) {
        const int64_t item = first + lane_id();
        const bool is_long = item < count && length(item) > LONGEST_FOR_ONE_LANE;
        if (item < count && !is_long) {
            work(item, team{0, 1});
        }
        for (uint64_t left = wave_ballot(is_long); left != 0; left &= left - 1) {
            work(first + lowest_bit(left), team{lane_id(), wave_size()});
        }
    }
}

// Numbers the lanes that vote, from `count` on, and adds them to `count`. The whole team calls it.
BT_DEVICE int64_t number_votes(team lanes, bool vote, int64_t &count)
{
    const uint64_t votes = lanes.lanes == 1 ? vote : wave_ballot(vote);
    const int64_t number = count + count_bits(low_bits(votes, lanes.lane));
    count += count_bits(votes);
    return number;
}
