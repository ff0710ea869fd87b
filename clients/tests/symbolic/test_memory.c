// Each allocation fails in turn. AMD's own are made in its library, out of reach.
#include "faults/runtime.h"
#include "symbolic/patterns.h"

enum { SIDE = 12, ROWS = SIDE * SIDE };

typedef rocsparse_status algorithm(bt_arena *, const bt_host_pattern *);

static void fail_each_allocation(algorithm *run, bt_host_pattern pattern)
{
    const int64_t live = live_allocations();
    for (int granted = 0;; granted++) {
        bt_arena arena = {0};
        fail_allocation_after(granted);
        const rocsparse_status status = run(&arena, &pattern);
        const bool has_failed = end_failing();
        bt_arena_free(&arena);
        assert_int_equal(live_allocations(), live);
        if (!has_failed) {
            SUCCEEDS(status);
            assert_true(granted > 0);
            return;
        }
        assert_int_equal(status, rocsparse_status_memory_error);
        assert_last_message_has("out of memory");
    }
}

static rocsparse_status order(bt_arena *arena, const bt_host_pattern *pattern)
{
    int32_t result[ROWS];
    return bt_order_by_rcm(arena, pattern, result);
}

static rocsparse_status fill_whole(bt_arena *arena, const bt_host_pattern *pattern)
{
    bt_host_pattern filled;
    int32_t *origins;
    return bt_add_fill(arena, pattern, 3, false, &filled, &origins);
}

static rocsparse_status fill_triangle(bt_arena *arena, const bt_host_pattern *pattern)
{
    bt_host_pattern filled;
    int32_t *origins;
    return bt_add_fill(arena, pattern, 3, true, &filled, &origins);
}

static rocsparse_status match(bt_arena *arena, const bt_host_pattern *pattern)
{
    double sizes[5 * ROWS];
    for (int32_t e = 0; e < 5 * ROWS; e++) {
        sizes[e] = 1 + e % 7;
    }
    int32_t rows[ROWS];
    double scales[2][ROWS];
    int32_t unmatched_row;
    return bt_match_rows(arena, pattern, sizes, rows, scales[0], scales[1], &unmatched_row);
}

static void a_failed_allocation_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    const bt_host_pattern square = mesh(SIDE, SIDE);
    fail_each_allocation(order, square);
    fail_each_allocation(fill_whole, square);
    fail_each_allocation(fill_triangle, lower_triangle(square));
    fail_each_allocation(match, square);
}

static void so_is_one_while_heavy_fill_is_counted(void **state)
{
    (void)state;
    fail_each_allocation(fill_whole, star(50000, 50000 - 420));
}

int run_memory_tests(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_failed_allocation_is_reported_and_leaks_nothing),
        TEST(so_is_one_while_heavy_fill_is_counted),
    };
    return cmocka_run_group_tests_name("memory", tests, NULL, NULL);
}
