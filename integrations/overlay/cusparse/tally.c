#include "tally.h"

#include "common/status.h"

#include <stdatomic.h>

static atomic_long counts[BT_EVENT_COUNT];
static atomic_bool was_called;

void bt_tally(bt_event event)
{
    counts[event]++;
    was_called = true;
}

void bt_log_passing(const char *caller, const char *cause)
{
    (void)bt_fail(rocsparse_status_success, "%s: passed on: %s", caller, cause);
}

// Child processes inherit a preload, and most have nothing to tell.
__attribute__((destructor)) static void log_counts(void)
{
    if (was_called) {
        (void)bt_fail(rocsparse_status_success,
                      "served %ld solves and passed on %ld; served %ld factorizations and passed "
                      "on %ld; made %ld plans and reused %ld",
                      counts[BT_SOLVE_SERVED], counts[BT_SOLVE_PASSED],
                      counts[BT_FACTORIZATION_SERVED], counts[BT_FACTORIZATION_PASSED],
                      counts[BT_PLAN_MADE], counts[BT_PLAN_REUSED]);
    }
}
