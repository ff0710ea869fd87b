// Extreme shapes and sizes. BATON_TEST_SIZE=huge gives those in docs/internals/testing.md.
#include "support/environment.h"
#include "support/formula_run.h"
#include "support/path.h"
#include "support/shapes.h"

#include <limits.h>
#include <string.h>

static formula chain(int rows)
{
    return (formula){"chain", rows, 1, 1, true, NO_ROW};
}

static formula diagonal(int rows)
{
    return (formula){"diagonal", rows, 1, 0, true, NO_ROW};
}

static formula hub_first(int rows)
{
    return (formula){"hub first", rows, 0, 0, true, 0};
}

static formula hub_in_the_middle(int rows)
{
    return (formula){"hub in the middle", rows, 0, 0, true, rows / 2};
}

static formula hub_last(int rows)
{
    return (formula){"hub last", rows, 0, 0, true, rows - 1};
}

static formula dense_triangle(int entries)
{
    const int rows = (int)sqrt(2.0 * entries);
    return (formula){"dense triangle", rows, 1, rows, false, NO_ROW};
}

static const options routines[] = {{.routine = CSRSV},
                                   {.routine = CSRILU0},
                                   {.routine = CSRIC0},
                                   {.routine = CSRSV, .upper = true},
                                   {.routine = SPILDLT0}};

static void print_costs(const formula_matrix *a, options o, formula_costs tenth, formula_costs full)
{
    print_message("cost: %-17s %8lld entries %8s%-6s analysis %8.2f -> %8.2f ms, call %8.3f -> "
                  "%8.3f ms, buffer %6.1f -> %6.1f MB\n",
                  a->f.name, (long long)a->entries, routine_name(o.routine),
                  o.upper ? "-upper" : "", 1e3 * tenth.analysis_seconds,
                  1e3 * full.analysis_seconds, 1e3 * tenth.compute_seconds,
                  1e3 * full.compute_seconds, 1e-6 * (double)tenth.buffer_bytes,
                  1e-6 * (double)full.buffer_bytes);
}

// The huge run also takes a tenth of the size, after a hundredth that loads the kernels, and prints
// the costs of both. It leaves out the routines from `huge_routines` on.
static void run_shape(formula (*shape_of)(int size), int size, int huge_routines)
{
    const bool huge = by_scale(false, false, true);
    const formula_matrix full = formula_matrix_create(shape_of(size), TYPE_D, false);
    if (!huge) {
        for (int r = 0; r < COUNT_OF(routines); ++r) {
            formula_run(&full, routines[r]);
        }
        return;
    }
    const formula_matrix tenth = formula_matrix_create(shape_of(size / 10), TYPE_D, false);
    const formula_matrix hundredth = formula_matrix_create(shape_of(size / 100), TYPE_D, false);
    for (int r = 0; r < huge_routines; ++r) {
        formula_run(&hundredth, routines[r]);
        const formula_costs before = formula_run(&tenth, routines[r]);
        print_costs(&full, routines[r], before, formula_run(&full, routines[r]));
    }
}

static void a_chain(void **state)
{
    (void)state;
    run_shape(chain, by_scale(70, 20000, 10000000), 3);
}

static void a_diagonal(void **state)
{
    (void)state;
    run_shape(diagonal, by_scale(70, 20000, 10000000), 3);
}

static void a_hub_first_in_the_middle_and_last(void **state)
{
    (void)state;
    const int rows = by_scale(140, 20000, 1000000);
    run_shape(hub_first, rows, 4);
    run_shape(hub_in_the_middle, rows, 4);
    run_shape(hub_last, rows, 4);
}

static void a_dense_triangle(void **state)
{
    (void)state;
    run_shape(dense_triangle, by_scale(700, 45000, 2000000), 3);
}

static const struct CMUnitTest shapes[] = {
    cmocka_unit_test(a_chain),
    cmocka_unit_test(a_diagonal),
    cmocka_unit_test(a_hub_first_in_the_middle_and_last),
    cmocka_unit_test(a_dense_triangle),
};
TEST_GROUP("shapes", GROUP_PLAIN, shapes)

// The rows of a layer depend on those of the layer before.
static void entries_past_two_to_the_31(void **state)
{
    (void)state;
    const int layer = by_scale(4, 300, 1 << 16);
    const int reach = by_scale(3, 255, 255);
    const formula f = {"layers", by_scale(5, 5, 130) * layer, layer, reach, false, NO_ROW};
    const formula_matrix a = formula_matrix_create(f, TYPE_COUNT > 1 ? TYPE_S : TYPE_D, true);
    EXPECT(by_scale(true, true, a.entries > (int64_t)INT_MAX + layer));
    formula_run(&a, (options){.routine = SPSV});
    formula_run(&a, (options){.routine = SPILU0});
}

// A GPU then hands over by flags, and says so.
static void values_past_two_to_the_31_bytes_fit_a_buffer_in_an_int(void **state)
{
    (void)state;
    set_environment("BATON_HANDOFF", "value");
#ifdef BATON_BACKEND_CPU
    const bool is_over_the_limit = false;
#else
    const bool is_over_the_limit = by_scale(false, false, true);
#endif
    const int layer = by_scale(8, 300, 1 << 16);
    const formula f = {"layers", by_scale(4, 10, 120) * layer, layer, 17, true, NO_ROW};
    const formula_matrix a = formula_matrix_create(f, TYPE_D, false);
    EXPECT(by_scale(true, true, a.entries * sizeof(double) > INT_MAX));
    for (int k = 0; k < 2; ++k) {
        const formula_costs costs =
            formula_run(&a, (options){.routine = k == 0 ? CSRILU0 : CSRIC0});
        EXPECT(costs.buffer_bytes <= INT_MAX);
        EXPECT_EQUAL(costs.fallback != NULL && strstr(costs.fallback, BUFFER_LIMIT) != NULL,
                     is_over_the_limit);
    }
}

// Two columns, or two instances, lie at the two ends of one array.
static void solve_far_apart(options o, char *array, int64_t distance)
{
    const pattern a = shape_pattern(SHAPE_LOCAL, by_size(9, 400));
    job *j = run_case(&o, &a);
    const size_t bytes = a.rows * type_bytes(o.type);
    char *near = j->y.values.device;
    char *far = array + distance * type_bytes(o.type);
    if (o.routine == SPSM) {
        EXPECT_SUCCESS(rocsparse_create_dnmat_descr((void *)&j->arguments.y_descr, a.rows, 2,
                                                    distance, array, type_datatype(o.type),
                                                    rocsparse_order_column));
        defer(release_matrix, j->arguments.y_descr);
    } else {
        EXPECT_SUCCESS(rocsparse_dnvec_set_values(j->arguments.y_descr, array));
        EXPECT_SUCCESS(rocsparse_dnvec_set_strided_batch(j->arguments.y_descr, 2, distance));
    }
    j->arguments.x_descr = j->arguments.y_descr;
    job_randomize(j);
    job_write(j);
    EXPECT_HIP(hipMemcpy(array, near, bytes, hipMemcpyDeviceToDevice));
    EXPECT_HIP(hipMemcpy(far, near + bytes, bytes, hipMemcpyDeviceToDevice));
    job_launch(j);
    EXPECT_HIP(hipMemcpy(near, array, bytes, hipMemcpyDeviceToDevice));
    EXPECT_HIP(hipMemcpy(near + bytes, far, bytes, hipMemcpyDeviceToDevice));
    job_check(j);
}

static void strides_past_two_to_the_31(void **state)
{
    (void)state;
    const int type = TYPE_COUNT > 1 ? TYPE_S : TYPE_D;
    const int64_t distance = 1000 + by_scale(0, 0, 1) * ((int64_t)1 << 31);
    char *array = device_alloc((distance + 1000) * type_bytes(type));
    solve_far_apart((options){.routine = SPSM, .type = type, .columns = 2, .in_place = true}, array,
                    distance);
    solve_far_apart((options){.routine = SPSV, .type = type, .batch = 2, .in_place = true}, array,
                    distance);
}

static const struct CMUnitTest offsets[] = {
    cmocka_unit_test(entries_past_two_to_the_31),
    cmocka_unit_test(values_past_two_to_the_31_bytes_fit_a_buffer_in_an_int),
    cmocka_unit_test(strides_past_two_to_the_31),
};
TEST_GROUP("offsets", GROUP_PLAIN, offsets)
