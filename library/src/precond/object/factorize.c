#include "precond/object/factorize.h"

// Finds the fill on the host, and makes the result an owned pattern again.
static rocsparse_status add_fill(bt_arena *arena, int level, bool hermitian, bt_arena *memory,
                                 bt_owned_pattern *pattern)
{
    const bt_queue *queue = arena->queue;
    bt_host_pattern plain;
    bt_host_pattern filled;
    int32_t *plain_origins = NULL;
    int32_t *origins = NULL;
    BT_TRY(bt_fetch_pattern(arena, pattern, &plain));
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(plain_origins, pattern->entries)));
    BT_TRY(bt_copy_to_host(queue, plain_origins, pattern->origins,
                           pattern->entries * sizeof *origins));
    BT_TRY(bt_add_fill(arena, &plain, level, hermitian, &filled, &origins));

    bt_owned_pattern padded = {.rows = filled.rows, .entries = filled.starts[filled.rows]};
    const size_t starts = (size_t)padded.rows + 1;
    for (int32_t entry = 0; entry < padded.entries; entry++) {
        origins[entry] = origins[entry] >= 0 ? plain_origins[origins[entry]] : BT_ZERO_ORIGIN;
    }
    BT_TRY(BT_TAKE(arena, BT_ARRAY(padded.starts, starts), BT_ARRAY(padded.columns, padded.entries),
                   BT_ARRAY(padded.origins, padded.entries)));
    BT_TRY(bt_start_upload(queue, padded.starts, filled.starts, starts * sizeof(int32_t)));
    BT_TRY(
        bt_start_upload(queue, padded.columns, filled.columns, padded.entries * sizeof(int32_t)));
    BT_TRY(bt_start_upload(queue, padded.origins, origins, padded.entries * sizeof(int32_t)));
    return bt_assemble(queue, &(bt_recipe){.from = bt_view_of(&padded), .origins = padded.origins},
                       memory, pattern);
}

static rocsparse_status make_pattern(bt_arena *arena, const bt_problem *problem,
                                     const int32_t *order, bt_factors *factors)
{
    const bool hermitian = problem->kind != BT_KIND_ILU;
    const bt_owned_pattern *whole =
        problem->padded != NULL ? problem->padded : bt_factorized_pattern(problem);
    const int fill = problem->settings->fill;
    bt_owned_pattern *pattern = &factors->arrays[0].work.pattern;
    bt_order_work inverse = {.order = (int32_t *)order};
    if (order != NULL) {
        BT_TRY(BT_TAKE(arena, BT_ARRAY(inverse.places, whole->rows)));
        BT_TRY(BT_RUN(arena->queue, invert_order, whole->rows, order, inverse));
    }
    const bt_recipe recipe = {.from = bt_view_of(whole),
                              .origins = whole->origins,
                              .row_places = inverse.places,
                              .column_places = inverse.places,
                              .kept = hermitian ? BT_LOWER_HALF : BT_BOTH_HALVES};
    BT_TRY(bt_assemble(arena->queue, &recipe, fill > 0 ? arena : &factors->memory, pattern));
    return fill > 0 ? add_fill(arena, fill, hermitian, &factors->memory, pattern)
                    : rocsparse_status_success;
}

static rocsparse_status spread(const bt_queue *queue, bt_factors *factors, const int32_t *order,
                               const int32_t *outer_order, int32_t **scalar_order)
{
    const bt_value_work *values = &factors->arrays[0].work;
    bt_order_work work = {
        .given = values->given, .order = (int32_t *)order, .outer_order = outer_order};
    BT_TRY(BT_TAKE(&factors->memory, BT_ARRAY(work.scalar_order, bt_scalar_rows(values))));
    *scalar_order = work.scalar_order;
    return BT_RUN(queue, spread_order, bt_scalar_rows(values), order, work);
}

static rocsparse_status keep_orders(const bt_queue *queue, const bt_problem *problem,
                                    const int32_t *order, bt_factors *factors)
{
    bt_value_work *work = &factors->arrays[0].work;
    const int32_t *matched_rows = problem->source->matched_rows;
    const bool pivots = problem->kind == BT_KIND_ILU && work->given.block_dim > 1;
    if (order != NULL) {
        const size_t bytes = work->pattern.rows * sizeof *order;
        int32_t *kept = NULL;
        BT_TRY(BT_TAKE(&factors->memory, BT_ARRAY(kept, work->pattern.rows)));
        BT_TRY(bt_copy_on_device(queue, kept, order, bytes));
        work->block_order = factors->column_order = kept;
        if (work->given.block_dim > 1) {
            BT_TRY(spread(queue, factors, order, NULL, &factors->column_order));
        }
    }
    factors->row_order = factors->column_order;
    if (pivots || matched_rows != NULL) {
        BT_TRY(spread(queue, factors, order, matched_rows, &factors->row_order));
        work->pivoted_rows = pivots ? factors->row_order : NULL;
    }
    return rocsparse_status_success;
}

static rocsparse_status keep_mirrors(const bt_queue *queue, const bt_problem *problem,
                                     bt_factors *factors)
{
    bt_value_work *work = &factors->arrays[0].work;
    BT_TRY(BT_TAKE(&factors->memory, BT_ARRAY(work->mirror_origins, work->pattern.entries)));
    bt_value_work search = *work;
    search.whole = problem->symmetric;
    return BT_RUN(queue, find_mirror_origin, work->pattern.entries, values, search);
}

static rocsparse_status plan_factorization(const bt_queue *queue, bt_factors *factors)
{
    const bt_value_work *work = &factors->arrays[0].work;
    const bt_pattern pattern = bt_view_of(&work->pattern);
    const bt_shape shape = {
        work->given.type, pattern.rows, pattern.entries, work->given.block_dim, 1, 1};
    BT_TRY(BT_TAKE(&factors->memory, {(void *)&factors->scratch, bt_factor_scratch_bytes(&shape)},
                   BT_ARRAY(factors->record, 1)));
    return bt_factor_plan_create(queue, &pattern, work->hermitian, work->given.block_dim,
                                 &factors->plan);
}

// L D L^H takes no roots, and gives both solves the very same multipliers. For blocks, L L^H has
// the faster kernel, and only it can go on with a negative pivot's modulus. But rounded to compact
// storage, it is no longer Hermitian.
static bt_factor_kind form_for(const bt_problem *problem)
{
    if (problem->kind == BT_KIND_ILU) {
        return BT_ILU0;
    }
    const bool roots_are_faster =
        problem->source->given.block_dim > 1 && problem->settings->compact != BT_CHOICE_ON;
    const bool takes_roots =
        problem->kind == BT_KIND_IC && (roots_are_faster || problem->sign == 0);
    return takes_roots ? BT_IC0 : BT_ILDLT0;
}

static rocsparse_status set_up(bt_arena *arena, const bt_problem *problem, const int32_t *order,
                               bt_factors *factors)
{
    const bt_queue *queue = arena->queue;
    const bt_source *source = problem->source;
    const bt_settings *settings = problem->settings;
    *factors = (bt_factors){
        .form = form_for(problem), .sign = problem->sign, .raises_shift = problem->raises_shift};
    bt_factor_array *array = &factors->arrays[0];
    *array =
        (bt_factor_array){.work = {.given = source->given,
                                   .hermitian = problem->kind != BT_KIND_ILU,
                                   .shift = settings->shift == BT_AUTO_SHIFT ? 0 : settings->shift,
                                   .takes_roots = factors->form == BT_IC0,
                                   .boost = settings->boost},
                          .given_bytes = source->value_bytes,
                          .base = source->input.pattern.base,
                          .block_size = source->input.given.block_dim};
    BT_TRY(make_pattern(arena, problem, order, factors));
    BT_TRY(bt_factor_array_open(factors, array, source->input.on_host));
    BT_TRY(keep_orders(queue, problem, order, factors));
    if (problem->checks_hermitian) {
        BT_TRY(keep_mirrors(queue, problem, factors));
    }
    return plan_factorization(queue, factors);
}

rocsparse_status bt_factorize(const bt_queue *queue, const bt_problem *problem,
                              const int32_t *order, bt_factors *factors)
{
    bt_arena arena;
    BT_TRY(bt_arena_open(queue, &arena));
    BT_TRY(bt_arena_close(&arena, set_up(&arena, problem, order, factors)));
    return bt_factors_fill(queue, factors, (const void *[]){problem->source->given.values, NULL},
                           false);
}
