// Each loop deals with the ordinary entries, a block at a time, and leaves any other to its step.
#include "precond/object/cpu/value_loops.h"

#include "common/cpu/blocks.h"
#include "precond/object/steps/value_steps.h"

enum { SCALARS_PER_PIECE = 2048 };

// A copy in which the compiler sees the type and the block size, if they are constants.
BT_INLINE bt_value_work with_shape(int dim, bt_type type, const bt_value_work *work)
{
    bt_value_work known = *work;
    known.given.type = type;
    known.given.block_dim = dim;
    known.pivoted_rows = dim > 1 ? known.pivoted_rows : NULL;
    return known;
}

// Calls a BT_INLINE function whose first parameters are the block size and the type. Doubles get
// constants for both.
#define CALL_FOR_SHAPE(function, given, ...)                                                       \
    ((given).type != BT_DOUBLE ? function((given).block_dim, (given).type, __VA_ARGS__)            \
     : (given).block_dim == 1                                                                      \
         ? function(1, BT_DOUBLE, __VA_ARGS__)                                                     \
         : BT_CALL_FOR_BLOCK(function, (given).block_dim, BT_DOUBLE, __VA_ARGS__))

// A chunk of scalars has the entries that start within it.
static int32_t entry_from(const bt_value_work *work, int64_t index)
{
    const int64_t area = (int64_t)work->given.block_dim * work->given.block_dim;
    return (int32_t)((index + area - 1) / area);
}

// One of the caller's blocks, as an origin other than BT_ZERO_ORIGIN refers to it.
typedef struct {
    int64_t first;
    int64_t down_stride;
    int64_t across_stride;
    bool conjugate;
} given_block;

BT_INLINE given_block block_from(const bt_given_values *given, int32_t origin)
{
    const int dim = given->block_dim;
    const bool mirrored = origin < 0;
    const bool swapped = mirrored != given->column_major_blocks;
    return (given_block){scalar_at(dim, mirrored ? ~origin : origin, 0, 0), swapped ? 1 : dim,
                         swapped ? dim : 1, mirrored && given->conjugates_mirrors};
}

BT_INLINE any_value value_in(const bt_given_values *given, given_block block, int down, int across)
{
    any_value value =
        load_any(given->values, given->type,
                 block.first + (down * block.down_stride) + (across * block.across_stride));
    value.im = block.conjugate ? -value.im : value.im;
    return value;
}

// False if a value is not finite.
BT_INLINE bool copy_entry(const bt_value_work *work, int32_t entry)
{
    const int dim = work->given.block_dim;
    const int32_t origin = work->pattern.origins[entry];
    const given_block block = block_from(&work->given, origin);
    const int32_t *rows = work->pivoted_rows != NULL
                              ? work->pivoted_rows + ((int64_t)work->pattern.row_of[entry] * dim)
                              : NULL;
    for (int down = 0; down < dim; down++) {
        const int from = rows != NULL ? (int)((unsigned)rows[down] % (unsigned)dim) : down;
        BT_UNROLL_SMALL
        for (int across = 0; across < dim; across++) {
            const any_value value = origin != BT_ZERO_ORIGIN
                                        ? value_in(&work->given, block, from, across)
                                        : (any_value){0, 0};
            if (__builtin_expect(!is_finite_any(value), 0)) {
                return false;
            }
            store_any(work->values, work->given.type, scalar_at(dim, entry, down, across), value);
        }
    }
    return true;
}

// Whether an entry that has been copied is exactly the conjugate transpose of its mirror image.
BT_INLINE bool equals_mirror(const bt_value_work *work, int32_t entry)
{
    const int dim = work->given.block_dim;
    if (work->mirror_origins[entry] == BT_ZERO_ORIGIN) {
        return false;
    }
    const given_block block = block_from(&work->given, work->mirror_origins[entry]);
    for (int down = 0; down < dim; down++) {
        BT_UNROLL_SMALL
        for (int across = 0; across < dim; across++) {
            const any_value own =
                load_any(work->values, work->given.type, scalar_at(dim, entry, down, across));
            const any_value mirror = value_in(&work->given, block, across, down);
            if (__builtin_expect(own.re != mirror.re || own.im != -mirror.im, 0)) {
                return false;
            }
        }
    }
    return true;
}

BT_INLINE void load_entries(int dim, bt_type type, const bt_value_work *work, int32_t first,
                            int32_t end)
{
    const bt_value_work known = with_shape(dim, type, work);
    const bool copies_diagonal = !work->unit_diagonal && work->shift == 0 &&
                                 !(work->hermitian && bt_is_complex(type)) &&
                                 (dim == 1 || work->given.stored == BT_BOTH_HALVES);
    for (int32_t entry = first; entry < end; entry++) {
        if ((copies_diagonal || !in_diagonal_block(&known.pattern, entry)) &&
            copy_entry(&known, entry) &&
            (known.mirror_origins == NULL || equals_mirror(&known, entry))) {
            continue;
        }
        for (int down = 0; down < dim; down++) {
            for (int across = 0; across < dim; across++) {
                load_scalar(&known, (scalar_place){entry, down, across});
            }
        }
    }
}

static void load_values(const void *context, int64_t first, int64_t end)
{
    const bt_value_work *work = &((const bt_step_work *)context)->values;
    CALL_FOR_SHAPE(load_entries, work->given, work, entry_from(work, first), entry_from(work, end));
}

BT_NOINLINE void inspect_by_step(const bt_value_work *work, int64_t index)
{
    inspect_factor(work, index);
}

// The step has nothing to say of a finite value beside the diagonal.
BT_INLINE void inspect_entries(int dim, bt_type type, const bt_value_work *work, int32_t first,
                               int32_t end)
{
    const bt_value_work known = with_shape(dim, type, work);
    for (int64_t index = scalar_at(dim, first, 0, 0); index < scalar_at(dim, end, 0, 0); index++) {
        if (__builtin_expect(!is_finite_any(load_any(known.values, type, index)), 0)) {
            inspect_by_step(work, index);
        }
    }
    for (int32_t row = known.pattern.row_of[first]; row <= known.pattern.row_of[end - 1]; row++) {
        const int32_t entry = known.pattern.diagonals[row];
        for (int k = 0; k < dim && entry >= first && entry < end; k++) {
            inspect_scalar(&known, (scalar_place){entry, k, k});
        }
    }
}

static void inspect_factors(const void *context, int64_t first, int64_t end)
{
    const bt_value_work *work = &((const bt_step_work *)context)->values;
    // In pieces, whose values are still in the cache for their diagonals' turn.
    for (int64_t from = first; from < end; from += SCALARS_PER_PIECE) {
        const int32_t first_entry = entry_from(work, from);
        const int32_t end_entry =
            entry_from(work, end - from < SCALARS_PER_PIECE ? end : from + SCALARS_PER_PIECE);
        if (first_entry < end_entry) {
            CALL_FOR_SHAPE(inspect_entries, work->given, work, first_entry, end_entry);
        }
    }
}

BT_INLINE void pivot_rows(bt_type type, const bt_value_work *work, int64_t first, int64_t end)
{
    bt_value_work known = *work;
    known.given.type = type;
    for (int64_t row = first; row < end; row++) {
        pivot_diagonal_block(&known, row);
    }
}

static void pivot_diagonal_blocks(const void *context, int64_t first, int64_t end)
{
    const bt_value_work *work = &((const bt_step_work *)context)->values;
    work->given.type == BT_DOUBLE ? pivot_rows(BT_DOUBLE, work, first, end)
                                  : pivot_rows(work->given.type, work, first, end);
}

bt_chunk_function *bt_value_loop_for(const bt_step_work *work)
{
    switch (work->step) {
    case bt_step_load_value:
        return work->values.boost > 0 ? NULL : load_values; // a boost needs the largest value
    case bt_step_inspect_factor:
        return inspect_factors;
    case bt_step_pivot_diagonal_block:
        return pivot_diagonal_blocks;
    default:
        return NULL;
    }
}
