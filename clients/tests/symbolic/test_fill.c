#include "faults/runtime.h"
#include "precond/symbolic/fill_bound.h"
#include "symbolic/patterns.h"

#include <limits.h>

enum { NEVER = INT32_MAX / 4 }; // the level of an entry that even complete factors lack

// Every entry's level in the complete factors, as a dense matrix.
static int32_t *dense_levels(bt_host_pattern pattern, bool hermitian)
{
    const int32_t n = pattern.rows;
    int32_t *levels = NEW(int32_t, n *n);
    for (int32_t k = 0; k < n * n; k++) {
        const bool is_present = position_of(pattern, k / n, k % n) >= 0 ||
                                (hermitian && position_of(pattern, k % n, k / n) >= 0);
        levels[k] = is_present ? 0 : NEVER;
    }
    for (int32_t k = 0; k < n; k++) {
        for (int32_t i = k + 1; i < n; i++) {
            for (int32_t j = k + 1; j < n; j++) {
                const int32_t offered = levels[i * n + k] + levels[k * n + j] + 1;
                levels[i * n + j] = offered < levels[i * n + j] ? offered : levels[i * n + j];
            }
        }
    }
    return levels;
}

static void check_fill(bt_host_pattern pattern, const int32_t *levels, int level, bool hermitian)
{
    const int32_t n = pattern.rows;
    bt_host_pattern filled;
    int32_t *origins;
    SUCCEEDS(bt_add_fill(&test_arena, &pattern, level, hermitian, &filled, &origins));
    assert_int_equal(filled.rows, n);
    assert_int_equal(filled.starts[0], 0);
    int32_t e = 0;
    for (int32_t i = 0; i < n; i++) {
        for (int32_t j = 0; j < (hermitian ? i + 1 : n); j++) {
            if (levels[i * n + j] <= level && levels[i * n + j] != NEVER) {
                assert_int_equal(filled.columns[e], j);
                assert_int_equal(origins[e], position_of(pattern, i, j));
                e++;
            }
        }
        assert_int_equal(filled.starts[i + 1], e);
    }
    int64_t bound;
    SUCCEEDS(bt_bound_fill(&test_arena, &pattern, level, hermitian, &bound));
    assert_in_range(bound, level <= 1 ? e : pattern.starts[n], e);
}

static void check_all_levels(bt_host_pattern whole)
{
    const int tried[] = {0, 1, 2, 3, 7, INT_MAX};
    for (int hermitian = 0; hermitian < 2; hermitian++) {
        const bt_host_pattern pattern = hermitian ? lower_triangle(whole) : whole;
        const int32_t *levels = dense_levels(pattern, hermitian);
        for (size_t k = 0; k < sizeof tried / sizeof *tried; k++) {
            check_fill(pattern, levels, tried[k], hermitian);
        }
    }
}

static void fill_agrees_with_dense_elimination(void **state)
{
    (void)state;
    for (int32_t rows = 0; rows < 140; rows++) {
        check_all_levels(random_pattern(rows, random_below(4 * rows + 1)));
    }
    check_all_levels(mesh(13, 11));
    check_all_levels(shuffled(mesh(13, 11)));
    check_all_levels(star(70, 0));
    check_all_levels(star(70, 40));
}

static int32_t filled_size(bt_host_pattern pattern, int level, bool hermitian)
{
    bt_host_pattern filled;
    int32_t *origins;
    SUCCEEDS(bt_add_fill(&test_arena, &pattern, level, hermitian, &filled, &origins));
    return filled.starts[filled.rows];
}

static void large_meshes_hubs_and_chains_are_filled(void **state)
{
    (void)state;
    enum { SIDE = 600, ROWS = SIDE * SIDE };
    const bt_host_pattern square = mesh(SIDE, SIDE);
    assert_int_equal(filled_size(square, 1, false),
                     square.starts[ROWS] + 2 * (SIDE - 1) * (SIDE - 1));
    assert_int_equal(filled_size(mesh(ROWS, 1), INT_MAX, false), 3 * ROWS - 2);
    const bt_host_pattern hub_last = star(ROWS, ROWS - 1);
    assert_int_equal(filled_size(hub_last, 3, false), 3 * ROWS - 2);
    assert_int_equal(filled_size(lower_triangle(hub_last), 3, true), 2 * ROWS - 1);
}

static void heavy_fill_that_fits_is_accepted(void **state)
{
    (void)state;
    enum { WIDTH = 40, ROWS = WIDTH * 1500 }; // enough work that the entries are counted first
    assert_int_equal(filled_size(lower_triangle(mesh(WIDTH, ROWS / WIDTH)), INT_MAX, true),
                     (ROWS - WIDTH) * (WIDTH + 1) + 2 * WIDTH - 1);
}

static void too_much_fill_is_refused_in_little_memory(void **state)
{
    (void)state;
    const bt_host_pattern pattern = star(46341, 0); // the least whose square is above 2^31
    bt_host_pattern filled;
    int32_t *origins;
    const int64_t before = bytes_allocated();
    assert_int_equal(bt_add_fill(&test_arena, &pattern, 1, false, &filled, &origins),
                     rocsparse_status_invalid_size);
    assert_last_message_has("fill 1 would give the factors 2^31 entries");
    assert_in_range(bytes_allocated() - before, 0, 512 << 20);
}

int run_fill_tests(void)
{
    const struct CMUnitTest tests[] = {
        TEST(fill_agrees_with_dense_elimination),
        TEST(large_meshes_hubs_and_chains_are_filled),
        TEST(heavy_fill_that_fits_is_accepted),
        TEST(too_much_fill_is_refused_in_little_memory),
    };
    return cmocka_run_group_tests_name("fill", tests, NULL, NULL);
}
