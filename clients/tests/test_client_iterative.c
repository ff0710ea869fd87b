// rocALUTION's iterative factorization and solves. They are apart from its other calls, which also
// run on the overlay, over a library that lacks these.
#include "support/iterative.h"

// Both steps share an info and a buffer of the larger size, and the first one's result feeds the
// second.
static void analyse(itsv_call calls[2])
{
    const size_t sizes[] = {itsv_buffer_size(&calls[0]), itsv_buffer_size(&calls[1])};
    calls[0].buffer = calls[1].buffer = device_alloc(sizes[sizes[1] > sizes[0]]);
    calls[1].info = calls[0].info;
    calls[1].x = calls[0].y;
    for (int k = 0; k < 2; ++k) {
        EXPECT_SUCCESS(itsv_analyse(&calls[k], REUSE));
    }
}

// One count goes through both solves, and each guess is what the last application left. So in the
// third application the first guess is the solution already.
static void apply_and_clear(const itsv_call calls[2])
{
    enum { SWEEPS = 3, LIMIT = 30 };
    const client_matrix *a = calls[0].a;
    for (int application = 0; application < 3; ++application) {
        const bool uses_tolerance = application > 0;
        int count = uses_tolerance ? LIMIT : SWEEPS;
        for (const itsv_call *call = calls; call < calls + 2; ++call) {
            if (uses_tolerance) {
                EXPECT_SUCCESS(itsv_solve(call, &count, real_on_host(a->type, 1e-3), NULL));
                expect_solved(a, call->triangle, call->op, call->x, call->y);
            } else {
                const sweep_results expected = reference_sweeps(call, SWEEPS);
                EXPECT_SUCCESS(itsv_solve(call, &count, NULL, NULL));
                expect_swept(call, &expected);
            }
        }
        EXPECT_EQUAL(count, uses_tolerance ? 1 : SWEEPS);
    }
    for (int k = 0; k < 2; ++k) {
        EXPECT_SUCCESS(rocsparse_csritsv_clear(calls[k].handle, calls[k].descr, calls[k].info));
    }
}

// The factors replace the matrix's values.
static void replay_lu(int type)
{
    client_matrix a = client_mesh((client_format){.type = type});
    client_new_values(&a);
    itilu0_call factorization = itilu0_prepared(&a, rocsparse_itilu0_alg_default, 0, 10);
    EXPECT_SUCCESS(itilu0_compute(&factorization));
    a.val = factorization.ilu0;
    expect_factors(&a, ILU0);
    itsv_call calls[] = {itsv_unprepared(&a, LOWER | UNIT, PLAIN),
                         itsv_unprepared(&a, UPPER, PLAIN)};
    analyse(calls);
    apply_and_clear(calls);
}

// The matrix has one buffer, so a factorization may come to run in the solves'.
static void replay_llt(int type)
{
    client_matrix a = client_mesh((client_format){.type = type});
    client_new_values(&a);
    itsv_call calls[] = {itsv_unprepared(&a, LOWER, PLAIN), itsv_unprepared(&a, LOWER, TRANSPOSE)};
    analyse(calls);
    const itsv_call *call = calls;
    rocsparse_mat_info info = client_info();
    size_t bytes = 0;
#define MATRIX call->handle, a.rows, a.entries, call->descr, CSR_OF(&a), info
    EXPECT_SUCCESS(TYPED(type, csric0_buffer_size, MATRIX, &bytes));
    EXPECT(bytes <= itsv_buffer_size(call));
    EXPECT_SUCCESS(TYPED(type, csric0_analysis, MATRIX, REUSE, AUTO, call->buffer));
    EXPECT_SUCCESS(TYPED(type, csric0, MATRIX, AUTO, call->buffer));
    expect_factors(&a, IC0);
    apply_and_clear(calls);
}

static void rocalution_hands_one_count_through_both_iterative_solves(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_lu);
    for_each_type(TYPE_COUNT, replay_llt);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(rocalution_hands_one_count_through_both_iterative_solves),
};
TEST_GROUP("clients", GROUP_PLAIN, tests)
