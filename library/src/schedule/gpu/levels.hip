// A lane takes a node, in the order of their numbers, and waits for the levels of those it needs.
#include "common/gpu/handoff.h"
#include "schedule/gpu/levels.h"
#include "schedule/gpu/thread_totals.h"

constexpr int WINDOW = 4;      // needs that are polled at once
constexpr int MANY_NEEDS = 96; // from here, the whole wave goes through them
constexpr int32_t NO_NODE = -1;

// Goes through a node's needs in their order, in which the last tends to finish last.
struct need_walk {
    const int32_t *end; // past its last need
    int64_t left;       // needs that have not yet been in the window
    int32_t window[WINDOW];
};

// Takes `count` needs, at most a window's.
BT_DEVICE void refill(need_walk &walk, int count)
{
    BT_UNROLL
    for (int i = 0; i < WINDOW; i++) {
        walk.window[i] = i < count ? walk.end[i - walk.left] : NO_NODE;
    }
    walk.left -= count;
}

// The first window is the one that is not full, so that the last has all the latest needs.
BT_DEVICE void refill(need_walk &walk)
{
    refill(walk, walk.left > 0 ? (int)((walk.left - 1) & (WINDOW - 1)) + 1 : 0);
}

// Strikes the finished nodes from the window; true when none is left in it.
BT_DEVICE bool drain(need_walk &walk, const level_channel &levels, int cycle, bt_neighbours &met)
{
    int32_t seen[WINDOW];
    BT_UNROLL
    for (int i = 0; i < WINDOW; i++) {
        seen[i] = peek_level(levels, walk.window[i]);
    }
    bool empty = true;
    BT_UNROLL
    for (int i = 0; i < WINDOW; i++) {
        if (seen[i] != LEVEL_UNKNOWN) {
            bt_meet_neighbour(&met, cycle, seen[i]);
            walk.window[i] = NO_NODE;
        }
        empty &= walk.window[i] < 0;
    }
    return empty;
}

// The whole wave takes over the walk of the lane `owner`, whose window is empty, as far as its
// needs have finished. It waits for none, and meeting a few of them twice does no harm.
BT_DEVICE void share_walk(need_walk &walk, bt_neighbours &met, int owner, const int32_t *needs,
                          const level_channel &levels, int cycle)
{
    int64_t left = wave_read(walk.left, owner);
    const int32_t *end = needs + wave_read((int64_t)(walk.end - needs), owner);
    bt_neighbours found = {};
    for (uint64_t late = 0; late == 0 && left > 0;) {
        need_walk part = {end, left - (int64_t)lane_id() * WINDOW, {}};
        refill(part, (int)smaller(part.left, (int64_t)WINDOW));
        late = wave_ballot(!drain(part, levels, cycle, found));
        left -= smaller(left, (int64_t)(late != 0 ? lowest_bit(late) : wave_size()) * WINDOW);
    }
    for (int stride = 1; cycle != BT_BY_LEVEL && stride < wave_size(); stride *= 2) {
        found.taken |= wave_read(found.taken, lane_id() ^ stride);
    }
    found.next = wave_max(found.next);
    if (lane_id() == owner) {
        walk.left = left;
        met = {larger(met.next, found.next), met.taken | found.taken};
    }
}

// A node may wait for a node of its own wave, whose lanes run in lockstep. So no lane loops by
// itself: the wave does, and each lane publishes as soon as its own node is ready.
BT_DEVICE int32_t await_level(const bt_graph &graph, const level_channel &levels, int cycle,
                              int64_t node, bool waiting)
{
    const bt_node own = waiting ? graph.nodes[node] : bt_node{};
    need_walk walk = {graph.needs + (own.first_term + own.terms) * graph.needs_per_term,
                      (int64_t)own.terms * graph.needs_per_term,
                      {}};
    bt_neighbours met = {};
    int32_t level = 0;
    const bool any_long = wave_any(walk.left > MANY_NEEDS);
    refill(walk);
    for (;;) {
        const bool moves_on = waiting && drain(walk, levels, cycle, met);
        if (moves_on && walk.left == 0) {
            level = bt_number_after(met, cycle);
            publish_level(levels, node, level);
            waiting = false;
        }
        for (uint64_t far = any_long ? wave_ballot(moves_on && walk.left >= MANY_NEEDS) : 0;
             far != 0; far &= far - 1) {
            share_walk(walk, met, lowest_bit(far), graph.needs, levels, cycle);
        }
        if (moves_on && waiting) {
            refill(walk);
        }
        if (!wave_any(waiting)) {
            return level;
        }
        keep_waiting(waiting ? (int)node : -1);
    }
}

template <bool COLOURS>
BT_CROWDED_KERNEL(4)
find_levels_by_value(bt_level_search work)
{
    BT_SHARED(int32_t, near_levels, BT_GROUP_SIZE);
    const int64_t count = is_broken(work.totals) ? 0 : work.graph.node_count;
    thread_totals<0, 1> highest = {};
    for (;;) {
        int64_t ticket = take_ticket(&work.totals->ticket);
        const int rule = COLOURS ? (int)take_digit(ticket, work.rules) : 0;
        const int64_t taken = ticket * BT_GROUP_SIZE;
        if (taken >= count) {
            break;
        }
        const level_channel levels = {work.graph.levels + rule * count, near_levels,
                                      work.graph.descending ? count - taken - BT_GROUP_SIZE
                                                            : taken};
        clear_near_level(levels);
        const int64_t node = levels.first_row + thread_id();
        const int cycle = COLOURS ? pick(work.cycles, rule) : (int)BT_BY_LEVEL;
        note_largest(highest, 0,
                     await_level(work.graph, levels, cycle, node, node >= 0 && node < count));
    }
    report_totals(highest, nullptr, &work.totals->last_level);
}

bt_kernel bt_find_levels_kernel(bool colours)
{
    return colours ? BT_KERNEL_OF(find_levels_by_value<true>)
                   : BT_KERNEL_OF(find_levels_by_value<false>);
}
