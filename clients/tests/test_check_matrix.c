// check_matrix_csr: each fault has its status, and none does harm.
#include "support/client.h"
#include "support/rectangle.h"

#define FOUND(name) rocsparse_data_status_##name

typedef struct {
    int type;
    int rows;
    int columns;
    int entries;
    device_rectangle arrays;
    int base;
    rocsparse_matrix_type matrix_type;
    bool upper;
    bool unsorted;
} claim;

#define ARGUMENTS_OF(c)                                                                            \
    client_handle(), (c)->rows, (c)->columns, (c)->entries, CSR_OF(&(c)->arrays),                  \
        (rocsparse_index_base)(c)->base, (c)->matrix_type, (rocsparse_fill_mode)(c)->upper,        \
        (rocsparse_storage_mode)(c)->unsorted

static void expect_finding(const claim *c, rocsparse_data_status expected)
{
    size_t bytes = 0;
    EXPECT_SUCCESS(TYPED(c->type, check_matrix_csr_buffer_size, ARGUMENTS_OF(c), &bytes));
    void *buffer = device_alloc(bytes);
    rocsparse_data_status found = expected == FOUND(inf) ? FOUND(nan) : FOUND(inf);
    EXPECT_SUCCESS(TYPED(c->type, check_matrix_csr, ARGUMENTS_OF(c), &found, buffer));
    EXPECT_EQUAL(found, expected);
}

enum { ROWS = 3, ENTRIES = 5 };

typedef struct {
    int pointers[ROWS + 1];
    int columns[ENTRIES];
    rocsparse_data_status if_sorted;
    rocsparse_data_status if_unsorted;
} structure;

static const structure structures[] = {
    {{0, 1, 2, 5}, {0, 1, 0, 1, 2}, FOUND(success), FOUND(success)}, // a lower triangle
    {{0, 0, 2, 5}, {0, 2, 0, 1, 2}, FOUND(success), FOUND(success)},
    {{0, 2, 1, 5}, {9, 1, 0, 1, 2}, FOUND(invalid_offset_ptr), FOUND(invalid_offset_ptr)},
    {{0, INT_MAX - 1, INT_MIN, 5}, {0}, FOUND(invalid_offset_ptr), FOUND(invalid_offset_ptr)},
    {{1, 2, 3, 6}, {0, 1, 0, 1, 2}, FOUND(invalid_offset_ptr), FOUND(invalid_offset_ptr)},
    {{0, 1, 2, 5}, {0, 1, 0, 1, 3}, FOUND(invalid_index), FOUND(invalid_index)},
    {{0, 1, 2, 5}, {0, -1, 0, 1, 2}, FOUND(invalid_index), FOUND(invalid_index)},
    {{0, 1, 2, 5}, {0, 1, INT_MAX - 1, INT_MIN, 2}, FOUND(invalid_index), FOUND(invalid_index)},
    {{0, 1, 2, 5}, {0, 1, 0, 2, 2}, FOUND(duplicate_entry), FOUND(duplicate_entry)},
    {{0, 1, 2, 5}, {0, 1, 2, 0, 1}, FOUND(invalid_sorting), FOUND(success)},
    {{0, 1, 2, 5}, {0, 1, 2, 0, 2}, FOUND(invalid_sorting), FOUND(duplicate_entry)},
};

static claim claim_of(const structure *s, int type, int base)
{
    claim c = {.type = type, .rows = ROWS, .columns = ROWS, .entries = ENTRIES, .base = base};
    c.arrays.row_ptr = device_indices_from(s->pointers, ROWS + 1, base, false);
    c.arrays.col_ind = device_indices_from(s->columns, ENTRIES, base, false);
    c.arrays.val = device_numbers(type, (const number[]){1, 0, -3, 4, 5}, ENTRIES);
    return c;
}

static void each_fault_of_structure_has_its_status(void **state)
{
    (void)state;
    for (int k = 0; k < 2 * COUNT_OF(structures); ++k) {
        const structure *s = &structures[k / 2];
        describe_case("structure %d, base %d", k / 2, k % 2);
        claim c = claim_of(s, k % TYPE_COUNT, k % 2);
        expect_finding(&c, s->if_sorted);
        c.unsorted = true;
        expect_finding(&c, s->if_unsorted);
        EXPECT_EQUAL(((int *)download(c.arrays.col_ind, 3 * sizeof(int)))[2],
                     s->columns[2] + c.base);
    }
}

static void infinities_and_nans_are_found_in_either_part(void **state)
{
    (void)state;
    for (int type = 0; type < TYPE_COUNT; ++type) {
        const int real = type_real(type);
        const int parts = type_is_complex(type) ? 2 : 1;
        for (int k = 0; k < 2 * parts; ++k) {
            const claim c = claim_of(structures, type, 0);
            const size_t spoiled = ENTRIES * parts - 1 - k / 2;
            upload_numbers(real, (char *)c.arrays.val + spoiled * type_bytes(real),
                           &(number){k % 2 ? NAN : -INFINITY}, 1);
            expect_finding(&c, k % 2 ? FOUND(nan) : FOUND(inf));
        }
    }
}

static void every_type_but_general_has_one_triangle(void **state)
{
    (void)state;
    for (int k = 0; k < 8; ++k) {
        claim c = claim_of(structures, TYPE_D, 1);
        c.matrix_type = (rocsparse_matrix_type)(k / 2);
        c.upper = k % 2;
        expect_finding(&c, c.upper && k > 1 ? FOUND(invalid_fill) : FOUND(success));
    }
    claim c = claim_of(&structures[1], TYPE_D, 0);
    c.matrix_type = rocsparse_matrix_type_triangular;
    expect_finding(&c, FOUND(invalid_fill));
}

static void a_large_rectangle_is_checked_to_its_last_entry(void **state)
{
    (void)state;
    const int rows = by_size(280, 40000);
    rectangle a = random_rectangle(TYPE_D, (rectangle_shape){rows, rows / 2, 3, true}, 1);
    claim c = {TYPE_D, a.rows, a.columns, a.entries, .arrays = upload_rectangle(TYPE_D, &a, 0)};
    expect_finding(&c, FOUND(success));
    shuffle_columns(&a);
    c.arrays = upload_rectangle(TYPE_D, &a, 0);
    expect_finding(&c, FOUND(invalid_sorting));
    c.unsorted = true;
    expect_finding(&c, FOUND(success));
    upload(c.arrays.col_ind + a.entries - 1, &a.column[a.row_ptr[rows - 1]], sizeof(int));
    expect_finding(&c, FOUND(duplicate_entry));
}

static void empty_matrices_pass(void **state)
{
    (void)state;
    expect_finding(&(claim){.columns = 2}, FOUND(success));
    int *row_ptr = device_indices_from((const int[]){0, 0, 0}, 3, 0, false);
    expect_finding(&(claim){.rows = 2, .arrays.row_ptr = row_ptr, .unsorted = true},
                   FOUND(success));
}

static void sizes_that_disagree_are_refused(void **state)
{
    (void)state;
    claim c = claim_of(structures, TYPE_D, 0);
    rocsparse_data_status found = FOUND(inf);
    void *buffer = device_alloc(256);
    EXPECT_STATUS(rocsparse_dcheck_matrix_csr(ARGUMENTS_OF(&c), &found, NULL),
                  rocsparse_status_invalid_pointer);
    c.entries--;
    EXPECT_STATUS(rocsparse_dcheck_matrix_csr(ARGUMENTS_OF(&c), &found, buffer),
                  rocsparse_status_invalid_value);
    c.columns++;
    c.matrix_type = rocsparse_matrix_type_symmetric;
    EXPECT_STATUS(rocsparse_dcheck_matrix_csr(ARGUMENTS_OF(&c), &found, buffer),
                  rocsparse_status_invalid_size);
    EXPECT_EQUAL(found, FOUND(inf));
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(each_fault_of_structure_has_its_status),
    cmocka_unit_test(infinities_and_nans_are_found_in_either_part),
    cmocka_unit_test(every_type_but_general_has_one_triangle),
    cmocka_unit_test(a_large_rectangle_is_checked_to_its_last_entry),
    cmocka_unit_test(empty_matrices_pass),
    cmocka_unit_test(sizes_that_disagree_are_refused),
};
TEST_GROUP("check_matrix", GROUP_PLAIN, tests)
