// The cpu back end's solve of one vector, which takes the rows in an order of its own.
#include "support/job.h"
#include "support/shapes.h"

#ifdef BATON_BACKEND_CPU

static void check_both_triangles(options o, const pattern *a)
{
    sweep s = {0};
    cross(&s, &o.upper, 2);
    cross(&s, &o.unit, 2);
    mix(&s, &o.type, TYPE_COUNT);
    mix(&s, &o.in_place, 2);
    while (sweep_next(&s)) {
        run_case(&o, a);
    }
}

// The first row's diagonal would lie before the values, and the last row's after them.
static void no_diagonal_needs_to_be_stored(void **state)
{
    const int rows = 50;
    pattern_builder builder = {.rows = rows};
    for (int i = 1; i < rows; ++i) {
        pattern_add(&builder, i, i - 1);
        pattern_add(&builder, i, i - 3);
    }
    const pattern a = pattern_finish(&builder, "strict triangle");
    check_both_triangles(options_for(state), &a);
}

// Each takes several windows, and most have values enough to be fetched ahead.
static void rows_are_reordered_in_many_windows(void **state)
{
    static const shape kinds[] = {SHAPE_MESH,  SHAPE_CHAIN, SHAPE_RANDOM,
                                  SHAPE_LOCAL, SHAPE_HOLES, SHAPE_HUBS};
    for (int k = 0; k < COUNT_OF(kinds); ++k) {
        const pattern a = shape_pattern(kinds[k], by_size(7000, 30000));
        check_both_triangles(options_for(state), &a);
    }
}

static const routine_test tests[] = {
    FOR_EACH(CSRSV, no_diagonal_needs_to_be_stored),
    FOR_EACH(CSRSV, rows_are_reordered_in_many_windows),
};
ROUTINE_TESTS(GROUP_WAITS, tests)

#endif
