// One wave finds the nodes of a slice.
#pragma once

#include "precond/gpu/entrywise/node.h"
#include "schedule/gpu/slice_lanes.h"

template <typename T>
using operand_box = inbox<T, BT_OPERANDS_PER_LANE, 1>;

// The operands of a term that a lane does not have.
constexpr int32_t NO_OPERAND = INT32_MIN;

struct lane_terms {
    bt_term terms[BT_TERMS_PER_LANE];
};

BT_DEVICE lane_terms terms_from(const bt_entrywise_work &work, const bt_slot_entry &slot, int first,
                                int lanes)
{
    have_ready(work.plan.terms);
    lane_terms held;
    BT_UNROLL
    for (int i = 0; i < BT_TERMS_PER_LANE; i++) {
        const int index = first + i * lanes;
        held.terms[i] = index < slot.terms ? work.plan.terms[slot.first_term + index]
                                           : bt_term{{NO_OPERAND, NO_OPERAND, NO_OPERAND}};
    }
    return held;
}

// Constants lie in the inbox as if they had arrived.
template <typename T>
BT_DEVICE void expect_operands(operand_box<T> &box, const bt_entrywise_work &work,
                               const lane_terms &held)
{
    open_inbox(box);
    BT_UNROLL
    for (int i = 0; i < BT_OPERANDS_PER_LANE; i++) {
        const int32_t operand = held.terms[i / BT_OPERANDS].operands[i % BT_OPERANDS];
        box.value[i][0] = unlike_sentinel(
            constant_of<T>(work, i % BT_OPERANDS, operand < 0 && operand != NO_OPERAND, ~operand));
        expect(box, i, operand >= 0, operand, operand);
    }
}

// Waves that poll for hundreds of operands each would slow down the few that can go on.
template <typename Protocol, typename T>
BT_DEVICE void wait_at_gate(const channel<T> &nodes, int32_t slot, int32_t position)
{
    inbox<T, 1, 1> gate;
    open_inbox(gate);
    expect(gate, 0, lane_id() == 0, slot, slot);
    wait_for<Protocol>(nodes, gate, position);
}

template <typename Protocol, typename T>
BT_DEVICE void find_slice(const bt_entrywise_work &work, int64_t index)
{
    const bt_slice slice = work.plan.slices.slices[index];
    const int32_t gate = (int32_t)wave_uniform(work.plan.gates[index]);
    const int lanes = 1 << slice.lanes_log2;
    const int own_lane = lane_in_node(slice);
    const bool leads = leads_node(slice);
    const bt_slot_entry slot = own_record(work.plan.slots, slice);
    have_ready(work.call.values);
    const T original = leads ? value_at<T>(work, slot.position) : T{};
    T sum = original;
    lane_terms held = terms_from(work, slot, own_lane, lanes);
    for (int next = own_lane;;) {
        operand_box<T> box;
        expect_operands(box, work, held);
        next += BT_TERMS_PER_LANE * lanes;
        const bool more = wave_any(next < slot.terms);
        held = terms_from(work, slot, next, lanes);
        if (!more && gate >= 0) {
            wait_at_gate<Protocol>(nodes_of<T>(work), gate, slot.position);
        }
        wait_for<Protocol>(nodes_of<T>(work), box, slot.position);
        T operands[BT_OPERANDS_PER_LANE];
        BT_UNROLL
        for (int i = 0; i < BT_OPERANDS_PER_LANE; i++) {
            operands[i] = box.value[i][0];
        }
        sum = subtract_terms(sum, work.call.kind != BT_ILU0, operands);
        if (!more) {
            break;
        }
    }
    sum = wave_sum(sum, 1, lanes);
    if (leads) {
        publish<Protocol>(nodes_of<T>(work), own_slot(slice), sum);
        check_node(arguments_afresh(work), slot.is_diagonal, original, sum);
    }
}
