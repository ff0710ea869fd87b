// An edge is finished in steps: its triangles, in order, and then its pivot block. The edges of a
// wave wait for each other too, so each takes its next step when that step's operands have come.
#pragma once

#include "precond/gpu/bordered/block_lines.h"

template <typename T, int SIDE>
struct border_lines {
    T lower[SIDE];    // a row of the edge's block
    T upper[SIDE];    // a column of its mirror image
    T diagonal[SIDE]; // a row of this edge's share of the diagonal block
};

// The shadow holds the diagonal blocks by slot, then the edges: in ILU0 each with its mirror image.
template <typename T>
struct border_shadow {
    channel<T> blocks;
    int32_t first_diagonal; // of this instance
    int32_t first_edge;
};

template <bool HERMITIAN, typename T>
BT_DEVICE int32_t block_of(const border_shadow<T> &shadow, int32_t edge, bool mirror)
{
    return shadow.first_edge + (HERMITIAN ? edge : 2 * edge + mirror);
}

// EARLIER_EDGE takes the product of an edge of an earlier part from the diagonal block.
enum edge_step { FINISHED, PIVOT, TRIANGLE, EARLIER_EDGE };

struct agenda {
    int step;
    bt_edge_pair operands;
    bt_edge_pair next; // loaded a step ahead
    int32_t triangle;
    int32_t triangle_end;
    int32_t earlier_edge;
};

constexpr int32_t NO_EDGE = INT32_MAX;

BT_DEVICE void prefetch_triangle(agenda &todo, const bt_bordered_plan &plan)
{
    todo.next = {NO_EDGE, NO_EDGE};
    if (todo.triangle < todo.triangle_end) {
        todo.next = plan.triangles[todo.triangle++];
    }
}

// Steps go by their own edge, which is about the order in which their operands arrive.
template <int SIDE>
BT_DEVICE void advance(agenda &todo, const bt_bordered_plan &plan, const staging_lane &me)
{
    if (todo.earlier_edge < me.first_edge && todo.earlier_edge <= todo.next.own) {
        todo.step = EARLIER_EDGE;
        todo.operands = {todo.earlier_edge, todo.earlier_edge};
        todo.earlier_edge += wave_size() / SIDE;
    } else if (todo.next.own != NO_EDGE) {
        todo.step = TRIANGLE;
        todo.operands = todo.next;
        prefetch_triangle(todo, plan);
    } else {
        todo.step = PIVOT;
    }
}

template <int SIDE>
BT_DEVICE agenda open_agenda(const bt_bordered_plan &plan, const staging_lane &me,
                             const bt_edge &edge)
{
    agenda todo = {};
    if (me.has_edge) {
        todo.triangle = edge.first_triangle;
        todo.triangle_end = plan.edges[own_edge(me) + 1].first_triangle;
        todo.earlier_edge = in_last_part(me) ? me.border.first_edge + me.edge_in_part : NO_EDGE;
        prefetch_triangle(todo, plan);
        advance<SIDE>(todo, plan, me);
    }
    return todo;
}

enum { OWN_LOWER, OWN_UPPER, OTHER_LOWER };

// A lane polls one line of each block.
template <bool HERMITIAN, typename T, int SIDE>
struct step_operands {
    inbox<T, 1, SIDE> first; // the pivot block, or the other edge's U
    inbox<T, HERMITIAN ? 1 : 3, SIDE> rest;
    bool in_shared_channel;
};

template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE void expect_operands(step_operands<HERMITIAN, T, SIDE> &box,
                               const border_shadow<T> &shadow, const staging_lane &me,
                               const bt_edge &edge, const agenda &todo)
{
    const bt_edge_pair &pair = todo.operands;
    const int32_t first = todo.step == PIVOT ? shadow.first_diagonal + edge.pivot_slot
                                             : block_of<HERMITIAN>(shadow, pair.other, true);
    box.in_shared_channel = todo.step == PIVOT && edge.pivot_thread != BT_IN_EARLIER_TICKET;
    open_inbox(box.first, SIDE);
    expect(box.first, 0, todo.step != FINISHED,
           (uint32_t)((box.in_shared_channel ? edge.pivot_thread : first * SIDE * SIDE) + me.index),
           0);
    open_inbox(box.rest, SIDE);
    BT_UNROLL
    for (int parcel = 0; parcel < (HERMITIAN ? 1 : 3); parcel++) {
        const int32_t block = block_of<HERMITIAN>(
            shadow, parcel == OTHER_LOWER ? pair.other : pair.own, parcel == OWN_UPPER);
        expect(box.rest, parcel, parcel == OWN_LOWER ? todo.step > PIVOT : todo.step == TRIANGLE,
               (uint32_t)(block * SIDE * SIDE + me.index), 0);
    }
}

template <int SIDE>
BT_DEVICE bool any_of_edge(const staging_lane &me, uint64_t lanes)
{
    return ((wave_mask)lanes & (wave_mask)((1 << SIDE) - 1)
                                   << (me.first_lane + me.edge_in_part * SIDE)) != 0;
}

// Returns, once some edge has reason to go on, whether this lane's edge has all its operands. An
// edge that nobody wants is no reason: its pivot can wait for the others, and share their pass.
template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE bool await_step(step_operands<HERMITIAN, T, SIDE> &box, const border_shadow<T> &shadow,
                          const staging_lane &me, int step, bool wanted)
{
    const bool any_products = wave_any(step > PIVOT);
    const bool urgent = step > PIVOT || (step == PIVOT && wanted);
    for (;;) {
        if (box.in_shared_channel) {
            poll_shared(&shared_at<T>(me.shared_channel), BT_GROUP_SIZE, box.first);
        } else {
            poll<by_value>(shadow.blocks, box.first);
        }
        if (any_products) {
            poll<by_value>(shadow.blocks, box.rest);
            receive<by_value>(shadow.blocks, box.rest);
        }
        receive<by_value>(shadow.blocks, box.first);
        const uint64_t late = wave_ballot((box.first.due | box.rest.due) != 0);
        const bool arrived = !any_of_edge<SIDE>(me, late);
        if (late == 0 || wave_any(arrived && urgent)) {
            return arrived;
        }
        keep_waiting(arrived ? -1 : me.border.row);
    }
}

// `step` is FINISHED for a edge that sits this pass out.
template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE void subtract_operands(border_lines<T, SIDE> &held, const staging_lane &me,
                                 const step_operands<HERMITIAN, T, SIDE> &box, int step)
{
    const staged_line<T, SIDE> *lines = stage(me, box.first.value[0]);
    if (step == TRIANGLE) {
        subtract_products<HERMITIAN>(held.lower, box.rest.value[OWN_LOWER], lines);
    } else if (step == EARLIER_EDGE) {
        subtract_products<HERMITIAN>(held.diagonal, box.rest.value[OWN_LOWER], lines);
    }
    if constexpr (!HERMITIAN) {
        lines = stage(me, box.rest.value[OTHER_LOWER]);
        if (step == TRIANGLE) {
            subtract_products<false>(held.upper, box.rest.value[OWN_UPPER], lines);
        }
    }
}

// A zero pivot counts as 1.
template <bool MODERATE, typename T>
BT_DEVICE T divide_by_pivot(T a, T pivot)
{
    if (!MODERATE) {
        return divide(a, make_divisor(choose(is_zero(pivot), number<T>(1), pivot)));
    }
    // The correction would turn an infinity into a NaN.
    const T guess = a * rough_reciprocal(pivot);
    return choose(is_finite(guess), divide_by_moderate(a, pivot), guess);
}

template <bool HERMITIAN, bool MODERATE, typename T, int SIDE>
BT_DEVICE void solve_edge(border_lines<T, SIDE> &held, const staged_line<T, SIDE> *pivot_rows)
{
    BT_UNROLL
    for (int k = 0; k < SIDE; k++) {
        const staged_line<T, SIDE> row = pivot_rows[k];
        BT_UNROLL
        for (int c = 0; c < k; c++) {
            if (HERMITIAN) {
                held.lower[k] =
                    add_product(held.lower[k], -held.lower[c], conjugate_if(true, row.at[c]));
            } else {
                held.upper[k] = add_product(held.upper[k], -row.at[c], held.upper[c]);
            }
        }
        held.lower[k] = divide_by_pivot<MODERATE>(held.lower[k], row.at[k]);
        BT_UNROLL
        for (int c = k + 1; c < SIDE && !HERMITIAN; c++) {
            held.lower[c] = add_product(held.lower[c], -held.lower[k], row.at[c]);
        }
    }
}

// Solves with the pivot block's triangles, of which this lane has received a row.
template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE void apply_pivot(border_lines<T, SIDE> &held, const staging_lane &me,
                           const T (&pivot_row)[SIDE], bool applies)
{
    const staged_line<T, SIDE> *rows = stage(me, pivot_row);
    // By edge, so that the last bit does not depend on which edges_per_wave share a pass.
    const bool moderate =
        !any_of_edge<SIDE>(me, wave_ballot(!is_moderate(pick(pivot_row, me.index))));
    if (applies && moderate) {
        solve_edge<HERMITIAN, true>(held, rows);
    }
    if (applies && !moderate) {
        solve_edge<HERMITIAN, false>(held, rows);
    }
}

template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE void publish_edge(const border_lines<T, SIDE> &held, const border_shadow<T> &shadow,
                            const staging_lane &me)
{
    publish_line(me, held.lower, shadow.blocks, block_of<HERMITIAN>(shadow, own_edge(me), false));
    if (!HERMITIAN) {
        publish_line(me, held.upper, shadow.blocks, block_of<false>(shadow, own_edge(me), true));
    }
}

template <bool HERMITIAN, typename T, int SIDE>
BT_DEVICE void finish_edges(border_lines<T, SIDE> &held, const bt_bordered_plan &plan,
                            const border_shadow<T> &shadow, const staging_lane &me,
                            const bt_edge &edge, agenda todo)
{
    while (wave_any(todo.step != FINISHED)) {
        step_operands<HERMITIAN, T, SIDE> box;
        expect_operands(box, shadow, me, edge, todo);
        const int step = await_step(box, shadow, me, todo.step, edge.wanted) ? todo.step : FINISHED;
        const bool multiplies = wave_any(step > PIVOT);
        if (multiplies) {
            subtract_operands(held, me, box, step);
            if (step > PIVOT) {
                advance<SIDE>(todo, plan, me);
            }
        }
        if (!multiplies || wave_any(step == PIVOT && edge.wanted)) {
            apply_pivot<HERMITIAN>(held, me, box.first.value[0], step == PIVOT);
            if (step == PIVOT && edge.wanted) {
                publish_edge<HERMITIAN>(held, shadow, me);
            }
            todo.step = step == PIVOT ? FINISHED : todo.step;
        }
    }
}
