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

static const routine_test tests[] = {
    FOR_EACH(SOLVES, a_subnormal_diagonal_divides_beside_a_huge_entry),
    FOR_EACH(CSRILU0, a_buffer_fits_an_int_and_serves_every_smaller_call),
};
ROUTINE_TESTS(GROUP_WAITS, tests)
