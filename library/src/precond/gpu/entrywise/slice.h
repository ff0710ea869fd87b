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

// The terms first, first + step and so on, which lie before `end`.
BT_DEVICE lane_terms terms_from(const bt_entrywise_work &work, int32_t first, int step, int32_t end)
{
    have_ready(work.plan.terms);
    lane_terms held;
    BT_UNROLL
    for (int i = 0; i < BT_TERMS_PER_LANE; i++) {
        held.terms[i] = i * step < end - first ? work.plan.terms[first + i * step]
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
BT_DEVICE T subtract_on_arrival(const bt_entrywise_work &work, operand_box<T> &box,
                                int32_t position, T sum)
{
    wait_for<Protocol>(nodes_of<T>(work), box, position);
    T operands[BT_OPERANDS_PER_LANE];
    BT_UNROLL
    for (int i = 0; i < BT_OPERANDS_PER_LANE; i++) {
        operands[i] = box.value[i][0];
    }
    return subtract_terms(sum, work.call.kind, operands);
}

template <typename Protocol, typename T, bool HAS_LATE_TERMS>
BT_DEVICE void find_slice(const bt_entrywise_work &work, int64_t index)
{
    const bt_slice slice = work.plan.slices.slices[index];
    const int32_t gate = (int32_t)wave_uniform(work.plan.gates[index]);
    const int lanes = 1 << slice.lanes_log2;
    const bool leads = leads_node(slice);
    const bt_slot_entry slot = own_record(work.plan.slots, slice);
    const int32_t first_late = slot.first_term + slot.terms - slot.late_terms;
    have_ready(work.call.values);
    const T original = leads ? value_at<T>(work, slot.position) : T{};
    T sum = original;
    int32_t next = slot.first_term + lane_in_node(slice);
    lane_terms held = terms_from(work, next, lanes, first_late);
    for (bool more = true; more;) {
        operand_box<T> box;
        expect_operands(box, work, held);
        next += smaller(BT_TERMS_PER_LANE * lanes, first_late - next);
        more = wave_any(next < first_late);
        held = terms_from(work, more ? next : first_late, more ? lanes : 1,
                          first_late + (!more && leads ? slot.late_terms : 0));
        if (!more && gate >= 0) {
            wait_at_gate<Protocol>(nodes_of<T>(work), gate, slot.position);
        }
        sum = subtract_on_arrival<Protocol>(work, box, slot.position, sum);
    }
    if (HAS_LATE_TERMS && wave_any(slot.late_terms > 0)) {
        operand_box<T> box;
        expect_operands(box, work, held);
        sum = subtract_on_arrival<Protocol>(work, box, slot.position, wave_sum(sum, 1, lanes));
    } else {
        sum = wave_sum(sum, 1, lanes);
    }
    if (leads) {
        publish<Protocol>(nodes_of<T>(work), own_slot(slice), sum);
        check_node(arguments_afresh(work), slot.is_diagonal, original, sum);
    }
}
