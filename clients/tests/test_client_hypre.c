// hypre's ILU and Gauss-Seidel smoother: one descriptor that is flipped between the triangles, and
// csrsv's pivot query on an info that has seen only csrilu0.
#include "support/iterative.h"

typedef struct {
    client_matrix *a;
    rocsparse_mat_descr descr;
    rocsparse_mat_info infos[2];
    void *buffer;
} smoother;

// hypre stores each row's diagonal first, and sorts before it calls.
static void sort_rows(const client_matrix *a, rocsparse_mat_descr descr)
{
    const pattern *p = &a->scalars;
    int *columns = host_alloc(p->entries, sizeof *columns);
    number *values = host_alloc(p->entries, sizeof *values);
    for (int i = 0; i < p->rows; ++i) {
        const int first = p->row_ptr[i];
        const int diagonal = pattern_find(p, i, i) < 0 ? first : pattern_find(p, i, i);
        for (int k = first; k < p->row_ptr[i + 1]; ++k) {
            const int shifted = k <= diagonal ? k - 1 : k;
            const int from = k == first ? diagonal : shifted;
            columns[k] = p->columns[from];
            values[k] = a->values[from];
        }
    }
    upload(a->col_ind, columns, p->entries * sizeof *columns);
    device_fill(a->val, 0xff, p->entries * type_bytes(a->type));
    const void *unsorted = device_numbers(a->type, values, p->entries);
    int *order = device_alloc(p->entries * sizeof *order);
    rocsparse_handle handle = client_handle();
    size_t bytes = 0;
    EXPECT_SUCCESS(rocsparse_csrsort_buffer_size(handle, a->rows, a->rows, a->entries, a->row_ptr,
                                                 a->col_ind, &bytes));
    EXPECT_SUCCESS(rocsparse_create_identity_permutation(handle, a->entries, order));
    EXPECT_SUCCESS(rocsparse_csrsort(handle, a->rows, a->rows, a->entries, descr, a->row_ptr,
                                     a->col_ind, order, device_alloc(bytes)));
    EXPECT_SUCCESS(REAL_TYPED(a->type, gthr, handle, a->entries, unsorted, a->val, order,
                              rocsparse_index_base_zero));
}

// The pivots are those expected after the analysis and after the factorization.
static void factorize(const client_matrix *a, rocsparse_mat_descr descr, int missing, int zero)
{
    const size_t scope = scope_open();
    rocsparse_handle handle = client_handle();
    rocsparse_mat_info info = client_info();
    size_t bytes = 0;
    int position = 0;
    sort_rows(a, descr);
    EXPECT_SUCCESS(REAL_TYPED(a->type, csrilu0_buffer_size, handle, a->rows, a->entries, descr,
                              CSR_OF(a), info, &bytes));
    void *buffer = device_alloc(bytes);
    EXPECT_SUCCESS(REAL_TYPED(a->type, csrilu0_analysis, handle, a->rows, a->entries, descr,
                              CSR_OF(a), info, REUSE, AUTO, buffer));
    EXPECT_PIVOT(rocsparse_csrsv_zero_pivot(handle, descr, info, &position), position, missing);
    EXPECT_SUCCESS(REAL_TYPED(a->type, csrilu0, handle, a->rows, a->entries, descr, CSR_OF(a), info,
                              AUTO, buffer));
    EXPECT_PIVOT(rocsparse_csrsv_zero_pivot(handle, descr, info, &position), position, zero);
    scope_close(scope);
}

// Each triangle is analysed at its first use, which replaces the buffer.
static void solve(smoother *s, int triangle, const void *x, void *y)
{
    const client_matrix *a = s->a;
    rocsparse_handle handle = client_handle();
    rocsparse_mat_info *info = &s->infos[triangle & UPPER];
    client_set_triangle(s->descr, triangle);
    if (*info == NULL) {
        size_t bytes = 0;
        int position = 0;
        *info = client_info();
        EXPECT_SUCCESS(REAL_TYPED(a->type, csrsv_buffer_size, handle, PLAIN, a->rows, a->entries,
                                  s->descr, CSR_OF(a), *info, &bytes));
        s->buffer = device_alloc(bytes);
        EXPECT_SUCCESS(REAL_TYPED(a->type, csrsv_analysis, handle, PLAIN, a->rows, a->entries,
                                  s->descr, CSR_OF(a), *info, REUSE, AUTO, s->buffer));
        EXPECT_PIVOT(rocsparse_csrsv_zero_pivot(handle, s->descr, *info, &position), position, -1);
    }
    EXPECT_SUCCESS(REAL_TYPED(a->type, csrsv_solve, handle, PLAIN, a->rows, a->entries,
                              client_one(a->type), s->descr, CSR_OF(a), *info, x, y, AUTO,
                              s->buffer));
    expect_solved(a, triangle, PLAIN, x, y);
}

// A part of a larger array, aligned only as one value is.
static void *part_of(const client_matrix *a, void *two_vectors)
{
    return client_offset(a, two_vectors, 1);
}

static void replay_ilu(int type)
{
    client_matrix a = client_mesh((client_format){.type = type});
    smoother s = {.a = &a, .descr = client_descr(&a, LOWER)};
    client_new_values(&a);
    factorize(&a, s.descr, -1, -1);
    expect_factors(&a, ILU0);
    for (int cycle = 0; cycle < 2; ++cycle) {
        void *between = part_of(&a, client_blank_vectors(&a, 2));
        solve(&s, LOWER | UNIT, part_of(&a, client_random_vectors(&a, 2)), between);
        solve(&s, UPPER, between, part_of(&a, client_blank_vectors(&a, 2)));
    }
}

static void hypre_flips_one_descriptor_and_replaces_the_buffer(void **state)
{
    (void)state;
    for_each_type(REAL_TYPE_COUNT, replay_ilu);
}

// The product gets the descriptor as the last solve left it, and must use the whole matrix.
static void expect_residual_product(const smoother *s, const void *x)
{
    const client_matrix *a = s->a;
    rocsparse_mat_info info = client_info();
    void *y = client_blank_vectors(a, 1);
    EXPECT_SUCCESS(REAL_TYPED(a->type, csrmv_analysis, client_handle(), PLAIN, a->rows, a->rows,
                              a->entries, s->descr, CSR_OF(a), info));
    EXPECT_SUCCESS(REAL_TYPED(a->type, csrmv, client_handle(), PLAIN, a->rows, a->rows, a->entries,
                              client_one(a->type), s->descr, CSR_OF(a), info, x,
                              scalar_create(a->type, false, 0), y));
    expect_product(a, x, y);
}

static void replay_gauss_seidel(int type)
{
    client_matrix a = client_mesh((client_format){.type = type});
    smoother s = {.a = &a, .descr = client_descr(&a, LOWER)};
    const void *x = client_random_vectors(&a, 1);
    void *y = client_blank_vectors(&a, 1);
    client_new_values(&a);
    sort_rows(&a, s.descr);
    for (int side = LOWER; side <= UPPER; ++side) {
        solve(&s, side, x, y);
        expect_residual_product(&s, y);
    }
    // In place of a zero, to make that unknown 0.
    const int row = a.rows / 2;
    a.values[pattern_find(&a.scalars, row, row)] = INFINITY;
    client_upload_values(&a);
    for (int side = LOWER; side <= UPPER; ++side) {
        solve(&s, side, x, y);
        EXPECT(download_numbers(type, y, a.rows)[row] == 0);
    }
}

static void hypre_smooths_with_the_whole_matrix_and_infinite_diagonals(void **state)
{
    (void)state;
    for_each_type(REAL_TYPE_COUNT, replay_gauss_seidel);
}

static void hypre_hears_of_csrilu0s_pivots_from_csrsv(void **state)
{
    (void)state;
    enum { ROWS = 6, MISSING = 4, ZERO = 2 };
    pattern_builder builder = {.rows = ROWS};
    for (int i = 0; i < ROWS; ++i) {
        pattern_add(&builder, i, i == MISSING ? 0 : i);
        pattern_add(&builder, i, i + 1);
    }
    client_matrix a = client_matrix_of(pattern_finish(&builder, "bidiagonal"), (client_format){0});
    client_new_values(&a);
    a.values[pattern_find(&a.scalars, ZERO, ZERO)] = 0;
    factorize(&a, client_descr(&a, LOWER), MISSING, ZERO);
}

// A zeroed guess, ten free sweeps a step, and a buffer that is freed at once.
static void factorize_iteratively(client_matrix *a, rocsparse_itilu0_alg alg, int option)
{
    const size_t scope = scope_open();
    sort_rows(a, client_descr(a, LOWER));
    itilu0_call call = itilu0_prepared(a, alg, option, 100);
    device_fill(call.ilu0, 0, a->entries * type_bytes(a->type));
    EXPECT_SUCCESS(REAL_TYPED(a->type, csritilu0_compute_ex, call.handle, alg, option, &call.count,
                              10, 1e-6F, ITILU0_TAIL(&call)));
    EXPECT_EQUAL(call.count, 1);
    if (option & rocsparse_itilu0_option_convergence_history) {
        const number *history = itilu0_history(&call, false);
        expect_near("the residual", 0, history[call.count], 0, 1e-6);
    }
    expect_itilu0_factors(&call);
    scope_close(scope);
}

static void replay_iterative_setup(int type)
{
    client_matrix a = client_mesh((client_format){.type = type});
    client_new_values(&a);
    for (int setup_type = 1; setup_type <= 4; ++setup_type) {
        factorize_iteratively(&a, (rocsparse_itilu0_alg)setup_type,
                              setup_type % 2 == 0 ? ITILU0_MEASURED : 0);
    }
}

static void hypre_sets_up_ilu_with_each_iterative_algorithm(void **state)
{
    (void)state;
    for_each_type(REAL_TYPE_COUNT, replay_iterative_setup);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(hypre_sets_up_ilu_with_each_iterative_algorithm),
    cmocka_unit_test(hypre_flips_one_descriptor_and_replaces_the_buffer),
    cmocka_unit_test(hypre_smooths_with_the_whole_matrix_and_infinite_diagonals),
    cmocka_unit_test(hypre_hears_of_csrilu0s_pivots_from_csrsv),
};
TEST_GROUP("clients", GROUP_PLAIN, tests)
