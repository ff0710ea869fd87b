// One workgroup finds the nodes of a cell, as a solve does its rows.
#pragma once

#include "common/gpu/cell_steps.h"
#include "precond/gpu/flow_node.h"

constexpr int ROUNDS = BT_NODE_LANES_PER_THREAD;

template <typename T>
struct node_lane {
    T operand[BT_OPERANDS_PER_LANE];       // the constants
    uint32_t source[BT_OPERANDS_PER_LANE]; // places in shared memory; 0 for a constant
    T value;
    int32_t slot; // -1: the lane does not lead
};

template <typename T>
BT_DEVICE void gather_node(node_lane<T> &held, const bt_flow_work &work, const bt_cell_lane &lane,
                           const bt_term (&terms)[BT_TERMS_PER_LANE], uint32_t nodes)
{
    BT_UNROLL
    for (int i = 0; i < BT_OPERANDS_PER_LANE; i++) {
        const bt_term &term = terms[i / BT_OPERANDS];
        held.operand[i] = constant_of<T>(work, term, i % BT_OPERANDS);
        const int32_t index = term.operands[i % BT_OPERANDS];
        const uint32_t absent = i % BT_OPERANDS == BT_PIVOT ? nodes : 0;
        held.source[i] = computed_now(index > 0 ? place_of<T>(nodes, index) : absent);
    }
    held.value = lane.duty.leads ? original_of<T>(work, lane.diagonal) : T{};
    held.slot = computed_now(lane.duty.leads ? lane.slot : -1);
}

template <typename T>
BT_DEVICE void load_nodes(node_lane<T> (&held)[ROUNDS], wave_plan<ROUNDS> &plan,
                          const bt_flow_work &work, const bt_task &task, uint32_t nodes)
{
    bt_cell_lane lanes[ROUNDS];
    bt_term terms[ROUNDS][BT_TERMS_PER_LANE];
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        lanes[round] = cell_lane(work.cells, task, round);
    }
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        BT_UNROLL
        for (int i = 0; i < BT_TERMS_PER_LANE; i++) {
            const uint32_t index = lanes[round].positions[i];
            terms[round][i] = term_at(work, index != BT_NO_POSITION, index);
        }
    }
    plan_rounds(plan, lanes, task);
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        gather_node(held[round], work, lanes[round], terms[round], nodes);
    }
}

template <typename T>
BT_DEVICE T sum_over_lanes(T sum, const round_plan &plan)
{
    BT_UNROLL
    for (int log2 = 0; 1 << log2 < wave_size(); log2++) {
        if (log2 >= plan.most_lanes_log2) {
            break;
        }
        sum = choose(log2 < plan.lanes_log2, sum + wave_read(sum, lane_id() ^ (1 << log2)), sum);
    }
    return sum;
}

// Lanes whose turn it is not compute on what is there, and drop it.
template <typename T>
BT_DEVICE void take_node_turns(uint32_t nodes, node_lane<T> &held, const round_plan &plan,
                               int index, bool hermitian)
{
    const uint32_t own = computed_now(place_of<T>(nodes, 1 + index));
    wave_mask turn = 1;
    pass_barriers(plan.waits);
    BT_KEEP_LOOP
    do {
        BT_UNROLL
        for (int i = 0; i < BT_OPERANDS_PER_LANE; i++) {
            if (i % BT_OPERANDS == BT_PIVOT || afresh((int)held.source[i]) != 0) {
                load_place(held.source[i], held.operand[i]);
            }
        }
        T sum = subtract_terms(held.value, hermitian, held.operand);
        sum = sum_over_lanes(sum, plan);
        sum = computed_now(sum); // or it moves behind a divergent branch
        if (turn == plan.own_turn) {
            held.value = sum;
            store_place(own, sum);
        }
    } while (end_turn(plan, turn));
}

template <typename Protocol, typename T>
BT_DEVICE void step_through_nodes(uint32_t nodes, node_lane<T> (&held)[ROUNDS],
                                  const wave_plan<ROUNDS> &plan, const bt_flow_work &work)
{
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        if (plan.rounds[round].turns == 0) {
            break;
        }
        take_node_turns(nodes, held[round], plan.rounds[round], lane_index(round),
                        work.kind != BT_ILU0);
        if (held[round].slot >= 0) {
            publish<Protocol>(nodes_of<T>(work), held[round].slot, held[round].value);
        }
    }
    pass_barriers(plan.last_waits);
}

template <typename T>
BT_DEVICE void check_nodes(const node_lane<T> (&held)[ROUNDS], const bt_flow_work &work,
                           const bt_task &task)
{
    uint32_t places[ROUNDS];
    T originals[ROUNDS];
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        const bool leads = afresh(held[round].slot) >= 0;
        places[round] = leads ? work.cells.lanes[task.first + lane_index(round)].diagonal : 0;
    }
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        originals[round] = original_of<T>(work, places[round]);
    }
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        if (afresh(held[round].slot) >= 0) {
            check_node(work, places[round], originals[round], held[round].value);
        }
    }
}

template <typename Protocol, typename T>
BT_DEVICE void find_cell(const bt_flow_work &work, const bt_task &task)
{
    const uint32_t nodes = first_shared_place();
    node_lane<T> held[ROUNDS];
    wave_plan<ROUNDS> plan;
    load_nodes(held, plan, work, task, nodes);
    if (thread_id() == 0) {
        store_place(nodes, number<T>(1));
    }
    import_unknowns<Protocol>(nodes, nodes_of<T>(work), arguments_afresh(work).cells, task,
                              BT_OPERANDS_PER_LANE);
    step_through_nodes<Protocol>(nodes, held, plan, arguments_afresh(work));
    check_nodes(held, arguments_afresh(work), task);
}
