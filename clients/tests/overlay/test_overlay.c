// The overlay over the stand-in, whose objects are all that the calls here ever hold.
#define _GNU_SOURCE
#include "stand_in.h"
#include "support/client_opm.h"
#include "support/last_kernel.h"
#include "support/release.h"

#include <baton.h>
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <string.h>

static stand_in_counts before;

static int note_counts(void **state)
{
    (void)state;
    before = stand_in_count();
    return 0;
}

static int expect_tidy_stand_in(void **state)
{
    (void)state;
    end_test();
    return stand_in_count().live_objects != 0 || stand_in_count().foreign_objects != 0;
}

static void opm_flow_solves_here_and_multiplies_there(void **state)
{
    (void)state;
    char revision[64];
    EXPECT_SUCCESS(rocsparse_get_git_rev(test_handle(), revision));
    EXPECT_EQUAL(strcmp(revision, "stand-in"), 0);
    for (int type = 0; type < REAL_TYPE_COUNT; ++type) {
        replay_opm_flow(type, 3);
    }
    EXPECT_EQUAL(stand_in_count().products - before.products,
                 REAL_TYPE_COUNT * OPM_SYSTEMS * OPM_ITERATIONS);
}

typedef struct {
    client_matrix a;
    rocsparse_mat_descr descr;
    void *x;
    void *y;
    void *buffer;
} problem;

static problem problem_of(int base)
{
    problem p = {.a = client_mesh((client_format){.base = base})};
    p.descr = client_descr(&p.a, LOWER);
    p.x = client_random_vectors(&p.a, 2);
    p.y = client_blank_vectors(&p.a, 2);
    p.buffer = device_alloc(1 << 20);
    client_new_values(&p.a);
    return p;
}

static rocsparse_status analyse(rocsparse_handle handle, const problem *p, rocsparse_mat_info info)
{
    return rocsparse_dcsrsv_analysis(handle, PLAIN, p->a.rows, p->a.entries, p->descr,
                                     CSR_OF(&p->a), info, REUSE, AUTO, p->buffer);
}

static rocsparse_status solve(rocsparse_handle handle, const problem *p, rocsparse_mat_info info,
                              const double *alpha)
{
    return rocsparse_dcsrsv_solve(handle, PLAIN, p->a.rows, p->a.entries, alpha, p->descr,
                                  CSR_OF(&p->a), info, p->x, p->y, AUTO, p->buffer);
}

static const double one = 1;

static void the_real_handle_names_the_last_kernel(void **state)
{
    (void)state;
    const problem p = problem_of(0);
    rocsparse_handle handle = client_handle();
    rocsparse_mat_info info = client_info();
    EXPECT_SUCCESS(analyse(handle, &p, info));
    EXPECT_KERNEL(handle, "none");
    EXPECT_SUCCESS(solve(handle, &p, info, &one));
    EXPECT_KERNEL(handle, "[!n]*");
}

static void a_destroyed_infos_address_has_no_plan(void **state)
{
    (void)state;
    const problem p = problem_of(0);
    rocsparse_handle handle = client_handle();
    rocsparse_mat_info first = NULL;
    int64_t levels = 0;
    size_t bytes = 0;
    EXPECT_SUCCESS(rocsparse_create_mat_info(&first));
    EXPECT_SUCCESS(analyse(handle, &p, first));
    EXPECT_SUCCESS(baton_get_solve_plan(first, PLAIN, rocsparse_fill_mode_lower, &levels, &bytes));
    EXPECT(levels > 1 && levels < p.a.rows);
    EXPECT_SUCCESS(rocsparse_destroy_mat_info(first));
    rocsparse_mat_info second = client_info();
    EXPECT(second == first);
    EXPECT_STATUS(solve(handle, &p, second, &one), rocsparse_status_invalid_pointer);
}

static void a_copy_has_the_plans_and_outlives_its_source(void **state)
{
    (void)state;
    const problem p = problem_of(1);
    rocsparse_handle handle = client_handle();
    rocsparse_mat_info copy = client_info();
    const size_t scope = scope_open();
    rocsparse_mat_info source = client_info();
    EXPECT_SUCCESS(analyse(handle, &p, source));
    EXPECT_SUCCESS(rocsparse_copy_mat_info(copy, source));
    scope_close(scope);
    EXPECT_SUCCESS(solve(handle, &p, copy, &one));
    expect_solved(&p.a, LOWER, PLAIN, p.x, p.y);
    EXPECT_SUCCESS(rocsparse_copy_mat_info(copy, client_info()));
    EXPECT_STATUS(solve(handle, &p, copy, &one), rocsparse_status_invalid_pointer);
}

static void the_real_handles_stream_and_pointer_mode_hold(void **state)
{
    (void)state;
    const problem p = problem_of(0);
    rocsparse_handle handle = client_handle();
    rocsparse_mat_info info = client_info();
    void *alpha = scalar_create(TYPE_D, true, NAN);
    hipGraph_t graph = NULL;
    hipGraphExec_t replay = NULL;
    EXPECT_SUCCESS(analyse(handle, &p, info));
    EXPECT_SUCCESS(rocsparse_set_stream(handle, test_stream(1)));
    EXPECT_SUCCESS(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode_device));
    EXPECT_HIP(hipStreamBeginCapture(test_stream(1), hipStreamCaptureModeGlobal));
    EXPECT_SUCCESS(solve(handle, &p, info, alpha));
    EXPECT_HIP(hipStreamEndCapture(test_stream(1), &graph));
    EXPECT_HIP(hipGraphInstantiate(&replay, graph, NULL, NULL, 0));
    EXPECT_HIP(hipGraphDestroy(graph));
    defer(release_graph, replay);
    scalar_set(TYPE_D, true, alpha, 1);
    EXPECT_HIP(hipGraphLaunch(replay, test_stream(1)));
    expect_solved(&p.a, LOWER, PLAIN, p.x, p.y);
}

static void faults_get_the_statuses_that_baton_gives(void **state)
{
    (void)state;
    problem p = problem_of(0);
    rocsparse_handle handle = client_handle();
    rocsparse_mat_info info = client_info();
    EXPECT_STATUS(analyse(NULL, &p, info), rocsparse_status_invalid_handle);
    EXPECT_STATUS(analyse(handle, &p, NULL), rocsparse_status_invalid_pointer);
    EXPECT_SUCCESS(rocsparse_set_mat_storage_mode(p.descr, rocsparse_storage_mode_unsorted));
    EXPECT_STATUS(analyse(handle, &p, info), rocsparse_status_requires_sorted_storage);
    EXPECT_SUCCESS(rocsparse_set_mat_type(p.descr, rocsparse_matrix_type_symmetric));
    EXPECT_STATUS(analyse(handle, &p, info), rocsparse_status_not_implemented);
    p.descr = NULL;
    EXPECT_STATUS(analyse(handle, &p, info), rocsparse_status_invalid_pointer);
    // The stand-in lacks this function.
    EXPECT_STATUS(rocsparse_ell_set_pointers(client_spmat(&p.a, LOWER), p.x, p.y),
                  rocsparse_status_not_implemented);
}

static void destroy_dense(void *descr)
{
    EXPECT_SUCCESS(rocsparse_destroy_dnmat_descr(descr));
}

static rocsparse_dnmat_descr two_columns(const problem *p, void *values)
{
    rocsparse_dnmat_descr descr = NULL;
    EXPECT_SUCCESS(rocsparse_create_dnmat_descr(&descr, p->a.rows, 2, 2, values,
                                                rocsparse_datatype_f64_r, rocsparse_order_row));
    defer(destroy_dense, descr);
    return descr;
}

static rocsparse_status spsm(const problem *p, rocsparse_spmat_descr a, rocsparse_spsm_stage stage)
{
    return rocsparse_spsm(client_handle(), PLAIN, PLAIN, &one, a, two_columns(p, p->x),
                          two_columns(p, p->y), rocsparse_datatype_f64_r,
                          rocsparse_spsm_alg_default, stage, NULL, p->buffer);
}

static void expect_spsm(const problem *p, rocsparse_spmat_descr a)
{
    EXPECT_SUCCESS(spsm(p, a, rocsparse_spsm_stage_preprocess));
    EXPECT_SUCCESS(spsm(p, a, rocsparse_spsm_stage_compute));
    for (int j = 0; j < 2; ++j) {
        expect_solved_strided(&p->a, UPPER, PLAIN, client_offset(&p->a, p->x, j),
                              client_offset(&p->a, p->y, j), 2);
    }
}

static void new_pointers_and_new_matrices_are_analysed_anew(void **state)
{
    (void)state;
    problem p = problem_of(1);
    const pattern band = band_pattern(p.a.rows, 1, 3);
    const pattern mirrored = pattern_mirrored(&band, true, false);
    const client_matrix other = client_matrix_of(mirrored, (client_format){.base = 1});
    p.a = client_matrix_of(band, (client_format){.base = 1});
    client_new_values(&p.a);
    const size_t scope = scope_open();
    rocsparse_spmat_descr first = client_spmat(&p.a, UPPER);
    expect_spsm(&p, first);
    p.a = other;
    client_new_values(&p.a);
    EXPECT_SUCCESS(rocsparse_csr_set_pointers(first, p.a.row_ptr, p.a.col_ind, p.a.val));
    expect_spsm(&p, first);
    scope_close(scope);
    rocsparse_spmat_descr second = client_spmat(&p.a, UPPER);
    EXPECT(second == first);
    EXPECT_STATUS(spsm(&p, second, rocsparse_spsm_stage_compute), rocsparse_status_invalid_pointer);
    EXPECT_EQUAL(stand_in_count().generic_solves, before.generic_solves);
}

static void what_baton_cannot_read_goes_to_the_real_library(void **state)
{
    (void)state;
    const problem p = problem_of(0);
    rocsparse_spmat_descr matrices[] = {client_spmat(&p.a, LOWER), client_spmat(&p.a, LOWER),
                                        client_spmat(&p.a, LOWER)};
    stand_in_disguise(matrices[0], rocsparse_format_coo_aos, rocsparse_indextype_i32);
    stand_in_disguise(matrices[1], rocsparse_format_csr, rocsparse_indextype_u16);
    EXPECT_SUCCESS(rocsparse_spmat_set_strided_batch(matrices[2], 2));
    for (int i = 0; i < COUNT_OF(matrices); ++i) {
        EXPECT_STATUS(spsm(&p, matrices[i], rocsparse_spsm_stage_preprocess), STAND_IN_SOLVED);
        EXPECT_STATUS(rocsparse_spsv(client_handle(), PLAIN, &one, matrices[i],
                                     client_dnvec(&p.a, p.x), client_dnvec(&p.a, p.y),
                                     rocsparse_datatype_f64_r, rocsparse_spsv_alg_default,
                                     rocsparse_spsv_stage_preprocess, NULL, p.buffer),
                      STAND_IN_SOLVED);
    }
    EXPECT_EQUAL(stand_in_count().generic_solves - before.generic_solves, 2 * COUNT_OF(matrices));
}

// Each thread's tolerance must come back from its own info, while addresses are being recycled.
static void *churn_infos(void *tolerance)
{
    bool right = true;
    for (int round = 0; round < 500 && right; ++round) {
        rocsparse_handle handle = NULL;
        rocsparse_mat_info info = NULL;
        double fresh = -1;
        double kept = -1;
        right = !rocsparse_create_handle(&handle) && !rocsparse_create_mat_info(&info) &&
                !rocsparse_csrilu0_get_tolerance(handle, info, &fresh) &&
                !rocsparse_csrilu0_set_tolerance(handle, info, *(double *)tolerance) &&
                !rocsparse_csrilu0_get_tolerance(handle, info, &kept) &&
                !rocsparse_destroy_mat_info(info) && !rocsparse_destroy_handle(handle) &&
                fresh == 0 && kept == *(double *)tolerance;
    }
    return right ? tolerance : NULL;
}

static void threads_share_the_table(void **state)
{
    (void)state;
    double tolerances[] = {1, 2, 3, 4};
    pthread_t threads[COUNT_OF(tolerances)];
    int right = 0;
    for (int i = 0; i < COUNT_OF(threads); ++i) {
        EXPECT_EQUAL(pthread_create(&threads[i], NULL, churn_infos, &tolerances[i]), 0);
    }
    for (int i = 0; i < COUNT_OF(threads); ++i) {
        void *result = NULL;
        right += pthread_join(threads[i], &result) == 0 && result != NULL;
    }
    EXPECT_EQUAL(right, COUNT_OF(threads));
}

#ifdef BATON_BACKEND_CPU
static int current_device;

// These two replace the runtime's, to give the host a second device.
hipError_t hipGetDevice(int *device)
{
    *device = current_device;
    return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device)
{
    (void)device;
    __typeof__(hipDeviceGetAttribute) *runtimes = dlsym(RTLD_NEXT, "hipDeviceGetAttribute");
    return runtimes(value, attribute, 0);
}

static void a_handle_is_not_tied_to_the_device_of_its_first_call(void **state)
{
    (void)state;
    const problem p = problem_of(0);
    rocsparse_handle handle = client_handle();
    rocsparse_mat_info info = client_info();
    current_device = 1;
    const rocsparse_status setting = rocsparse_csrilu0_set_tolerance(handle, info, 1);
    current_device = 0;
    EXPECT_SUCCESS(setting);
    EXPECT_SUCCESS(analyse(handle, &p, info));
    EXPECT_SUCCESS(solve(handle, &p, info, &one));
    expect_solved(&p.a, LOWER, PLAIN, p.x, p.y);
}

// On cpu, plans are on the heap.
static size_t heap_in_use(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void destroying_an_info_frees_its_plans(void **state)
{
    (void)state;
    enum { INFOS = 200 };
    const problem p = problem_of(0);
    rocsparse_handle handle = client_handle();
    const size_t start = heap_in_use();
    const size_t scope = scope_open();
    for (int i = 0; i < INFOS; ++i) {
        EXPECT_SUCCESS(analyse(handle, &p, client_info()));
    }
    const size_t held = heap_in_use() - start;
    scope_close(scope);
    // The allocator counts the few freed blocks that it keeps at hand.
    EXPECT(held > INFOS * sizeof(int) * p.a.rows && heap_in_use() < start + held / 10);
}
#endif

#define OVERLAY_TEST(name) cmocka_unit_test_setup_teardown(name, note_counts, expect_tidy_stand_in)

static const struct CMUnitTest tests[] = {
    OVERLAY_TEST(opm_flow_solves_here_and_multiplies_there),
    OVERLAY_TEST(the_real_handle_names_the_last_kernel),
    OVERLAY_TEST(a_destroyed_infos_address_has_no_plan),
    OVERLAY_TEST(a_copy_has_the_plans_and_outlives_its_source),
    OVERLAY_TEST(the_real_handles_stream_and_pointer_mode_hold),
    OVERLAY_TEST(faults_get_the_statuses_that_baton_gives),
    OVERLAY_TEST(new_pointers_and_new_matrices_are_analysed_anew),
    OVERLAY_TEST(what_baton_cannot_read_goes_to_the_real_library),
    OVERLAY_TEST(threads_share_the_table),
#ifdef BATON_BACKEND_CPU
    OVERLAY_TEST(a_handle_is_not_tied_to_the_device_of_its_first_call),
    OVERLAY_TEST(destroying_an_info_frees_its_plans),
#endif
};
TEST_GROUP("overlay", GROUP_PLAIN, tests)
