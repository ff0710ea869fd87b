// What hipSPARSE adds to its callers' sequences: forced analyses, an info for each routine, NULL
// for what it does not have, mixed boosts, and sptrsv in place of spsv.
#include "support/client.h"

static void wait_as_hipsparse_does(rocsparse_handle handle)
{
    hipStream_t stream = NULL;
    EXPECT_SUCCESS(rocsparse_get_stream(handle, &stream));
    EXPECT(stream == test_stream(0));
    EXPECT_HIP(hipStreamSynchronize(stream));
}

// bsrilu02 and bsrsv2, as OPM Flow's newer back end calls them: three infos and one buffer.
static void replay_block_ilu(int type)
{
    client_matrix a = client_mesh((client_format){.type = type, .block_dim = 3});
    rocsparse_handle handle = client_handle();
    rocsparse_mat_descr whole = client_descr(&a, LOWER);
    rocsparse_mat_info info = client_info();
    size_t bytes = 0;
    int position = 0;
    client_new_values(&a);
    EXPECT_SUCCESS(TYPED(type, bsrilu0_buffer_size, handle, a.dir, a.rows, a.entries, whole,
                         BSR_OF(&a), info, &bytes));
    EXPECT(bytes <= INT_MAX);
    void *buffer = device_alloc(bytes);
    EXPECT_SUCCESS(TYPED(type, bsrilu0_analysis, handle, a.dir, a.rows, a.entries, whole,
                         BSR_OF(&a), info, FORCE, AUTO, buffer));
    wait_as_hipsparse_does(handle);
    EXPECT_SUCCESS(TYPED(type, bsrilu0, handle, a.dir, a.rows, a.entries, whole, BSR_OF(&a), info,
                         AUTO, buffer));
    EXPECT_PIVOT(rocsparse_bsrilu0_zero_pivot(handle, info, &position), position, -1);
    expect_factors(&a, ILU0);
    const void *x = client_random_vectors(&a, 1);
    for (int side = LOWER; side <= UPPER; ++side) {
        const int triangle = side == LOWER ? LOWER | UNIT : UPPER;
        rocsparse_mat_descr descr = client_descr(&a, triangle);
        rocsparse_mat_info own = client_info();
        void *y = client_blank_vectors(&a, 1);
        EXPECT_SUCCESS(TYPED(type, bsrsv_analysis, handle, a.dir, PLAIN, a.rows, a.entries, descr,
                             BSR_OF(&a), own, FORCE, AUTO, buffer));
        EXPECT_SUCCESS(TYPED(type, bsrsv_solve, handle, a.dir, PLAIN, a.rows, a.entries,
                             client_one(type), descr, BSR_OF(&a), own, x, y, AUTO, buffer));
        expect_solved(&a, triangle, PLAIN, x, y);
        x = y;
    }
}

static void hipsparse_gives_each_routine_an_info(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_block_ilu);
}

// Its tolerance is a double in every precision.
static rocsparse_status set_boost(int type, rocsparse_mat_info info, const double *tolerance,
                                  const void *value)
{
    rocsparse_handle handle = client_handle();
    switch (type) {
    case TYPE_S:
        return rocsparse_dscsrilu0_numeric_boost(handle, info, 1, tolerance, value);
    case TYPE_C:
        return rocsparse_dccsrilu0_numeric_boost(handle, info, 1, tolerance, value);
    case TYPE_Z:
        return rocsparse_zcsrilu0_numeric_boost(handle, info, 1, tolerance, value);
    default:
        return rocsparse_dcsrilu0_numeric_boost(handle, info, 1, tolerance, value);
    }
}

static void replay_pivot_and_boost(int type)
{
    client_matrix a = client_mesh((client_format){.type = type});
    rocsparse_handle handle = client_handle();
    rocsparse_mat_descr descr = client_descr(&a, LOWER);
    rocsparse_mat_info solve = client_info();
    rocsparse_mat_info factor = client_info();
    size_t bytes = 0;
    int position = 0;
    client_new_values(&a);
    a.values[0] = 0;
    client_upload_values(&a);
    EXPECT_SUCCESS(TYPED(type, csrsv_buffer_size, handle, PLAIN, a.rows, a.entries, descr,
                         CSR_OF(&a), solve, &bytes));
    void *buffer = device_alloc(bytes);
    EXPECT_SUCCESS(TYPED(type, csrsv_analysis, handle, PLAIN, a.rows, a.entries, descr, CSR_OF(&a),
                         solve, FORCE, AUTO, buffer));
    EXPECT_PIVOT(rocsparse_csrsv_zero_pivot(handle, NULL, solve, &position), position, -1);
    EXPECT_SUCCESS(TYPED(type, csrsv_solve, handle, PLAIN, a.rows, a.entries, client_one(type),
                         descr, CSR_OF(&a), solve, client_random_vectors(&a, 1),
                         client_blank_vectors(&a, 1), AUTO, buffer));
    EXPECT_PIVOT(rocsparse_csrsv_zero_pivot(handle, NULL, solve, &position), position, 0);

    const double tolerance = 1e-3;
    EXPECT_SUCCESS(set_boost(type, factor, &tolerance, scalar_create(type, false, 3)));
    EXPECT_SUCCESS(TYPED(type, csrilu0_analysis, handle, a.rows, a.entries, descr, CSR_OF(&a),
                         factor, FORCE, AUTO, buffer));
    EXPECT_SUCCESS(
        TYPED(type, csrilu0, handle, a.rows, a.entries, descr, CSR_OF(&a), factor, AUTO, buffer));
    EXPECT_PIVOT(rocsparse_csrilu0_zero_pivot(handle, factor, &position), position, -1);
    a.values[0] = 3;
    expect_factors(&a, ILU0);
}

static void hipsparse_asks_without_a_descriptor_and_boosts_with_a_double(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_pivot_and_boost);
}

static void set_enum(rocsparse_handle handle, rocsparse_sptrsv_descr descr,
                     rocsparse_sptrsv_input input, int32_t value)
{
    EXPECT_SUCCESS(rocsparse_sptrsv_set_input(handle, descr, input, &value, sizeof value, NULL));
}

static void replay_sptrsv(int type)
{
    client_matrix a = client_mesh((client_format){.type = type});
    const void *one = client_one(type);
    void *x = client_random_vectors(&a, 1);
    void *y = client_blank_vectors(&a, 1);
    rocsparse_dnvec_descr in = client_dnvec(&a, x);
    rocsparse_dnvec_descr out = client_dnvec(&a, y);
    rocsparse_spmat_descr analysed = client_spmat(&a, LOWER);
    rocsparse_handle handle = NULL;
    rocsparse_sptrsv_descr descr = NULL;
    client_new_values(&a);
    EXPECT_SUCCESS(rocsparse_create_handle(&handle));
    EXPECT_SUCCESS(rocsparse_sptrsv_descr_create(handle, &descr, NULL));
    set_enum(handle, descr, rocsparse_sptrsv_input_alg, rocsparse_sptrsv_alg_default);
    set_enum(handle, descr, rocsparse_sptrsv_input_operation, PLAIN);
    set_enum(handle, descr, rocsparse_sptrsv_input_scalar_datatype, type_datatype(type));
    set_enum(handle, descr, rocsparse_sptrsv_input_compute_datatype, type_datatype(type));
    set_enum(handle, descr, rocsparse_sptrsv_input_analysis_policy, FORCE);
    size_t sizes[2] = {0};
    for (int stage = 0; stage < 2; ++stage) {
        EXPECT_SUCCESS(rocsparse_sptrsv_buffer_size(
            handle, descr, analysed, in, out, (rocsparse_sptrsv_stage)stage, &sizes[stage], NULL));
    }
    const size_t bytes = sizes[0] > sizes[1] ? sizes[0] : sizes[1];
    void *buffer = device_alloc(bytes);
    EXPECT_SUCCESS(rocsparse_sptrsv(handle, descr, analysed, in, out,
                                    rocsparse_sptrsv_stage_analysis, bytes, buffer, NULL));
    EXPECT_SUCCESS(rocsparse_sptrsv_set_input(handle, descr, rocsparse_sptrsv_input_scalar_alpha,
                                              one, sizeof one, NULL));
    EXPECT_SUCCESS(rocsparse_sptrsv(handle, descr, client_spmat(&a, LOWER), in, out,
                                    rocsparse_sptrsv_stage_compute, bytes, buffer, NULL));
    EXPECT_SUCCESS(rocsparse_destroy_handle(handle));
    EXPECT_SUCCESS(rocsparse_sptrsv_descr_destroy(handle, descr, NULL));
    expect_solved(&a, LOWER, PLAIN, x, y);
}

static void hipsparse_sizes_both_stages_first_and_outlives_its_handle(void **state)
{
    (void)state;
    for_each_type(TYPE_COUNT, replay_sptrsv);
}

static void hipsparse_describes_a_result_before_it_has_arrays(void **state)
{
    (void)state;
    const rocsparse_indextype i32 = rocsparse_indextype_i32;
    const rocsparse_index_base zero = rocsparse_index_base_zero;
    const rocsparse_datatype f64 = rocsparse_datatype_f64_r;
    rocsparse_spmat_descr descr = NULL;
    int array[4] = {0};
    EXPECT_STATUS(rocsparse_create_csr_descr_SWDEV_453599(&descr, 3, 3, 1, NULL, array, array, i32,
                                                          i32, zero, f64),
                  rocsparse_status_invalid_pointer);
    EXPECT_SUCCESS(rocsparse_create_csr_descr_SWDEV_453599(&descr, 3, 3, 0, NULL, NULL, NULL, i32,
                                                           i32, zero, f64));
    int64_t size = 0;
    void *row_ptr = array;
    void *other = NULL;
    rocsparse_indextype index = i32;
    rocsparse_index_base base = zero;
    rocsparse_datatype type = f64;
    EXPECT_SUCCESS(rocsparse_csr_get(descr, &size, &size, &size, &row_ptr, &other, &other, &index,
                                     &index, &base, &type));
    EXPECT(row_ptr == NULL);
    EXPECT_SUCCESS(rocsparse_csr_set_pointers(descr, array, NULL, NULL));
    EXPECT_SUCCESS(rocsparse_destroy_spmat_descr(descr));
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(hipsparse_gives_each_routine_an_info),
    cmocka_unit_test(hipsparse_asks_without_a_descriptor_and_boosts_with_a_double),
    cmocka_unit_test(hipsparse_sizes_both_stages_first_and_outlives_its_handle),
    cmocka_unit_test(hipsparse_describes_a_result_before_it_has_arrays),
};
TEST_GROUP("clients", GROUP_PLAIN, tests)
