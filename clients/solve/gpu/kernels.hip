#include "common/gpu/wave.h"
#include "solve/gpu/kernels.h"

#define PASS_FUNCTION BT_DEVICE
#include "solve/pass_arithmetic.h"

static_assert((int)CHUNK_ROWS <= (int)BT_GROUP_SIZE, "each row of a chunk has a lane");

// Every thread calls it. The result is thread 0's.
template <bool COMPLEX>
BT_DEVICE pass_sums group_sum(pass_sums sums)
{
    BT_SHARED(double, wave_sums, 3 * BT_GROUP_SIZE / BT_NARROWEST_WAVE);
    sums.dot.re = wave_sum(sums.dot.re, 1, wave_size());
    sums.dot.im = COMPLEX ? wave_sum(sums.dot.im, 1, wave_size()) : 0;
    sums.square = wave_sum(sums.square, 1, wave_size());
    group_barrier(); // the call before has been read
    if (lane_id() == 0) {
        wave_sums[3 * wave_id()] = sums.dot.re;
        wave_sums[3 * wave_id() + 1] = sums.dot.im;
        wave_sums[3 * wave_id() + 2] = sums.square;
    }
    group_barrier(); // every wave has written
    if (thread_id() == 0) {
        for (int wave = 1; wave < waves_per_group(); wave++) {
            sums.dot = plus(sums.dot, pair_of(wave_sums[3 * wave], wave_sums[3 * wave + 1]));
            sums.square += wave_sums[3 * wave + 2];
        }
    }
    return sums;
}

// Every thread calls it, with thread 0 holding the group's sums.
BT_DEVICE bool finishes_last(partial_sums *partials, pass_sums sums)
{
    BT_SHARED(int, is_last, 1);
    if (thread_id() == 0) {
        store_device(&partials->re[group_id()], sums.dot.re);
        store_device(&partials->im[group_id()], sums.dot.im);
        store_device(&partials->squares[group_id()], sums.square);
        fence_release_device();
        const uint64_t earlier = device_add(&partials->finished_groups, (uint64_t)1);
        is_last[0] = earlier + 1 == (uint64_t)group_count();
        if (is_last[0]) {
            device_add(&partials->finished_groups, -(uint64_t)group_count());
            fence_acquire_device();
        }
    }
    group_barrier(); // thread 0 has written, and its acquire now covers the others
    return is_last[0];
}

// The last group may change the scalars, since every other has read them before it finished.
template <bool COMPLEX>
BT_DEVICE void finish_pass(const pass_work &work, pass_sums sums)
{
    if (work.pass.result == GIVES_NOTHING ||
        !finishes_last(work.partials, group_sum<COMPLEX>(sums))) {
        return;
    }
    pass_sums total = {};
    BT_UNROLL
    for (int first = 0; first < MOST_PASS_GROUPS; first += BT_GROUP_SIZE) {
        const int group = first + thread_id();
        if (group < group_count()) {
            total.dot.re += load_device(&work.partials->re[group]);
            total.dot.im += COMPLEX ? load_device(&work.partials->im[group]) : 0;
            total.square += load_device(&work.partials->squares[group]);
        }
    }
    total = group_sum<COMPLEX>(total);
    if (thread_id() == 0) {
        conclude_pass(&work.pass, total, COMPLEX, work.space.scalars);
    }
}

template <pass_kind KIND, bool COMPLEX>
BT_KERNEL sweep_vectors(pass_work work)
{
    const pair beta = work.space.scalars->beta;
    const pair length = work.space.scalars->length;
    if (KIND != PASS_INVERT && work.space.scalars->halt != RUNNING) {
        return;
    }
    pass_sums sums = {};
    BT_FOR_EACH (at, work.space.rows) {
        pass_element(KIND, &work.pass, &work.space, beta, length, at, COMPLEX, &sums);
    }
    if (KIND == PASS_DOT || KIND == PASS_STEP) {
        finish_pass<COMPLEX>(work, sums);
    }
}

template <bool COMPLEX>
BT_DEVICE void multiply_long_row(const pass_work &work, chunk_start first, chunk_start end,
                                 pass_sums *sums)
{
    const chunked_matrix &a = work.space.a;
    pass_sums row = {};
    for (int64_t at = (int64_t)first.entry + thread_id(); at < end.entry; at += BT_GROUP_SIZE) {
        const pair factor = element(work.pass.direction, a.col_ind[at], COMPLEX);
        row.dot = plus(row.dot, times(element(a.values, at, COMPLEX), factor, COMPLEX));
    }
    row = group_sum<COMPLEX>(row);
    if (thread_id() == 0) {
        set_element(work.pass.image, first.row, COMPLEX, row.dot);
        add_terms(sums, element(work.pass.other, first.row, COMPLEX), row.dot, COMPLEX);
    }
}

// Reads the chunk's entries in order, whatever its rows' lengths, with all loads in flight at once.
template <bool COMPLEX>
BT_DEVICE void compute_terms(const pass_work &work, int first, int count, double *terms)
{
    constexpr int SHARE = CHUNK_DOUBLES / (COMPLEX ? 2 : 1) / BT_GROUP_SIZE;
    int columns[SHARE];
    pair values[SHARE];
    BT_UNROLL
    for (int k = 0; k < SHARE; k++) {
        const int at = k * BT_GROUP_SIZE + thread_id();
        columns[k] = at < count ? work.space.a.col_ind[first + at] : 0;
        values[k] = at < count ? element(work.space.a.values, first + at, COMPLEX) : pair_of(0, 0);
    }
    BT_UNROLL
    for (int k = 0; k < SHARE; k++) {
        values[k] = times(values[k], element(work.pass.direction, columns[k], COMPLEX), COMPLEX);
    }
    group_barrier(); // the chunk before has been read
    BT_UNROLL
    for (int k = 0; k < SHARE; k++) {
        set_element(terms, k * BT_GROUP_SIZE + thread_id(), COMPLEX, values[k]);
    }
    group_barrier(); // every thread has written
}

template <bool COMPLEX>
BT_DEVICE void multiply_short_rows(const pass_work &work, chunk_start first, chunk_start end,
                                   pass_sums *sums)
{
    BT_SHARED(double, terms, CHUNK_DOUBLES);
    const int rows = end.row - first.row;
    int lane_bits = 0;
    while ((1 << lane_bits) < BT_NARROWEST_WAVE && (rows << (lane_bits + 1)) <= BT_GROUP_SIZE) {
        lane_bits++;
    }
    const int lanes = 1 << lane_bits; // of a row
    const int lane = thread_id() & (lanes - 1);
    const bool has_row = (thread_id() >> lane_bits) < rows;
    const int row = has_row ? first.row + (thread_id() >> lane_bits) : first.row;
    const int row_begin = work.space.a.row_ptr[row];
    const int row_end = work.space.a.row_ptr[has_row ? row + 1 : row];
    const pair other = element(work.pass.other, row, COMPLEX);
    compute_terms<COMPLEX>(work, first.entry, end.entry - first.entry, terms);
    pair sum = {0, 0};
    for (int at = row_begin - first.entry + lane; at < row_end - first.entry; at += lanes) {
        sum = plus(sum, element(terms, at, COMPLEX));
    }
    sum.re = wave_sum(sum.re, 1, lanes);
    sum.im = COMPLEX ? wave_sum(sum.im, 1, lanes) : 0;
    if (has_row && lane == 0) {
        set_element(work.pass.image, row, COMPLEX, sum);
        add_terms(sums, other, sum, COMPLEX);
    }
}

template <bool COMPLEX>
BT_CROWDED_KERNEL(4)
multiply_chunks(pass_work work)
{
    const chunked_matrix &a = work.space.a;
    if (work.space.scalars->halt != RUNNING) {
        return;
    }
    pass_sums sums = {};
    for (int chunk = (int)group_id(); chunk < a.chunk_count; chunk += (int)group_count()) {
        const chunk_start first = a.chunks[chunk];
        const chunk_start end = a.chunks[chunk + 1];
        if (end.row - first.row == 1) {
            multiply_long_row<COMPLEX>(work, first, end, &sums);
        } else {
            multiply_short_rows<COMPLEX>(work, first, end, &sums);
        }
    }
    finish_pass<COMPLEX>(work, sums);
}

BT_KERNEL copy_scalars(report_work work)
{
    BT_FOR_EACH (at, (int64_t)sizeof *work.to) {
        ((char *)work.to)[at] = ((const char *)work.from)[at];
    }
}

template <bool COMPLEX>
static bt_kernel kernel_for(pass_kind kind)
{
    switch (kind) {
    case PASS_PRODUCT:
        return BT_KERNEL_OF(multiply_chunks<COMPLEX>);
    case PASS_DOT:
        return BT_KERNEL_OF(sweep_vectors<PASS_DOT, COMPLEX>);
    case PASS_TURN:
        return BT_KERNEL_OF(sweep_vectors<PASS_TURN, COMPLEX>);
    case PASS_STEP:
        return BT_KERNEL_OF(sweep_vectors<PASS_STEP, COMPLEX>);
    case PASS_COMBINE:
        return BT_KERNEL_OF(sweep_vectors<PASS_COMBINE, COMPLEX>);
    default:
        return BT_KERNEL_OF(sweep_vectors<PASS_INVERT, COMPLEX>);
    }
}

bt_kernel pass_kernel(pass_kind kind, bool is_complex)
{
    return is_complex ? kernel_for<true>(kind) : kernel_for<false>(kind);
}

bt_kernel report_kernel(void)
{
    return BT_KERNEL_OF(copy_scalars);
}
