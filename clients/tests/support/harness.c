#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void (*release)(void *);
    void *resource;
} deferred;

enum { MOST_DEFERRED = 1 << 16 };

static deferred pending[MOST_DEFERRED];
static size_t pending_count;
static char case_name[512];
static bool verbose;
static int skipped;
static rocsparse_handle handle;
static hipStream_t streams[2];
static uint64_t random_state;

int by_size(int small, int large)
{
    const char *size = getenv("BATON_TEST_SIZE");
    if (size != NULL) {
        return strcmp(size, "small") == 0 ? small : large;
    }
#ifdef BATON_BACKEND_EMU
    return small;
#else
    return large;
#endif
}

int by_scale(int small, int large, int huge)
{
    const char *size = getenv("BATON_TEST_SIZE");
    return size != NULL && strcmp(size, "huge") == 0 ? huge : by_size(small, large);
}

void describe_case(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(case_name, sizeof case_name, format, arguments);
    va_end(arguments);
    if (verbose) {
        print_message("%s\n", case_name);
    }
}

void print_cases_as_they_start(void)
{
    verbose = true;
}

void fail_case(const char *file, int line, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    print_error("%s\n", cause);
    if (case_name[0] != '\0') {
        print_error("in case: %s\n", case_name);
    }
    _fail(file, line);
    abort(); // cmocka has jumped out by now
}

void skip_test(const char *reason)
{
    print_message("skipped: %s\n", reason);
    ++skipped;
    skip();
    abort(); // cmocka has jumped out by now
}

int skipped_test_count(void)
{
    return skipped;
}

void expect_equal_at(const char *file, int line, const char *text, int64_t actual, int64_t expected)
{
    if (actual != expected) {
        fail_case(file, line, "%s is %lld, not %lld", text, (long long)actual, (long long)expected);
    }
}

void expect_status_at(const char *file, int line, const char *text, rocsparse_status actual,
                      rocsparse_status expected)
{
    if (actual != expected) {
        fail_case(file, line, "%s gave %s, not %s", text, rocsparse_get_status_name(actual),
                  rocsparse_get_status_name(expected));
    }
}

void defer(void (*release)(void *), void *resource)
{
    if (pending_count == MOST_DEFERRED) {
        release(resource);
        FAIL("too many resources: open a scope for each case");
    }
    pending[pending_count++] = (deferred){release, resource};
}

size_t scope_open(void)
{
    return pending_count;
}

void scope_close(size_t scope)
{
    while (pending_count > scope) {
        const deferred last = pending[--pending_count];
        last.release(last.resource);
    }
}

void *host_alloc(size_t count, size_t size)
{
    void *memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL) {
        FAIL("no host memory for %zu items of %zu bytes", count, size);
    }
    defer(free, memory);
    return memory;
}

rocsparse_handle test_handle(void)
{
    if (handle == NULL) {
        EXPECT_SUCCESS(rocsparse_create_handle(&handle));
    }
    return handle;
}

hipStream_t test_stream(int which)
{
    if (streams[which] == NULL) {
        EXPECT_HIP(hipStreamCreateWithFlags(&streams[which], hipStreamNonBlocking));
    }
    return streams[which];
}

void end_test(void)
{
    scope_close(0);
    if (handle != NULL) {
        (void)rocsparse_destroy_handle(handle);
        handle = NULL;
    }
    for (int i = 0; i < COUNT_OF(streams); ++i) {
        if (streams[i] != NULL) {
            (void)hipStreamDestroy(streams[i]);
            streams[i] = NULL;
        }
    }
    case_name[0] = '\0';
    random_state = 0;
}

// The high bits of Knuth's 64-bit linear congruential generator.
static uint32_t random_bits(void)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random_state >> 32U);
}

void seed_random(uint64_t seed)
{
    random_state = seed * 0x9E3779B97F4A7C15U;
}

int random_below(int limit)
{
    return (int)(((uint64_t)random_bits() * (uint64_t)limit) >> 32U);
}

double random_between(double low, double high)
{
    return low + (high - low) * (random_bits() * 0x1p-32);
}
