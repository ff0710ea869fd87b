// Computes the weights of merged levels, and the packed coefficients, from the factors' values.
#include "precond/object/gpu/packed_terms.h"

// What a node's coefficients have in common.
template <typename T>
struct row_values {
    const T *values;
    bool conjugate;
    bool divides_terms;
    divisor<T> diagonal;
};

template <typename T>
BT_DEVICE row_values<T> values_for(const bt_refresh_work &work, const bt_node_row &row)
{
    const bool first = row.factor == 0;
    const T *values =
        static_cast<const T *>(first ? work.factors[0].values : work.factors[1].values);
    const bool conjugate = first ? work.factors[0].conjugate : work.factors[1].conjugate;
    const bt_diagonal_use use = first ? work.factors[0].diagonal : work.factors[1].diagonal;
    const T diagonal =
        use == BT_UNIT_DIAGONAL ? number<T>(1) : conjugate_if(conjugate, values[row.diagonal]);
    return {values, conjugate, use == BT_STORED_DIAGONAL, make_divisor(diagonal)};
}

template <typename T>
BT_DEVICE T entry_coefficient(const row_values<T> &row, int32_t position)
{
    const T value = conjugate_if(row.conjugate, row.values[position]);
    return choose(row.divides_terms, divide(value, row.diagonal), value);
}

// --- weights ---

// Each is needed by many nodes' weights.
template <typename T>
BT_KERNEL compute_inner_coefficients(bt_refresh_work work)
{
    const bt_merge_layout &merging = work.merging;
    BT_FOR_EACH (term, merging.inner_count) {
        const bt_node_row row = merging.rows[merging.inner_owners[term]];
        static_cast<T *>(merging.inner_coefficients)[term] =
            entry_coefficient(values_for<T>(work, row), merging.inner_origins[term]);
    }
    if (group_id() == 0 && thread_id() == 0) {
        *work.may_merge = 1;
    }
}

// A wave's list of one node's ancestors, in shared memory. The ancestors' own terms are numbered
// through, from the last ancestor's to the first's.
template <typename T>
struct ancestry {
    int32_t *nodes;
    uint16_t *later_terms; // those of all the ancestors after this one
    T *weights;
    int count;
    int padded_count; // a power of two, so that searches need no bounds
};

// Returns the number of all the terms.
template <typename T>
BT_DEVICE int number_terms(const bt_merge_layout &merging, const ancestry<T> &list, int32_t first)
{
    constexpr int ROUNDS = BT_MOST_ANCESTORS / BT_NARROWEST_WAVE;
    int terms[ROUNDS];
    BT_UNROLL // with no branch round them, the loads overlap
    for (int round = 0; round < ROUNDS; round++) {
        const int k = larger(list.count - 1 - round * wave_size() - lane_id(), 0);
        const int32_t node = merging.ancestors[first + k]; // the first has no terms
        terms[round] = merging.inner_starts[node + 1] - merging.inner_starts[node];
    }
    int total = 0;
    BT_UNROLL
    for (int round = 0; round < ROUNDS; round++) {
        if (round * wave_size() >= list.count) {
            break;
        }
        const int k = list.count - 1 - round * wave_size() - lane_id();
        int through_own = terms[round];
        for (int distance = 1; distance < wave_size(); distance *= 2) {
            const int earlier = wave_read(through_own, larger(lane_id() - distance, 0));
            through_own += lane_id() >= distance ? earlier : 0;
        }
        if (k >= 0) {
            list.nodes[k] = merging.ancestors[first + k];
            list.later_terms[k] = (uint16_t)(total + through_own - terms[round]);
            list.weights[k] = number<T>(k == list.count - 1);
        }
        total += wave_read(through_own, wave_size() - 1);
    }
    for (int k = list.count + lane_id(); k < list.padded_count; k += wave_size()) {
        list.nodes[k] = INT32_MAX;
        list.later_terms[k] = 0;
    }
    wave_barrier(); // the list is there
    return total;
}

constexpr int AT_ONCE = 4; // terms of a lane whose searches and loads overlap

// For each term, the first ancestor that passes its test, which all later ones do too.
template <typename Test>
BT_DEVICE void find_ancestors(int padded_count, int (&found)[AT_ONCE], Test passes)
{
    BT_UNROLL
    for (int &first : found) {
        first = 0;
    }
    for (int half = padded_count / 2; half > 0; half /= 2) {
        BT_UNROLL
        for (int k = 0; k < AT_ONCE; k++) {
            found[k] += passes(k, found[k] + half - 1) ? 0 : half;
        }
    }
}

// Each is a term of the ancestor `from`.
template <typename T>
struct inner_terms {
    int from[AT_ONCE];
    int32_t need[AT_ONCE];
    T coefficient[AT_ONCE];
};

// Those past the last repeat it.
template <typename T>
BT_DEVICE inner_terms<T> load_inner_terms(const bt_merge_layout &merging, const ancestry<T> &list,
                                          int first, int total)
{
    inner_terms<T> held;
    int numbers[AT_ONCE];
    BT_UNROLL
    for (int k = 0; k < AT_ONCE; k++) {
        numbers[k] = smaller(first + k * wave_size() + lane_id(), total - 1);
    }
    find_ancestors(list.padded_count, held.from,
                   [&](int k, int at) { return list.later_terms[at] <= numbers[k]; });
    BT_UNROLL
    for (int k = 0; k < AT_ONCE; k++) {
        const int from = held.from[k];
        const int32_t term =
            merging.inner_starts[list.nodes[from]] + numbers[k] - list.later_terms[from];
        held.need[k] = merging.inner_needs[term];
        held.coefficient[k] = static_cast<const T *>(merging.inner_coefficients)[term];
    }
    return held;
}

// A row of the inverse is a transposed solve, which needs no other row of it. So the wave goes back
// through the ancestors, each of whose weights is final when its turn comes. Returns the largest
// coefficient that this lane met.
template <typename T>
BT_DEVICE real_of<T> solve_for_weights(const bt_refresh_work &work, const ancestry<T> &list,
                                       int total)
{
    real_of<T> largest = 1;
    inner_terms<T> coming = load_inner_terms(work.merging, list, 0, total);
    for (int first = 0; first < total; first += AT_ONCE * wave_size()) {
        const inner_terms<T> held = coming;
        if (first + AT_ONCE * wave_size() < total) {
            coming = load_inner_terms(work.merging, list, first + AT_ONCE * wave_size(), total);
        }
        int to[AT_ONCE];
        find_ancestors(list.padded_count, to,
                       [&](int k, int at) { return list.nodes[at] >= held.need[k]; });
        BT_UNROLL
        for (int k = 0; k < AT_ONCE; k++) {
            const int left = total - first - k * wave_size();
            const int own_turn = lane_id() < left ? held.from[k] : -1;
            const int last_turn = left > 0 ? wave_read(held.from[k], wave_size() - 1) : INT32_MAX;
            largest = fmax(largest, largest_part(held.coefficient[k]));
            for (int turn = wave_read(held.from[k], 0); turn >= last_turn; turn--) {
                if (turn == own_turn) {
                    T &weight = list.weights[to[k]];
                    weight = add_product(weight, -list.weights[turn], held.coefficient[k]);
                }
                wave_barrier(); // the next ancestor's weight is final
            }
        }
    }
    return largest;
}

// Multiplying by an inverse leaves a residual that is larger than substitution's by about as much
// as the weights have outgrown the coefficients.
template <typename T>
BT_DEVICE real_of<T> growth_limit()
{
    return sizeof(real_of<T>) == sizeof(float) ? 64 : 4096;
}

template <typename T>
BT_CROWDED_KERNEL((sizeof(T) > sizeof(double) ? 3 : 4))
compute_weights(bt_refresh_work arguments)
{
    constexpr int PLACES = BT_GROUP_SIZE / BT_NARROWEST_WAVE * BT_MOST_ANCESTORS;
    BT_SHARED(int32_t, nodes, PLACES);
    BT_SHARED(uint16_t, later_terms, PLACES);
    BT_SHARED(T, weights, PLACES);
    BT_FOR_EACH_SLICE (node, arguments.merging.node_count) {
        const bt_refresh_work &work = arguments_afresh(arguments);
        const int32_t first = work.merging.ancestor_starts[node];
        const int own = wave_id() * BT_MOST_ANCESTORS;
        const int count = (int)wave_uniform(work.merging.ancestor_starts[node + 1] - first);
        if (count == 1) {
            continue;
        }
        ancestry<T> list = {nodes + own, later_terms + own, weights + own, count, 2};
        while (list.padded_count < count) {
            list.padded_count *= 2;
        }
        const int total = number_terms(work.merging, list, first);
        const real_of<T> limit = growth_limit<T>() * wave_max(solve_for_weights(work, list, total));
        for (int k = lane_id(); k < list.count; k += wave_size()) {
            static_cast<T *>(work.merging.weights)[first + k] = list.weights[k];
            if (!is_finite(list.weights[k]) || largest_part(list.weights[k]) > limit) {
                device_min(work.may_merge, 0);
            }
        }
        wave_barrier(); // before the next node's list overwrites this one
    }
}

// --- coefficients ---

template <typename T>
BT_DEVICE void refresh_term(const bt_refresh_work &work, const bt_packed_layout &layout,
                            const row_values<T> &row, int32_t term)
{
    const int32_t origin = layout.origins[term];
    T coefficient = number<T>(origin == BT_PARTIAL_SUM ? -1 : 0);
    if (origin >= 0) {
        coefficient = entry_coefficient(row, origin);
    } else if (origin == BT_FROM_FIRST_FACTOR) {
        coefficient = divide(number<T>(-1), row.diagonal);
    } else if (origin <= BT_FIRST_WEIGHT) {
        coefficient = -static_cast<const T *>(work.merging.weights)[BT_FIRST_WEIGHT - origin];
    }
    store_coefficient(layout.coefficients, work.compact, term, coefficient);
}

BT_DEVICE int32_t element_for(bool wanted, const int32_t *rows, int32_t row)
{
    if (!wanted) {
        return BT_NO_ELEMENT;
    }
    return rows != nullptr ? rows[row] : row;
}

// Pivoting in blocks may have changed the elements too.
template <typename T>
BT_DEVICE void refresh_ends(const bt_refresh_work &work, const bt_packed_layout &layout,
                            const bt_node_row &row, const row_values<T> &values, bool leads,
                            int64_t place)
{
    layout.inputs[place] = element_for(leads && row.reads_input, work.input_rows, row.row);
    layout.outputs[place] = element_for(leads && row.writes_output, work.output_rows, row.row);
    if (layout.scales != nullptr) {
        static_cast<T *>(layout.scales)[place] = divide(number<T>(1), values.diagonal);
    }
}

template <typename T>
BT_DEVICE void refresh_slice(const bt_refresh_work &work, const bt_packed_layout &layout,
                             int64_t index)
{
    const bt_packed_slice packed = layout.slices[index];
    const bt_slice slice = slice_of(packed);
    if (!has_node(slice)) {
        return;
    }
    const bt_node_row row = layout.rows[own_slot(slice)];
    const row_values<T> values = values_for<T>(work, row);
    int32_t terms[BT_ENTRIES_PER_LANE];
    find_terms(packed, terms);
    BT_UNROLL
    for (const int32_t term : terms) {
        if (term >= 0) {
            refresh_term(work, layout, values, term);
        }
    }
    const int32_t end = end_of_long_terms(layout, index, packed);
    for (int32_t term = packed.first_term + BT_ENTRIES_PER_LANE * wave_size() + lane_id();
         term < end; term += wave_size()) {
        refresh_term(work, layout, values, term);
    }
    if (leads_node(slice)) {
        refresh_ends(work, layout, row, values, true, own_slot(slice));
    }
}

template <typename T>
BT_DEVICE void refresh_item(const bt_refresh_work &work, const bt_packed_layout &layout,
                            int64_t index)
{
    const bt_node_row row = layout.rows[larger(layout.item_slots[index], 0)];
    const row_values<T> values = values_for<T>(work, row);
    BT_UNROLL
    for (int k = 0; k < BT_ENTRIES_PER_LANE; k++) {
        refresh_term(work, layout, values,
                     layout.first_item_term + (int32_t)index * BT_ENTRIES_PER_LANE + k);
    }
    refresh_ends(work, layout, row, values, layout.items[index].duty.leads,
                 layout.node_count + index);
}

// Only for the layout that the next apply will run.
template <typename T>
BT_KERNEL compute_coefficients(bt_refresh_work arguments)
{
    if (arguments.may_merge != nullptr && *arguments.may_merge != 0) {
        BT_FOR_EACH_SLICE (index, arguments.merged.slice_count) {
            const bt_refresh_work &work = arguments_afresh(arguments);
            refresh_slice<T>(work, work.merged, index);
        }
        return;
    }
    BT_FOR_EACH_SLICE (index, arguments.plain.slice_count) {
        const bt_refresh_work &work = arguments_afresh(arguments);
        refresh_slice<T>(work, work.plain, index);
    }
    BT_FOR_EACH (index, arguments.plain.item_count) {
        const bt_refresh_work &work = arguments_afresh(arguments);
        refresh_item<T>(work, work.plain, index);
    }
}

bt_kernel BT_TYPED(bt_inner_coefficients_kernel)(void)
{
    return BT_KERNEL_OF(compute_inner_coefficients<BT_VALUE>);
}

bt_kernel BT_TYPED(bt_weights_kernel)(void)
{
    return BT_KERNEL_OF(compute_weights<BT_VALUE>);
}

bt_kernel BT_TYPED(bt_coefficients_kernel)(void)
{
    return BT_KERNEL_OF(compute_coefficients<BT_VALUE>);
}
