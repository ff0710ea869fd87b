// Ginkgo, AMDGPU.jl, CuPy and PyTorch. Each makes an info for one operation, and destroys it and
// the buffer while that is still queued.
#include "support/client.h"

enum { COLUMNS = 3 };

static void factorize_and_forget(client_matrix *a)
{
    const size_t scope = scope_open();
    rocsparse_handle handle = client_handle();
    rocsparse_mat_descr descr = client_descr(a, LOWER);
    size_t bytes = 0;
    EXPECT_SUCCESS(TYPED(a->type, csrilu0_buffer_size, handle, a->rows, a->entries, descr,
                         CSR_OF(a), client_info(), &bytes));
    void *buffer = device_alloc(bytes);
    rocsparse_mat_info info = client_info(); // made last, so that it goes first
    EXPECT_SUCCESS(TYPED(a->type, csrilu0_analysis, handle, a->rows, a->entries, descr, CSR_OF(a),
                         info, FORCE, AUTO, buffer));
    EXPECT_SUCCESS(
        TYPED(a->type, csrilu0, handle, a->rows, a->entries, descr, CSR_OF(a), info, AUTO, buffer));
    scope_close(scope);
}

// Solves `columns` vectors one at a time. Alpha lives only as long as each call.
static void solve_and_forget(const client_matrix *a, int triangle, rocsparse_operation op,
                             const void *x, void *y, int columns)
{
    const size_t scope = scope_open();
    rocsparse_handle handle = client_handle();
    rocsparse_mat_descr descr = client_descr(a, triangle);
    rocsparse_mat_info info = client_info();
    void *alpha = client_one(a->type);
    size_t bytes = 0;
    int position = 0;
    EXPECT_SUCCESS(TYPED(a->type, csrsv_buffer_size, handle, op, a->rows, a->entries, descr,
                         CSR_OF(a), info, &bytes));
    void *buffer = device_alloc(bytes);
    EXPECT_SUCCESS(TYPED(a->type, csrsv_analysis, handle, op, a->rows, a->entries, descr, CSR_OF(a),
                         info, FORCE, AUTO, buffer));
    EXPECT_PIVOT(rocsparse_csrsv_zero_pivot(handle, descr, info, &position), position, -1);
    for (int j = 0; j < columns; ++j) {
        scalar_set(a->type, false, alpha, 1);
        EXPECT_SUCCESS(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode_host));
        EXPECT_SUCCESS(TYPED(a->type, csrsv_solve, handle, op, a->rows, a->entries, alpha, descr,
                             CSR_OF(a), info, client_offset(a, x, j * a->rows),
                             client_offset(a, y, j * a->rows), AUTO, buffer));
        EXPECT_SUCCESS(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode_device));
        scalar_set(a->type, false, alpha, NAN);
    }
    scope_close(scope);
}

static void expect_columns(const client_matrix *a, int triangle, rocsparse_operation op,
                           const void *x, const void *y)
{
    for (int j = 0; j < COLUMNS; ++j) {
        const int first = j * a->scalars.rows;
        expect_solved(a, triangle, op, client_offset(a, x, first), client_offset(a, y, first));
    }
}

static void replay_ginkgo(int type)
{
    client_matrix a = client_mesh((client_format){.type = type});
    const void *x = client_random_vectors(&a, COLUMNS);
    void *y = client_blank_vectors(&a, COLUMNS);
    client_new_values(&a);
    factorize_and_forget(&a);
    expect_factors(&a, ILU0);
    solve_and_forget(&a, UPPER, PLAIN, x, y, COLUMNS);
    expect_columns(&a, UPPER, PLAIN, x, y);
}

// CSC goes in as CSR, with the operation and the triangle swapped.
static void replay_julia(int type)
{
    client_matrix a = client_mesh((client_format){.type = type, .base = 1});
    const void *x = client_random_vectors(&a, 1);
    client_new_values(&a);
    factorize_and_forget(&a);
    expect_factors(&a, ILU0);
    for (int op = PLAIN; op <= CONJUGATE; ++op) {
        const int triangle = op == TRANSPOSE ? UPPER : LOWER;
        void *y = client_copy(&a, x, 1);
        solve_and_forget(&a, triangle, (rocsparse_operation)op, y, y, 1);
        expect_solved(&a, triangle, (rocsparse_operation)op, x, y);
    }
}

// A right-hand side in C order goes in as transposed, and is read back in that layout.
static void replay_cupy(int type)
{
    client_matrix a = client_mesh((client_format){.type = type});
    rocsparse_handle handle = client_handle();
    const void *one = client_one(type);
    client_new_values(&a);
    for (int columns = 1; columns <= COLUMNS; columns += COLUMNS - 1) {
        const rocsparse_operation op = columns == 1 ? TRANSPOSE : PLAIN;
        const void *x = client_random_vectors(&a, columns);
        void *y = client_copy(&a, x, columns);
        const size_t scope = scope_open();
        rocsparse_mat_descr descr = client_descr(&a, LOWER);
        rocsparse_mat_info info = client_info();
        size_t bytes = 0;
#define CSRSM(stage, ...)                                                                          \
    EXPECT_SUCCESS(TYPED(type, csrsm_##stage, handle, op, TRANSPOSE, a.rows, columns, a.entries,   \
                         one, descr, CSR_OF(&a), y, columns, info, __VA_ARGS__))
        CSRSM(buffer_size, AUTO, &bytes);
        void *buffer = device_alloc(bytes);
        CSRSM(analysis, FORCE, AUTO, buffer);
        CSRSM(solve, AUTO, buffer);
        scope_close(scope);
        for (int j = 0; j < columns; ++j) {
            expect_solved_strided(&a, LOWER, op, client_offset(&a, x, j), client_offset(&a, y, j),
                                  columns);
        }
    }
}

static void replay_pytorch(int type)
{
    rocsparse_handle handle = client_handle();
    for (int transposed = 0; transposed < 2; ++transposed) {
        const rocsparse_operation op = transposed ? TRANSPOSE : PLAIN;
        client_matrix a = client_mesh((client_format){type, 2, .column_blocks = transposed});
        const void *x = client_random_vectors(&a, COLUMNS);
        void *y = client_blank_vectors(&a, COLUMNS);
        client_new_values(&a);
        const size_t scope = scope_open();
        rocsparse_mat_descr descr = client_descr(&a, UPPER);
        rocsparse_mat_info info = client_info();
        size_t bytes = 0;
#define BSRSM(stage, ...)                                                                          \
    EXPECT_SUCCESS(TYPED(type, bsrsm_##stage, handle, a.dir, op, PLAIN, a.rows, COLUMNS,           \
                         a.entries, __VA_ARGS__))
        BSRSM(buffer_size, descr, BSR_OF(&a), info, &bytes);
        void *buffer = device_alloc(bytes);
        BSRSM(analysis, descr, BSR_OF(&a), info, FORCE, AUTO, buffer);
        BSRSM(solve, client_one(type), descr, BSR_OF(&a), info, x, a.scalars.rows, y,
              a.scalars.rows, AUTO, buffer);
        scope_close(scope);
        expect_columns(&a, UPPER, op, x, y);
    }
}

static void ginkgo_solves_column_by_column_with_alpha_on_the_stack(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_ginkgo);
}

static void julia_counts_from_one_and_solves_in_place(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_julia);
}

static void cupy_reads_its_answer_in_c_order(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_cupy);
}

static void pytorch_solves_with_blocks_of_either_direction(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_pytorch);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(ginkgo_solves_column_by_column_with_alpha_on_the_stack),
    cmocka_unit_test(julia_counts_from_one_and_solves_in_place),
    cmocka_unit_test(cupy_reads_its_answer_in_c_order),
    cmocka_unit_test(pytorch_solves_with_blocks_of_either_direction),
};
TEST_GROUP("clients", GROUP_PLAIN, tests)
