// The emulator's own tests. Kernels run in child processes, because a report ends the process.
#define _GNU_SOURCE

#include "machine.h"
#include "runtime/gpu/sort.h"
#include "trials.h"

// cmocka.h needs these two first.
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <fnmatch.h>
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LAUNCHES = 12, ORDERED_GROUPS = 20 };

typedef struct {
    const char *wave;
    const char *resident;
    const char *seed;
} settings;

typedef struct {
    bool passed;
    char output[16384];
} outcome;

static void *filled(size_t bytes, int byte)
{
    void *memory = NULL;
    assert_int_equal(hipMalloc(&memory, bytes), hipSuccess);
    return memset(memory, byte, bytes);
}

static trial_arguments new_arguments(bool right)
{
    return (trial_arguments){right, filled(TRIAL_WORDS * sizeof(int32_t), 0xff),
                             filled(TRIAL_WORDS, 0xff), filled(sizeof(uint64_t), 0),
                             filled(sizeof(uint64_t), 0)};
}

static void free_arguments(const trial_arguments *arguments)
{
    void *arrays[] = {arguments->words, arguments->flags, arguments->counter, arguments->mistakes};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++) {
        assert_int_equal(hipFree(arrays[i]), hipSuccess);
    }
}

static rocsparse_status launch(bt_kernel kernel, int64_t groups, const trial_arguments *arguments,
                               hipStream_t stream)
{
    const bt_queue queue = {.device = {.wave_size = bt_emu_wave_size(), .most_groups = INT32_MAX},
                            .stream = stream};
    return bt_launch(&queue, kernel, groups, arguments);
}

typedef bool child_job(const trial *subject, bool right);

static bool run_trial(const trial *subject, bool right)
{
    bool passed = true;
    for (int i = 0; i < LAUNCHES && passed; i++) {
        const trial_arguments arguments = new_arguments(right);
        passed =
            launch(subject->kernel, TRIAL_GROUPS, &arguments, NULL) == rocsparse_status_success;
        if (*arguments.mistakes != 0) {
            (void)fputs("wrong result\n", stderr);
            passed = false;
        }
        free_arguments(&arguments);
    }
    return passed;
}

static bool print_order(const trial *subject, bool right)
{
    const trial_arguments arguments = new_arguments(right);
    const rocsparse_status status = launch(subject->kernel, ORDERED_GROUPS, &arguments, NULL);
    uint32_t seen = 0;
    for (int i = 0; i < ORDERED_GROUPS; i++) {
        (void)fprintf(stderr, "%d ", arguments.words[i]);
        seen |= 1U << arguments.words[i];
    }
    free_arguments(&arguments);
    return status == rocsparse_status_success && seen == (1U << ORDERED_GROUPS) - 1;
}

static outcome in_child(settings chosen, child_job *job, const trial *subject, bool right)
{
    const int log = memfd_create("log", 0);
    if (log < 0) {
        bt_emu_fail("no file for a test's output");
    }
    assert_int_equal(fflush(NULL), 0);
    const pid_t child = fork();
    if (child == 0) {
        dup2(log, STDERR_FILENO);
        setenv("BATON_EMU_WAVE", chosen.wave, 1);
        setenv("BATON_EMU_RESIDENT", chosen.resident, 1);
        setenv("BATON_EMU_SEED", chosen.seed, 1);
        _Exit(job(subject, right) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    outcome result = {.passed = status == 0};
    assert_true(pread(log, result.output, sizeof result.output - 1, 0) >= 0);
    assert_int_equal(close(log), 0);
    return result;
}

static void expect_report(settings chosen, const trial *subject, bool right, const char *pattern)
{
    const outcome result = in_child(chosen, run_trial, subject, right);
    if (result.passed != (*pattern == '\0') || fnmatch(pattern, result.output, 0) != 0) {
        fail_msg("the %s form, with waves of %s, %s resident and seed %s, %s. Expected \"%s\", "
                 "got:\n%s",
                 right ? "right" : "wrong", chosen.wave, chosen.resident, chosen.seed,
                 result.passed ? "passed" : "failed", pattern, result.output);
    }
}

static void only_the_right_form_passes(void **state)
{
    const trial *subject = *state;
    const char *waves[] = {"32", "64"};
    for (int i = 0; i < 2; i++) {
        expect_report((settings){waves[i], "1", "1"}, subject, true, "");
        expect_report((settings){waves[i], "8", "2"}, subject, true, "");
        expect_report((settings){waves[i], "3", "3"}, subject, false, subject->report);
    }
}

static void the_seed_decides_the_order(void **state)
{
    (void)state;
    const trial subject = {order_kernel(), ""};
    const outcome first = in_child((settings){"64", "1", "5"}, print_order, &subject, true);
    const outcome again = in_child((settings){"64", "1", "5"}, print_order, &subject, true);
    const outcome other = in_child((settings){"64", "1", "6"}, print_order, &subject, true);
    assert_true(first.passed && again.passed && other.passed);
    assert_string_equal(first.output, again.output);
    assert_string_not_equal(first.output, other.output);
}

static void bad_settings_are_named(void **state)
{
    (void)state;
    expect_report((settings){"48", "1", "1"}, trials, true, "*BATON_EMU_WAVE must*");
    expect_report((settings){"32", "0", "1"}, trials, true, "*BATON_EMU_RESIDENT must*");
    expect_report((settings){"32", "9", "1"}, trials, true, "*BATON_EMU_RESIDENT must*");
    expect_report((settings){"32", "1", "1x"}, trials, true, "*BATON_EMU_SEED must*");
}

static void impossible_launches_run_nothing(void **state)
{
    (void)state;
    const trial_arguments arguments = new_arguments(true);
    assert_int_equal(launch((bt_kernel){.name = "absent"}, 1, &arguments, NULL),
                     rocsparse_status_not_implemented);
    assert_int_equal(launch(order_kernel(), 0, &arguments, NULL), rocsparse_status_success);
    assert_int_equal(launch(order_kernel(), -1, &arguments, NULL), rocsparse_status_internal_error);
    assert_int_equal(*arguments.counter, 0);
    free_arguments(&arguments);
}

static void a_graph_replays_a_launch(void **state)
{
    (void)state;
    const trial_arguments arguments = new_arguments(true);
    hipStream_t stream = NULL;
    hipGraph_t graph = NULL;
    hipGraphExec_t replay = NULL;
    assert_int_equal(hipStreamCreate(&stream), hipSuccess);
    assert_int_equal(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), hipSuccess);
    assert_int_equal(launch(order_kernel(), 3, &arguments, stream), rocsparse_status_success);
    assert_int_equal(hipStreamEndCapture(stream, &graph), hipSuccess);
    assert_int_equal(hipGraphInstantiate(&replay, graph, NULL, NULL, 0), hipSuccess);
    for (int replays = 0; replays < 3; replays++) {
        assert_int_equal(*arguments.counter, 3 * replays);
        assert_int_equal(hipGraphLaunch(replay, stream), hipSuccess);
    }
    assert_int_equal(hipGraphExecDestroy(replay), hipSuccess);
    assert_int_equal(hipGraphDestroy(graph), hipSuccess);
    assert_int_equal(hipStreamDestroy(stream), hipSuccess);
    free_arguments(&arguments);
}

static void sorts_are_stable_and_sums_exclusive(void **state)
{
    (void)state;
    const bt_queue queue = {0};
    bt_sort_space space = {0};
    assert_int_equal(bt_sort_space_bytes(5, &space.bytes), rocsparse_status_success);
    space.memory = filled(space.bytes, 0);

    const uint64_t keys[] = {0x03009, 0xf0ff8, 0x01007, 0x03006, 0x40015};
    const uint64_t by_middle_digits[] = {0x40015, 0xf0ff8, 0x01007, 0x03009, 0x03006};
    uint64_t sorted[5];
    assert_int_equal(bt_sort_keys(&queue, space, keys, sorted, 5, 4, 16), rocsparse_status_success);
    assert_memory_equal(sorted, by_middle_digits, sizeof sorted);

    int64_t items[] = {3, 0, 5, 1, 9};
    const int64_t sums[] = {0, 3, 3, 8, 9};
    assert_int_equal(bt_exclusive_sum(&queue, space, items, 5), rocsparse_status_success);
    assert_memory_equal(items, sums, sizeof items);

    space.bytes--;
    assert_int_equal(bt_exclusive_sum(&queue, space, items, 5), rocsparse_status_internal_error);
    assert_int_equal(hipFree(space.memory), hipSuccess);
}

int main(void)
{
    struct CMUnitTest *kernel_tests = bt_emu_allocate((size_t)trial_count * sizeof *kernel_tests);
    for (int i = 0; i < trial_count; i++) {
        kernel_tests[i] = (struct CMUnitTest){.name = trials[i].kernel.name,
                                              .test_func = only_the_right_form_passes,
                                              .initial_state = (void *)&trials[i]};
    }
    const int failed =
        _cmocka_run_group_tests("kernels", kernel_tests, (size_t)trial_count, NULL, NULL);
    free(kernel_tests);

    const struct CMUnitTest others[] = {cmocka_unit_test(the_seed_decides_the_order),
                                        cmocka_unit_test(bad_settings_are_named),
                                        cmocka_unit_test(impossible_launches_run_nothing),
                                        cmocka_unit_test(a_graph_replays_a_launch),
                                        cmocka_unit_test(sorts_are_stable_and_sums_exclusive)};
    return failed + cmocka_run_group_tests(others, NULL, NULL) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
