#include "support/client_opm.h"

#include <string.h>

typedef struct {
    rocsparse_handle handle;
    client_matrix system;
    client_matrix factors;
    rocsparse_mat_descr whole;
    rocsparse_mat_descr triangles[2];
    rocsparse_mat_info info;
    rocsparse_mat_info product_info;
    void *buffer;
} solver;

static void ask_for_version(rocsparse_handle handle)
{
    int version = 0;
    char revision[64];
    memset(revision, 'x', sizeof revision);
    EXPECT_SUCCESS(rocsparse_get_version(handle, &version));
    EXPECT_SUCCESS(rocsparse_get_git_rev(handle, revision));
    EXPECT_EQUAL(version / 100000, ROCSPARSE_VERSION_MAJOR);
    EXPECT(memchr(revision, '\0', sizeof revision) != NULL);
}

static void analyse(solver *s)
{
    const client_matrix *m = &s->factors;
    size_t most = 0;
    EXPECT_SUCCESS(REAL_TYPED(m->type, bsrilu0_buffer_size, s->handle, m->dir, m->rows, m->entries,
                              s->whole, BSR_OF(m), s->info, &most));
    for (int side = LOWER; side <= UPPER; ++side) {
        size_t bytes = 0;
        EXPECT_SUCCESS(REAL_TYPED(m->type, bsrsv_buffer_size, s->handle, m->dir, PLAIN, m->rows,
                                  m->entries, s->triangles[side], BSR_OF(m), s->info, &bytes));
        most = bytes > most ? bytes : most;
    }
    s->buffer = device_alloc(most);
    EXPECT_SUCCESS(REAL_TYPED(m->type, bsrilu0_analysis, s->handle, m->dir, m->rows, m->entries,
                              s->whole, BSR_OF(m), s->info, REUSE, AUTO, s->buffer));
    int position = 0;
    EXPECT_PIVOT(rocsparse_bsrilu0_zero_pivot(s->handle, s->info, &position), position, -1);
    for (int side = LOWER; side <= UPPER; ++side) {
        EXPECT_SUCCESS(REAL_TYPED(m->type, bsrsv_analysis, s->handle, m->dir, PLAIN, m->rows,
                                  m->entries, s->triangles[side], BSR_OF(m), s->info, REUSE, AUTO,
                                  s->buffer));
    }
    EXPECT_SUCCESS(REAL_TYPED(m->type, bsrmv_analysis, s->handle, m->dir, PLAIN, m->rows, m->rows,
                              m->entries, s->whole, BSR_OF(&s->system), s->product_info));
}

static void factorize_new_system(solver *s)
{
    client_matrix *m = &s->factors;
    client_new_values(&s->system);
    memcpy(m->values, s->system.values, m->scalars.entries * sizeof(number));
    EXPECT_HIP(hipMemcpyAsync(m->val, s->system.val, m->scalars.entries * type_bytes(m->type),
                              hipMemcpyDeviceToDevice, test_stream(0)));
    EXPECT_SUCCESS(REAL_TYPED(m->type, bsrilu0, s->handle, m->dir, m->rows, m->entries, s->whole,
                              BSR_OF(m), s->info, AUTO, s->buffer));
    expect_factors(m, ILU0);
}

// v = A U^-1 L^-1 p, with no wait between the steps.
static void iterate(const solver *s)
{
    const client_matrix *m = &s->factors;
    const void *one = client_one(m->type);
    const void *zero = scalar_create(m->type, false, 0);
    void *steps[] = {client_random_vectors(m, 1), client_blank_vectors(m, 1),
                     client_blank_vectors(m, 1), client_blank_vectors(m, 1)};
    for (int side = LOWER; side <= UPPER; ++side) {
        EXPECT_SUCCESS(REAL_TYPED(m->type, bsrsv_solve, s->handle, m->dir, PLAIN, m->rows,
                                  m->entries, one, s->triangles[side], BSR_OF(m), s->info,
                                  steps[side], steps[side + 1], AUTO, s->buffer));
    }
    EXPECT_SUCCESS(REAL_TYPED(m->type, bsrmv, s->handle, m->dir, PLAIN, m->rows, m->rows,
                              m->entries, one, s->whole, BSR_OF(&s->system), s->product_info,
                              steps[2], zero, steps[3]));
    expect_solved(m, LOWER | UNIT, PLAIN, steps[0], steps[1]);
    expect_solved(m, UPPER, PLAIN, steps[1], steps[2]);
    expect_product(&s->system, steps[2], steps[3]);
}

void replay_opm_flow(int type, int block_dim)
{
    const size_t scope = scope_open();
    const client_format format = {.type = type, .block_dim = block_dim};
    solver s = {.handle = client_handle(), .system = client_mesh(format)};
    s.factors = client_matrix_of(s.system.blocks, format);
    s.factors.row_ptr = s.system.row_ptr;
    s.factors.col_ind = s.system.col_ind;
    s.whole = client_descr(&s.system, LOWER);
    s.triangles[LOWER] = client_descr(&s.system, LOWER | UNIT);
    s.triangles[UPPER] = client_descr(&s.system, UPPER);
    s.info = client_info();
    s.product_info = client_info();
    ask_for_version(s.handle);
    analyse(&s);
    for (int system = 0; system < OPM_SYSTEMS; ++system) {
        factorize_new_system(&s);
        for (int iteration = 0; iteration < OPM_ITERATIONS; ++iteration) {
            iterate(&s);
        }
    }
    scope_close(scope);
}
