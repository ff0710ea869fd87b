// csritsv and spitsv: sweeps without a tolerance, and the exact solve with one.
#include "support/iterative.h"
#include "support/last_kernel.h"
#include "support/rectangle.h"

static const rocsparse_operation operations[] = {PLAIN, TRANSPOSE, CONJUGATE};

static client_matrix small_matrix(void)
{
    return client_csr_with_values(band_pattern(6, 2, 1), TYPE_D, 1);
}

// With one more element, which must stay NaN.
static void *blank_history(int type, int steps)
{
    const size_t bytes = (steps + 1) * type_bytes(type_real(type));
    return download(device_alloc(bytes), bytes);
}

static void expect_norm(int type, const void *history, int step, double norm, double bound)
{
    expect_near("history", step, load_number(type_real(type), history, step), norm, bound);
}

// Runs the check on each type, triangle and operation. Small runs take a third of these.
static void for_each_case(void (*check)(itsv_call *call, int turn))
{
    static const shape shapes[] = {SHAPE_LOCAL, SHAPE_HUBS, SHAPE_RANDOM, SHAPE_CHAIN, SHAPE_MESH};
    int turn = 0;
    for (int k = 0; k < TYPE_COUNT * 12; ++k) {
        const int type = k / 12;
        const int triangle = k % 12 / 3;
        if (by_size(k % 3 != (type + triangle) % 3, false)) {
            continue;
        }
        const size_t scope = scope_open();
        const pattern p = shape_pattern(shapes[turn % COUNT_OF(shapes)], by_size(36, 900));
        const client_matrix a = client_csr_with_values(p, type, turn / 2 % 2);
        describe_case("%c, %s, triangle %d, operation %d", type_letter(type), p.name, triangle,
                      k % 3);
        itsv_call call = itsv_prepared(&a, triangle, operations[k % 3]);
        check(&call, turn++);
        scope_close(scope);
    }
}

static void check_sweeps(itsv_call *call, int turn)
{
    enum { STEPS = 2 };
    const int type = call->a->type;
    const int free_sweeps = turn % 3;
    const bool on_device = turn % 2;
    call->alpha = random_number(type, 1);
    call->alpha_address = scalar_create(type, on_device, call->alpha);
    EXPECT_SUCCESS(rocsparse_set_pointer_mode(call->handle, (rocsparse_pointer_mode)on_device));
    const sweep_results expected = reference_sweeps(call, STEPS * (free_sweeps + 1));
    void *history = blank_history(type, STEPS);
    int count = STEPS;
    EXPECT_SUCCESS(free_sweeps == 0 ? itsv_solve(call, &count, NULL, history)
                                    : TYPED(type, csritsv_solve_ex, call->handle, &count,
                                            free_sweeps, NULL, history, ITSV_TAIL(call)));
    expect_swept(call, &expected);
    EXPECT_EQUAL(count, STEPS);
    EXPECT_KERNEL(call->handle, call->op == PLAIN ? "gather" : "scatter");
    for (int step = 0; step < STEPS; ++step) {
        expect_norm(type, history, step, expected.norms[step * (free_sweeps + 1) + free_sweeps],
                    expected.bound);
    }
    expect_norm(type, history, STEPS, NAN, 0);
}

static void without_a_tolerance_it_makes_the_sweeps_asked_for(void **state)
{
    (void)state;
    for_each_case(check_sweeps);
}

static void check_convergence(itsv_call *call, int turn)
{
    const int type = call->a->type;
    const sweep_results first = reference_sweeps(call, 1);
    const int limit = 1 + turn % 3;
    void *history = blank_history(type, limit);
    int count = limit;
    EXPECT_SUCCESS(itsv_solve(call, &count, real_on_host(type, 1e-4), history));
    expect_solved(call->a, call->triangle, call->op, call->x, call->y);
    EXPECT_EQUAL(count, 1);
    expect_norm(type, history, 0, first.norms[0], first.bound);
    for (int step = 1; step <= limit; ++step) {
        expect_norm(type, history, step, step == 1 && limit > 1 ? 0 : NAN, first.bound);
    }
}

static void with_a_tolerance_it_solves_in_one_step(void **state)
{
    (void)state;
    for_each_case(check_convergence);
}

// Long enough for several workgroups, and for the cpu's threads.
static void a_long_matrix_is_swept_and_measured(void **state)
{
    (void)state;
    const client_matrix a =
        client_csr_with_values(shape_pattern(SHAPE_CHAIN, by_size(600, 70000)), TYPE_D, 0);
    itsv_call call = itsv_prepared(&a, LOWER, PLAIN);
    check_sweeps(&call, 0);
}

static void as_many_sweeps_as_levels_solve_from_any_guess(void **state)
{
    (void)state;
    const client_matrix a = small_matrix();
    itsv_call call = itsv_prepared(&a, LOWER, PLAIN);
    call.y = client_blank_vectors(&a, 1);
    int count = a.rows;
    EXPECT_SUCCESS(itsv_solve(&call, &count, NULL, NULL));
    expect_solved(&a, LOWER, PLAIN, call.x, call.y);
}

static void a_result_that_fails_the_test_leaves_the_count(void **state)
{
    (void)state;
    enum { LIMIT = 4 };
    const client_matrix a = small_matrix();
    itsv_call call = itsv_prepared(&a, LOWER, PLAIN);
    upload_numbers(a.type, client_offset(&a, call.x, 3), &(number){NAN}, 1);
    double history[LIMIT + 1] = {0};
    int count = LIMIT;
    EXPECT_SUCCESS(itsv_solve(&call, &count, &(double){1e9}, history));
    EXPECT_EQUAL(count, LIMIT);
    for (int step = 0; step <= LIMIT; ++step) {
        expect_norm(a.type, history, step, step < LIMIT ? NAN : 0, 0);
    }
}

// The solve succeeds, and writes nothing.
static void expect_no_step(const itsv_call *call, int limit, int pivot)
{
    const sweep_results untouched = reference_sweeps(call, 0);
    for (int exact = 0; exact < 2; ++exact) {
        double history = 7;
        int count = limit;
        int position = 0;
        EXPECT_SUCCESS(itsv_solve(call, &count, exact ? &(double){1} : NULL, &history));
        EXPECT(count == limit && history == 7);
        expect_swept(call, &untouched);
        EXPECT_PIVOT(rocsparse_csritsv_zero_pivot(call->handle, call->descr, call->info, &position),
                     position, pivot);
    }
}

static void a_bad_pivot_or_no_step_leaves_y(void **state)
{
    (void)state;
    enum { ROWS = 6, MISSING = 4, ZERO = 2, BASE = 1 };
    pattern_builder builder = {.rows = ROWS};
    for (int i = 0; i < ROWS; ++i) {
        pattern_add(&builder, i, i == MISSING ? 0 : i);
        pattern_add(&builder, i, i - 1);
    }
    const client_matrix a =
        client_csr_with_values(pattern_finish(&builder, "bidiagonal"), TYPE_D, BASE);
    itsv_call call = itsv_prepared(&a, LOWER, PLAIN);
    int position = 0;
    EXPECT_PIVOT(rocsparse_csritsv_zero_pivot(call.handle, call.descr, call.info, &position),
                 position, MISSING + BASE);
    expect_no_step(&call, 3, MISSING + BASE);
    a.values[pattern_find(&a.scalars, ZERO, ZERO)] = 0;
    client_upload_values(&a);
    expect_no_step(&call, 3, ZERO + BASE);
    call.triangle = LOWER | UNIT;
    client_set_triangle(call.descr, call.triangle);
    expect_no_step(&call, 0, -1);
    check_convergence(&call, 1);
}

static void one_analysis_serves_every_triangle_until_it_is_forced_or_cleared(void **state)
{
    (void)state;
    const client_matrix a = client_csr_with_values(band_pattern(9, 2, 1), TYPE_D, 0);
    const client_matrix other = client_csr_with_values(band_pattern(9, 1, 2), TYPE_D, 0);
    itsv_call call = itsv_prepared(&a, LOWER, PLAIN);
    for (int round = 0; round < 2; ++round) {
        for (int k = 0; k < 4; ++k) {
            call.triangle = k % 2;
            call.op = operations[k / 2];
            client_set_triangle(call.descr, call.triangle);
            check_convergence(&call, 1);
        }
        call.a = &other;
        EXPECT_SUCCESS(itsv_analyse(&call, FORCE));
    }
    EXPECT_SUCCESS(rocsparse_csritsv_clear(call.handle, call.descr, call.info));
    EXPECT_STATUS(itsv_solve(&call, &(int){1}, NULL, NULL), rocsparse_status_invalid_pointer);
}

static void empty_matrices_need_no_buffer(void **state)
{
    (void)state;
    for (int rows = 0; rows <= 3; rows += 3) {
        pattern_builder builder = {.rows = rows};
        const client_matrix a =
            client_csr_with_values(pattern_finish(&builder, "empty"), TYPE_D, 0);
        itsv_call call = itsv_prepared(&a, UPPER, PLAIN);
        EXPECT(call.buffer == NULL);
        expect_no_step(&call, 2, rows > 0 ? 0 : -1);
        if (rows > 0) {
            call = itsv_prepared(&a, UPPER | UNIT, TRANSPOSE);
            check_convergence(&call, 1);
            check_sweeps(&call, 0);
        }
    }
}

static void bad_calls_are_refused(void **state)
{
    (void)state;
    const client_matrix a = small_matrix();
    const client_matrix smaller = client_csr_with_values(band_pattern(5, 2, 1), TYPE_D, 1);
    const itsv_call good = itsv_prepared(&a, LOWER, PLAIN);
    const sweep_results untouched = reference_sweeps(&good, 0);
    int count = 2;
    EXPECT_STATUS(itsv_solve(&good, NULL, NULL, NULL), rocsparse_status_invalid_pointer);
    EXPECT_STATUS(itsv_solve(&good, &(int){-1}, NULL, NULL), rocsparse_status_invalid_size);
    EXPECT_STATUS(
        rocsparse_dcsritsv_solve_ex(good.handle, &count, -1, NULL, NULL, ITSV_TAIL(&good)),
        rocsparse_status_invalid_size);
    itsv_call call = good;
    call.x = call.y;
    EXPECT_STATUS(itsv_solve(&call, &count, NULL, NULL), rocsparse_status_invalid_pointer);
    call = good;
    call.a = &smaller;
    EXPECT_STATUS(itsv_solve(&call, &count, NULL, NULL), rocsparse_status_invalid_size);
    begin_handle_capture();
    const rocsparse_status captured = itsv_solve(&good, &count, NULL, NULL);
    (void)end_handle_capture();
    EXPECT_STATUS(captured, rocsparse_status_internal_error);
    EXPECT_SUCCESS(rocsparse_set_mat_type(good.descr, rocsparse_matrix_type_symmetric));
    EXPECT_STATUS(itsv_analyse(&good, FORCE), rocsparse_status_not_implemented);
    EXPECT_SUCCESS(rocsparse_set_mat_type(good.descr, rocsparse_matrix_type_triangular));
    EXPECT_SUCCESS(itsv_analyse(&good, FORCE));
    EXPECT_SUCCESS(rocsparse_set_mat_storage_mode(good.descr, rocsparse_storage_mode_unsorted));
    EXPECT_STATUS(itsv_analyse(&good, FORCE), rocsparse_status_requires_sorted_storage);
    expect_swept(&good, &untouched);
}

// Broken columns spoil only the rows that depend on them, and broken pointers nothing outside y.
static void structure_that_breaks_after_the_analysis_does_no_harm(void **state)
{
    (void)state;
    const client_matrix a = small_matrix();
    itsv_call call = itsv_prepared(&a, LOWER | UNIT, PLAIN);
    call.y = client_random_vectors(&a, 2);
    const number beyond = download_numbers(a.type, call.y, a.rows + 1)[a.rows];
    const sweep_results expected = reference_sweeps(&call, 2);
    upload(a.col_ind + a.entries - 2, (const int[]){INT_MIN, INT_MAX}, 2 * sizeof(int));
    EXPECT_STATUS(itsv_analyse(&call, FORCE), rocsparse_status_invalid_value);
    EXPECT_SUCCESS(itsv_solve(&call, &(int){2}, NULL, NULL));
    expect_near("y", 4, download_numbers(a.type, call.y, a.rows)[4], expected.y[4], expected.bound);
    upload(a.row_ptr + 4, (const int[]){INT_MAX, INT_MIN}, 2 * sizeof(int));
    EXPECT_SUCCESS(itsv_solve(&call, &(int){2}, NULL, NULL));
    call.op = TRANSPOSE;
    EXPECT_SUCCESS(itsv_solve(&call, &(int){2}, NULL, NULL));
    EXPECT_STATUS(itsv_solve(&call, &(int){2}, &(double){1}, NULL), rocsparse_status_invalid_value);
    EXPECT(download_numbers(a.type, call.y, a.rows + 1)[a.rows] == beyond);
}

typedef struct {
    const itsv_call *call;
    rocsparse_spmat_descr matrix;
    int count;
    size_t bytes;
    void *buffer;
} generic_call;

static rocsparse_status spitsv(generic_call *g, rocsparse_spitsv_stage stage, const void *tol)
{
    const itsv_call *call = g->call;
    return rocsparse_spitsv(call->handle, &g->count, tol, NULL, call->op, call->alpha_address,
                            g->matrix, client_dnvec(call->a, call->x),
                            client_dnvec(call->a, call->y), type_datatype(call->a->type),
                            rocsparse_spitsv_alg_default, stage, &g->bytes, g->buffer);
}

static void destroy_matrix(void *matrix)
{
    EXPECT_SUCCESS(rocsparse_destroy_spmat_descr(matrix));
}

// Lower, and not unit.
static rocsparse_spmat_descr with_index_types(const client_matrix *a, bool wide_pointers,
                                              bool wide_columns)
{
    const rocsparse_indextype types[] = {rocsparse_indextype_i32, rocsparse_indextype_i64};
    rocsparse_spmat_descr matrix = NULL;
    EXPECT_SUCCESS(rocsparse_create_csr_descr(
        &matrix, a->rows, a->rows, a->entries,
        device_indices_from(a->scalars.row_ptr, a->rows + 1, a->base, wide_pointers),
        device_indices_from(a->scalars.columns, a->entries, a->base, wide_columns), a->val,
        types[wide_pointers], types[wide_columns], (rocsparse_index_base)a->base,
        type_datatype(a->type)));
    defer(destroy_matrix, matrix);
    return matrix;
}

static void spitsv_sweeps_and_solves_with_each_pair_of_index_types(void **state)
{
    (void)state;
    for (int k = 0; k < 4; ++k) {
        const int type = k % TYPE_COUNT;
        const client_matrix a =
            client_csr_with_values(shape_pattern(SHAPE_LOCAL, by_size(30, 500)), type, k % 2);
        const itsv_call call =
            itsv_unprepared(&a, k == 3 ? UPPER | UNIT : LOWER, operations[k % 3]);
        generic_call g = {.call = &call, .count = 2};
        g.matrix = k == 3 ? client_spmat(&a, call.triangle) : with_index_types(&a, k > 0, k > 1);
        EXPECT_SUCCESS(spitsv(&g, rocsparse_spitsv_stage_buffer_size, NULL));
        g.buffer = device_alloc(g.bytes);
        EXPECT_STATUS(spitsv(&g, rocsparse_spitsv_stage_compute, NULL),
                      rocsparse_status_invalid_pointer);
        EXPECT_SUCCESS(spitsv(&g, rocsparse_spitsv_stage_preprocess, NULL));
        const sweep_results expected = reference_sweeps(&call, g.count);
        EXPECT_SUCCESS(spitsv(&g, rocsparse_spitsv_stage_compute, NULL));
        expect_swept(&call, &expected);
        EXPECT_SUCCESS(spitsv(&g, rocsparse_spitsv_stage_compute, real_on_host(type, 1e-4)));
        expect_solved(&a, call.triangle, call.op, call.x, call.y);
        EXPECT_EQUAL(g.count, 1);
    }
}

static void spitsv_takes_only_csr_with_pointers_as_wide_as_its_columns(void **state)
{
    (void)state;
    const client_matrix a = small_matrix();
    const itsv_call call = itsv_unprepared(&a, LOWER, PLAIN);
    generic_call g = {.call = &call, .matrix = with_index_types(&a, false, true)};
    EXPECT_STATUS(spitsv(&g, rocsparse_spitsv_stage_buffer_size, NULL),
                  rocsparse_status_not_implemented);
    EXPECT_SUCCESS(rocsparse_create_coo_descr(&g.matrix, a.rows, a.rows, a.entries, a.col_ind,
                                              a.col_ind, a.val, rocsparse_indextype_i32,
                                              rocsparse_index_base_one, type_datatype(a.type)));
    defer(destroy_matrix, g.matrix);
    EXPECT_STATUS(spitsv(&g, rocsparse_spitsv_stage_buffer_size, NULL),
                  rocsparse_status_not_implemented);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(without_a_tolerance_it_makes_the_sweeps_asked_for),
    cmocka_unit_test(with_a_tolerance_it_solves_in_one_step),
    cmocka_unit_test(a_long_matrix_is_swept_and_measured),
    cmocka_unit_test(as_many_sweeps_as_levels_solve_from_any_guess),
    cmocka_unit_test(a_result_that_fails_the_test_leaves_the_count),
    cmocka_unit_test(a_bad_pivot_or_no_step_leaves_y),
    cmocka_unit_test(one_analysis_serves_every_triangle_until_it_is_forced_or_cleared),
    cmocka_unit_test(empty_matrices_need_no_buffer),
    cmocka_unit_test(bad_calls_are_refused),
    cmocka_unit_test(structure_that_breaks_after_the_analysis_does_no_harm),
    cmocka_unit_test(spitsv_sweeps_and_solves_with_each_pair_of_index_types),
    cmocka_unit_test(spitsv_takes_only_csr_with_pointers_as_wide_as_its_columns),
};
TEST_GROUP("iterative", GROUP_PLAIN, tests)
