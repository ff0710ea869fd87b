// One workgroup finds the nodes of a cell, as a solve does its rows.
#pragma once

#include "precond/gpu/entrywise/node.h"
#include "schedule/gpu/cell_steps.h"

constexpr int ROUNDS = BT_ENTRYWISE_ROUNDS;

template <typename T>
struct held_node {
    T operand[BT_OPERANDS_PER_LANE];       // the constants
    uint32_t source[BT_OPERANDS_PER_LANE]; // shared addresses; 0 for a constant
    T value;
    int32_t slot; // -1: the item does not lead
};

// Source 0 holds 1, which an absent term takes for its pivot.
template <typename T>
BT_DEVICE void gather_node(held_node<T> &held, const bt_entrywise_work &work,
                           const bt_entrywise_item &item, uint32_t nodes)
{
    BT_UNROLL
    for (int i = 0; i < BT_OPERANDS_PER_LANE; i++) {
        const int operand = i % BT_OPERANDS;
        const int32_t position = item.constants[i / BT_OPERANDS][operand == BT_RIGHT];
        held.operand[i] = constant_of<T>(work, operand, position != BT_NO_CONSTANT, position);
        const bool is_shared = operand == BT_PIVOT || item.sources[i] > 0;
        held.source[i] = computed_now(is_shared ? address_of<T>(nodes, item.sources[i]) : 0);
    }
    held.value = item.duty.leads ? value_at<T>(work, item.position) : T{};
    held.slot = computed_now(item.duty.leads ? item.slot : -1);
}

template <typename T>
BT_DEVICE void load_nodes(held_node<T> (&held)[ROUNDS], wave_plan<ROUNDS> &plan,
                          const bt_entrywise_work &work, const bt_task &task, uint32_t nodes)
{
    bt_entrywise_item items[ROUNDS];
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        items[round] = load_item(work.plan.items, task, round);
    }
    plan_rounds(plan, items, task);
    have_ready(work.call.values);
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        gather_node(held[round], work, items[round], nodes);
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
        sum = choose(log2 < plan.lanes_log2, sum + wave_read_across(sum, 1 << log2), sum);
    }
    return sum;
}

// Lanes whose turn it is not compute on what is there, and drop it.
template <typename T>
BT_DEVICE void take_node_turns(uint32_t nodes, held_node<T> &held, const round_plan &plan,
                               int index, bt_factor_kind kind)
{
    const uint32_t own = computed_now(address_of<T>(nodes, 1 + index));
    wave_mask turn = 1;
    pass_barriers(plan.waits);
    BT_KEEP_LOOP
    do {
        BT_UNROLL
        for (int i = 0; i < BT_OPERANDS_PER_LANE; i++) {
            if (i % BT_OPERANDS == BT_PIVOT || afresh((int)held.source[i]) != 0) {
                load_shared_at(held.source[i], held.operand[i]);
            }
        }
        T sum = subtract_terms(held.value, kind, held.operand);
        sum = sum_over_lanes(sum, plan);
        sum = computed_now(sum); // or the compiler moves it into the branch below
        if (turn == plan.own_turn) {
            held.value = sum;
            store_shared_at(own, sum);
        }
    } while (end_turn(plan, turn));
}

template <typename Protocol, typename T>
BT_DEVICE void step_through_nodes(uint32_t nodes, held_node<T> (&held)[ROUNDS],
                                  const wave_plan<ROUNDS> &plan, const bt_entrywise_work &work)
{
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        if (plan.rounds[round].turns == 0) {
            break;
        }
        take_node_turns(nodes, held[round], plan.rounds[round], item_index(round), work.call.kind);
        if (held[round].slot >= 0) {
            publish<Protocol>(nodes_of<T>(work), held[round].slot, held[round].value);
        }
    }
    pass_barriers(plan.last_waits);
}

template <typename T>
BT_DEVICE void check_nodes(const held_node<T> (&held)[ROUNDS], const bt_entrywise_work &work,
                           const bt_task &task)
{
    int32_t positions[ROUNDS];
    int32_t is_diagonal[ROUNDS];
    T originals[ROUNDS];
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        const bt_entrywise_item &item =
            work.plan.items[task.first_item + smaller(afresh(item_index(round)), task.items - 1)];
        positions[round] = item.position;
        is_diagonal[round] = item.is_diagonal;
    }
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        originals[round] = value_at<T>(work, positions[round]);
    }
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        if (afresh(held[round].slot) >= 0) {
            check_node(work, is_diagonal[round], originals[round], held[round].value);
        }
    }
}

template <typename Protocol, typename T>
BT_DEVICE void find_cell(const bt_entrywise_work &work, const bt_task &task)
{
    const uint32_t nodes = first_shared_address();
    held_node<T> held[ROUNDS];
    wave_plan<ROUNDS> plan;
    load_nodes(held, plan, work, task, nodes);
    if (thread_id() == 0) {
        store_shared_at(nodes, number<T>(1));
    }
    import_unknowns<Protocol>(nodes, nodes_of<T>(work), arguments_afresh(work).plan.cells, task,
                              BT_OPERANDS_PER_LANE, work.plan.items[task.first_item].position);
    step_through_nodes<Protocol>(nodes, held, plan, arguments_afresh(work));
    check_nodes(held, arguments_afresh(work), task);
}
