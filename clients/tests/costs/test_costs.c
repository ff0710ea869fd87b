// The tables of costs and the file that replaces them, compiled apart from the library.
#include "runtime/costs.h"

// cmocka.h needs these three first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char path[] = "costs.txt";
static char message[512];

rocsparse_status bt_fail(rocsparse_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return status;
}

static void use_bytes(const char *bytes, size_t count)
{
    FILE *file = fopen(path, "wb");
    assert_true(file != NULL && fwrite(bytes, 1, count, file) == count);
    assert_true(file != NULL && fclose(file) == 0);
    setenv("BATON_COSTS", path, 1);
}

static bt_costs costs_of(const char *architecture, const char *text)
{
    bt_costs costs;
    use_bytes(text, strlen(text));
    assert_int_equal(bt_costs_find(architecture, &costs), rocsparse_status_success);
    return costs;
}

static void expect_refusal(const char *cause)
{
    bt_costs costs;
    assert_int_equal(bt_costs_find("sm_90", &costs), rocsparse_status_invalid_value);
    if (strstr(message, cause) == NULL) {
        fail_msg("'%s' lacks '%s'", message, cause);
    }
}

static void expect_near(double value, double expected)
{
    assert_true(expected > 0 && fabs(value / expected - 1) < 1e-12);
}

static void each_architecture_says_where_its_costs_come_from(void **state)
{
    (void)state;
    const bt_costs h100 = costs_of("sm_90", "");
    assert_non_null(strstr(h100.origin, "fitted to an H100"));
    const bt_costs other = costs_of("sm_80", "# nothing\n");
    assert_non_null(strstr(other.origin, "estimates"));
    assert_memory_equal(&other, &h100, offsetof(bt_costs, origin));

    assert_non_null(strstr(costs_of("gfx1100", "").origin, "estimates for this AMD GPU"));
    const bt_costs amd = costs_of("gfx942:sramecc+:xnack-", "");
    assert_non_null(strstr(amd.origin, "estimates for gfx942"));
    assert_true(amd.device_poll != h100.device_poll);
    expect_near(amd.slice_level, h100.slice_level * amd.device_poll / h100.device_poll);
    const bt_costs borrowed = costs_of("sm_90", "architecture gfx942");
    assert_memory_equal(&borrowed, &amd, sizeof amd);
}

static void fitted_costs_follow_the_measured_unless_named(void **state)
{
    (void)state;
    const bt_costs h100 = costs_of("sm_90", "");
    const bt_costs costs = costs_of("sm_90", "crossing 0\nbarrier 1\ndevice_poll 700\n"
                                             "bandwidth 500\nwave_shuffle 60\nbarrier 90\n");
    assert_true(costs.crossing == 0 && costs.barrier == 90 && costs.launch == h100.launch);
    expect_near(costs.step, h100.step * 90 / h100.barrier);
    expect_near(costs.slice_level, h100.slice_level * 700 / h100.device_poll);
    expect_near(costs.slice_lane, h100.slice_lane * h100.bandwidth / 500);
    expect_near(costs.shuffle, h100.shuffle * 60 / h100.wave_shuffle);
    assert_non_null(strstr(costs.origin, "BATON_COSTS"));
}

static void files_from_any_editor_are_read(void **state)
{
    (void)state;
    const bt_costs costs =
        costs_of("", "\xef\xbb\xbf# \xc2\xb5s\r\n\r\n\t launch\t+1.5E3# c\r\n\nstep .25");
    assert_true(costs.launch == 1500 && costs.step == 0.25);
}

static void a_decimal_comma_in_the_locale_changes_nothing(void **state)
{
    (void)state;
    if (setlocale(LC_ALL, "de_DE") == NULL) {
        skip();
    }
    const double step = costs_of("", "step 2.5\n").step;
    use_bytes("step 2,5", 8);
    expect_refusal("line 1");
    const double callers = strtod("1,5", NULL);
    (void)setlocale(LC_ALL, "C");
    assert_true(step == 2.5 && callers == 1.5);
}

static void faults_are_named_with_their_line(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"# c\n\nstepp 1\n", "BATON_COSTS: costs.txt: line 3: 'stepp' is not the name of a cost"},
        {"step 1\nstep", "line 2: 'step' needs one value"},
        {"step 1 ns", "line 1: 'step' needs one value"},
        {"step 1ns", "'step' needs a number from 0 to 1e9"},
        {"step -1", "'step' needs a number"},
        {"step nan", "'step' needs a number"},
        {"step 1e10", "'step' needs a number"},
        {"launch inf", "'launch' needs a number"},
        {"bandwidth 0", "'bandwidth' needs a number from 0.001"},
        {"architecture vax", "'architecture' has no table"},
    };
    for (size_t k = 0; k < sizeof faults / sizeof *faults; k++) {
        use_bytes(faults[k][0], strlen(faults[k][0]));
        expect_refusal(faults[k][1]);
    }
    use_bytes("\n\0\n", 3);
    expect_refusal("line 2 is not ASCII or UTF-8");

    static char comment[64 * 1024 + 2];
    memset(comment, '#', sizeof comment - 1);
    assert_true(costs_of("", comment + 1).step > 0);
    use_bytes(comment, sizeof comment - 1);
    expect_refusal("longer than 64 KiB");
    setenv("BATON_COSTS", "absent.txt", 1);
    expect_refusal("absent.txt: No such file");
    setenv("BATON_COSTS", ".", 1);
    expect_refusal("Is a directory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_architecture_says_where_its_costs_come_from),
        cmocka_unit_test(fitted_costs_follow_the_measured_unless_named),
        cmocka_unit_test(files_from_any_editor_are_read),
        cmocka_unit_test(a_decimal_comma_in_the_locale_changes_nothing),
        cmocka_unit_test(faults_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
