#include "tool-tests/suites.h"

#include "common/generators.h"
#include "common/matrix_algebra.h"
#include "common/timing_values.h"
#include "solve/blocks.h"

#include <stdlib.h>
#include <string.h>

static sparse_matrix generated(const char *name)
{
    sparse_matrix a;
    failure why;
    assert_true(generate_matrix(name, &a, &why));
    return a;
}

static int count_levels(const sparse_matrix *a)
{
    int *levels = calloc((size_t)a->rows, sizeof(int));
    int deepest = 0;
    for (int row = 0; row < a->rows; row++) {
        for (int at = a->row_ptr[row]; a->col_ind[at] < row; at++) {
            const int after = levels[a->col_ind[at]] + 1;
            levels[row] = after > levels[row] ? after : levels[row];
        }
        deepest = levels[row] > deepest ? levels[row] : deepest;
    }
    free(levels);
    return deepest + 1;
}

static void the_generated_set_has_its_known_levels(void **state)
{
    (void)state;
    const int levels[] = {20000, 20000, 2000, 500, 32, 2047, 190, 382, 330, 666};
    for (size_t k = 0; k < COUNT(levels); k++) {
        sparse_matrix a = generated(generated_set[k]);
        assert_int_equal(count_levels(&a), levels[k]);
        matrix_destroy(&a);
    }
    assert_null(generated_set[COUNT(levels)]);
}

static void generators_give_sorted_symmetric_patterns_of_the_right_size(void **state)
{
    (void)state;
    const struct {
        const char *name;
        int rows, entries;
    } cases[] = {{"chain:1", 1, 1},
                 {"chain:9", 9, 25},
                 {"band:9:2", 9, 39},
                 {"band:4:2000000000", 4, 16},
                 {"lev:7:3", 21, 21 + 8 * 14},
                 {"lev:2:3", 6, 6 + 4 * 4},
                 {"s5:4", 16, 64},
                 {"s7:3", 27, 135},
                 {"s27:1", 1, 1},
                 {"s27:4", 64, 1000}};
    for (size_t k = 0; k < COUNT(cases); k++) {
        sparse_matrix a = generated(cases[k].name);
        assert_int_equal(a.rows, cases[k].rows);
        assert_int_equal(matrix_entries(&a), cases[k].entries);
        for (int row = 0; row < a.rows; row++) {
            assert_true(matrix_find(&a, row, row) >= 0);
            for (int at = a.row_ptr[row]; at < a.row_ptr[row + 1]; at++) {
                assert_int_equal(matrix_find(&a, row, a.col_ind[at]), at);
                assert_true(matrix_find(&a, a.col_ind[at], row) >= 0);
            }
        }
        matrix_destroy(&a);
    }
}

static void bad_generator_names_are_explained(void **state)
{
    (void)state;
    const char *const cases[][2] = {{"s7:", "expected s7:N"},
                                    {"s7:0", "expected s7:N"},
                                    {"s7:4:4", "expected s7:N"},
                                    {"band:9", "expected band:N:W"},
                                    {"lev:4:x", "expected lev:W:D"},
                                    {"wind5:4", "expected wind5:N:P"},
                                    {"aniso7:4:-1", "'-1' is not a number of 0 or more"},
                                    {"triangles:9:hilbert", "is not one of rcm, morton"},
                                    {"tetrahedra:3:rcm", "from 4 to"},
                                    {"poisson7:2000", "too large"},
                                    {"s27:2000000000", "too large"},
                                    {"lev:2000000000:2000000000", "too large"}};
    for (size_t k = 0; k < COUNT(cases); k++) {
        sparse_matrix a;
        failure why;
        assert_false(generate_matrix(cases[k][0], &a, &why));
        assert_non_null(strstr(why.text, cases[k][1]));
    }
}

// Only the first column, without its diagonal entry: row 0 is long only once it is mirrored.
static sparse_matrix first_column(int rows)
{
    sparse_matrix a;
    failure why;
    assert_true(matrix_create(rows, rows, rows - 1, false, &a, &why));
    for (int row = 1; row < rows; row++) {
        a.row_ptr[row + 1] = row;
    }
    return a;
}

static void timing_values_dominate_the_mirrored_lower_triangle(void **state)
{
    (void)state;
    enum { ROWS = 20, BLOCK = 3 };
    sparse_matrix a = first_column(ROWS);
    failure why;
    int added = 0;
    assert_true(matrix_complete_pattern(&a, &added, &why));
    assert_int_equal(added, ROWS);
    int *degrees = count_degrees(&a, &why);
    const timing_values values = {&a, degrees, BLOCK, true, NULL};
    for (int i = 0; i < ROWS * BLOCK; i++) {
        double others = 0;
        for (int j = 0; j < ROWS * BLOCK; j++) {
            const bool stored = i < BLOCK || j < BLOCK || i / BLOCK == j / BLOCK;
            others += stored && i != j ? cabs(timing_value(&values, i, j)) : 0;
            assert_true(timing_value(&values, i, j) == conj(timing_value(&values, j, i)));
        }
        assert_true(creal(timing_value(&values, i, i)) > others);
    }
    free(degrees);
    matrix_destroy(&a);
}

static void a_diagonal_pads_the_last_block(void **state)
{
    (void)state;
    const sparse_matrix transposed = {
        3, 3, (int[]){0, 2, 4, 4}, (int[]){0, 2, 0, 1}, (number[]){1, 4, 2, 3}, false};
    const double expected[] = {1, 2, 0, 3, 4, 0, 0, 0, 0, 0, 0, 5};
    block_matrix grouped;
    failure why;
    sparse_matrix a;
    assert_true(matrix_transpose(&transposed, NULL, &a, &why) && pad_to_blocks(&a, 2, 5, &why));
    assert_true(group_into_blocks(&a, 2, TYPE_D, &grouped, &why));
    assert_memory_equal(grouped.pattern.row_ptr, ((int[]){0, 1, 3}), 3 * sizeof(int));
    assert_memory_equal(grouped.pattern.col_ind, ((int[]){0, 0, 1}), 3 * sizeof(int));
    assert_memory_equal(grouped.values, expected, sizeof expected);
    block_matrix_destroy(&grouped);
    matrix_destroy(&a);
}

int run_matrix_tests(void)
{
    const struct CMUnitTest matrices[] = {
        cmocka_unit_test(the_generated_set_has_its_known_levels),
        cmocka_unit_test(generators_give_sorted_symmetric_patterns_of_the_right_size),
        cmocka_unit_test(bad_generator_names_are_explained),
        cmocka_unit_test(timing_values_dominate_the_mirrored_lower_triangle),
        cmocka_unit_test(a_diagonal_pads_the_last_block),
    };
    return cmocka_run_group_tests(matrices, NULL, NULL);
}
