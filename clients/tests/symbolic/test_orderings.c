#include "symbolic/patterns.h"

#include <stdlib.h>

typedef rocsparse_status ordering(bt_arena *, const bt_host_pattern *, int32_t *);

static ordering *const orderings[] = {
    bt_order_by_rcm,
#ifdef BATON_HAS_AMD
    bt_order_by_amd,
#endif
};
enum { ORDERINGS = sizeof orderings / sizeof *orderings };

static int32_t *order_of(ordering *order_by, bt_host_pattern pattern)
{
    int32_t *order = NEW(int32_t, pattern.rows);
    SUCCEEDS(order_by(&test_arena, &pattern, order));
    assert_permutation(order, pattern.rows);
    return order;
}

static int32_t bandwidth_after_rcm(bt_host_pattern pattern)
{
    const bt_host_pattern result = reordered(pattern, order_of(bt_order_by_rcm, pattern));
    int32_t widest = 0;
    for (int32_t row = 0; row < result.rows; row++) {
        for (int32_t e = result.starts[row]; e < result.starts[row + 1]; e++) {
            const int32_t width = abs(result.columns[e] - row);
            widest = width > widest ? width : widest;
        }
    }
    return widest;
}

static void rcm_recovers_the_band_of_a_shuffled_mesh(void **state)
{
    (void)state;
    for (int trial = 0; trial < 10; trial++) {
        assert_int_equal(bandwidth_after_rcm(shuffled(mesh(500, 1))), 1);
        assert_in_range(bandwidth_after_rcm(shuffled(mesh(90, 20))), 20, 21);
        assert_in_range(bandwidth_after_rcm(shuffled(lower_triangle(mesh(20, 90)))), 20, 21);
    }
}

static void rcm_takes_low_degrees_first_and_reverses_each_component(void **state)
{
    (void)state;
    // 5 - 0 - 1 - 2 - 4, with 3 hanging from 1; and 6 - 7. The sweeps start from 0, 4 and 5.
    int32_t starts[] = {0, 1, 3, 5, 7, 9, 11, 12, 14};
    int32_t columns[] = {0, 0, 1, 1, 2, 1, 3, 2, 4, 0, 5, 6, 6, 7};
    const int32_t expected[] = {4, 2, 3, 1, 0, 5, 7, 6};
    const int32_t *order = order_of(bt_order_by_rcm, (bt_host_pattern){8, starts, columns});
    assert_memory_equal(order, expected, sizeof expected);
}

static void rcm_gives_a_triangle_the_order_of_its_whole(void **state)
{
    (void)state;
    const bt_host_pattern whole = shuffled(mesh(17, 23));
    assert_memory_equal(order_of(bt_order_by_rcm, whole),
                        order_of(bt_order_by_rcm, lower_triangle(whole)),
                        whole.rows * sizeof(int32_t));
}

static void any_pattern_gets_one_order_every_time(void **state)
{
    (void)state;
    for (int32_t rows = 0; rows < 150; rows++) {
        const bt_host_pattern pattern = random_pattern(rows, random_below(4 * rows + 1));
        for (int k = 0; k < ORDERINGS; k++) {
            assert_memory_equal(order_of(orderings[k], pattern), order_of(orderings[k], pattern),
                                rows * sizeof(int32_t));
        }
    }
}

static void hubs_chains_and_many_components_are_ordered(void **state)
{
    (void)state;
    enum { ROWS = 300000 };
    const bt_host_pattern patterns[] = {star(ROWS, 7), mesh(ROWS, 1),
                                        random_pattern(ROWS, ROWS / 4)};
    for (size_t p = 0; p < sizeof patterns / sizeof *patterns; p++) {
        for (int k = 0; k < ORDERINGS; k++) {
            order_of(orderings[k], patterns[p]);
        }
    }
}

#ifdef BATON_HAS_AMD

static int32_t complete_factor_size(ordering *order_by, bt_host_pattern pattern)
{
    const bt_host_pattern result = reordered(pattern, order_of(order_by, pattern));
    bt_host_pattern filled;
    int32_t *origins;
    SUCCEEDS(bt_add_fill(&test_arena, &result, result.rows, false, &filled, &origins));
    return filled.starts[filled.rows];
}

static void amd_keeps_fill_low(void **state)
{
    (void)state;
    assert_int_equal(complete_factor_size(bt_order_by_amd, star(60, 0)), 3 * 60 - 2);
    const bt_host_pattern square = shuffled(mesh(60, 60));
    assert_in_range(complete_factor_size(bt_order_by_amd, square), 0,
                    complete_factor_size(bt_order_by_rcm, square) * 6 / 10);
}

#else

static void amd_names_the_missing_package(void **state)
{
    (void)state;
    const bt_host_pattern pattern = mesh(2, 2);
    int32_t order[4];
    assert_int_equal(bt_order_by_amd(&test_arena, &pattern, order),
                     rocsparse_status_not_implemented);
    assert_last_message_has("libsuitesparse-dev");
}

#endif

int run_ordering_tests(void)
{
    const struct CMUnitTest tests[] = {
        TEST(rcm_recovers_the_band_of_a_shuffled_mesh),
        TEST(rcm_takes_low_degrees_first_and_reverses_each_component),
        TEST(rcm_gives_a_triangle_the_order_of_its_whole),
        TEST(any_pattern_gets_one_order_every_time),
        TEST(hubs_chains_and_many_components_are_ordered),
#ifdef BATON_HAS_AMD
        TEST(amd_keeps_fill_low),
#else
        TEST(amd_names_the_missing_package),
#endif
    };
    return cmocka_run_group_tests_name("orderings", tests, NULL, NULL);
}
