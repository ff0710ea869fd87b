#include "precond/object/queries.h"

#include <math.h>
#include <string.h>

static rocsparse_status measure_pivots(bt_arena *arena, bt_value_work work, bt_object_facts *facts)
{
    const bt_queue *queue = arena->queue;
    bt_value_findings found;
    uint64_t negative = 0;
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work.found, 1), BT_ARRAY(work.negative_pivots, 1)));
    BT_TRY(bt_fill_bytes(queue, work.found, 0xff, sizeof found));
    BT_TRY(bt_fill_bytes(queue, work.negative_pivots, 0, sizeof negative));
    BT_TRY(BT_RUN(queue, measure_pivot, bt_scalar_rows(&work), values, work));
    BT_TRY(bt_copy_to_host(queue, &found, work.found, sizeof found));
    BT_TRY(bt_copy_to_host(queue, &negative, work.negative_pivots, sizeof negative));
    const uint64_t bits = (uint64_t)found.smallest_pivot << 32;
    double smallest = 0;
    memcpy(&smallest, &bits, sizeof smallest);
    facts->smallest_pivot =
        fmin(facts->smallest_pivot, work.takes_roots ? smallest * smallest : smallest);
    facts->negative_pivots += (int64_t)negative;
    return rocsparse_status_success;
}

static rocsparse_status describe(bt_arena *arena, const bt_object *object, bt_object_facts *facts)
{
    const bt_factors *factors = &object->factors;
    size_t bytes = factors->memory.device_bytes;
    bytes += factors->plan != NULL ? bt_factor_plan_bytes(factors->plan) : 0;
    // Backwards, so that the facts which stay are those of M itself.
    for (int k = BT_PART_COUNT * BT_OPERATION_COUNT - 1; k >= 0; k--) {
        const bt_apply_plan *plan = object->plans[k / BT_OPERATION_COUNT][k % BT_OPERATION_COUNT];
        if (plan != NULL) {
            BT_TRY(bt_apply_describe(arena->queue, plan, &facts->apply));
            bytes += facts->apply.bytes;
        }
    }
    facts->apply.bytes = bytes;
    for (int k = 0; k < BT_FACTOR_COUNT; k++) {
        const bt_value_work *work = &factors->arrays[k].work;
        facts->entries += bt_scalar_count(work);
        if (work->pattern.rows > 0 && !work->unit_diagonal) {
            BT_TRY(measure_pivots(arena, *work, facts));
        }
    }
    facts->smallest_pivot = isinf(facts->smallest_pivot) ? 1 : facts->smallest_pivot;
    return rocsparse_status_success;
}

rocsparse_status bt_object_describe(const bt_queue *queue, const bt_object *object,
                                    bt_object_facts *facts)
{
    *facts = (bt_object_facts){.smallest_pivot = INFINITY};
    bt_arena arena;
    BT_TRY(bt_arena_open(queue, &arena));
    return bt_arena_close(&arena, describe(&arena, object, facts));
}

static void conjugate(void *values, bt_type type, int64_t count)
{
    for (int64_t k = 0; k < count; k++) {
        if (type == BT_DOUBLE_COMPLEX) {
            ((double *)values)[2 * k + 1] *= -1;
        } else if (type == BT_FLOAT_COMPLEX) {
            ((float *)values)[2 * k + 1] *= -1;
        }
    }
}

static rocsparse_status export_factor(bt_arena *arena, bt_factors *factors, int which,
                                      bt_exported_factor *out)
{
    const bt_queue *queue = arena->queue;
    const bt_given_values *stored = &bt_some_array(factors)->given;
    bt_triangular_factor part;
    BT_TRY(bt_factors_part(queue, factors, which, true, &part));
    const bt_recipe recipe = {.from = bt_view_of(&part.pattern),
                              .transposed = part.transposed,
                              .expanded_dim = stored->block_dim,
                              .column_major_blocks = part.transposed,
                              .taken = which == BT_UPPER_FACTOR ? BT_UPPER_HALF : BT_LOWER_HALF};
    bt_value_work work = {.given = {.values = part.values, .type = stored->type, .block_dim = 1},
                          .unit_diagonal = part.diagonal == BT_UNIT_DIAGONAL};
    BT_TRY(bt_assemble(queue, &recipe, arena, &work.pattern));
    const int64_t rows = work.pattern.rows;
    const int64_t entries = work.pattern.entries;
    const size_t bytes = entries * bt_type_bytes(stored->type);
    BT_TRY(BT_TAKE(arena, {(void *)&work.values, bytes}, BT_ARRAY(work.found, 1)));
    BT_TRY(BT_RUN(queue, load_value, entries, values, work));

    BT_TRY(BT_TAKE_ON_HOST(&out->memory, BT_ARRAY(out->starts, rows + 1),
                           BT_ARRAY(out->columns, entries), {(void *)&out->values, bytes},
                           BT_ARRAY(out->permutation, rows)));
    BT_TRY(bt_copy_to_host(queue, out->starts, work.pattern.starts, (rows + 1) * sizeof(int32_t)));
    BT_TRY(bt_copy_to_host(queue, out->columns, work.pattern.columns, entries * sizeof(int32_t)));
    BT_TRY(bt_copy_to_host(queue, out->values, work.values, bytes));
    conjugate(out->values, stored->type, part.conjugate ? entries : 0);
    const int32_t *order = which == BT_LOWER_FACTOR ? factors->row_order : factors->column_order;
    for (int32_t k = 0; k < rows; k++) {
        out->permutation[k] = k;
    }
    return bt_copy_to_host(queue, out->permutation, order,
                           order != NULL ? rows * sizeof *order : 0);
}

rocsparse_status bt_object_export(const bt_queue *queue, bt_object *object, bt_part part,
                                  bt_exported_factor *factor)
{
    BT_TRY(bt_object_check_part(object, part));
    BT_TRY(bt_factors_judge(queue, &object->factors));
    bt_arena arena;
    BT_TRY(bt_arena_open(queue, &arena));
    bt_arena_free(&factor->memory);
    const int which = part == BT_UPPER_PART ? BT_UPPER_FACTOR : BT_LOWER_FACTOR;
    return bt_arena_close(&arena, export_factor(&arena, &object->factors, which, factor));
}
