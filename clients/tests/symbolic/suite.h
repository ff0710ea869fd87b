// The groups of tests, and what they share.
#pragma once

#include "precond/symbolic/symbolic.h"

// cmocka.h needs these three first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

// Each returns its number of failures.
int run_ordering_tests(void);
int run_fill_tests(void);
int run_matching_tests(void);
int run_memory_tests(void);

#define TEST(function) cmocka_unit_test_teardown(function, free_test_arena)
#define SUCCEEDS(call) assert_int_equal(call, rocsparse_status_success)

// Freed after each test.
extern bt_arena test_arena;
int free_test_arena(void **state);

// Zeroed, from test_arena.
void *take_zeroed(size_t bytes);
#define NEW(type, count) ((type *)take_zeroed((size_t)(count) * sizeof(type)))

void assert_last_message_has(const char *text);
void assert_permutation(const int32_t *order, int32_t count);
