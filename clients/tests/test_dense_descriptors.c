// The generic dense descriptors.
#include "support/operands.h"

static const rocsparse_datatype datatype = rocsparse_datatype_f64_c;

static void a_vector_returns_what_it_was_given(void **state)
{
    (void)state;
    void *first = device_alloc(8);
    void *second = device_alloc(8);
    int64_t size = 0;
    void *values = NULL;
    const void *constant_values = NULL;
    rocsparse_datatype type = 0;

    rocsparse_const_dnvec_descr constant = NULL;
    EXPECT_SUCCESS(rocsparse_create_const_dnvec_descr(&constant, 3, first, datatype));
    defer(release_vector, (void *)constant);
    EXPECT_SUCCESS(rocsparse_const_dnvec_get(constant, &size, &constant_values, &type));
    EXPECT(size == 3 && constant_values == first && type == datatype);

    rocsparse_dnvec_descr descr = NULL;
    EXPECT_SUCCESS(rocsparse_create_dnvec_descr(&descr, 5, first, rocsparse_datatype_f32_r));
    defer(release_vector, descr);
    EXPECT_SUCCESS(rocsparse_dnvec_get(descr, &size, &values, &type));
    EXPECT(size == 5 && values == first && type == rocsparse_datatype_f32_r);
    EXPECT_SUCCESS(rocsparse_dnvec_set_values(descr, second));
    EXPECT_STATUS(rocsparse_dnvec_set_values(descr, NULL), rocsparse_status_invalid_pointer);
    EXPECT_STATUS(rocsparse_dnvec_get(descr, &size, NULL, &type), rocsparse_status_invalid_pointer);
    EXPECT_SUCCESS(rocsparse_dnvec_get_values(descr, &values));
    EXPECT_SUCCESS(rocsparse_const_dnvec_get_values(descr, &constant_values));
    EXPECT(values == second && constant_values == second);

    int count = 0;
    int64_t stride = 0;
    EXPECT_STATUS(rocsparse_dnvec_set_strided_batch(descr, 0, 5), rocsparse_status_invalid_value);
    EXPECT_STATUS(rocsparse_dnvec_set_strided_batch(descr, 2, -1), rocsparse_status_invalid_value);
    EXPECT_SUCCESS(rocsparse_dnvec_get_strided_batch(descr, &count, &stride));
    EXPECT_EQUAL(count, 1);
    EXPECT_SUCCESS(rocsparse_dnvec_set_strided_batch(descr, 4, 9));
    EXPECT_SUCCESS(rocsparse_dnvec_get_strided_batch(descr, &count, &stride));
    EXPECT(count == 4 && stride == 9);
}

static void expect_matrix_batch(rocsparse_dnmat_descr descr, int64_t extent)
{
    const rocsparse_status refused = rocsparse_status_invalid_value;
    int count = 0;
    int64_t stride = 0;
    EXPECT_SUCCESS(rocsparse_dnmat_set_strided_batch(descr, 1, 0));
    EXPECT_SUCCESS(rocsparse_dnmat_set_strided_batch(descr, 2, extent));
    EXPECT_STATUS(rocsparse_dnmat_set_strided_batch(descr, 3, extent - 1), refused);
    EXPECT_STATUS(rocsparse_dnmat_set_strided_batch(descr, 0, extent), refused);
    EXPECT_SUCCESS(rocsparse_dnmat_get_strided_batch(descr, &count, &stride));
    EXPECT(count == 2 && stride == extent);
}

static void a_matrix_returns_what_it_was_given(void **state)
{
    (void)state;
    void *first = device_alloc(8);
    void *second = device_alloc(8);
    int64_t rows = 0;
    int64_t columns = 0;
    int64_t ld = 0;
    void *values = NULL;
    const void *constant_values = NULL;
    rocsparse_datatype type = 0;
    rocsparse_order order = rocsparse_order_row;

    rocsparse_const_dnmat_descr constant = NULL;
    EXPECT_SUCCESS(rocsparse_create_const_dnmat_descr(&constant, 2, 3, 4, first, datatype,
                                                      rocsparse_order_column));
    defer(release_matrix, (void *)constant);
    EXPECT_SUCCESS(
        rocsparse_const_dnmat_get(constant, &rows, &columns, &ld, &constant_values, &type, &order));
    EXPECT(rows == 2 && columns == 3 && ld == 4 && order == rocsparse_order_column);
    EXPECT(constant_values == first && type == datatype);

    for (rocsparse_order given = rocsparse_order_row; given <= rocsparse_order_column; ++given) {
        rocsparse_dnmat_descr descr = NULL;
        EXPECT_SUCCESS(rocsparse_create_dnmat_descr(&descr, 5, 6, 7, first, datatype, given));
        defer(release_matrix, descr);
        EXPECT_SUCCESS(rocsparse_dnmat_get(descr, &rows, &columns, &ld, &values, &type, &order));
        EXPECT(rows == 5 && columns == 6 && ld == 7 && order == given && values == first);
        EXPECT_SUCCESS(rocsparse_dnmat_set_values(descr, second));
        EXPECT_STATUS(rocsparse_dnmat_set_values(descr, NULL), rocsparse_status_invalid_pointer);
        EXPECT_SUCCESS(rocsparse_const_dnmat_get_values(descr, &constant_values));
        EXPECT_SUCCESS(rocsparse_dnmat_get_values(descr, &values));
        EXPECT(values == second && constant_values == second);
        expect_matrix_batch(descr, ld * (given == rocsparse_order_row ? rows : columns));
    }
}

static void dense_creators_refuse_each_bad_argument(void **state)
{
    (void)state;
    const rocsparse_status size = rocsparse_status_invalid_size;
    const rocsparse_status pointer = rocsparse_status_invalid_pointer;
    const rocsparse_status value = rocsparse_status_invalid_value;
    void *values = device_alloc(8);
    const struct {
        int64_t rows, columns, ld;
        void *values;
        rocsparse_datatype type;
        rocsparse_order order;
        rocsparse_status status;
    } cases[] = {
        // The first three hold for vectors too.
        {-1, 3, 3, values, datatype, rocsparse_order_row, size},
        {2, 3, 3, NULL, datatype, rocsparse_order_row, pointer},
        {2, 3, 3, values, 0, rocsparse_order_row, value},
        {2, -1, 3, values, datatype, rocsparse_order_row, size},
        {2, 3, 2, values, datatype, rocsparse_order_row, size},
        {3, 2, 2, values, datatype, rocsparse_order_column, size},
        {0, 0, 0, values, datatype, rocsparse_order_column, size},
        {2, 3, 3, values, datatype, 2, value},
    };
    rocsparse_dnvec_descr vector = NULL;
    rocsparse_dnmat_descr matrix = NULL;
    for (int k = 0; k < COUNT_OF(cases); ++k) {
        describe_case("case %d", k);
        EXPECT_STATUS(rocsparse_create_dnmat_descr(&matrix, cases[k].rows, cases[k].columns,
                                                   cases[k].ld, cases[k].values, cases[k].type,
                                                   cases[k].order),
                      cases[k].status);
        if (k < 3) {
            EXPECT_STATUS(rocsparse_create_dnvec_descr(&vector, cases[k].rows, cases[k].values,
                                                       cases[k].type),
                          cases[k].status);
        }
    }
    EXPECT_STATUS(rocsparse_create_dnvec_descr(NULL, 1, values, datatype), pointer);
    EXPECT_STATUS(rocsparse_create_dnmat_descr(NULL, 1, 1, 1, values, datatype, 0), pointer);
    EXPECT_STATUS(rocsparse_destroy_dnvec_descr(NULL), pointer);
    EXPECT_STATUS(rocsparse_destroy_dnmat_descr(NULL), pointer);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_vector_returns_what_it_was_given),
    cmocka_unit_test(a_matrix_returns_what_it_was_given),
    cmocka_unit_test(dense_creators_refuse_each_bad_argument),
};
TEST_GROUP("descriptors", GROUP_PLAIN, tests)
