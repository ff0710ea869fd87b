#include "precond/object/object.h"

static bool has_factor(const bt_factors *factors, int which)
{
    return factors->plan != NULL || factors->form != BT_ILU0 ||
           factors->arrays[which].work.pattern.rows > 0;
}

rocsparse_status bt_object_check_part(const bt_object *object, bt_part part)
{
    const int which = part == BT_UPPER_PART ? BT_UPPER_FACTOR : BT_LOWER_FACTOR;
    if (part != BT_BOTH_PARTS && !has_factor(&object->factors, which)) {
        return bt_fail(rocsparse_status_invalid_value, "the object was given no %s factor",
                       part == BT_UPPER_PART ? "upper" : "lower");
    }
    return rocsparse_status_success;
}

// The first of the operations that give the same result, so that they share a plan.
static bt_operation_kind simplest(const bt_factors *factors, bt_part part,
                                  bt_operation_kind operation)
{
    const bt_type type = bt_some_array(factors)->given.type;
    if (operation == BT_TRANSPOSE && (type == BT_FLOAT || type == BT_DOUBLE)) {
        operation = BT_CONJUGATE_TRANSPOSE;
    }
    const bool is_hermitian = part == BT_BOTH_PARTS && factors->form != BT_ILU0;
    return is_hermitian && operation == BT_CONJUGATE_TRANSPOSE ? BT_AS_IS : operation;
}

// Between the two parts, a vector is numbered like the columns.
static const int32_t *row_order_of(const bt_factors *factors, bt_part part)
{
    const bool follows_lower = part == BT_UPPER_PART && has_factor(factors, BT_LOWER_FACTOR);
    return follows_lower ? factors->column_order : factors->row_order;
}

// A colouring drops so much fill that the last digits of its factors mean nothing. Rounded, L L^H
// would no longer be exactly Hermitian, since each solve's multipliers are divided by other pivots.
static bt_choice compact_choice(const bt_object *object)
{
    const bt_settings *settings = &object->settings;
    const bool is_rough =
        settings->ordering == BT_ORDER_COLOUR || settings->ordering == BT_ORDER_CYCLIC;
    if (settings->compact == BT_CHOICE_AUTO &&
        (!is_rough || settings->fill > 0 || object->factors.form == BT_IC0)) {
        return BT_CHOICE_OFF;
    }
    return (bt_choice)settings->compact;
}

static rocsparse_status prepare(const bt_queue *queue, bt_object *object, bt_part part,
                                bt_operation_kind operation)
{
    bt_factors *factors = &object->factors;
    const bt_given_values *given = &bt_some_array(factors)->given;
    const int32_t *rows = row_order_of(factors, part);
    // The transpose of a Hermitian matrix is its conjugate, which keeps the order of the factors.
    const bool reversed =
        operation != BT_AS_IS && (part != BT_BOTH_PARTS || factors->form == BT_ILU0);
    bt_apply_spec spec = {
        .type = given->type,
        .block_dim = given->block_dim,
        .input_rows = reversed ? factors->column_order : rows,
        .output_rows = reversed ? rows : factors->column_order,
        .compact = compact_choice(object),
        .merge = (bt_choice)object->settings.merge,
        .merge_bytes = (size_t)(object->settings.merge_megabytes * 0x1p20),
    };
    for (int k = 0; k < BT_FACTOR_COUNT; k++) {
        const int which = reversed ? BT_FACTOR_COUNT - 1 - k : k;
        if (!has_factor(factors, which) ||
            part == (which == BT_LOWER_FACTOR ? BT_UPPER_PART : BT_LOWER_PART)) {
            continue;
        }
        bt_triangular_factor *factor = &spec.factors[spec.count++];
        BT_TRY(bt_factors_part(queue, factors, which, part != BT_BOTH_PARTS, factor));
        factor->transposed ^= reversed;
        factor->conjugate ^= operation == (reversed ? BT_CONJUGATE_TRANSPOSE : BT_TRANSPOSE);
    }
    if (rows != factors->column_order && object->spare_vector == NULL) {
        BT_TRY(BT_TAKE(&factors->memory,
                       {(void *)&object->spare_vector,
                        bt_scalar_rows(bt_some_array(factors)) * bt_type_bytes(given->type)}));
    }
    return bt_apply_create(queue, &spec, &object->plans[part][operation]);
}

// An unknown's output is written only after its own input has been read. Where they are different
// elements, that says nothing, unless both lie in one block, whose unknowns all wait for each
// other.
static bool works_in_place(const bt_factors *factors, bt_part part)
{
    return row_order_of(factors, part) == factors->column_order ||
           (part == BT_BOTH_PARTS && bt_some_array(factors)->pivoted_rows != NULL);
}

rocsparse_status bt_object_solve(const bt_queue *queue, bt_object *object, bt_part part,
                                 bt_operation_kind operation, bt_vectors vectors)
{
    const bt_factors *factors = &object->factors;
    operation = simplest(factors, part, operation);
    if (object->plans[part][operation] == NULL) {
        BT_TRY(bt_object_check_part(object, part));
        if (bt_is_captured(queue)) {
            return bt_fail(
                rocsparse_status_invalid_value,
                "the first solve with a part and operation prepares it, and so cannot be "
                "captured; make one with a count of 0 first");
        }
        if (object->has_captured_update) {
            return bt_fail(rocsparse_status_invalid_value,
                           "a captured update would not reach this part and operation; prepare "
                           "them, with a count of 0, before the capture");
        }
        BT_TRY(bt_factors_judge(queue, factors));
        BT_TRY(prepare(queue, object, part, operation));
    }
    const bt_apply_plan *plan = object->plans[part][operation];
    if (vectors.r != vectors.z || works_in_place(factors, part)) {
        return vectors.count > 0 ? bt_apply(queue, plan, vectors) : rocsparse_status_success;
    }
    const size_t value_bytes = bt_type_bytes(bt_some_array(factors)->given.type);
    const size_t bytes = bt_scalar_rows(bt_some_array(factors)) * value_bytes;
    for (int64_t k = 0; k < vectors.count; k++) {
        char *vector = (char *)vectors.z + k * vectors.z_stride * (int64_t)value_bytes;
        BT_TRY(bt_copy_on_device(queue, object->spare_vector, vector, bytes));
        BT_TRY(bt_apply(queue, plan,
                        (bt_vectors){.r = object->spare_vector, .z = vector, .count = 1}));
    }
    return rocsparse_status_success;
}

rocsparse_status bt_object_update(const bt_queue *queue, bt_object *object,
                                  const void *const values[BT_FACTOR_COUNT])
{
    BT_TRY(bt_factors_fill(queue, &object->factors, values, true));
    object->has_captured_update |= bt_is_captured(queue);
    for (int part = 0; part < BT_PART_COUNT; part++) {
        for (int operation = 0; operation < BT_OPERATION_COUNT; operation++) {
            if (object->plans[part][operation] != NULL) {
                BT_TRY(bt_apply_refresh(queue, object->plans[part][operation]));
            }
        }
    }
    return rocsparse_status_success;
}

void bt_object_free(bt_object *object)
{
    for (int part = 0; part < BT_PART_COUNT; part++) {
        for (int operation = 0; operation < BT_OPERATION_COUNT; operation++) {
            bt_apply_destroy(object->plans[part][operation]);
        }
    }
    bt_factors_free(&object->factors);
    *object = (bt_object){0};
}
