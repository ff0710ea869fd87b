// The kernels of the conversions. None reads what it writes, and none waits.
#include "conversion/gpu/kernels.h"

#include "common/gpu/indices.h"

constexpr int64_t NO_VALUE = -1;

// Copies value `from` of the source, or zero for NO_VALUE, to place `to` of the result.
BT_DEVICE void move_value(const bt_conversion_launch &launch, int64_t to, int64_t from)
{
    const int words = launch.value_words;
    const uint32_t *source = static_cast<const uint32_t *>(launch.conversion.values.data);
    uint32_t *target = static_cast<uint32_t *>(launch.conversion.to.values);
    for (int word = 0; word < words; word++) {
        target[to * words + word] = from == NO_VALUE ? 0 : source[from * words + word];
    }
}

BT_DEVICE int64_t row_of(const bt_pattern &csr, int64_t entry)
{
    return owner_of(csr.major, csr.rows, csr.base, entry);
}

// One past the last column for any that is out of range.
BT_DEVICE int64_t column_of(const bt_pattern &csr, int64_t entry)
{
    const int64_t column = from_zero(csr.minor, entry, csr.base);
    return column < 0 ? csr.columns : smaller(column, csr.columns);
}

BT_DEVICE int64_t stored_entries(const bt_pattern &csr)
{
    return from_zero(csr.major, csr.rows, csr.base);
}

BT_DEVICE uint64_t make_key(int64_t high, int64_t low)
{
    return (uint64_t)high << BT_KEY_SHIFT | (uint32_t)low;
}

BT_DEVICE int32_t high_half(uint64_t key)
{
    return (int32_t)(key >> BT_KEY_SHIFT);
}

BT_DEVICE int32_t low_half(uint64_t key)
{
    return (int32_t)(uint32_t)key;
}

// How many keys are smaller. No key has its top bit set.
BT_DEVICE int64_t find_key(const bt_conversion_launch &launch, uint64_t key)
{
    return first_at_least({launch.sorted, true}, 0, launch.conversion.from.entries, (int64_t)key);
}

// Where element (i, j) of a block is among the values.
BT_DEVICE int64_t block_element(const bt_values &values, int64_t block, int64_t i, int64_t j)
{
    const int64_t dim = values.block_dim;
    return block * dim * dim + (values.column_major_blocks ? j * dim + i : i * dim + j);
}

// --- permutations and COO ---

BT_KERNEL write_identity(bt_conversion_launch launch)
{
    BT_FOR_EACH (k, launch.items) {
        launch.conversion.to.minor[k] = (int32_t)k;
    }
}

BT_KERNEL gather_values(bt_conversion_launch launch)
{
    BT_FOR_EACH (k, launch.items) {
        move_value(launch, k,
                   from_zero(launch.conversion.from.minor, k, launch.conversion.from.base));
    }
}

BT_KERNEL compress_rows(bt_conversion_launch launch)
{
    const bt_pattern &coo = launch.conversion.from;
    BT_FOR_EACH (row, launch.items) {
        const int64_t start = first_at_least(coo.major, 0, coo.entries, row + coo.base);
        launch.conversion.to.major[row] = (int32_t)(start + launch.conversion.to.base);
    }
}

BT_KERNEL expand_rows(bt_conversion_launch launch)
{
    BT_FOR_EACH (k, launch.items) {
        launch.conversion.to.major[k] =
            (int32_t)(row_of(launch.conversion.from, k) + launch.conversion.to.base);
    }
}

// --- sorting rows, and CSC ---

BT_KERNEL key_by_column(bt_conversion_launch launch)
{
    BT_FOR_EACH (k, launch.items) {
        launch.keys[k] = make_key(column_of(launch.conversion.from, k), k);
    }
}

BT_KERNEL rekey_by_row(bt_conversion_launch launch)
{
    BT_FOR_EACH (k, launch.items) {
        const int64_t entry = low_half(launch.sorted[k]);
        launch.keys[k] = make_key(row_of(launch.conversion.from, entry), entry);
    }
}

// The columns and the permutation are sorted in place, so they pass through the keys.
BT_KERNEL pack_sorted(bt_conversion_launch launch)
{
    const bt_target &to = launch.conversion.to;
    BT_FOR_EACH (k, launch.items) {
        const int64_t entry = low_half(launch.sorted[k]);
        launch.keys[k] = make_key(to.minor[entry], to.major != nullptr ? to.major[entry] : 0);
    }
}

BT_KERNEL unpack_sorted(bt_conversion_launch launch)
{
    const bt_target &to = launch.conversion.to;
    BT_FOR_EACH (k, launch.items) {
        to.minor[k] = high_half(launch.keys[k]);
        if (to.major != nullptr) {
            to.major[k] = low_half(launch.keys[k]);
        }
    }
}

BT_KERNEL point_to_columns(bt_conversion_launch launch)
{
    const bt_target &to = launch.conversion.to;
    BT_FOR_EACH (column, launch.items) {
        to.major[column] = (int32_t)(find_key(launch, make_key(column, 0)) + to.base);
    }
}

BT_KERNEL move_to_columns(bt_conversion_launch launch)
{
    const bt_conversion &conversion = launch.conversion;
    BT_FOR_EACH (k, launch.items) {
        const uint64_t key = launch.sorted[k];
        if (high_half(key) == conversion.from.columns) {
            continue;
        }
        conversion.to.minor[k] =
            (int32_t)(row_of(conversion.from, low_half(key)) + conversion.to.base);
        if (conversion.to.values != nullptr) {
            move_value(launch, k, low_half(key));
        }
    }
}

// --- dense ---

BT_KERNEL clear_dense(bt_conversion_launch launch)
{
    const int64_t rows = launch.conversion.from.rows;
    BT_FOR_EACH (k, launch.items) {
        move_value(launch, k / rows * launch.conversion.to.leading_dimension + k % rows, NO_VALUE);
    }
}

BT_KERNEL move_to_dense(bt_conversion_launch launch)
{
    const bt_pattern &csr = launch.conversion.from;
    const int64_t entries = stored_entries(csr);
    BT_FOR_EACH (k, entries) {
        const int64_t column = column_of(csr, k);
        if (column < csr.columns) {
            move_value(launch, column * launch.conversion.to.leading_dimension + row_of(csr, k), k);
        }
    }
}

// --- BSR to CSR ---

BT_KERNEL point_into_blocks(bt_conversion_launch launch)
{
    const bt_pattern &bsr = launch.conversion.from;
    const int64_t dim = launch.conversion.values.block_dim;
    BT_FOR_EACH (row, launch.items) {
        const int64_t inner = row % dim;
        const int64_t first = from_zero(bsr.major, row / dim, bsr.base);
        const int64_t end = inner == 0 ? first : from_zero(bsr.major, row / dim + 1, bsr.base);
        launch.conversion.to.major[row] =
            (int32_t)((first * dim + inner * (end - first)) * dim + launch.conversion.to.base);
    }
}

// A block row takes the same stretch of the values in both formats.
BT_KERNEL move_from_blocks(bt_conversion_launch launch)
{
    const bt_pattern &bsr = launch.conversion.from;
    const int64_t dim = launch.conversion.values.block_dim;
    const int64_t blocks = stored_entries(bsr);
    BT_FOR_EACH (k, blocks * dim * dim) {
        const int64_t row = row_of(bsr, k / (dim * dim));
        const entry_range range = entries_of(bsr.major, bsr.rows, blocks, bsr.base, row);
        const int64_t width = (range.end - range.first) * dim;
        const int64_t offset = k - range.first * dim * dim;
        if (offset < 0 || offset >= width * dim) {
            continue; // broken pointers
        }
        const int64_t block = range.first + offset % width / dim;
        const int64_t column = from_zero(bsr.minor, block, bsr.base) * dim + offset % dim;
        launch.conversion.to.minor[k] = (int32_t)(column + launch.conversion.to.base);
        move_value(launch, k,
                   block_element(launch.conversion.values, block, offset / width, offset % dim));
    }
}

// --- CSR to BSR ---

// An entry out of range goes to a block row after the last.
BT_DEVICE uint64_t block_key(const bt_conversion_launch &launch, int64_t row, int64_t column)
{
    const bt_pattern &csr = launch.conversion.from;
    const int64_t dim = launch.conversion.values.block_dim;
    if (column == csr.columns) {
        return (csr.rows + dim - 1) / dim * launch.block_columns;
    }
    return row / dim * launch.block_columns + column / dim;
}

BT_KERNEL key_by_block(bt_conversion_launch launch)
{
    const bt_pattern &csr = launch.conversion.from;
    BT_FOR_EACH (k, launch.items) {
        launch.keys[k] = block_key(launch, row_of(csr, k), column_of(csr, k));
    }
}

BT_KERNEL mark_new_blocks(bt_conversion_launch launch)
{
    const uint64_t *sorted = launch.sorted;
    const uint64_t stray = block_key(launch, 0, launch.conversion.from.columns);
    BT_FOR_EACH (k, launch.items) {
        const bool inside = k < launch.conversion.from.entries && sorted[k] != stray;
        launch.ranks[k] = inside && (k == 0 || sorted[k] != sorted[k - 1]) ? 1 : 0;
    }
}

BT_KERNEL point_to_blocks(bt_conversion_launch launch)
{
    BT_FOR_EACH (row, launch.items) {
        const int64_t start = launch.ranks[find_key(launch, row * launch.block_columns)];
        launch.conversion.to.major[row] = (int32_t)(start + launch.conversion.to.base);
    }
}

BT_KERNEL move_to_blocks(bt_conversion_launch launch)
{
    const bt_conversion &conversion = launch.conversion;
    const int64_t dim = conversion.values.block_dim;
    BT_FOR_EACH (k, launch.items) {
        if (launch.ranks[k] != launch.ranks[k + 1]) {
            conversion.to.minor[launch.ranks[k]] =
                (int32_t)(launch.sorted[k] % launch.block_columns + conversion.to.base);
        }
        const int64_t column = column_of(conversion.from, k);
        if (column < conversion.from.columns) {
            const int64_t block = launch.ranks[find_key(launch, launch.keys[k])];
            move_value(launch,
                       block_element(conversion.values, block, row_of(conversion.from, k) % dim,
                                     column % dim),
                       k);
        }
    }
}

bt_kernel bt_conversion_kernel(bt_conversion_step step)
{
    switch (step) {
    case BT_WRITE_IDENTITY:
        return BT_KERNEL_OF(write_identity);
    case BT_GATHER_VALUES:
        return BT_KERNEL_OF(gather_values);
    case BT_COMPRESS_ROWS:
        return BT_KERNEL_OF(compress_rows);
    case BT_EXPAND_ROWS:
        return BT_KERNEL_OF(expand_rows);
    case BT_KEY_BY_COLUMN:
        return BT_KERNEL_OF(key_by_column);
    case BT_REKEY_BY_ROW:
        return BT_KERNEL_OF(rekey_by_row);
    case BT_PACK_SORTED:
        return BT_KERNEL_OF(pack_sorted);
    case BT_UNPACK_SORTED:
        return BT_KERNEL_OF(unpack_sorted);
    case BT_POINT_TO_COLUMNS:
        return BT_KERNEL_OF(point_to_columns);
    case BT_MOVE_TO_COLUMNS:
        return BT_KERNEL_OF(move_to_columns);
    case BT_CLEAR_DENSE:
        return BT_KERNEL_OF(clear_dense);
    case BT_MOVE_TO_DENSE:
        return BT_KERNEL_OF(move_to_dense);
    case BT_POINT_INTO_BLOCKS:
        return BT_KERNEL_OF(point_into_blocks);
    case BT_MOVE_FROM_BLOCKS:
        return BT_KERNEL_OF(move_from_blocks);
    case BT_KEY_BY_BLOCK:
        return BT_KERNEL_OF(key_by_block);
    case BT_MARK_NEW_BLOCKS:
        return BT_KERNEL_OF(mark_new_blocks);
    case BT_POINT_TO_BLOCKS:
        return BT_KERNEL_OF(point_to_blocks);
    case BT_MOVE_TO_BLOCKS:
        return BT_KERNEL_OF(move_to_blocks);
    }
    return {};
}
