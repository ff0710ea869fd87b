// Zero, small and missing pivots, boosting, and values at the edge of the number range.
#include "support/literal.h"
#include "support/shapes.h"

#include <math.h>

// Rows of every class of length: short with and without holes, full hubs, and dense.
static pattern pivot_pattern(const options *o, int which)
{
    static const int kinds[] = {SHAPE_LOCAL, SHAPE_HOLES, SHAPE_HUBS};
    const int dim = options_resolved(*o).block_dim;
    if (which < COUNT_OF(kinds)) {
        return shape_pattern(kinds[which], 2 + by_size(which == 2 ? 140 : 12, 300) / dim);
    }
    return band_pattern(2 + 60 / dim, 40 / dim + 1, 40 / dim + 1);
}

static void sweep_patterns(sweep *s, options *o, int *which)
{
    static const int sizes[] = {2, 3, 9, 5, 8, 17, 33};
    cross(s, which, 4);
    mix_values(s, &o->block_dim, sizes, by_size(3, COUNT_OF(sizes)));
    mix_options(s, o);
}

static void zero_pivots_come_and_go(void **state)
{
    options o = options_for(state);
    int which = 0;
    int place = 0;
    sweep s = {0};
    cross_if_large(&s, &place, 3);
    sweep_patterns(&s, &o, &which);
    while (sweep_next(&s)) {
        const pattern a = pivot_pattern(&o, which);
        job *j = analysed_job(&o, &a);
        const int last = j->scalars.rows - 1;
        job_plant_pivot(j, j->a.values.instances - 1, place * last / 2, 0);
        job_plant_pivot(j, j->a.values.instances - 1, last, 0);
        job_run(j);
        job_randomize(j);
        job_run(j);
    }
}

static void a_missing_diagonal_among_long_rows(void **state)
{
    options o = options_for(state);
    int missing = 0;
    sweep s = {0};
    hold(&s, &o.unit, false);
    hold(&s, &o.block_dim, 2);
    cross_values_if_large(&s, &missing, (const int[]){0, 70, 139}, 3);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        pattern_builder builder = {.rows = 140};
        for (int i = 0; i < builder.rows; ++i) {
            pattern_add(&builder, i, i != missing ? i : -1);
            pattern_add(&builder, i, i != missing ? missing : -1);
            pattern_add(&builder, missing, i != missing ? i : -1);
        }
        const pattern a = pattern_finish(&builder, "a hub without its diagonal");
        job *j = analysed_job(&o, &a);
        job_run(j);
    }
}

// 49 x (1 / 49) is not 1 in double, nor 41 x (1 / 41) in float, so a factorization that multiplies
// by the reciprocal misses this pivot.
static void exact_cancellation_is_a_zero_pivot(void **state)
{
    static const int lengths[] = {2, 20, 70, 140, 300};
    options o = options_for(state);
    int length = 0;
    int inside_block = 0;
    sweep s = {0};
    cross_values(&s, &length, lengths, by_size(4, COUNT_OF(lengths)));
    cross(&s, &o.type, TYPE_COUNT);
    mix(&s, &inside_block, 2);
    mix_values(&s, &o.block_dim, (const int[]){2, 3, 9, 17}, by_size(3, 4));
    hold(&s, &o.batch, 1);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const int dim = options_resolved(o).block_dim;
        const int blocks = length / dim > 2 ? length / dim : 2;
        const pattern a =
            blocks > 20 ? shape_pattern(SHAPE_HUBS, blocks) : band_pattern(blocks, 20, 20);
        job *j = analysed_job(&o, &a);
        const int row = j->scalars.rows - (inside_block ? 1 : dim);
        const number value = type_real(o.type) == TYPE_S && !(o.routine & IC0S) ? 41 : 49;
        job_plant_pivot(j, 0, row - 1, value);
        job_plant_pivot(j, 0, row, value);
        j->values[pattern_find(&j->scalars, row, row - 1)] = value;
        j->values[pattern_find(&j->scalars, row - 1, row)] = value;
        job_run(j);
        expect_pivot(j, rocsparse_singularity_numeric_exact, row);
    }
}

static void the_tolerance_includes_its_limit(void **state)
{
    options o = options_for(state);
    sweep s = {0};
    cross(&s, &o.type, TYPE_COUNT);
    hold(&s, &o.format, FORMAT_CSR);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        const bool squared = o.routine & IC0S;
        job *j = literal_job(&o, squared ? "4 2 . | 2 1.25 . | . . 0.0625"
                                         : "4 2 . | 2 0.75 . | . . 0.125");
        j->tolerance = squared ? 0.5 : 0.25;
        for (int row = 1; row <= 3; ++row) {
            job_run(j);
            expect_pivot(
                j, row < 3 ? rocsparse_singularity_numeric_near : rocsparse_singularity_none, row);
            j->tolerance /= 2;
        }
    }
}

static void small_pivots_are_found_in_any_row(void **state)
{
    options o = options_for(state);
    int which = 0;
    sweep s = {0};
    sweep_patterns(&s, &o, &which);
    while (sweep_next(&s)) {
        const pattern a = pivot_pattern(&o, which);
        job *j = analysed_job(&o, &a);
        job_plant_pivot(j, 0, which == 1 ? 2 : j->scalars.rows / 2, 0.25);
        j->tolerance = 0.625;
        job_run(j);
    }
}

static void a_negative_pivot_is_singular_but_gives_no_nan(void **state)
{
    options o = options_for(state);
    sweep s = {0};
    cross(&s, &o.type, TYPE_COUNT);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        job *j = literal_job(&o, "1 7 . | 2 0 . | . 4 13");
        expect_numbers(j, job_run(j), "1 7 | 2 2 | 2 3");
        expect_pivot(j, rocsparse_singularity_numeric_near, 1);
    }
}

static void plant_small_pivots(job *j)
{
    const int last = j->scalars.rows - 1;
    job_randomize(j);
    job_plant_pivot(j, 0, 0, random_number(j->options.type, 0.25));
    job_plant_pivot(j, 0, last / 2, 0);
    job_plant_pivot(j, j->a.values.instances - 1, last, -0.25);
    j->boost_tolerance = 0.25;
    j->boost_value = random_number(
        j->options.routine == SPILDLT0 ? type_real(j->options.type) : j->options.type, 4);
}

static void boost_replaces_small_pivots(void **state)
{
    options o = options_for(state);
    int which = 0;
    sweep s = {0};
    cross(&s, &o.type, TYPE_COUNT);
    mix_values(&s, &o.boost, (const int[]){BOOST_ON, BOOST_DOUBLE_TOLERANCE}, 2);
    sweep_patterns(&s, &o, &which);
    while (sweep_next(&s)) {
        const pattern a = pivot_pattern(&o, which);
        job *j = analysed_job(&o, &a);
        plant_small_pivots(j);
        job_run(j);
    }
}

static void boost_settings_are_read_late_and_can_be_switched_off(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_LOCAL, 9);
    sweep s = {0};
    hold(&s, &o.boost, BOOST_ON);
    cross(&s, &o.device_scalars, 2);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        job *j = analysed_job(&o, &a);
        job_configure(j); // while the numbers are NaN
        plant_small_pivots(j);
        job_write(j);
        j->options.device_scalars = !o.device_scalars;
        job_launch(j);
        job_check(j);

        j->options.device_scalars = o.device_scalars;
        j->options.boost = BOOST_OFF;
        job_run(j);
    }
}

// The tests store each NaN with all bits set, which is the likeliest "not ready yet" mark.
static void nans_spread_only_to_what_depends_on_them(void **state)
{
    options o = options_for(state);
    int which = 0;
    sweep s = {0};
    cross_if_large(&s, &o.turn, o.routine & CLASSIC_CSR ? 3 : 1);
    sweep_patterns(&s, &o, &which);
    while (sweep_next(&s)) {
        // What follows a missing pivot is open in blocks, and need not be finite here.
        const pattern a = which == 1 ? shape_pattern(SHAPE_RANDOM, 9) : pivot_pattern(&o, which);
        job *j = analysed_job(&o, &a);
        const int row = j->scalars.rows / 3;
        if (o.routine & SOLVES) {
            j->right_sides[row] = NAN;
            job_run(j);
            job_randomize(j);
        }
        j->values[pattern_find(&j->scalars, row, row)] = NAN;
        job_run(j);
        if (which == 1) {
            for (size_t k = 0; k < j->a.values.count; ++k) {
                j->values[k] = NAN;
            }
            job_run(j);
        }
    }
}

// The square of such a pivot's modulus overflows or underflows.
static void very_large_and_very_small_matrices(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_LOCAL, by_size(5, 40));
    int sign = 0;
    sweep s = {0};
    hold(&s, &o.unit, false);
    cross_values(&s, &sign, (const int[]){-1, 1}, 2);
    cross(&s, &o.type, TYPE_COUNT);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        job *j = analysed_job(&o, &a);
        for (size_t k = 0; k < j->a.values.instances * j->a.values.count; ++k) {
            j->values[k] *= ldexp(1, sign * (type_real(o.type) == TYPE_S ? 80 : 600));
        }
        job_run(j);
    }
}

static const routine_test tests[] = {
    FOR_EACH(WITH_PIVOTS, zero_pivots_come_and_go),
    FOR_EACH(CLASSIC | SPILDLT0, a_missing_diagonal_among_long_rows),
    FOR_EACH((CLASSIC & FACTORIZATIONS) | SPILDLT0, exact_cancellation_is_a_zero_pivot),
    FOR_EACH(WITH_TOLERANCE, the_tolerance_includes_its_limit),
    FOR_EACH(WITH_TOLERANCE, small_pivots_are_found_in_any_row),
    FOR_EACH(IC0S, a_negative_pivot_is_singular_but_gives_no_nan),
    FOR_EACH(WITH_BOOST | SPIC0, boost_replaces_small_pivots), // which spic0 must ignore
    FOR_EACH(WITH_BOOST, boost_settings_are_read_late_and_can_be_switched_off),
    FOR_EACH(CLASSIC | SPILDLT0, nans_spread_only_to_what_depends_on_them),
    FOR_EACH(CLASSIC | SPILDLT0, very_large_and_very_small_matrices),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
