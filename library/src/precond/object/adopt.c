// Objects from finished factors. Blocks become scalars, since the two factors' may differ.
#include "precond/object/create.h"

static rocsparse_status adopt_array(bt_arena *arena, const bt_given_factors *given, int which,
                                    bt_factors *factors, const void **values)
{
    bt_source source;
    BT_TRY(bt_source_open(arena, &given->inputs[which], &source));
    bt_recipe recipe = bt_source_recipe(&source, true);
    recipe.taken = which == BT_LOWER_FACTOR ? BT_LOWER_HALF : BT_UPPER_HALF;
    bt_factor_array *array = &factors->arrays[which];
    *array = (bt_factor_array){.work = {.given = source.given,
                                        .hermitian = given->form == BT_ILDLT0,
                                        .unit_diagonal = given->unit_diagonal[which],
                                        .takes_roots = given->form == BT_IC0},
                               .given_bytes = source.value_bytes,
                               .base = source.input.pattern.base,
                               .block_size = source.input.given.block_dim};
    *values = source.given.values;
    BT_TRY(bt_assemble(arena->queue, &recipe, &factors->memory, &array->work.pattern));
    return bt_factor_array_open(factors, array, source.input.on_host);
}

static rocsparse_status adopt(bt_arena *arena, const bt_given_factors *given, bt_object *object)
{
    const bt_input *first = &given->inputs[given->inputs[0].pattern.rows > 0 ? 0 : 1];
    const int64_t rows = first->pattern.rows * first->given.block_dim;
    bt_factors *factors = &object->factors;
    *factors = (bt_factors){.form = given->form};
    const void *values[BT_FACTOR_COUNT] = {NULL};
    for (int which = 0; which < BT_FACTOR_COUNT; which++) {
        if (given->inputs[which].pattern.rows > 0) {
            BT_TRY(
                bt_blame_factor(which, adopt_array(arena, given, which, factors, &values[which])));
        }
    }
    BT_TRY(bt_read_permutation(arena, first, "row permutation", given->row_permutation, rows,
                               &factors->memory, &factors->row_order));
    if (given->form != BT_ILU0 || given->column_permutation == given->row_permutation) {
        factors->column_order = factors->row_order;
    } else {
        BT_TRY(bt_read_permutation(arena, first, "column permutation", given->column_permutation,
                                   rows, &factors->memory, &factors->column_order));
    }
    BT_TRY(bt_factors_fill(arena->queue, factors, values, false));
    return bt_object_solve(arena->queue, object, BT_BOTH_PARTS, BT_AS_IS, (bt_vectors){0});
}

rocsparse_status bt_object_adopt(const bt_queue *queue, const bt_given_factors *given,
                                 const bt_settings *settings, bt_object *object)
{
    *object = (bt_object){.settings = *settings, .reason = "the factors came with it"};
    object->settings.kind = BT_KIND_GIVEN;
    object->settings.ordering = BT_ORDER_GIVEN;
    if (given->inputs[BT_LOWER_FACTOR].pattern.rows == 0 &&
        given->inputs[BT_UPPER_FACTOR].pattern.rows == 0) {
        return rocsparse_status_success;
    }
    bt_arena arena;
    BT_TRY(bt_arena_open(queue, &arena));
    return bt_arena_close(&arena, adopt(&arena, given, object));
}
