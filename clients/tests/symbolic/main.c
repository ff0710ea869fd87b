#include "symbolic/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bt_arena test_arena;
static char message[512];

// Takes the place of the library's, to keep the message.
rocsparse_status bt_fail(rocsparse_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return status;
}

void assert_last_message_has(const char *text)
{
    if (strstr(message, text) == NULL) {
        fail_msg("'%s' lacks '%s'", message, text);
    }
    message[0] = '\0';
}

int free_test_arena(void **state)
{
    (void)state;
    bt_arena_free(&test_arena);
    return 0;
}

void *take_zeroed(size_t bytes)
{
    char *memory;
    if (BT_TAKE_ON_HOST(&test_arena, BT_ARRAY(memory, bytes)) != rocsparse_status_success) {
        abort();
    }
    memset(memory, 0, bytes);
    return memory;
}

void assert_permutation(const int32_t *order, int32_t count)
{
    bool *is_seen = NEW(bool, count);
    for (int32_t k = 0; k < count; k++) {
        assert_in_range(order[k], 0, count - 1);
        assert_false(is_seen[order[k]]);
        is_seen[order[k]] = true;
    }
}

int main(void)
{
    const int failures =
        run_ordering_tests() + run_fill_tests() + run_matching_tests() + run_memory_tests();
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
