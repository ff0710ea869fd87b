// Runs a packed graph of sums: a whole apply in one launch, with no reset.
#include "level2/gpu/cell_sums.h"
#include "precond/object/gpu/packed_terms.h"

// One of the vectors.
template <typename T>
struct instance {
    const T *r;
    T *z;
    channel<T> results;
};

template <typename T>
BT_DEVICE instance<T> take_instance(const bt_apply_work &work, const bt_packed_layout &layout,
                                    uint32_t count, lasting_ticket &ticket)
{
    const uint32_t which = count > 1 ? ticket.number % count : 0;
    ticket.number = count > 1 ? ticket.number / count : ticket.number;
    return {static_cast<const T *>(work.vectors.r) + which * work.vectors.r_stride,
            static_cast<T *>(work.vectors.z) + which * work.vectors.z_stride,
            {static_cast<T *>(layout.results) + (int64_t)which * layout.node_count, nullptr,
             ticket.parities >> which & 1}};
}

// z may be r: an element is written only by a node that has waited for the one that read it.
template <typename T>
BT_DEVICE T scaled_input(const bt_packed_layout &layout, const instance<T> &own, int32_t input,
                         int32_t place)
{
    if (input == BT_NO_ELEMENT) {
        return {};
    }
    const T value = read_own(own.r + input);
    return layout.scales != nullptr ? static_cast<const T *>(layout.scales)[place] * value : value;
}

// How a kernel takes slices.
template <typename Value, bool IS_COMPACT, int LANE_TERMS>
struct slice_form {
    using T = Value;
    static constexpr int TERMS = LANE_TERMS; // that a lane holds at once
    // Such a plan outgrows the caches, so it streams past them and leaves them to the results.
    static constexpr bool COMPACT = IS_COMPACT;
};

// A lane's share of a slice.
template <typename Form>
struct held_slice {
    typename Form::T coefficient[Form::TERMS];
    inbox<typename Form::T, Form::TERMS, 1> needed;
    typename Form::T sum;
    int32_t input;
    int32_t output;
    int32_t slot; // NO_RESULT unless the lane leads its node
    int32_t gate;
    int32_t first_term; // of those that it holds
    int32_t end_term;   // 0 unless the slice is long
    int lanes_log2;
};

// The terms from `first` on are those of a long slice.
template <typename Form>
BT_DEVICE void fetch_terms(held_slice<Form> &held, const bt_packed_layout &layout,
                           int32_t (&terms)[Form::TERMS], int first)
{
    using T = typename Form::T;
    have_ready(layout.needs);
    have_ready(layout.coefficients);
    open_inbox(held.needed);
    BT_UNROLL
    for (int k = 0; k < Form::TERMS; k++) {
        const int32_t later = held.first_term + k * wave_size() + lane_id();
        const int32_t term = k < first ? terms[k] : later < held.end_term ? later : -1;
        const uint32_t slot =
            term >= 0 ? load_word<Form::COMPACT, uint32_t>(layout.needs, term) : 0;
        held.coefficient[k] =
            term >= 0 ? load_coefficient<Form::COMPACT, T>(layout.coefficients, term) : T{};
        expect(held.needed, k, term >= 0, slot, 0);
    }
}

template <typename Form>
BT_DEVICE void fetch_slice(held_slice<Form> &held, const bt_packed_layout &layout, int32_t index)
{
    const bt_packed_slice packed = layout.slices[index];
    const bt_slice slice = slice_of(packed);
    const bool leads = leads_node(slice);
    const auto element = [&](int trait, const int32_t *elements) {
        return leads && packed.traits & trait
                   ? load_word<Form::COMPACT, int32_t>(elements, held.slot)
                   : (int32_t)BT_NO_ELEMENT;
    };
    held.slot = leads ? own_slot(slice) : NO_RESULT;
    held.input = element(BT_READS_INPUT, layout.inputs);
    held.output = element(BT_WRITES_OUTPUT, layout.outputs);
    held.gate = (int32_t)wave_uniform(packed.gate);
    held.first_term = (int32_t)wave_uniform(packed.first_term);
    held.end_term = end_of_long_terms(layout, index, packed);
    held.lanes_log2 = (int)wave_uniform(packed.lanes_log2);
    int32_t terms[Form::TERMS];
    find_terms(packed, terms);
    fetch_terms(held, layout, terms, BT_ENTRIES_PER_LANE);
}

// In a wide level the first poll finds everything. Otherwise one lane polls for the gate first.
template <typename Protocol, typename Form>
BT_DEVICE void finish_slice(held_slice<Form> &held, const bt_packed_layout &layout,
                            const instance<typename Form::T> &own)
{
    receive<Protocol>(own.results, held.needed);
    if (wave_any(held.needed.due != 0)) {
        inbox<typename Form::T, 1, 1> gate;
        open_inbox(gate);
        expect(gate, 0, lane_id() == 0 && held.gate >= 0, (uint32_t)held.gate, 0);
        wait_for<Protocol>(own.results, gate, held.slot);
    }
    for (;;) {
        wait_for<Protocol>(own.results, held.needed, held.slot);
        BT_UNROLL
        for (int k = 0; k < Form::TERMS; k++) {
            held.sum = add_product(held.sum, -held.coefficient[k], held.needed.value[k][0]);
        }
        held.first_term += Form::TERMS * wave_size();
        if (held.first_term >= held.end_term) {
            break;
        }
        int32_t terms[Form::TERMS];
        fetch_terms(held, layout, terms, 0);
    }
    held.sum = wave_sum(held.sum, 1, 1 << held.lanes_log2);
    if (held.slot != NO_RESULT) {
        publish<Protocol>(own.results, (uint32_t)held.slot, held.sum);
    }
    if (held.output != BT_NO_ELEMENT) {
        write_own(own.z + held.output, held.sum);
    }
}

template <typename Protocol, typename Form>
BT_DEVICE void sum_slice(const bt_packed_layout &layout, int32_t index,
                         const instance<typename Form::T> &own)
{
    held_slice<Form> held;
    fetch_slice(held, layout, index);
    if constexpr (Form::COMPACT) {
        poll_cached(own.results, held.needed);
    } else {
        poll<Protocol>(own.results, held.needed);
    }
    held.sum = scaled_input(layout, own, held.input, held.slot);
    finish_slice<Protocol>(held, layout, own);
}

BT_DEVICE int32_t row_to_blame(const bt_apply_work &work, const bt_task &task)
{
    return work.layout.item_slots[task.first_item];
}

// The item's place in the arrays that are by slot and then by item.
BT_DEVICE int32_t own_item(const bt_task &task, int round)
{
    return task.first_item + smaller(afresh(item_index(round)), task.items - 1);
}

template <typename T>
BT_DEVICE void load_cell(held_cell<T> &cell, const bt_packed_layout &layout, const bt_task &task,
                         const instance<T> &own)
{
    struct alignas(16) item_coefficients {
        T at[BT_ENTRIES_PER_LANE];
    };
    const auto *coefficients = reinterpret_cast<const item_coefficients *>(
        static_cast<const T *>(layout.coefficients) + layout.first_item_term);
    const int first_thread = (int)wave_uniform(wave_id()) * wave_size();
    bt_packed_item items[BT_SOLVE_ROUNDS];
    int32_t inputs[BT_SOLVE_ROUNDS];
    BT_UNROLL
    for (int round = 0; round < BT_SOLVE_ROUNDS; round++) {
        items[round] = load_item(layout.items, task, round);
        inputs[round] = layout.inputs[layout.node_count + own_item(task, round)];
        cell.items[round].result = layout.item_slots[own_item(task, round)];
        const item_coefficients loaded = coefficients[own_item(task, round)];
        BT_UNROLL
        for (int k = 0; k < BT_ENTRIES_PER_LANE; k++) {
            cell.items[round].coefficient[k] = loaded.at[k];
        }
    }
    BT_UNROLL
    for (int round = 0; round < BT_SOLVE_ROUNDS; round++) {
        held_item<T> &held = cell.items[round];
        const bool leads = items[round].duty.leads;
        held.value = scaled_input(layout, own, leads ? inputs[round] : (int32_t)BT_NO_ELEMENT,
                                  layout.node_count + own_item(task, round));
        held.result = computed_now(leads ? held.result : NO_RESULT);
    }
    decode_items(cell, items, task);
    cell.doublings = TWO_ENTRIES;
    BT_UNROLL
    for (int round = 0; round < BT_SOLVE_ROUNDS; round++) {
        cell.items[round].value = computed_now(cell.items[round].value);
        if (round * BT_GROUP_SIZE + first_thread < task.items) {
            widen_loop(cell, items[round]);
        }
    }
}

template <typename Protocol, typename T>
BT_DEVICE void sum_cell(const bt_apply_work &work, const bt_task &task, const instance<T> &own)
{
    held_cell<T> cell;
    cell.unknowns = first_shared_address();
    load_cell(cell, work.layout, task, own);
    if (thread_id() == 0) {
        store_shared_at(cell.unknowns, T{});
    }
    step_through<Protocol, false>(cell, own.results, work, task);
    const bt_packed_layout &layout = arguments_afresh(work).layout;
    int32_t outputs[BT_SOLVE_ROUNDS];
    BT_UNROLL
    for (int round = 0; round < BT_SOLVE_ROUNDS; round++) {
        outputs[round] = layout.outputs[layout.node_count + own_item(task, round)];
    }
    BT_UNROLL
    for (int round = 0; round < BT_SOLVE_ROUNDS; round++) {
        if (afresh(cell.items[round].result) != NO_RESULT && outputs[round] != BT_NO_ELEMENT) {
            write_own(own.z + outputs[round], cell.items[round].value);
        }
    }
}

template <typename Protocol, typename Form, bool CELLS>
BT_DEVICE void take_tickets(const bt_apply_work &arguments, bool unmerged)
{
    const int wave = (int)wave_uniform(wave_id());
    const int ticket_slices = waves_per_group();
    for (;;) {
        const bt_apply_work &work = arguments_afresh(arguments);
        const bt_packed_layout &layout = unmerged ? work.unmerged : work.layout;
        const int32_t tasks = CELLS ? work.cells.task_count
                                    : (layout.slice_count + ticket_slices - 1) / ticket_slices;
        // One vector leaves the registers for another workgroup.
        const uint32_t vectors = Form::COMPACT ? 1 : (uint32_t)work.vectors.count;
        const uint32_t tickets = tasks * vectors;
        lasting_ticket ticket = take_lasting_ticket(layout.counter, tickets, (int)vectors);
        if (ticket.number >= tickets) {
            return;
        }
        const auto own = take_instance<typename Form::T>(work, layout, vectors, ticket);
        bt_task task = {0, 0, (int32_t)ticket.number * ticket_slices, 0, 0, 0, 0};
        task.slices = layout.slice_count - task.first_slice;
        if constexpr (CELLS) {
            task = work.cells.tasks[ticket.number];
            if (task.items > 0) {
                sum_cell<Protocol>(work, task, own);
            }
        }
        if (wave < task.slices) {
            sum_slice<Protocol, Form>(layout, task.first_slice + wave, own);
        }
    }
}

// As many workgroups as fit on a compute unit without a spill.
template <typename Form, bool CELLS>
constexpr int RESIDENT = CELLS || sizeof(typename Form::T) > sizeof(double) ? 1
                         : Form::TERMS > BT_ENTRIES_PER_LANE                ? 3
                         : Form::COMPACT                                    ? 6
                                                                            : 5;

template <typename Protocol, typename Form, bool CELLS>
BT_CROWDED_KERNEL((RESIDENT<Form, CELLS>))
apply_sums(bt_apply_work work)
{
    if (Form::TERMS > BT_ENTRIES_PER_LANE && *work.may_merge == 0) {
        take_tickets<Protocol, Form, CELLS>(work, true);
    } else {
        take_tickets<Protocol, Form, CELLS>(work, false);
    }
}

template <typename T, bool COMPACT, int TERMS, bool CELLS = false>
static bt_kernel kernel_of()
{
    return BT_KERNEL_OF(apply_sums<by_value_with_parity, slice_form<T, COMPACT, TERMS>, CELLS>);
}

bt_kernel BT_TYPED(bt_apply_sums_kernel)(bt_apply_kernel kind)
{
    switch (kind) {
    case BT_COMPACT_SLICES:
        return kernel_of<BT_VALUE, HAS_COMPACT_FORM<BT_VALUE>, BT_ENTRIES_PER_LANE>();
    case BT_LONG_SLICES:
        return kernel_of<BT_VALUE, false, 2 * BT_ENTRIES_PER_LANE>();
    case BT_PACKED_CELLS:
        return kernel_of<BT_VALUE, false, BT_ENTRIES_PER_LANE, true>();
    default:
        return kernel_of<BT_VALUE, false, BT_ENTRIES_PER_LANE>();
    }
}
