// PETSc's GPU matrices, as hipSPARSE passes their calls on: a classic factorization, analysed
// before it has values, and spsv on descriptors that share its arrays.
#include "support/client.h"

typedef struct {
    int triangle;
    rocsparse_operation op;
    rocsparse_spmat_descr matrix;
    void *buffer;
} triangular_solve;

typedef struct {
    client_matrix a;
    factor_kind kind;
    rocsparse_handle handle;
    rocsparse_mat_descr descr;
    rocsparse_mat_info info;
    rocsparse_dnvec_descr x;
    rocsparse_dnvec_descr y;
    void *buffer;
} factored_matrix;

#define FACTOR(f, stage, ...)                                                                      \
    EXPECT_SUCCESS((f)->kind == ILU0 ? FACTOR_BY(f, csrilu0##stage, __VA_ARGS__)                   \
                                     : FACTOR_BY(f, csric0##stage, __VA_ARGS__))
#define FACTOR_BY(f, routine, ...)                                                                 \
    TYPED((f)->a.type, routine, (f)->handle, (f)->a.rows, (f)->a.entries, (f)->descr,              \
          CSR_OF(&(f)->a), (f)->info, __VA_ARGS__)

// Only the size stage gets a size pointer.
static void run_stage(const factored_matrix *f, const triangular_solve *s,
                      rocsparse_spsv_stage stage, size_t *bytes)
{
    EXPECT_SUCCESS(rocsparse_spsv(f->handle, s->op, client_one(f->a.type), s->matrix, f->x, f->y,
                                  type_datatype(f->a.type), rocsparse_spsv_alg_default, stage,
                                  bytes, s->buffer));
}

static factored_matrix matrix_of(int type, factor_kind kind)
{
    factored_matrix f = {.a = client_mesh((client_format){.type = type}),
                         .kind = kind,
                         .handle = client_handle(),
                         .info = client_info()};
    f.descr = client_descr(&f.a, LOWER);
    f.x = client_dnvec(&f.a, client_blank_vectors(&f.a, 1));
    f.y = client_dnvec(&f.a, client_blank_vectors(&f.a, 1));
    return f;
}

static void give_buffer(const factored_matrix *f, triangular_solve *s, size_t at_least)
{
    size_t bytes = 0;
    run_stage(f, s, rocsparse_spsv_stage_buffer_size, &bytes);
    s->buffer = device_alloc(bytes > at_least ? bytes : at_least);
}

// The factorization shares the first solve's buffer.
static void symbolic_step(factored_matrix *f, triangular_solve solves[2])
{
    size_t bytes = 0;
    FACTOR(f, _buffer_size, &bytes);
    give_buffer(f, &solves[0], bytes);
    give_buffer(f, &solves[1], 0);
    f->buffer = solves[0].buffer;
    FACTOR(f, _analysis, FORCE, AUTO, f->buffer);
}

static void numeric_step(factored_matrix *f)
{
    int position = 0;
    client_new_values(&f->a);
    FACTOR(f, , AUTO, f->buffer);
    EXPECT_PIVOT(f->kind == ILU0 ? rocsparse_csrilu0_zero_pivot(f->handle, f->info, &position)
                                 : rocsparse_csric0_zero_pivot(f->handle, f->info, &position),
                 position, -1);
    expect_factors(&f->a, f->kind);
}

static void analyse(const factored_matrix *f, const triangular_solve solves[2])
{
    run_stage(f, &solves[0], rocsparse_spsv_stage_preprocess, NULL);
    run_stage(f, &solves[1], rocsparse_spsv_stage_preprocess, NULL);
}

// The two vector descriptors are pointed at each step's arrays.
static void apply(const factored_matrix *f, const triangular_solve solves[2])
{
    void *vectors[] = {client_random_vectors(&f->a, 1), client_blank_vectors(&f->a, 1),
                       client_blank_vectors(&f->a, 1)};
    for (int k = 0; k < 2; ++k) {
        EXPECT_SUCCESS(rocsparse_dnvec_set_values(f->x, vectors[k]));
        EXPECT_SUCCESS(rocsparse_dnvec_set_values(f->y, vectors[k + 1]));
        run_stage(f, &solves[k], rocsparse_spsv_stage_compute, NULL);
    }
    for (int k = 0; k < 2; ++k) {
        expect_solved(&f->a, solves[k].triangle, solves[k].op, vectors[k], vectors[k + 1]);
    }
}

static void factorize_twice(factored_matrix *f, triangular_solve solves[2])
{
    symbolic_step(f, solves);
    for (int system = 0; system < 2; ++system) {
        numeric_step(f);
        analyse(f, solves);
        apply(f, solves);
    }
}

static void replay_ilu(int type)
{
    factored_matrix f = matrix_of(type, ILU0);
    rocsparse_spmat_descr lower = client_spmat(&f.a, LOWER | UNIT);
    rocsparse_spmat_descr upper = client_spmat(&f.a, UPPER);
    triangular_solve solves[] = {{LOWER | UNIT, PLAIN, lower, NULL}, {UPPER, PLAIN, upper, NULL}};
    factorize_twice(&f, solves);

    // A transposed solve adds analyses to descriptors that are in use.
    triangular_solve transposed[] = {{UPPER, TRANSPOSE, upper, NULL},
                                     {LOWER | UNIT, TRANSPOSE, lower, NULL}};
    give_buffer(&f, &transposed[0], 0);
    give_buffer(&f, &transposed[1], 0);
    analyse(&f, transposed);
    apply(&f, transposed);
    apply(&f, solves);
}

static void replay_icc(int type)
{
    factored_matrix f = matrix_of(type, IC0);
    rocsparse_spmat_descr lower = client_spmat(&f.a, LOWER);
    triangular_solve solves[] = {{LOWER, PLAIN, lower, NULL}, {LOWER, TRANSPOSE, lower, NULL}};
    factorize_twice(&f, solves);
}

static void petsc_analyses_before_the_values_and_adds_transposes_later(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_ilu);
}

static void petsc_solves_both_ways_with_one_descriptor(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_icc);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(petsc_analyses_before_the_values_and_adds_transposes_later),
    cmocka_unit_test(petsc_solves_both_ways_with_one_descriptor),
};
TEST_GROUP("clients", GROUP_PLAIN, tests)
