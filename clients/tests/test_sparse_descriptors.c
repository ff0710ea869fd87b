// The generic sparse descriptors: creators, getters, setters and attributes.
#include "support/operands.h"

// Every argument that any format's creator takes. For ELL, `entries` is the width.
typedef struct {
    int format;
    int64_t rows;
    int64_t columns;
    int64_t entries;
    rocsparse_direction direction;
    int64_t block_dim;
    void *arrays[3]; // major indices, minor indices, values
    rocsparse_indextype major_type;
    rocsparse_indextype minor_type;
    rocsparse_index_base base;
    rocsparse_datatype type;
} fields;

static fields *blank(int format)
{
    fields *f = host_alloc(1, sizeof *f);
    f->format = format;
    return f;
}

// Fields that the format lacks are zero, and the rest all differ.
static fields sample(int format)
{
    return (fields){
        .format = format,
        .rows = 4,
        .columns = 6,
        .entries = 5,
        .direction = format == FORMAT_BSR,
        .block_dim = format == FORMAT_BSR ? 7 : 0,
        .arrays = {format != FORMAT_ELL ? device_alloc(8) : NULL, device_alloc(8), device_alloc(8)},
        .major_type = format < FORMAT_COO ? rocsparse_indextype_i64 : 0,
        .minor_type = rocsparse_indextype_i32,
        .base = rocsparse_index_base_one,
        .type = rocsparse_datatype_f32_c};
}

// The argument lists serve creators and, with & for `at`, getters.
#define SIZES(at) at f->rows, at f->columns, at f->entries
#define ARRAYS(at) (void *)at f->arrays[0], (void *)at f->arrays[1], (void *)at f->arrays[2]
#define TYPES(at) at f->minor_type, at f->base, at f->type
#define CSR_LIST(at) SIZES(at), ARRAYS(at), at f->major_type, TYPES(at)
#define COO_LIST(at) SIZES(at), ARRAYS(at), TYPES(at)
#define BSR_LIST(at)                                                                               \
    SIZES(at), at f->direction, at f->block_dim, ARRAYS(at), at f->major_type, TYPES(at)
#define ELL_LIST(at)                                                                               \
    at f->rows, at f->columns, (void *)at f->arrays[1], (void *)at f->arrays[2], at f->entries,    \
        TYPES(at)
#define EITHER(before, after, ...)                                                                 \
    (constant ? before##const_##after(__VA_ARGS__) : before##after(__VA_ARGS__))

static rocsparse_status create(void *descr, const fields *f, bool constant)
{
    switch (f->format) {
    case FORMAT_CSR:
        return EITHER(rocsparse_create_, csr_descr, descr, CSR_LIST());
    case FORMAT_CSC:
        return EITHER(rocsparse_create_, csc_descr, descr, CSR_LIST());
    case FORMAT_COO:
        return EITHER(rocsparse_create_, coo_descr, descr, COO_LIST());
    case FORMAT_BSR:
        return EITHER(rocsparse_create_, bsr_descr, descr, BSR_LIST());
    default:
        return rocsparse_create_ell_descr(descr, ELL_LIST());
    }
}

static rocsparse_status get(rocsparse_spmat_descr descr, fields *f, bool constant)
{
    switch (f->format) {
    case FORMAT_CSR:
        return EITHER(rocsparse_, csr_get, descr, CSR_LIST(&));
    case FORMAT_BSR:
        return EITHER(rocsparse_, bsr_get, descr, BSR_LIST(&));
    case FORMAT_CSC:
        return EITHER(rocsparse_, csc_get, descr, CSR_LIST(&));
    case FORMAT_COO:
        return EITHER(rocsparse_, coo_get, descr, COO_LIST(&));
    default:
        return EITHER(rocsparse_, ell_get, descr, ELL_LIST(&));
    }
}

static rocsparse_status set_pointers(rocsparse_spmat_descr descr, const fields *f)
{
    rocsparse_status (*const setters[])(rocsparse_spmat_descr, void *, void *, void *) = {
        rocsparse_csr_set_pointers, rocsparse_bsr_set_pointers, rocsparse_csc_set_pointers,
        rocsparse_coo_set_pointers};
    return f->format == FORMAT_ELL ? rocsparse_ell_set_pointers(descr, f->arrays[1], f->arrays[2])
                                   : setters[f->format](descr, ARRAYS());
}

static rocsparse_spmat_descr created(const fields *f, bool constant)
{
    rocsparse_spmat_descr descr = NULL;
    EXPECT_SUCCESS(create((void *)&descr, f, constant));
    defer(release_sparse, descr);
    return descr;
}

static void expect_fields(rocsparse_spmat_descr descr, const fields *expected, bool constant)
{
    fields f = *blank(expected->format);
    EXPECT_SUCCESS(get(descr, &f, constant));
    EXPECT(f.rows == expected->rows && f.columns == expected->columns);
    EXPECT_EQUAL(f.entries, expected->entries);
    EXPECT(f.direction == expected->direction && f.block_dim == expected->block_dim);
    assert_memory_equal(f.arrays, expected->arrays, sizeof f.arrays);
    EXPECT(f.major_type == expected->major_type && f.minor_type == expected->minor_type);
    EXPECT(f.base == expected->base && f.type == expected->type);
}

static void expect_common_getters(rocsparse_spmat_descr descr, const fields *expected)
{
    static const rocsparse_format formats[] = {rocsparse_format_csr, rocsparse_format_bsr,
                                               rocsparse_format_csc, rocsparse_format_coo,
                                               rocsparse_format_ell};
    const int64_t entries =
        expected->entries * (expected->format == FORMAT_ELL ? expected->rows : 1);
    fields f = *blank(expected->format);
    EXPECT_SUCCESS(rocsparse_spmat_get_size(descr, &f.rows, &f.columns, &f.entries));
    EXPECT(f.rows == expected->rows && f.columns == expected->columns && f.entries == entries);
    int64_t count = 0;
    rocsparse_format format = rocsparse_format_sell;
    const void *values = NULL;
    EXPECT_SUCCESS(rocsparse_spmat_get_nnz(descr, &count));
    EXPECT_SUCCESS(rocsparse_spmat_get_format(descr, &format));
    EXPECT_SUCCESS(rocsparse_spmat_get_index_base(descr, &f.base));
    EXPECT(count == entries && format == formats[expected->format] && f.base == expected->base);
    EXPECT_SUCCESS(rocsparse_const_spmat_get_values(descr, &values));
    EXPECT(values == expected->arrays[2]);
}

static void getters_return_what_creators_and_setters_took(void **state)
{
    (void)state;
    for (int format = 0; format < FORMAT_COUNT; ++format) {
        describe_case("format %d", format);
        const fields first = sample(format);
        expect_fields(created(&first, true), &first, true);
        rocsparse_spmat_descr descr = created(&first, false);
        expect_fields(descr, &first, false);
        expect_common_getters(descr, &first);

        fields second = sample(format);
        EXPECT_SUCCESS(set_pointers(descr, &second));
        expect_fields(descr, &second, false);

        void *values = NULL;
        second.arrays[2] = first.arrays[2];
        EXPECT_SUCCESS(rocsparse_spmat_set_values(descr, first.arrays[2]));
        EXPECT_SUCCESS(rocsparse_spmat_get_values(descr, &values));
        EXPECT(values == first.arrays[2]);
        if (format != FORMAT_ELL) {
            EXPECT_SUCCESS(rocsparse_spmat_set_nnz(descr, --second.entries));
        }
        expect_fields(descr, &second, true);
    }
}

// Restores `*f` to `*good` afterwards.
static void expect_refused(fields *f, const fields *good, rocsparse_status status)
{
    rocsparse_spmat_descr descr = NULL;
    EXPECT_STATUS(create((void *)&descr, f, false), status);
    EXPECT_STATUS(create((void *)&descr, f, true), status);
    *f = *good;
}

#define REFUSED(change, status) (change, expect_refused(&f, &good, rocsparse_status_##status))

static void creators_refuse_each_bad_argument(void **state)
{
    (void)state;
    for (int format = 0; format < FORMAT_COUNT; ++format) {
        describe_case("format %d", format);
        const fields good = sample(format);
        fields f = good;
        EXPECT_STATUS(create(NULL, &f, false), rocsparse_status_invalid_pointer);
        int64_t *const sizes[] = {&f.rows, &f.columns, &f.entries};
        for (int k = 0; k < 3; ++k) {
            REFUSED(*sizes[k] = -1, invalid_size);
            if (good.arrays[k] != NULL) {
                REFUSED(f.arrays[k] = NULL, invalid_pointer);
            }
        }
        REFUSED(f.entries = f.columns * (format == FORMAT_ELL ? 1 : f.rows) + 1, invalid_size);
        REFUSED(f.minor_type = 1, invalid_value);
        REFUSED(f.base = 2, invalid_value);
        REFUSED(f.type = 153, invalid_value);
        if (format < FORMAT_COO) {
            REFUSED(f.major_type = 4, invalid_value);
        }
        if (format == FORMAT_BSR) {
            REFUSED(f.block_dim = 0, invalid_size);
            REFUSED(f.direction = 2, invalid_value);
        }
    }
}

static void accessors_refuse_null_and_other_formats(void **state)
{
    (void)state;
    const rocsparse_status refused = rocsparse_status_invalid_pointer;
    EXPECT_STATUS(rocsparse_destroy_spmat_descr(NULL), refused);
    for (int format = 0; format < FORMAT_COUNT; ++format) {
        const fields good = sample(format);
        rocsparse_spmat_descr descr = created(&good, false);
        fields f = sample((format + 1) % FORMAT_COUNT);
        EXPECT_STATUS(get(descr, &f, false), rocsparse_status_invalid_value);
        EXPECT_STATUS(set_pointers(descr, &f), rocsparse_status_invalid_value);
        EXPECT_STATUS(get(NULL, &f, true), refused);
        EXPECT_STATUS(set_pointers(NULL, &f), refused);
        f = sample(format);
        f.arrays[1] = NULL;
        EXPECT_STATUS(set_pointers(descr, &f), refused);
        EXPECT_STATUS(rocsparse_spmat_set_values(descr, NULL), refused);
        EXPECT_STATUS(rocsparse_spmat_get_size(descr, &f.rows, NULL, &f.entries), refused);
        EXPECT_STATUS(rocsparse_spmat_get_nnz(descr, NULL), refused);
        EXPECT_STATUS(rocsparse_spmat_set_nnz(descr, -1), rocsparse_status_invalid_size);
        expect_fields(descr, &good, false);
    }
}

static void attributes_start_at_zero_and_check_their_range(void **state)
{
    (void)state;
    const fields f = sample(FORMAT_CSR);
    rocsparse_spmat_descr descr = created(&f, false);
    rocsparse_status (*const set)(rocsparse_spmat_descr, rocsparse_spmat_attribute, const void *,
                                  size_t) = rocsparse_spmat_set_attribute;
    for (int which = 0; which <= rocsparse_spmat_storage_mode; ++which) {
        const int last = which == rocsparse_spmat_matrix_type ? 3 : 1;
        int value = -1;
        EXPECT_STATUS(set(descr, which, &value, 4), rocsparse_status_invalid_value);
        EXPECT_SUCCESS(rocsparse_spmat_get_attribute(descr, which, &value, 4));
        EXPECT_EQUAL(value, 0);
        EXPECT_SUCCESS(set(descr, which, &last, 4));
        EXPECT_STATUS(set(descr, which, &(int){last + 1}, 4), rocsparse_status_invalid_value);
        EXPECT_STATUS(set(descr, 4, &value, 4), rocsparse_status_invalid_value);
        EXPECT_STATUS(set(descr, which, &value, 8), rocsparse_status_invalid_size);
        EXPECT_STATUS(set(descr, which, NULL, 4), rocsparse_status_invalid_pointer);
        EXPECT_STATUS(rocsparse_spmat_get_attribute(descr, which, &value, 2),
                      rocsparse_status_invalid_size);
        EXPECT_SUCCESS(rocsparse_spmat_get_attribute(descr, which, &value, 4));
        EXPECT_EQUAL(value, last);
    }
}

static int batch_count(rocsparse_spmat_descr descr)
{
    int count = 0;
    EXPECT_SUCCESS(rocsparse_spmat_get_strided_batch(descr, &count));
    return count;
}

static void batches_need_a_positive_count_and_no_negative_stride(void **state)
{
    (void)state;
    const rocsparse_status refused = rocsparse_status_invalid_value;
    for (int format = 0; format < FORMAT_COUNT; ++format) {
        const fields f = sample(format);
        rocsparse_spmat_descr descr = created(&f, false);
        EXPECT_STATUS(rocsparse_spmat_set_strided_batch(descr, 0), refused);
        EXPECT_STATUS(set_sparse_batch(format, descr, 0, 5), refused);
        EXPECT_STATUS(set_sparse_batch(format, descr, 2, -1), refused);
        EXPECT_STATUS(rocsparse_csr_set_strided_batch(descr, 2, -1, 5), refused);
        EXPECT_STATUS(set_sparse_batch(format, NULL, 2, 5), rocsparse_status_invalid_pointer);
        EXPECT_EQUAL(batch_count(descr), 1);
        EXPECT_SUCCESS(set_sparse_batch(format, descr, 70000, 5));
        EXPECT_EQUAL(batch_count(descr), 70000);
        EXPECT_SUCCESS(rocsparse_spmat_set_strided_batch(descr, 3));
        EXPECT_EQUAL(batch_count(descr), 3);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(getters_return_what_creators_and_setters_took),
    cmocka_unit_test(creators_refuse_each_bad_argument),
    cmocka_unit_test(accessors_refuse_null_and_other_formats),
    cmocka_unit_test(attributes_start_at_zero_and_check_their_range),
    cmocka_unit_test(batches_need_a_positive_count_and_no_negative_stride),
};
TEST_GROUP("descriptors", GROUP_PLAIN, tests)
