// Runs the kernels of baton-bench --floor and the code that times them. The times mean nothing
// here.
#include "bench/floor/probe.h"

// cmocka.h needs these two first.
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

static bool did_not_finish(cost c)
{
    return c.absent && strstr(c.absent, "did not finish");
}

// The device has four compute units, so the ring has four workgroups.
static void expect_costs(const char *wave, const char *resident, bool ring_finishes)
{
    static const probe_effort effort = {
        .steps = 75, .patience = 200, .repeats = 1, .copy_bytes = 8192};
    setenv("BATON_EMU_WAVE", wave, 1);
    setenv("BATON_EMU_RESIDENT", resident, 1);
    const device d = {0};
    cost costs[COST_COUNT] = {0};
    failure why;
    if (!probe_costs(&d, &effort, costs, &why)) {
        fail_msg("%s", why.text);
    }
    for (int kind = 0; kind < COST_COUNT; kind++) {
        assert_true(costs[kind].absent || costs[kind].value > 0);
        assert_int_equal(did_not_finish(costs[kind]),
                         kind == COST_CLUSTER_POLL || (kind == COST_DEVICE_POLL && !ring_finishes));
    }
}

static void every_relay_reaches_its_last_step(void **state)
{
    (void)state;
    expect_costs("32", "4", true);
    expect_costs("64", "8", true);
}

static void a_ring_that_is_not_resident_gives_up(void **state)
{
    (void)state;
    expect_costs("32", "1", false);
    expect_costs("64", "3", false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_relay_reaches_its_last_step),
                                       cmocka_unit_test(a_ring_that_is_not_resident_gives_up)};
    return cmocka_run_group_tests(tests, NULL, NULL) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
