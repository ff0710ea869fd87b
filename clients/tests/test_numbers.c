// NaNs, infinities and subnormal numbers, wherever a call takes a number.
#include "support/environment.h"
#include "support/literal.h"
#include "support/shapes.h"

#include <float.h>

typedef enum { IN_A_DEPENDENCY, ON_THE_DIAGONAL, IN_THE_RIGHT_SIDE, IN_ALPHA, PLACE_COUNT } place;

static void sweep_places(sweep *s, options *o, int *where)
{
    cross(s, where, o->routine & SOLVES ? PLACE_COUNT : IN_THE_RIGHT_SIDE);
    hold(s, &o->unit, false);
    mix_options(s, o);
}

// Full below and above the diagonal near each row, so that every row after it depends on it.
static pattern connected(void)
{
    return band_pattern(by_size(7, 150), 2, 2);
}

static void plant(job *j, place where, number value)
{
    const int row = j->scalars.rows / 3;
    const int side = (j->options.routine & SOLVES) && j->options.upper ? 1 : -1;
    if (where == IN_ALPHA) {
        j->alpha = value;
    } else if (where == IN_THE_RIGHT_SIDE) {
        j->right_sides[row] = value;
    } else {
        j->values[pattern_find(&j->scalars, row, where == ON_THE_DIAGONAL ? row : row + side)] =
            value;
    }
}

// The second and third count as "not yet" to a waiting kernel, as the first does. The fourth is
// signalling, and becomes the first when it is made quiet. The fifth does when it is negated.
static const nan_form nan_forms[] = {
    {0xFFFFFFFFFFFFFFFF, 0xFFFFFFFF, NAN_IN_BOTH_PARTS},
    {0xFFFFFFFF00000000, 0xFFFFFFFF, NAN_IN_THE_REAL_PART},
    {0xFFFFFFFF12345678, 0xFFFFFFFF, NAN_IN_THE_IMAGINARY_PART},
    {0xFFF7FFFFFFFFFFFF, 0xFFBFFFFF, NAN_IN_BOTH_PARTS},
    {0x7FFFFFFFFFFFFFFF, 0x7FFFFFFF, NAN_IN_BOTH_PARTS},
    {0x7FF0000000000001, 0x7F800001, NAN_IN_THE_REAL_PART},
    {0x7FF8000000000000, 0x7FC00000, NAN_IN_THE_IMAGINARY_PART},
};

static void nans_of_every_payload_spread_as_in_the_reference(void **state)
{
    options o = options_for(state);
    const pattern a = connected();
    int form = 0;
    int where = 0;
    sweep s = {0};
    if (o.routine & CLASSIC_CSR) {
        cross(&s, &form, by_size(5, COUNT_OF(nan_forms)));
    }
    mix(&s, &form, COUNT_OF(nan_forms));
    sweep_places(&s, &o, &where);
    while (sweep_next(&s)) {
        nan_form chosen = nan_forms[form];
        if (where == ON_THE_DIAGONAL && o.routine == SPILDLT0) {
            chosen.parts = NAN_IN_THE_REAL_PART; // it reads no other
        }
        job *j = analysed_job(&o, &a);
        store_nans_as(chosen);
        plant(j, where, NAN);
        job_run(j);
    }
}

static void infinities_spread_as_in_the_reference(void **state)
{
    options o = options_for(state);
    const pattern a = connected();
    int sign = 0;
    int where = 0;
    sweep s = {0};
    cross(&s, &o.turn, by_size(1, 4));
    mix_values(&s, &sign, (const int[]){1, -1}, 2);
    sweep_places(&s, &o, &where);
    while (sweep_next(&s)) {
        // IC0 reports a pivot of minus infinity, but not the NaN that it may be in complex.
        o.type = (o.routine & IC0S) && where == IN_A_DEPENDENCY ? type_real(o.type) : o.type;
        job *j = analysed_job(&o, &a);
        j->has_infinities = true;
        plant(j, where, sign * INFINITY);
        job_run(j);
        if (where == IN_THE_RIGHT_SIDE) {
            j->alpha = 0; // which does not hide it
            job_run(j);
        }
    }
}

// Such a block has no zeros that could multiply the NaN.
static void a_nan_stays_put_where_no_diagonal_block_is_stored(void **state)
{
    static const char *const plans[] = {"slices", "bands"};
    options o = options_for(state);
    const pattern empty = pattern_finish(&(pattern_builder){.rows = 1}, "no entries");
    int plan = 0;
    sweep s = {0};
    cross(&s, &plan, COUNT_OF(plans));
    cross_values(&s, &o.block_dim, (const int[]){2, 3, 6, 11}, 4);
    cross(&s, &o.unit, 2);
    while (sweep_next(&s)) {
        set_environment("BATON_PLAN", plans[plan]);
        job *j = analysed_afresh(&o, &empty);
        j->alpha = 1;
        for (int row = 0; row < o.block_dim; ++row) {
            j->right_sides[row] = row > 0 ? row : NAN;
        }
        const number *solution = job_run(j);
        for (int row = 1; row < o.block_dim; ++row) {
            EXPECT(solution[row] == row);
        }
    }
}

// A short division's correction step would make a NaN of it.
static void an_infinity_divided_by_a_pivot_block_stays_one(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(4, 1, 1);
    sweep s = {0};
    cross_values(&s, &o.block_dim, (const int[]){2, 3, 6}, 3);
    cross(&s, &o.type, REAL_TYPE_COUNT);
    while (sweep_next(&s)) {
        job *j = analysed_job(&o, &a);
        j->has_infinities = true;
        j->values[pattern_find(&j->scalars, 2 * o.block_dim, 2 * o.block_dim - 1)] = INFINITY;
        job_run(j);
    }
}

// In units of a subnormal number, with which all of this is exact.
static void scale_down(const job *j, number *numbers, size_t count)
{
    for (size_t k = 0; k < count; ++k) {
        numbers[k] *= type_real(j->options.type) == TYPE_S ? 0x1p-140L : 0x1p-1060L;
    }
}

static void subnormal_numbers_are_not_flushed(void **state)
{
    options o = options_for(state);
    int where = 0;
    sweep s = {0};
    cross(&s, &where, o.routine & SOLVES ? 3 : 1);
    cross_if_large(&s, &o.type, TYPE_COUNT);
    mix_storage(&s, &o);
    while (sweep_next(&s)) {
        job *j = literal_job(&o, o.routine & SOLVES ? "2 . . | 1 4 . | 3 2 8"
                                                    : "4 8 . | 8 32 16 | . 16 80");
        if (o.routine & SOLVES) {
            set_numbers(j->right_sides, "2 9 31");
            scale_down(j, where == 2 ? &j->alpha : j->right_sides, where == 2 ? 1 : 3);
        }
        if (where == 0) {
            scale_down(j, j->values, j->scalars.entries);
        }
        job_run(j);
    }
}

static void the_first_of_many_bad_pivots_is_reported_in_every_run(void **state)
{
    options o = options_for(state);
    const pattern a = shape_pattern(SHAPE_RANDOM, by_size(20, 3000));
    sweep s = {0};
    hold(&s, &o.unit, false);
    hold(&s, &o.type, TYPE_D);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        job *j = analysed_job(&o, &a);
        // Negative pivots make the matrix indefinite, and the later rows are in earlier levels.
        for (int row = j->scalars.rows / 2; row < j->scalars.rows; row += 3) {
            job_plant_pivot(j, 0, row, row < j->scalars.rows * 2 / 3 ? -3 : 0);
        }
        for (int run = 0; run < by_size(2, 4); ++run) {
            job_run(j);
        }
    }
}

#ifndef BATON_DOUBLE_ONLY

enum { EXPONENTS = 9, PHASES = 5, QUOTIENTS = EXPONENTS * EXPONENTS * PHASES };

typedef struct {
    number dividend;
    number divisor;
} division;

// One of a grid of divisions, or 1 / 1 where an operand or the quotient does not fit the type.
static division division_at(int type, int k)
{
    static const int wide[EXPONENTS] = {-1060, -1021, -600, -510, 0, 510, 600, 1022, 1023};
    static const int narrow[EXPONENTS] = {-140, -125, -75, -62, 0, 62, 75, 126, 127};
    const number phases[PHASES] = {make_number(1.25, 1.5), make_number(-1.875, 1.75),
                                   make_number(0, 1), make_number(1, 0x1p-40),
                                   make_number(0.875, -0.375)};
    const int *exponents = type == TYPE_Z ? wide : narrow;
    const number above = phases[k % PHASES] * ldexpl(1, exponents[k / PHASES % EXPONENTS]);
    const number below = phases[k / 7 % PHASES] * ldexpl(1, exponents[k / PHASES / EXPONENTS]);
    const division d = {round_to(type, above), round_to(type, below)};
    const long double size = cabsl(d.dividend / d.divisor);
    const bool fits = size < (type == TYPE_Z ? DBL_MAX : FLT_MAX) * (1 - 0x1p-20L) &&
                      size > (type == TYPE_Z ? DBL_MIN : FLT_MIN);
    return fits ? d : (division){1, 1};
}

// The matrix has a block with rows (divisor, 0) and (dividend, 1) for each division.
static void complex_division_does_not_overflow(void **state)
{
    options o = options_for(state);
    o.block_dim = 2;
    const bool solves = o.routine & SOLVES;
    const int step = by_size(7, 1);
    const pattern blocks = shape_pattern(SHAPE_DIAGONAL, QUOTIENTS / step);
    const pattern a = o.routine & CLASSIC_BSR ? blocks : pattern_expanded(&blocks, 2);
    for (o.type = TYPE_Z; o.type < TYPE_COUNT; ++o.type) {
        job *j = analysed_job(&o, &a);
        j->alpha = 1;
        for (int k = 0; k < blocks.rows; ++k) {
            const division d = division_at(o.type, k * step);
            set_numbers(j->values + 4 * k, "1 0 | 0 1");
            j->values[4 * k] = d.divisor;
            *(solves ? &j->right_sides[2 * k] : &j->values[4 * k + 2]) = d.dividend;
        }
        job_write(j);
        job_launch(j);
        const number *results = operand_read(solves ? &j->y.values : &j->a.values);
        for (int k = 0; k < blocks.rows; ++k) {
            const division d = division_at(o.type, k * step);
            const number quotient = d.dividend / d.divisor;
            expect_near("quotient", k * step, results[solves ? 2 * k : 4 * k + 2], quotient,
                        (double)(4 * type_roundoff(o.type) * cabsl(quotient)));
        }
    }
}

#endif

static const routine_test tests[] = {
    FOR_EACH(ALL_ROUTINES, nans_of_every_payload_spread_as_in_the_reference),
    FOR_EACH(ALL_ROUTINES, infinities_spread_as_in_the_reference),
    FOR_EACH(BSRSV | BSRSM, a_nan_stays_put_where_no_diagonal_block_is_stored),
    FOR_EACH(BSRILU0 | BSRIC0, an_infinity_divided_by_a_pivot_block_stays_one),
    FOR_EACH(CLASSIC | SPILDLT0, subnormal_numbers_are_not_flushed),
    FOR_EACH(WITH_PIVOTS, the_first_of_many_bad_pivots_is_reported_in_every_run),
#ifndef BATON_DOUBLE_ONLY
    FOR_EACH(CLASSIC & ~IC0S, complex_division_does_not_overflow),
#endif
};
ROUTINE_TESTS(GROUP_WAITS, tests)
