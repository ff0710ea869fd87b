// Numbers and sizes at the ends of their ranges.
#include "support/device.h"
#include "support/literal.h"

#include <limits.h>

// The diagonal's reciprocal overflows, and so would its row if it were scaled to make up for that.
static void a_subnormal_diagonal_divides_beside_a_huge_entry(void **state)
{
    options o = options_for(state);
    sweep s = {0};
    cross(&s, &o.type, TYPE_COUNT);
    while (sweep_next(&s)) {
        const bool single = type_real(o.type) == TYPE_S;
        job *j = literal_job(&o, single ? "1 . | 0x1p100 0x1p-130" : "1 . | 0x1p1000 0x1p-1030");
        expect_solution(j, single ? "0 0x1p-129" : "0 0x1p-1029", "0 2");
    }
}

// A size query reads no array, so these sizes need no memory.
static void a_buffer_fits_an_int_and_serves_every_smaller_call(void **state)
{
    (void)state;
    enum { ROWS = 1000000, STEP = 50000000, MOST_ENTRIES = 2000000000 };
    rocsparse_handle handle = NULL;
    rocsparse_mat_descr descr = NULL;
    rocsparse_mat_info info = NULL;
    const void *array = device_alloc(sizeof(double));
    EXPECT_SUCCESS(rocsparse_create_handle(&handle));
    EXPECT_SUCCESS(rocsparse_create_mat_descr(&descr));
    EXPECT_SUCCESS(rocsparse_create_mat_info(&info));
    size_t smaller = 0;
    for (int entries = STEP; entries <= MOST_ENTRIES; entries += STEP) {
        size_t single = 0;
        size_t twice = 0;
        EXPECT_SUCCESS(rocsparse_scsrilu0_buffer_size(handle, ROWS, entries, descr, array, array,
                                                      array, info, &single));
        EXPECT_SUCCESS(rocsparse_dcsrilu0_buffer_size(handle, ROWS, entries, descr, array, array,
                                                      array, info, &twice));
        assert_in_range(twice, single > smaller ? single : smaller, INT_MAX);
        assert_true(twice <= sizeof(double) * ((size_t)entries + ROWS)); // values and solution
        smaller = twice;
    }
    EXPECT_SUCCESS(rocsparse_destroy_mat_info(info));
    EXPECT_SUCCESS(rocsparse_destroy_mat_descr(descr));
    EXPECT_SUCCESS(rocsparse_destroy_handle(handle));
}

static rocsparse_status analyse_claimed_sizes(int64_t rows, int64_t entries, int64_t block_dim,
                                              rocsparse_spsv_stage stage)
{
    void *array = device_alloc(sizeof(int64_t));
    rocsparse_spmat_descr a = NULL;
    rocsparse_dnvec_descr x = NULL;
    EXPECT_SUCCESS(rocsparse_create_bsr_descr(
        &a, rows, rows, entries, rocsparse_direction_row, block_dim, array, array, array,
        rocsparse_indextype_i64, rocsparse_indextype_i64, 0, rocsparse_datatype_f64_r));
    defer(release_sparse, a);
    EXPECT_SUCCESS(
        rocsparse_create_dnvec_descr(&x, rows * block_dim, array, rocsparse_datatype_f64_r));
    defer(release_vector, x);
    const double one = 1;
    size_t bytes = 0;
    return rocsparse_spsv(test_handle(), rocsparse_operation_none, &one, a, x, x,
                          rocsparse_datatype_f64_r, rocsparse_spsv_alg_default, stage, &bytes,
                          array);
}

// The arrays hold one element, so the refusal comes before anything is read.
static void a_size_that_cannot_be_held_is_refused_at_once(void **state)
{
    (void)state;
    static const int64_t sizes[][3] = {
        {(int64_t)INT_MAX + 1, 1, 1}, {INT_MAX, (int64_t)1 << 60, 1}, {1000, 1000, INT_MAX}};
    for (int k = 0; k < 2 * COUNT_OF(sizes); ++k) {
        const int64_t *size = sizes[k / 2];
        EXPECT_STATUS(analyse_claimed_sizes(size[0], size[1], size[2],
                                            k % 2 == 0 ? rocsparse_spsv_stage_buffer_size
                                                       : rocsparse_spsv_stage_preprocess),
                      rocsparse_status_invalid_size);
    }
}

static const routine_test tests[] = {
    FOR_EACH(SOLVES, a_subnormal_diagonal_divides_beside_a_huge_entry),
    FOR_EACH(SPSV, a_size_that_cannot_be_held_is_refused_at_once),
    FOR_EACH(CSRILU0, a_buffer_fits_an_int_and_serves_every_smaller_call),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
