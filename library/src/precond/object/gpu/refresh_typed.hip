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

// A wave's list of one node's ancestors, in shared memory.
template <typename T>
struct ancestry {
    int32_t *nodes;
    T *weights;
    int count;
};

// Takes an ancestor's weight, times the coefficient of its term, from the weight of the term's
// need.
template <typename T>
BT_DEVICE void pass_weight(const ancestry<T> &list, int ancestor, int32_t need, T coefficient)
{
    int first = 0;
    for (int end = ancestor - 1; first < end;) {
        const int middle = (first + end) / 2;
        first = list.nodes[middle] < need ? middle + 1 : first;
        end = list.nodes[middle] < need ? end : middle;
    }
    list.weights[first] = add_product(list.weights[first], -list.weights[ancestor], coefficient);
}

// A row of the inverse is a transposed solve, which needs no other row of it. So the wave goes back
// through the ancestors, each of whose weights is final when its turn comes. Returns the largest
// coefficient that this lane met.
template <typename T>
BT_DEVICE real_of<T> solve_for_weights(const bt_refresh_work &work, const ancestry<T> &list)
{
    constexpr int AT_ONCE = sizeof(T) > sizeof(double) ? 2 : 4; // ancestors whose loads overlap
    const bt_merge_layout &merging = work.merging;
    real_of<T> largest = 1;
    for (int last = list.count - 1; last > 0; last -= AT_ONCE) {
        int32_t terms[AT_ONCE];
        int32_t ends[AT_ONCE];
        int32_t needs[AT_ONCE];
        T coefficients[AT_ONCE];
        BT_UNROLL
        for (int k = 0; k < AT_ONCE; k++) {
            const int32_t node = list.nodes[larger(last - k, 0)]; // the first has no inner terms
            terms[k] = merging.inner_starts[node] + lane_id();
            ends[k] = merging.inner_starts[node + 1];
            const bool present = terms[k] < ends[k];
            const bt_node_row row = merging.rows[node];
            needs[k] = present ? merging.inner_needs[terms[k]] : 0;
            coefficients[k] = entry_coefficient(
                values_for<T>(work, row), present ? merging.inner_origins[terms[k]] : row.diagonal);
        }
        BT_UNROLL
        for (int k = 0; k < AT_ONCE; k++) {
            while (terms[k] < ends[k]) {
                pass_weight(list, last - k, needs[k], coefficients[k]);
                largest = fmax(largest, largest_part(coefficients[k]));
                terms[k] += wave_size();
                if (terms[k] < ends[k]) {
                    needs[k] = merging.inner_needs[terms[k]];
                    coefficients[k] =
                        entry_coefficient(values_for<T>(work, merging.rows[list.nodes[last - k]]),
                                          merging.inner_origins[terms[k]]);
                }
            }
            wave_barrier(); // the next ancestor's weight is final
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
BT_KERNEL compute_weights(bt_refresh_work arguments)
{
    BT_SHARED(int32_t, nodes, BT_GROUP_SIZE / BT_NARROWEST_WAVE * BT_MOST_ANCESTORS);
    BT_SHARED(T, weights, BT_GROUP_SIZE / BT_NARROWEST_WAVE * BT_MOST_ANCESTORS);
    BT_FOR_EACH_SLICE (node, arguments.merging.node_count) {
        const bt_refresh_work &work = arguments_afresh(arguments);
        const int32_t first = work.merging.ancestor_starts[node];
        const ancestry<T> list = {
            nodes + wave_id() * BT_MOST_ANCESTORS, weights + wave_id() * BT_MOST_ANCESTORS,
            (int)wave_uniform(work.merging.ancestor_starts[node + 1] - first)};
        if (list.count == 1) {
            continue;
        }
        for (int k = lane_id(); k < list.count; k += wave_size()) {
            list.nodes[k] = work.merging.ancestors[first + k];
            list.weights[k] = number<T>(k == list.count - 1);
        }
        wave_barrier(); // the list is there
        const real_of<T> limit = growth_limit<T>() * wave_max(solve_for_weights(work, list));
        for (int k = lane_id(); k < list.count; k += wave_size()) {
            static_cast<T *>(work.merging.weights)[first + k] = list.weights[k];
            if (!is_finite(list.weights[k]) || largest_part(list.weights[k]) > limit) {
                device_min(work.may_merge, 0);
            }
        }
    }
}

// --- coefficients ---

template <typename T>
BT_DEVICE void refresh_term(const bt_refresh_work &work, const row_values<T> &row, int32_t term)
{
    const int32_t origin = work.layout.origins[term];
    T coefficient = number<T>(origin == BT_PARTIAL_SUM ? -1 : 0);
    if (origin >= 0) {
        coefficient = entry_coefficient(row, origin);
    } else if (origin == BT_FROM_FIRST_FACTOR) {
        coefficient = divide(number<T>(-1), row.diagonal);
    } else if (origin <= BT_FIRST_WEIGHT) {
        coefficient = -static_cast<const T *>(work.merging.weights)[BT_FIRST_WEIGHT - origin];
    }
    store_coefficient(work.layout.coefficients, work.compact, term, coefficient);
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
BT_DEVICE void refresh_ends(const bt_refresh_work &work, const bt_node_row &row,
                            const row_values<T> &values, bool leads, int64_t place)
{
    work.layout.inputs[place] = element_for(leads && row.reads_input, work.input_rows, row.row);
    work.layout.outputs[place] = element_for(leads && row.writes_output, work.output_rows, row.row);
    if (work.layout.scales != nullptr) {
        static_cast<T *>(work.layout.scales)[place] = divide(number<T>(1), values.diagonal);
    }
}

template <typename T>
BT_DEVICE void refresh_slice(const bt_refresh_work &work, int64_t index)
{
    const bt_packed_slice packed = work.layout.slices[index];
    const bt_slice slice = slice_of(packed);
    if (!has_node(slice)) {
        return;
    }
    const bt_node_row row = work.layout.rows[own_slot(slice)];
    const row_values<T> values = values_for<T>(work, row);
    int32_t terms[BT_ENTRIES_PER_LANE];
    find_terms(packed, terms);
    BT_UNROLL
    for (const int32_t term : terms) {
        if (term >= 0) {
            refresh_term(work, values, term);
        }
    }
    const int32_t end = end_of_long_terms(work.layout, index, packed);
    for (int32_t term = packed.first_term + BT_ENTRIES_PER_LANE * wave_size() + lane_id();
         term < end; term += wave_size()) {
        refresh_term(work, values, term);
    }
    if (leads_node(slice)) {
        refresh_ends(work, row, values, true, own_slot(slice));
    }
}

template <typename T>
BT_DEVICE void refresh_item(const bt_refresh_work &work, int64_t index)
{
    const bt_packed_layout &layout = work.layout;
    const bt_node_row row = layout.rows[larger(layout.item_slots[index], 0)];
    const row_values<T> values = values_for<T>(work, row);
    BT_UNROLL
    for (int k = 0; k < BT_ENTRIES_PER_LANE; k++) {
        refresh_term(work, values,
                     layout.first_item_term + (int32_t)index * BT_ENTRIES_PER_LANE + k);
    }
    refresh_ends(work, row, values, layout.items[index].duty.leads, layout.node_count + index);
}

template <typename T>
BT_KERNEL compute_coefficients(bt_refresh_work work)
{
    BT_FOR_EACH_SLICE (index, work.layout.slice_count) {
        refresh_slice<T>(arguments_afresh(work), index);
    }
    BT_FOR_EACH (index, work.layout.item_count) {
        refresh_item<T>(arguments_afresh(work), index);
    }
}

bt_kernel BT_TYPED(bt_weights_kernel)(void)
{
    return BT_KERNEL_OF(compute_weights<BT_VALUE>);
}

bt_kernel BT_TYPED(bt_coefficients_kernel)(void)
{
    return BT_KERNEL_OF(compute_coefficients<BT_VALUE>);
}
