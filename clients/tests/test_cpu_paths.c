// Cases that take the cpu back end down each of its paths.
#include "support/path.h"
#include "support/shapes.h"

#ifdef BATON_BACKEND_CPU

static bool has_every_diagonal(const pattern *a)
{
    for (int row = 0; row < a->rows; ++row) {
        if (pattern_find(a, row, row) < 0) {
            return false;
        }
    }
    return true;
}

// Packed rows serve a diagonal that is unit or whole.
static void check_both_triangles(const char *kernel, options o, const pattern *a)
{
    sweep s = {0};
    cross(&s, &o.upper, 2);
    cross_values(&s, &o.unit, (const int[]){true, false}, has_every_diagonal(a) ? 2 : 1);
    mix(&s, &o.type, TYPE_COUNT);
    mix(&s, &o.in_place, 2);
    while (sweep_next(&s)) {
        run_on_kernel(kernel, &o, a);
    }
}

// The first row's diagonal would lie before the values, and the last row's after them.
static void packed_rows_need_no_stored_diagonal(void **state)
{
    const int rows = 50;
    pattern_builder builder = {.rows = rows};
    for (int i = 1; i < rows; ++i) {
        pattern_add(&builder, i, i - 1);
        pattern_add(&builder, i, i - 3);
    }
    const pattern a = pattern_finish(&builder, "strict triangle");
    check_both_triangles("packed loop", options_for(state), &a);
    run_on_kernel("loop", &(options){.routine = CSRSV}, &a);
}

// Each takes several windows, and most have values enough to be fetched ahead.
static void packed_rows_are_reordered_in_many_windows(void **state)
{
    static const shape kinds[] = {SHAPE_MESH,  SHAPE_CHAIN, SHAPE_RANDOM,
                                  SHAPE_LOCAL, SHAPE_HOLES, SHAPE_HUBS};
    for (int k = 0; k < COUNT_OF(kinds); ++k) {
        const pattern a = shape_pattern(kinds[k], by_size(7000, 30000));
        check_both_triangles("packed loop", options_for(state), &a);
    }
}

// Each task has a segment of its own.
static void threads_share_packed_rows(void **state)
{
    static const shape kinds[] = {SHAPE_MESH, SHAPE_RANDOM, SHAPE_HOLES, SHAPE_HUBS};
    for (int k = 0; k < COUNT_OF(kinds); ++k) {
        const pattern a = shape_pattern(kinds[k], by_size(7000, 30000));
        check_both_triangles("packed threads", options_for(state), &a);
    }
}

// A transposed solve's values do not lie side by side, so its rows are not packed.
static void the_loop_and_threads_serve_every_routine(void **state)
{
    const pattern a = shape_pattern(SHAPE_MESH, by_size(100, 2500));
    options o = options_for(state);
    o.operation = o.routine & SOLVES ? OP_TRANSPOSE : OP_NONE;
    o.block_dim = 2;
    o.columns = 9;
    run_on_kernel("loop", &o, &a);
    run_on_kernel("threads", &o, &a);
}

static const routine_test tests[] = {
    FOR_EACH(CSRSV, packed_rows_need_no_stored_diagonal),
    FOR_EACH(CSRSV, packed_rows_are_reordered_in_many_windows),
    FOR_EACH(CSRSV, threads_share_packed_rows),
    FOR_EACH(ALL_ROUTINES, the_loop_and_threads_serve_every_routine),
};
ROUTINE_TESTS(GROUP_WAITS, tests)

#endif
