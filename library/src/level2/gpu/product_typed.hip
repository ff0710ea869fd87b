// Matrix-vector products. Below, `dim` is the block size; a constant 1 folds the block logic away.
#include "common/gpu/indices.h"
#include "level2/gpu/product_tally.h"

constexpr int LOADS_AT_ONCE = 4;
constexpr int MOST_WAVES = BT_GROUP_SIZE / BT_NARROWEST_WAVE;

// A row that would give a lane more terms than this passes from its team to the whole wave, and
// from the wave to the whole workgroup.
constexpr int64_t MOST_TERMS_PER_LANE = 32;

// One row of the expanded matrix: row `inner` of the blocks in [first, end).
struct scalar_row {
    int64_t first;
    int64_t end;
    int inner;
};

BT_DEVICE int64_t row_start(const bt_pattern &pattern, int64_t row)
{
    if (pattern.format == BT_COO) {
        return first_at_least(pattern.major, 0, pattern.entries, row + pattern.base);
    }
    return smaller(larger(from_zero(pattern.major, row, pattern.base), (int64_t)0),
                   pattern.entries);
}

// Counted from the top of a block row, which keeps the division to 32 bits.
BT_DEVICE scalar_row row_at(const bt_pattern &pattern, int dim, int64_t origin, int offset)
{
    const int64_t block_row = origin + offset / dim;
    if (block_row >= pattern.rows) {
        return {0, 0, 0};
    }
    return {row_start(pattern, block_row), row_start(pattern, block_row + 1), offset % dim};
}

// The share of one of `lanes` lanes in the row's sum: the terms lane, lane + lanes, and so on.
template <typename T, typename Index>
BT_DEVICE T partial_sum(const bt_product_args &args, int dim, scalar_row row, int lane, int lanes)
{
    const Index *indices = static_cast<const Index *>(args.pattern.minor.data);
    const T *x = static_cast<const T *>(args.x);
    const int across = args.values.column_major_blocks ? dim : 1;
    const int down = args.values.column_major_blocks ? 1 : dim;
    const T *values = static_cast<const T *>(args.values.data) + (int64_t)row.inner * down;
    int64_t entry = row.first + lane / dim;
    int inner = lane % dim;
    T sum = number<T>(0);
    while (entry < row.end) {
        // Three loops, so that each kind of load is in flight together.
        Index index[LOADS_AT_ONCE];
        int offset[LOADS_AT_ONCE];
        T a[LOADS_AT_ONCE];
        T b[LOADS_AT_ONCE];
        BT_UNROLL
        for (int k = 0; k < LOADS_AT_ONCE; k++) {
            index[k] = -1;
            a[k] = number<T>(0);
            if (entry < row.end) {
                index[k] = indices[entry];
                a[k] = values[entry * dim * dim + (int64_t)inner * across];
            }
            offset[k] = inner;
            inner += lanes % dim;
            const bool carry = dim > 1 && inner >= dim;
            inner -= carry ? dim : 0;
            entry += lanes / dim + (carry ? 1 : 0);
        }
        BT_UNROLL
        for (int k = 0; k < LOADS_AT_ONCE; k++) {
            const uint64_t column = (uint64_t)index[k] - (uint64_t)args.pattern.base;
            const bool inside = column < (uint64_t)args.pattern.columns;
            a[k] = inside ? a[k] : number<T>(0);
            b[k] = inside ? x[(int64_t)column * dim + offset[k]] : number<T>(0);
        }
        BT_UNROLL
        for (int k = 0; k < LOADS_AT_ONCE; k++) {
            sum = add_product(sum, conjugate_if(args.conjugate, a[k]), b[k]);
        }
    }
    return sum;
}

template <typename T>
BT_DEVICE void update_y(const bt_product_args &args, int64_t row, T sum)
{
    const T alpha = read_scalar<T>(args.alpha);
    const T beta = read_scalar<T>(args.beta);
    T *y = static_cast<T *>(args.y) + row;
    const T term = is_zero(alpha) ? number<T>(0) : alpha * sum;
    store_plain(y, is_zero(beta) ? term : add_product(term, beta, load_plain(y)));
}

// Every thread of the workgroup calls it, and gets the sum.
template <typename T>
BT_DEVICE T group_sum(T value)
{
    BT_SHARED(T, wave_sums, MOST_WAVES);
    value = wave_sum(value, 1, wave_size());
    if (lane_id() == 0) {
        wave_sums[wave_id()] = value;
    }
    group_barrier(); // every wave's sum is there
    T sum = wave_sums[0];
    for (int wave = 1; wave < waves_per_group(); wave++) {
        sum = sum + wave_sums[wave];
    }
    group_barrier(); // and has been read, before the next call overwrites it
    return sum;
}

// The first lane of a team owns its row, and ends up with the sum whoever computes it. The order
// of the additions follows from the pattern alone.
template <typename T, typename Index>
BT_DEVICE void multiply_by_teams(const bt_product_launch &launch, int dim)
{
    BT_SHARED(uint64_t, owners_of_longest, MOST_WAVES);
    const bt_product_args &args = launch.args;
    const int shift = launch.team_shift;
    const int team = 1 << shift;
    const int member = thread_id() & (team - 1);
    const int64_t first_row = (launch.first_group + group_id()) * (BT_GROUP_SIZE >> shift);
    const int64_t origin = first_row / dim;
    const int top = (int)(first_row - origin * dim);
    const scalar_row own = row_at(args.pattern, dim, origin, top + (thread_id() >> shift));
    const int64_t terms = (own.end - own.first) * dim;
    const bool fits_team = terms <= MOST_TERMS_PER_LANE * team;
    const bool fits_wave = terms <= MOST_TERMS_PER_LANE * wave_size();
    const uint64_t longer = wave_ballot(member == 0 && !fits_team && fits_wave);
    const uint64_t longest = wave_ballot(member == 0 && !fits_wave);
    if (lane_id() == 0) {
        owners_of_longest[wave_id()] = longest;
    }
    group_barrier(); // early, while the waves are still in step

    T sum = fits_team ? partial_sum<T, Index>(args, dim, own, member, team) : number<T>(0);
    sum = wave_sum(sum, 1, team);
    for (uint64_t owners = longer; owners != 0; owners &= owners - 1) {
        const int owner = wave_id() * wave_size() + lowest_bit(owners);
        const scalar_row row = row_at(args.pattern, dim, origin, top + (owner >> shift));
        const T part = partial_sum<T, Index>(args, dim, row, lane_id(), wave_size());
        const T total = wave_sum(part, 1, wave_size());
        if (thread_id() == owner) {
            sum = total;
        }
    }
    const bool busy = lane_id() < waves_per_group() && owners_of_longest[lane_id()] != 0;
    for (uint64_t waves = wave_ballot(busy); waves != 0; waves &= waves - 1) {
        const int wave = lowest_bit(waves);
        for (uint64_t owners = owners_of_longest[wave]; owners != 0; owners &= owners - 1) {
            const int owner = wave * wave_size() + lowest_bit(owners);
            const scalar_row row = row_at(args.pattern, dim, origin, top + (owner >> shift));
            const T total =
                group_sum(partial_sum<T, Index>(args, dim, row, thread_id(), BT_GROUP_SIZE));
            if (thread_id() == owner) {
                sum = total;
            }
        }
    }
    const int64_t own_row = first_row + (thread_id() >> shift);
    if (member == 0 && own_row < args.pattern.rows * dim) {
        update_y(args, own_row, sum);
    }
}

template <typename T, typename Index>
BT_KERNEL multiply_rows(bt_product_launch launch)
{
    multiply_by_teams<T, Index>(launch, 1);
}

template <typename T, typename Index>
BT_KERNEL multiply_block_rows(bt_product_launch launch)
{
    multiply_by_teams<T, Index>(launch, launch.args.values.block_dim);
}

// ELL's layout suits one lane a row.
template <typename T>
BT_KERNEL multiply_ell_rows(bt_product_launch launch)
{
    const bt_product_args &args = launch.args;
    const bt_pattern &ell = args.pattern;
    const T *values = static_cast<const T *>(args.values.data);
    BT_FOR_EACH (row, ell.rows) {
        T sum = number<T>(0);
        for (int64_t entry = row; entry < ell.entries; entry += ell.rows) {
            const int64_t column = from_zero(ell.minor, entry, ell.base);
            if (column >= 0 && column < ell.columns) {
                sum = add_product(sum, conjugate_if(args.conjugate, values[entry]),
                                  static_cast<const T *>(args.x)[column]);
            }
        }
        update_y(args, row, sum);
    }
}

template <typename T>
BT_KERNEL scale_y(bt_product_launch launch)
{
    const T beta = read_scalar<T>(launch.args.beta);
    T *y = static_cast<T *>(launch.args.y);
    BT_FOR_EACH (row, launch.items) {
        store_plain(y + row, is_zero(beta) ? number<T>(0) : beta * load_plain(y + row));
    }
}

template <typename T>
constexpr int PARTS = sizeof(T) > sizeof(real_of<T>) ? 2 : 1;

template <typename T>
BT_DEVICE void tally_term(const bt_product_launch &launch, int64_t row, T term)
{
    BT_UNROLL
    for (int part = 0; part < PARTS<T>; part++) {
        bt_product_tally *tally = launch.tallies + row * PARTS<T> + part;
        const double value = part == 0 ? real_part(term) : imaginary_part(term);
        if (launch.ranked) {
            add_term(tally, value, launch.width);
        } else {
            rank_term(tally, value);
        }
    }
}

// A thread takes one row of one block of op(A). One kernel makes both passes, so that they compute
// the same terms.
template <typename T>
BT_KERNEL scatter_entries(bt_product_launch launch)
{
    const bt_product_args &args = launch.args;
    const bt_pattern &pattern = args.pattern;
    const T alpha = read_scalar<T>(args.alpha);
    const int64_t dim = args.values.block_dim;
    const bool by_columns = args.values.column_major_blocks != args.transposed;
    const int64_t stored =
        pattern.format == BT_CSR ? row_start(pattern, pattern.rows) : pattern.entries;
    BT_FOR_EACH (item, is_zero(alpha) ? 0 : stored * dim) {
        const int64_t entry = item / dim;
        const int64_t inner = item - entry * dim;
        const coordinates at = coordinates_of(pattern, entry);
        if (at.row < 0 || at.row >= pattern.rows || at.column < 0 || at.column >= pattern.columns ||
            (launch.skip_diagonal && at.row == at.column)) {
            continue;
        }
        const T *a = static_cast<const T *>(args.values.data) + entry * dim * dim +
                     inner * (by_columns ? 1 : dim);
        const T *x = static_cast<const T *>(args.x) + (args.transposed ? at.row : at.column) * dim;
        T sum = number<T>(0);
        for (int64_t k = 0; k < dim; k++) {
            sum = add_product(sum, conjugate_if(args.conjugate, a[by_columns ? k * dim : k]), x[k]);
        }
        tally_term(launch, (args.transposed ? at.column : at.row) * dim + inner, alpha * sum);
    }
}

template <typename T>
BT_KERNEL add_sums(bt_product_launch launch)
{
    using Real = real_of<T>;
    Real *y = static_cast<Real *>(launch.args.y);
    BT_FOR_EACH (part, launch.items * PARTS<T>) {
        store_plain(y + part,
                    (Real)(load_plain(y + part) + sum_of(launch.tallies[part], launch.width)));
    }
}

template <typename T, typename Index>
static bt_kernel row_kernel(int block_dim)
{
    return block_dim == 1 ? BT_KERNEL_OF(multiply_rows<T, Index>)
                          : BT_KERNEL_OF(multiply_block_rows<T, Index>);
}

bt_kernel BT_TYPED(bt_product_kernel)(bt_product_kind kind, const bt_product_args *args)
{
    switch (kind) {
    case BT_PRODUCT_ROWS:
        return args->pattern.minor.wide ? row_kernel<BT_VALUE, int64_t>(args->values.block_dim)
                                        : row_kernel<BT_VALUE, int32_t>(args->values.block_dim);
    case BT_PRODUCT_ELL_ROWS:
        return BT_KERNEL_OF(multiply_ell_rows<BT_VALUE>);
    case BT_PRODUCT_SCALE:
        return BT_KERNEL_OF(scale_y<BT_VALUE>);
    case BT_PRODUCT_ADD_SUMS:
        return BT_KERNEL_OF(add_sums<BT_VALUE>);
    default:
        return BT_KERNEL_OF(scatter_entries<BT_VALUE>);
    }
}
