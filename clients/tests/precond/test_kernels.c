// What every kernel that applies the factors must do.
#include "precond/support/expectations.h"
#include "precond/support/kernels.h"
#include "support/device.h"
#include "support/shapes.h"

#include <string.h>

// Only doubles have a compact form.
static const int doubles_first[] = {TYPE_D, TYPE_Z, TYPE_S, TYPE_C};

static int type_count_of(const apply_kernel *kernel)
{
    return is_compact(kernel) ? REAL_TYPE_COUNT : TYPE_COUNT;
}

static void each_shape_before_and_after_an_update(void **state)
{
    static const struct {
        shape kind;
        int dim;
        int symmetry;
        int rows;
    } problems[] = {
        {SHAPE_MESH, 1, HERMITIAN, 256}, {SHAPE_LOCAL, 3, GENERAL, 20},
        {SHAPE_HUBS, 1, GENERAL, 300},   {SHAPE_MESH, 2, HERMITIAN, 25},
        {SHAPE_MIXED, 1, GENERAL, 400},  {SHAPE_CUBE, 1, HERMITIAN, 216},
        {SHAPE_CHAIN, 1, GENERAL, 600},
    };
    int which = 0;
    int type = 0;
    sweep s = {0};
    cross(&s, &which, COUNT_OF(problems));
    cross_values_if_large(&s, &type, doubles_first, type_count_of(*state));
    while (sweep_next(&s)) {
        const int dim = problems[which].dim;
        const pattern blocks = shape_pattern(problems[which].kind, problems[which].rows);
        const dense a = dense_random(type, dim, problems[which].symmetry, &blocks);
        subject m = created_on(*state, &a, "ordering=natural");
        expect_natural_apply(&m, (recipe){0});
        const dense next = dense_random(type, dim, problems[which].symmetry, &blocks);
        EXPECT_DONE(try_update(&m, &next));
        const factor_pair factors = natural_factors(&m, (recipe){0});
        expect_solve(&m, &factors, (request){.in_place = 1});
        expect_solve(&m, &factors, (request){.operation = 1 + (which % 2)});
        expect_apply_kernel(&m, ((const apply_kernel *)*state)->reported, NULL);
    }
}

// A result that an earlier call left behind must never pass for a new one, so each call has other
// vectors in each place.
static void bits_repeat_whatever_came_before(void **state)
{
    enum { VECTORS = 36 };
    static const int counts[] = {1, 1, 1, 3, 1, 2, 35, 2, 3, 1};
    const dense a = dense_mesh(TYPE_D, by_size(4, 20), (stencil){2, 1, 3, 1});
    const subject m = created_on(*state, &a, "ordering=natural");
    const factor_pair factors = natural_factors(&m, (recipe){0});
    const size_t n = a.n;
    const number *r = random_vector(TYPE_D, VECTORS * n);
    const number *first = solved(&m, (request){.count = VECTORS, .z_padding = 5}, r);
    for (size_t k = 0; k < VECTORS; ++k) {
        expect_close("z", first + (k * n),
                     textbook_solve(&factors, BATON_BOTH_PARTS, BATON_AS_IS, r + (k * n)), n,
                     m.tolerance);
    }
    for (int turn = 0; turn < COUNT_OF(counts); ++turn) {
        const size_t skipped = (1 + turn) % (VECTORS + 1 - counts[turn]) * n;
        const request q = {.count = counts[turn], .in_place = turn % 3 == 0, .r_padding = turn};
        describe_case("turn %d", turn);
        expect_close("z", solved(&m, q, r + skipped), first + skipped, q.count * n, 0);
    }
    EXPECT_DONE(baton_precond_update(m.precond, values_for(&m.encoding, &a), NULL));
    expect_close("z", solved(&m, (request){0}, r), first, n, 0);
}

// The kernels mark their results, and these have every mark.
static void numbers_that_are_not_finite_spoil_one_call_alone(void **state)
{
    static const nan_form forms[] = {{UINT64_MAX, UINT32_MAX, NAN_IN_BOTH_PARTS},
                                     {UINT64_MAX - 1, UINT32_MAX - 1, NAN_IN_THE_REAL_PART},
                                     {0x7FF0000000000001, 0x7F800001, NAN_IN_THE_IMAGINARY_PART}};
    int type = 0;
    sweep s = {0};
    cross_values(&s, &type, doubles_first, type_count_of(*state));
    while (sweep_next(&s)) {
        const dense a = dense_mesh(type, by_size(4, 20), (stencil){2, 1, 3, 1});
        const subject m = created_on(*state, &a, "ordering=natural");
        number *r = random_vector(type, a.n);
        const number *finite = solved(&m, (request){0}, r);
        for (int k = 0; k <= COUNT_OF(forms); ++k) {
            const int place = k * 5;
            const number kept = r[place];
            store_nans_as(forms[k % COUNT_OF(forms)]);
            r[place] = k < COUNT_OF(forms) ? NAN : INFINITY;
            const number *z = solved(&m, (request){.in_place = k % 2}, r);
            for (int i = 0; i < a.n; ++i) {
                EXPECT(!isfinite(magnitude(z[i])));
            }
            r[place] = kept;
        }
        expect_close("z", solved(&m, (request){0}, r), finite, a.n, 0);
        memset(r, 0, a.n * sizeof *r);
        for (int turn = 0; turn < 2; ++turn) {
            expect_close("z", solved(&m, (request){0}, r), r, a.n, 0);
        }
    }
}

static void a_graph_replays_updates_and_applies(void **state)
{
    const pattern mesh = shape_pattern(SHAPE_MESH, by_size(16, 400));
    const dense a = dense_random(TYPE_D, 1, GENERAL, &mesh);
    subject m = created_on(*state, &a, "ordering=natural");
    m.stream = test_stream(0);
    void *values = values_for(&m.encoding, &a);
    double *x = device_alloc(a.n * sizeof *x);
    begin_capture(&m);
    EXPECT_DONE(baton_precond_update(m.precond, values, m.stream));
    EXPECT_DONE(baton_precond_apply(m.precond, x, x, m.stream));
    hipGraphExec_t graph = end_capture(&m);
    for (int turn = 0; turn < 3; ++turn) {
        m.a = dense_random(TYPE_D, 1, GENERAL, &mesh);
        const number *r = random_vector(TYPE_D, a.n);
        const size_t bytes = mesh.entries * sizeof(double);
        upload(values, download(values_for(&m.encoding, &m.a), bytes), bytes);
        upload_numbers(TYPE_D, x, r, a.n);
        replay(&m, graph);
        const factor_pair factors = natural_factors(&m, (recipe){0});
        expect_close("z", download_numbers(TYPE_D, x, a.n),
                     textbook_solve(&factors, BATON_BOTH_PARTS, BATON_AS_IS, r), a.n, m.tolerance);
        if (turn == 1) {
            expect_solve(&m, &factors, (request){0});
        }
    }
}

static number *product_with_factor(const subject *m, baton_part part, const number *x)
{
    baton_matrix factor;
    EXPECT_DONE(baton_precond_get_factor(m->precond, part, &factor, NULL));
    const int32_t *starts = factor.row_starts;
    const int32_t *order = factor.permutation;
    number *y = host_alloc(m->a.n, sizeof *y);
    for (int i = 0; i < m->a.n; ++i) {
        for (int k = starts[i]; k < starts[i + 1]; ++k) {
            const int j = ((const int32_t *)factor.columns)[k];
            y[part == BATON_LOWER_PART ? order[i] : i] +=
                ((const double *)factor.values)[k] * x[part == BATON_UPPER_PART ? order[j] : j];
        }
    }
    return y;
}

#ifdef BATON_BACKEND_EMU
enum { LARGE_MESH_ROWS = 600 };
#else
enum { LARGE_MESH_ROWS = 40000 }; // so that some needs are more than 16 bits away
#endif

// Too large for a dense reference, so the object's own factors stand in for one.
static void many_workgroups_or_threads_share_a_large_mesh(void **state)
{
    const apply_kernel *kernel = *state;
    const pattern mesh = shape_pattern(SHAPE_MESH, LARGE_MESH_ROWS);
    double *values = host_alloc(mesh.entries, sizeof *values);
    for (int i = 0; i < mesh.rows; ++i) {
        for (int k = mesh.row_ptr[i]; k < mesh.row_ptr[i + 1]; ++k) {
            values[k] = mesh.columns[k] == i ? 4 : random_between(-1, -0.5);
        }
    }
    const baton_matrix matrix = {mesh.rows, mesh.row_ptr, mesh.columns, values, .on_host = 1};
    baton_precond *precond = NULL;
    EXPECT_DONE(baton_precond_create(
        &precond, &matrix, ask_for_apply_kernel(kernel, "ordering=cyclic cycle=30"), NULL));
    const subject m = subject_of(precond, &(dense){TYPE_D, mesh.rows, .dim = 1}, &(encoding){0});
    expect_apply_kernel(&m, kernel->reported, NULL);
    const number *r = random_vector(TYPE_D, mesh.rows);
    const number *z = solved(&m, (request){0}, r);
    expect_close(
        "L U z",
        product_with_factor(&m, BATON_LOWER_PART, product_with_factor(&m, BATON_UPPER_PART, z)), r,
        mesh.rows, info_of(&m)->compact ? COMPACT_TOLERANCE : m.tolerance);
    for (int turn = 0; turn < by_size(1, 10); ++turn) {
        expect_close("z", solved(&m, (request){.in_place = 1}, r), z, mesh.rows, 0);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(each_shape_before_and_after_an_update),
    cmocka_unit_test(bits_repeat_whatever_came_before),
    cmocka_unit_test(numbers_that_are_not_finite_spoil_one_call_alone),
    cmocka_unit_test(a_graph_replays_updates_and_applies),
    cmocka_unit_test(many_workgroups_or_threads_share_a_large_mesh),
};
KERNEL_TESTS(tests)
