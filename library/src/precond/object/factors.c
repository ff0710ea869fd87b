#include "precond/object/factors.h"

#include <inttypes.h>

// An automatic shift starts small and doubles. The last makes almost any diagonal dominant.
static const double first_shift = 1e-3;
static const double last_shift = 1e3;

rocsparse_status bt_factor_array_open(bt_factors *factors, bt_factor_array *array, bool on_host)
{
    bt_value_work *work = &array->work;
    const size_t bytes = (size_t)bt_scalar_count(work) * bt_type_bytes(work->given.type);
    BT_TRY(BT_TAKE(&factors->memory, {(void *)&work->values, bytes}, BT_ARRAY(work->found, 1),
                   {(void *)&work->derived, sizeof(double)},
                   {(void *)&array->staging, on_host ? array->given_bytes : 0}));
    array->staging = on_host ? array->staging : NULL;
    return rocsparse_status_success;
}

static rocsparse_status factorize(const bt_queue *queue, const bt_factors *factors)
{
    const bt_value_work *work = &factors->arrays[0].work;
    const bt_scalar boost = {.device = work->derived, .type = BT_DOUBLE};
    const bt_factor_args args = {
        .kind = factors->form,
        .values = {.data = work->values,
                   .type = work->given.type,
                   .block_dim = work->given.block_dim},
        .boost = work->boost > 0,
        .boost_tolerance = boost,
        .boost_value = boost,
        .batch = 1,
        .records = factors->record,
        .scratch = factors->scratch,
    };
    BT_TRY(BT_RUN(queue, scale_boost, args.boost ? 1 : 0, values, *work));
    return bt_factor(queue, factors->plan, &args);
}

static rocsparse_status start_attempt(const bt_queue *queue, const bt_factors *factors)
{
    for (int k = 0; k < BT_FACTOR_COUNT; k++) {
        const bt_value_work *work = &factors->arrays[k].work;
        if (work->pattern.rows == 0) {
            continue;
        }
        BT_TRY(bt_fill_bytes(queue, work->found, 0xff, sizeof *work->found));
        if (work->pivoted_rows != NULL) {
            BT_TRY(BT_RUN(queue, pivot_diagonal_block, work->pattern.rows, values, *work));
        }
        BT_TRY(BT_RUN(queue, load_value, bt_scalar_count(work), values, *work));
        if (factors->plan != NULL) {
            BT_TRY(factorize(queue, factors));
        }
        BT_TRY(BT_RUN(queue, inspect_factor, bt_scalar_count(work), values, *work));
    }
    return rocsparse_status_success;
}

// What is wrong with the factors, and first at which of their scalar rows.
typedef struct {
    uint32_t row;
    rocsparse_status status;
    const char *fault;
    const char *advice;
    int array;
} verdict;

static void consider(verdict *first, uint32_t row, const char *fault, const char *advice)
{
    if (row < first->row) {
        *first = (verdict){row, rocsparse_status_zero_pivot, fault, .advice = advice};
    }
}

static const char *advice_on_zeros(const bt_factors *factors)
{
    if (factors->plan == NULL) {
        return "";
    }
    if (factors->form != BT_ILU0) {
        return factors->raises_shift ? "; try kind=ilu matching=on" : "; try shift=auto";
    }
    return factors->raises_shift ? "; try matching=on or boost=1e-4"
                                 : "; try shift=auto or, for a zero on the diagonal, matching=on";
}

static rocsparse_status judge_array(const bt_queue *queue, const bt_factors *factors,
                                    const bt_value_work *work, verdict *first)
{
    bt_value_findings found;
    BT_TRY(bt_copy_to_host(queue, &found, work->found, sizeof found));
    if (found.non_finite_value != BT_NONE_FOUND) {
        *first = (verdict){found.non_finite_value, rocsparse_status_invalid_value,
                           "has a value that is not finite", .advice = ""};
        return rocsparse_status_success;
    }
    if (found.not_hermitian != BT_NONE_FOUND) {
        *first = (verdict){found.not_hermitian, rocsparse_status_invalid_value,
                           "is no longer Hermitian, as kind=auto first found it",
                           .advice = "; create the preconditioner with kind=ilu"};
        return rocsparse_status_success;
    }
    uint32_t wrong_sign = factors->sign > 0 ? found.negative_pivot : found.positive_pivot;
    if (factors->form == BT_IC0 && factors->sign > 0) { // it takes the root of the modulus
        bt_call_record record;
        BT_TRY(bt_copy_to_host(queue, &record, factors->record, sizeof record));
        // That may be a zero pivot, which the block's last row lets come first.
        wrong_sign = record.near_zero == BT_NO_PIVOT
                         ? BT_NONE_FOUND
                         : (record.near_zero + 1) * work->given.block_dim - 1;
    }
    consider(first, found.zero_pivot, "has a zero pivot", advice_on_zeros(factors));
    consider(first, factors->raises_shift ? found.cancelled_pivot : BT_NONE_FOUND,
             "has a pivot that cancels", advice_on_zeros(factors));
    consider(first, factors->sign != 0 ? wrong_sign : BT_NONE_FOUND,
             factors->sign > 0 ? "has a negative pivot" : "has a pivot of the wrong sign",
             factors->raises_shift ? "; the matrix is not definite, so try kind=ildlt or kind=ilu"
                                   : "; try shift=auto");
    consider(first, found.non_finite_factor, "overflows in the factorization",
             advice_on_zeros(factors));
    return rocsparse_status_success;
}

static rocsparse_status find_verdict(const bt_queue *queue, const bt_factors *factors,
                                     verdict *first)
{
    *first = (verdict){.row = BT_NONE_FOUND};
    for (int k = 0; k < BT_FACTOR_COUNT && first->row == BT_NONE_FOUND; k++) {
        if (factors->arrays[k].work.pattern.rows > 0) {
            BT_TRY(judge_array(queue, factors, &factors->arrays[k].work, first));
            first->array = k;
        }
    }
    return rocsparse_status_success;
}

rocsparse_status bt_blame_factor(int which, rocsparse_status status)
{
    return status == rocsparse_status_success
               ? status
               : bt_fail(status, "the %s factor: %s", which == BT_UPPER_FACTOR ? "upper" : "lower",
                         bt_last_cause());
}

static rocsparse_status report(const bt_queue *queue, const bt_factors *factors, verdict found)
{
    if (found.row == BT_NONE_FOUND) {
        return rocsparse_status_success;
    }
    // The rows of given factors are the caller's own already.
    int32_t row = (int32_t)found.row;
    if (factors->plan != NULL && factors->row_order != NULL) {
        BT_TRY(bt_copy_to_host(queue, &row, factors->row_order + found.row, sizeof row));
    }
    if (found.status == rocsparse_status_zero_pivot && factors->raises_shift &&
        !factors->ran_out_of_shifts) {
        found.advice = "; an update outside a graph can raise the shift";
    }
    const bt_factor_array *array = &factors->arrays[found.array];
    const rocsparse_status status =
        bt_fail(found.status, "%srow %" PRId64 " %s%s", array->block_size > 1 ? "block " : "",
                (int64_t)row / array->block_size + array->base, found.fault, found.advice);
    return factors->plan != NULL ? status : bt_blame_factor(found.array, status);
}

rocsparse_status bt_factors_judge(const bt_queue *queue, const bt_factors *factors)
{
    verdict found;
    BT_TRY(find_verdict(queue, factors, &found));
    return report(queue, factors, found);
}

// Every update starts from no shift, so that the same values always give the same factors.
static rocsparse_status attempt_until_sound(const bt_queue *queue, bt_factors *factors)
{
    double *shift = &factors->arrays[0].work.shift;
    const double earlier = *shift;
    *shift = factors->raises_shift ? 0 : *shift;
    for (;;) {
        verdict found;
        BT_TRY(start_attempt(queue, factors));
        BT_TRY(find_verdict(queue, factors, &found));
        const bool needs_shift =
            found.status == rocsparse_status_zero_pivot && factors->raises_shift;
        factors->ran_out_of_shifts = needs_shift && *shift > last_shift;
        if (!needs_shift || factors->ran_out_of_shifts) {
            *shift = found.row == BT_NONE_FOUND ? *shift : earlier;
            return report(queue, factors, found);
        }
        *shift = *shift > 0 ? 2 * *shift : first_shift;
    }
}

static rocsparse_status scale_by_pivots(const bt_queue *queue, const bt_factors *factors)
{
    bt_value_work work = factors->arrays[0].work;
    work.derived = factors->scaled;
    work.takes_roots = factors->sign > 0;
    return BT_RUN(queue, scale_by_pivot, factors->scaled != NULL ? bt_scalar_count(&work) : 0,
                  values, work);
}

rocsparse_status bt_factors_fill(const bt_queue *queue, bt_factors *factors,
                                 const void *const values[BT_FACTOR_COUNT], bool from_host)
{
    for (int k = 0; k < BT_FACTOR_COUNT; k++) {
        bt_factor_array *array = &factors->arrays[k];
        array->work.given.values = values[k];
        if (from_host && array->staging != NULL) {
            BT_TRY(bt_copy_to_device(queue, array->staging, values[k], array->given_bytes));
            array->work.given.values = array->staging;
        }
    }
    const rocsparse_status status =
        bt_is_captured(queue) ? start_attempt(queue, factors) : attempt_until_sound(queue, factors);
    for (int k = 0; k < BT_FACTOR_COUNT; k++) {
        factors->arrays[k].work.given.values = NULL;
    }
    BT_TRY(status);
    return scale_by_pivots(queue, factors);
}

rocsparse_status bt_factors_part(const bt_queue *queue, bt_factors *factors, int which, bool alone,
                                 bt_triangular_factor *part)
{
    const bool upper = which == BT_UPPER_FACTOR;
    const bool hermitian = factors->form != BT_ILU0;
    const bt_value_work *work =
        &factors->arrays[hermitian || factors->plan != NULL ? 0 : which].work;
    const bool unit = factors->plan != NULL && !hermitian ? !upper : work->unit_diagonal;
    *part = (bt_triangular_factor){.pattern = work->pattern,
                                   .values = work->values,
                                   .upper = upper && !hermitian,
                                   .transposed = upper && hermitian,
                                   .conjugate = upper && hermitian,
                                   .diagonal = unit ? BT_UNIT_DIAGONAL : BT_STORED_DIAGONAL};
    if (factors->form != BT_ILDLT0) {
        return rocsparse_status_success;
    }
    if (!alone || (!upper && factors->sign <= 0)) {
        part->diagonal = upper ? BT_DIAGONAL_FIRST : BT_UNIT_DIAGONAL;
        return rocsparse_status_success;
    }
    if (factors->scaled == NULL) {
        BT_TRY(BT_TAKE(&factors->memory,
                       {(void *)&factors->scaled,
                        (size_t)bt_scalar_count(work) * bt_type_bytes(work->given.type)}));
    }
    part->values = factors->scaled;
    return scale_by_pivots(queue, factors);
}

void bt_factors_free(bt_factors *factors)
{
    if (factors->plan != NULL) {
        bt_factor_plan_destroy(factors->plan);
    }
    bt_arena_free(&factors->memory);
    *factors = (bt_factors){0};
}
