// Test groups, expectations, and resources that are released when a test ends.
//
// A test_*.c file joins baton-tests by ending with
//
//     static const struct CMUnitTest tests[] = {cmocka_unit_test(first), cmocka_unit_test(second)};
//     TEST_GROUP("name", GROUP_PLAIN, tests)
#pragma once

// cmocka.h needs these four first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <hip/hip_runtime_api.h>
#include <rocsparse/rocsparse.h>
#include <stdbool.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Only groups whose kernels wait for one another are repeated under each hand-off and schedule.
typedef enum { GROUP_PLAIN, GROUP_WAITS } group_kind;

// Several files may add tests under one name. Each test finds `state` in its argument.
void add_test_group(const char *name, group_kind kind, const struct CMUnitTest *tests, int count,
                    const void *state);

#define AT_START __attribute__((constructor)) static void
#define TEST_GROUP(name, kind, tests)                                                              \
    AT_START add_##tests(void)                                                                     \
    {                                                                                              \
        add_test_group(name, kind, tests, COUNT_OF(tests), NULL);                                  \
    }

// One of two sizes or counts, as BATON_TEST_SIZE says.
int by_size(int small, int large);

// For the few tests that have a third size. To the others, `huge` is `large`.
int by_scale(int small, int large, int huge);

// Names the case under way, for failure messages and --verbose.
void describe_case(const char *format, ...) __attribute__((format(printf, 1, 2)));
void print_cases_as_they_start(void);

_Noreturn void fail_case(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void expect_equal_at(const char *file, int line, const char *text, int64_t actual,
                     int64_t expected);
void expect_status_at(const char *file, int line, const char *text, rocsparse_status actual,
                      rocsparse_status expected);

// Unlike cmocka's assertions, these name the case.
#define FAIL(...) fail_case(__FILE__, __LINE__, __VA_ARGS__)
#define EXPECT_EQUAL(actual, expected)                                                             \
    expect_equal_at(__FILE__, __LINE__, #actual, (int64_t)(actual), (int64_t)(expected))
#define EXPECT(condition) expect_equal_at(__FILE__, __LINE__, #condition, (bool)(condition), true)
#define EXPECT_HIP(call) expect_equal_at(__FILE__, __LINE__, #call, call, hipSuccess)
#define EXPECT_STATUS(call, status) expect_status_at(__FILE__, __LINE__, #call, call, status)
#define EXPECT_SUCCESS(call) EXPECT_STATUS(call, rocsparse_status_success)

// Ends a test that has nothing to check on this back end or machine. The summary counts it apart.
_Noreturn void skip_test(const char *reason);
int skipped_test_count(void);

// Calls release(resource) when the innermost scope or the test ends, latest first.
void defer(void (*release)(void *), void *resource);
size_t scope_open(void);
void scope_close(size_t scope);

// Zeroed, and freed with the scope.
void *host_alloc(size_t count, size_t size);

// Each lasts for the test, whatever scope is open. The streams do not wait for the null stream.
rocsparse_handle test_handle(void);
hipStream_t test_stream(int which); // 0 or 1

// Releases everything, and restarts the random numbers.
void end_test(void);

// The same sequence in every run of a test.
void seed_random(uint64_t seed);
int random_below(int limit);
double random_between(double low, double high);
