// One wave finds the nodes of a slice.
#pragma once

#include "common/gpu/slice_lanes.h"
#include "precond/gpu/flow_node.h"

template <typename T>
using operand_box = inbox<T, BT_OPERANDS_PER_LANE, 1>;

struct lane_terms {
    bt_term terms[BT_TERMS_PER_LANE];
};

BT_DEVICE lane_terms terms_from(const bt_flow_work &work, const bt_slot &slot, int first, int lanes)
{
    lane_terms held;
    BT_UNROLL
    for (int i = 0; i < BT_TERMS_PER_LANE; i++) {
        const int index = first + i * lanes;
        held.terms[i] = term_at(work, index < slot.dependencies, slot.start + index);
    }
    return held;
}

// Constants lie in the inbox as if they had arrived.
template <typename T>
BT_DEVICE void expect_operands(operand_box<T> &box, const bt_flow_work &work,
                               const lane_terms &held)
{
    open_inbox(box);
    BT_UNROLL
    for (int i = 0; i < BT_OPERANDS_PER_LANE; i++) {
        const bt_term &term = held.terms[i / BT_OPERANDS];
        const int32_t operand = term.operands[i % BT_OPERANDS];
        box.value[i][0] = unlike_sentinel(constant_of<T>(work, term, i % BT_OPERANDS));
        expect(box, i, operand >= 0, operand, operand);
    }
}

template <typename Protocol, typename T>
BT_DEVICE void find_slice(const bt_flow_work &work, int64_t index)
{
    const bt_slice slice = work.slices[index];
    const int lanes = 1 << slice.lanes_log2;
    const int seat = seat_in(slice);
    const bool leads = leads_row(slice);
    const bt_slot slot = slot_of(work.slots, slice);
    const T original = leads ? original_of<T>(work, slot.row) : T{};
    T sum = original;
    lane_terms held = terms_from(work, slot, seat, lanes);
    for (int next = seat;;) {
        operand_box<T> box;
        expect_operands(box, work, held);
        next += BT_TERMS_PER_LANE * lanes;
        const bool more = wave_any(next < slot.dependencies);
        held = terms_from(work, slot, next, lanes);
        wait_for<Protocol>(nodes_of<T>(work), box, slot.row / 2);
        T operands[BT_OPERANDS_PER_LANE];
        BT_UNROLL
        for (int i = 0; i < BT_OPERANDS_PER_LANE; i++) {
            operands[i] = box.value[i][0];
        }
        sum = subtract_terms(sum, work.kind != BT_ILU0, operands);
        if (!more) {
            break;
        }
    }
    sum = wave_sum(sum, 1, lanes);
    if (leads) {
        publish<Protocol>(nodes_of<T>(work), slice.first_slot + member_in(slice), sum);
        check_node(arguments_afresh(work), slot.row, original, sum);
    }
}
