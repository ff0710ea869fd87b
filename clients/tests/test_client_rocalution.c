// rocALUTION: one info and one buffer serve a matrix for life. The buffer has the first size that
// was reported, and each factorization is cleared before the solves are analysed.
#include "support/client.h"

typedef struct {
    client_matrix a;
    rocsparse_handle handle;
    rocsparse_mat_info info;
    void *buffer;
    size_t bytes;
} matrix_object;

static matrix_object object_of(client_format format)
{
    matrix_object m = {.a = client_mesh(format), .handle = client_handle(), .info = client_info()};
    client_new_values(&m.a);
    return m;
}

static void keep_first_size(matrix_object *m, size_t bytes)
{
    if (m->buffer == NULL) {
        m->buffer = device_alloc(bytes);
        m->bytes = bytes;
    }
    EXPECT(bytes > 0 && bytes <= m->bytes);
}

// Calls the routine of the matrix's format. `before` and `after` go round the matrix's arguments.
#define UNWRAP(...) __VA_ARGS__
#define CALL(m, routine, before, after)                                                            \
    EXPECT_SUCCESS((m)->a.block_dim == 1                                                           \
                       ? TYPED((m)->a.type, csr##routine, (m)->handle, UNWRAP before,              \
                               CSR_OF(&(m)->a), (m)->info, UNWRAP after)                           \
                       : TYPED((m)->a.type, bsr##routine, (m)->handle, (m)->a.dir, UNWRAP before,  \
                               BSR_OF(&(m)->a), (m)->info, UNWRAP after))

#define FACTORIZE(m, routine)                                                                      \
    do {                                                                                           \
        rocsparse_mat_descr descr = client_descr(&(m)->a, LOWER);                                  \
        size_t bytes = 0;                                                                          \
        CALL(m, routine##_buffer_size, ((m)->a.rows, (m)->a.entries, descr), (&bytes));            \
        keep_first_size(m, bytes);                                                                 \
        CALL(m, routine##_analysis, ((m)->a.rows, (m)->a.entries, descr),                          \
             (REUSE, AUTO, (m)->buffer));                                                          \
        CALL(m, routine, ((m)->a.rows, (m)->a.entries, descr), (AUTO, (m)->buffer));               \
        EXPECT_SUCCESS((m)->a.block_dim == 1                                                       \
                           ? rocsparse_csr##routine##_clear((m)->handle, (m)->info)                \
                           : rocsparse_bsr##routine##_clear((m)->handle, (m)->info));              \
    } while (0)

typedef struct {
    int triangle;
    rocsparse_operation op;
} step;

// Analyses both steps, applies them twice through a temporary vector, and clears once for each.
static void apply(matrix_object *m, step first, step second)
{
    const client_matrix *a = &m->a;
    const step steps[] = {first, second};
    rocsparse_mat_descr descrs[] = {client_descr(a, first.triangle), NULL};
    descrs[1] = second.triangle == first.triangle ? descrs[0] : client_descr(a, second.triangle);
    for (int k = 0; k < 2; ++k) {
        size_t bytes = 0;
        CALL(m, sv_buffer_size, (steps[k].op, a->rows, a->entries, descrs[k]), (&bytes));
        keep_first_size(m, bytes);
        CALL(m, sv_analysis, (steps[k].op, a->rows, a->entries, descrs[k]),
             (REUSE, AUTO, m->buffer));
    }
    const void *one = client_one(a->type);
    for (int iteration = 0; iteration < 2; ++iteration) {
        void *vectors[] = {client_random_vectors(a, 1), client_blank_vectors(a, 1),
                           client_blank_vectors(a, 1)};
        for (int k = 0; k < 2; ++k) {
            CALL(m, sv_solve, (steps[k].op, a->rows, a->entries, one, descrs[k]),
                 (vectors[k], vectors[k + 1], AUTO, m->buffer));
        }
        for (int k = 0; k < 2; ++k) {
            expect_solved(a, steps[k].triangle, steps[k].op, vectors[k], vectors[k + 1]);
        }
    }
    for (int k = 0; k < 2; ++k) {
        EXPECT_SUCCESS(a->block_dim == 1 ? rocsparse_csrsv_clear(m->handle, descrs[k], m->info)
                                         : rocsparse_bsrsv_clear(m->handle, m->info));
    }
}

static void replay_lu(int type)
{
    for (int block_dim = 1; block_dim <= 2; ++block_dim) {
        matrix_object m = object_of((client_format){type, block_dim, .column_blocks = true});
        FACTORIZE(&m, ilu0);
        expect_factors(&m.a, ILU0);
        apply(&m, (step){LOWER | UNIT, PLAIN}, (step){UPPER, PLAIN});
    }
}

static void replay_llt(int type)
{
    for (int block_dim = 1; block_dim <= 2; ++block_dim) {
        matrix_object m = object_of((client_format){type, block_dim, .column_blocks = true});
        FACTORIZE(&m, ic0);
        expect_factors(&m.a, IC0);
        apply(&m, (step){LOWER, PLAIN}, (step){LOWER, TRANSPOSE});
    }
}

// A smoother has sized the buffer before the matrix is factorized.
static void replay_solve_first(int type)
{
    matrix_object m = object_of((client_format){.type = type});
    apply(&m, (step){LOWER, PLAIN}, (step){UPPER, PLAIN});
    FACTORIZE(&m, ilu0);
    expect_factors(&m.a, ILU0);
}

static void rocalution_applies_ilu0_with_its_first_buffer(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_lu);
}

static void rocalution_applies_ic0_through_one_descriptor(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_llt);
}

static void rocalution_factorizes_in_a_solves_buffer(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_solve_first);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(rocalution_applies_ilu0_with_its_first_buffer),
    cmocka_unit_test(rocalution_applies_ic0_through_one_descriptor),
    cmocka_unit_test(rocalution_factorizes_in_a_solves_buffer),
};
TEST_GROUP("clients", GROUP_PLAIN, tests)
