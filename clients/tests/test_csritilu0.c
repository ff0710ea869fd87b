// csritilu0: exact factors in one step, and the norms of that step.
#include "support/environment.h"
#include "support/iterative.h"
#include "support/last_kernel.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT rocsparse_itilu0_alg_default

static client_matrix small_matrix(void)
{
    return client_csr_with_values(band_pattern(5, 1, 1), TYPE_D, 1);
}

typedef struct {
    double correction;
    double residual;
} norms;

static norms norms_of(const client_matrix *a, const number *factors)
{
    const pattern *p = &a->scalars;
    norms found = {0};
    double largest = 0;
    for (int i = 0; i < p->rows; ++i) {
        for (int entry = p->row_ptr[i]; entry < p->row_ptr[i + 1]; ++entry) {
            const int j = p->columns[entry];
            const number pivot = j < i ? factors[pattern_find(p, j, j)] : 1;
            number residual = a->values[entry] - factors[entry] * pivot;
            for (int left = p->row_ptr[i]; p->columns[left] < first_of(i, j); ++left) {
                const int above = pattern_find(p, p->columns[left], j);
                residual -= above < 0 ? 0 : factors[left] * factors[above];
            }
            found.residual = fmax(found.residual, (double)cabsl(residual));
            found.correction = fmax(found.correction, (double)cabsl(residual / pivot));
            largest = fmax(largest, (double)cabsl(a->values[entry]));
        }
    }
    return (norms){found.correction / largest, found.residual / largest};
}

// The norms are taken in double precision, so single precision's rounding shows in them clearly.
static void expect_true_norms(const itilu0_call *call, bool on_device)
{
    const client_matrix *a = call->a;
    const norms expected = norms_of(a, download_numbers(a->type, call->ilu0, a->entries));
    const double bound = sum_error(type_roundoff(TYPE_Z), pattern_longest_row(&a->scalars));
    const number *history = itilu0_history(call, on_device);
    expect_near("history", 0, history[0], expected.correction, bound + 1e-6 * expected.correction);
    expect_near("history", 1, history[1], expected.residual, bound + 1e-6 * expected.residual);
    EXPECT(is_nan(history[2]));
}

static void one_step_gives_the_factors_and_their_norms(void **state)
{
    (void)state;
    static const shape shapes[] = {SHAPE_HUBS, SHAPE_LOCAL, SHAPE_LONG_PIVOTS, SHAPE_CUBE};
    for (int k = 0; k < TYPE_COUNT * by_size(2, COUNT_OF(shapes)); ++k) {
        const size_t scope = scope_open();
        const int type = k % TYPE_COUNT;
        const int round = k / TYPE_COUNT;
        const client_matrix a =
            client_csr_with_values(shape_pattern(shapes[round], by_size(27, 343)), type, k / 3 % 2);
        itilu0_call call = itilu0_prepared(&a, (rocsparse_itilu0_alg)(k % 5), ITILU0_MEASURED, 20);
        EXPECT_SUCCESS(round == 0 ? itilu0_compute(&call)
                                  : TYPED(type, csritilu0_compute_ex, call.handle, call.alg,
                                          call.option, &call.count, 3, 0, ITILU0_TAIL(&call)));
        EXPECT_EQUAL(call.count, 1);
        EXPECT_KERNEL(call.handle, "[!n]*");
        expect_itilu0_factors(&call);
        expect_true_norms(&call, round % 2);
        scope_close(scope);
    }
}

static void one_preprocess_serves_many_computes(void **state)
{
    (void)state;
    client_matrix a = small_matrix();
    itilu0_call call = itilu0_prepared(&a, DEFAULT, 0, 1);
    for (int round = 0; round < 2; ++round) {
        client_new_values(&a);
        EXPECT_SUCCESS(itilu0_compute(&call));
        expect_itilu0_factors(&call);
    }
}

static rocsparse_status history_status(const itilu0_call *call)
{
    double data[2];
    return rocsparse_dcsritilu0_history(call->handle, call->alg, &(int){0}, data, call->bytes,
                                        call->buffer);
}

static void the_history_has_only_what_was_asked_for(void **state)
{
    (void)state;
    const client_matrix a = small_matrix();
    const int halves[] = {rocsparse_itilu0_option_compute_nrm_correction,
                          rocsparse_itilu0_option_compute_nrm_residual};
    for (int half = 0; half < 2; ++half) {
        itilu0_call call = itilu0_unprepared(&a, rocsparse_itilu0_alg_sync_split, halves[half], 3);
        EXPECT_STATUS(history_status(&call), rocsparse_status_invalid_value);
        EXPECT_SUCCESS(itilu0_preprocess(&call));
        EXPECT_SUCCESS(itilu0_compute(&call));
        EXPECT_STATUS(history_status(&call), rocsparse_status_internal_error);
        call.option |= rocsparse_itilu0_option_convergence_history;
        EXPECT_SUCCESS(itilu0_compute(&call));
        const number *history = itilu0_history(&call, false);
        EXPECT(!is_nan(history[half]) && is_nan(history[1 - half]));
    }
}

static void only_a_verbose_call_prints(void **state)
{
    (void)state;
    const client_matrix a = small_matrix();
    itilu0_call call = itilu0_prepared(&a, DEFAULT, ITILU0_MEASURED, 3);
    char text[256] = {0};
    int ends[2];
    const int output = dup(STDOUT_FILENO);
    if (output < 0 || fflush(stdout) != 0 || pipe(ends) != 0 || dup2(ends[1], STDOUT_FILENO) < 0) {
        FAIL("cannot redirect the output");
    }
    const rocsparse_status quiet = itilu0_compute(&call);
    const bool marked = printf("|") == 1;
    call.option |= rocsparse_itilu0_option_verbose;
    const rocsparse_status verbose = itilu0_compute(&call);
    EXPECT(fflush(stdout) == 0 && dup2(output, STDOUT_FILENO) >= 0 && marked);
    EXPECT(read(ends[0], text, sizeof text - 1) > 0);
    EXPECT(close(output) == 0 && close(ends[0]) == 0 && close(ends[1]) == 0);
    EXPECT_SUCCESS(quiet);
    EXPECT_SUCCESS(verbose);
    EXPECT(text[0] == '|' && strstr(text, "residual") != NULL);
}

static void no_step_or_no_row_writes_nothing(void **state)
{
    (void)state;
    const client_matrix a = small_matrix();
    itilu0_call call = itilu0_prepared(&a, DEFAULT, ITILU0_MEASURED, 0);
    EXPECT_SUCCESS(itilu0_compute(&call));
    EXPECT_EQUAL(call.count, 0);
    EXPECT(is_nan(download_numbers(a.type, call.ilu0, 1)[0]));
    EXPECT(is_nan(itilu0_history(&call, false)[0]));

    const client_matrix empty = {.type = TYPE_D};
    call = itilu0_prepared(&empty, DEFAULT, ITILU0_MEASURED, 7);
    EXPECT_EQUAL(call.bytes, 0);
    EXPECT_SUCCESS(itilu0_compute(&call));
    EXPECT_EQUAL(call.count, 0);
    EXPECT(is_nan(itilu0_history(&call, true)[0]));
}

static void bad_values_give_zero_pivot(void **state)
{
    (void)state;
    const number spoilers[] = {0, INFINITY, NAN};
    for (int k = 0; k < COUNT_OF(spoilers); ++k) {
        const client_matrix a = small_matrix();
        a.values[0] = spoilers[k];
        client_upload_values(&a);
        itilu0_call call = itilu0_prepared(&a, DEFAULT, k == 0 ? 0 : ITILU0_MEASURED, 9);
        EXPECT_STATUS(itilu0_compute(&call), rocsparse_status_zero_pivot);
        EXPECT_EQUAL(call.count, 9);
    }
}

// The rows of the small matrix have the columns {1, 2}, {1, 2, 3}, {2, 3, 4}, {3, 4, 5} and {4, 5}.
static void bad_structure_is_refused_and_named(void **state)
{
    (void)state;
    static const struct {
        bool in_pointers;
        int position;
        int value;
        rocsparse_status status;
        const char *cause;
    } faults[] = {
        {true, 2, INT_MAX, rocsparse_status_invalid_value, "row_ptr falls"},
        {true, 5, 13, rocsparse_status_invalid_value, "row_ptr spans 12"},
        {false, 4, 6, rocsparse_status_invalid_value, "col_ind is out of range in row 2"},
        {false, 4, 2, rocsparse_status_invalid_value, "col_ind repeats a column in row 2"},
        {false, 7, 1, rocsparse_status_requires_sorted_storage, "col_ind is not sorted in row 3"},
        {false, 0, 3, rocsparse_status_requires_sorted_storage, "col_ind is not sorted in row 1"},
    };
    set_environment("BATON_LOG", "1");
    for (int k = 0; k < COUNT_OF(faults); ++k) {
        const client_matrix a = small_matrix();
        itilu0_call call = itilu0_prepared(&a, DEFAULT, 0, 9);
        upload((faults[k].in_pointers ? a.row_ptr : a.col_ind) + faults[k].position,
               &faults[k].value, sizeof(int));
        begin_log();
        const rocsparse_status statuses[] = {itilu0_preprocess(&call), itilu0_compute(&call)};
        EXPECT(strstr(end_log(), faults[k].cause) != NULL);
        EXPECT_STATUS(statuses[0], faults[k].status);
        EXPECT_STATUS(statuses[1], faults[k].status);
        EXPECT(is_nan(download_numbers(a.type, call.ilu0, 1)[0]));
    }
}

static void a_missing_diagonal_gives_zero_pivot_at_once(void **state)
{
    (void)state;
    pattern_builder builder = {.rows = 2};
    pattern_add(&builder, 0, 0);
    pattern_add(&builder, 1, 0);
    client_matrix a = client_csr_with_values(pattern_finish(&builder, "column"), TYPE_D, 0);
    itilu0_call call = itilu0_unprepared(&a, DEFAULT, 0, 9);
    for (int round = 0; round < 2; ++round) {
        EXPECT_STATUS(itilu0_preprocess(&call), rocsparse_status_zero_pivot);
        EXPECT_STATUS(itilu0_compute(&call), rocsparse_status_zero_pivot);
        a.entries = 0;
    }
    EXPECT_STATUS(rocsparse_csritilu0_buffer_size(call.handle, DEFAULT, 0, 9, 2, 0, a.row_ptr, NULL,
                                                  rocsparse_index_base_zero,
                                                  rocsparse_datatype_f64_r, &call.bytes),
                  rocsparse_status_zero_pivot);
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    const client_matrix a = small_matrix();
    const itilu0_call good = itilu0_prepared(&a, DEFAULT, 0, 9);
    itilu0_call calls[] = {good, good, good, good, good, good};
    calls[0].option = -1;
    calls[1].count = -1;
    calls[2].alg = (rocsparse_itilu0_alg)(good.count + 1);
    calls[3].bytes--;
    calls[4].buffer = NULL;
    calls[5].ilu0 = a.val;
    const rocsparse_status statuses[] = {
        rocsparse_status_invalid_value,   rocsparse_status_invalid_value,
        rocsparse_status_invalid_value,   rocsparse_status_invalid_size,
        rocsparse_status_invalid_pointer, rocsparse_status_invalid_pointer};
    for (int k = 0; k < COUNT_OF(calls); ++k) {
        describe_case("call %d", k);
        EXPECT_STATUS(itilu0_compute(&calls[k]), statuses[k]);
    }
    EXPECT_STATUS(
        rocsparse_dcsritilu0_compute(good.handle, DEFAULT, 0, &(int){9}, -1, ITILU0_TAIL(&good)),
        rocsparse_status_invalid_value);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(one_step_gives_the_factors_and_their_norms),
    cmocka_unit_test(one_preprocess_serves_many_computes),
    cmocka_unit_test(the_history_has_only_what_was_asked_for),
    cmocka_unit_test(only_a_verbose_call_prints),
    cmocka_unit_test(no_step_or_no_row_writes_nothing),
    cmocka_unit_test(bad_values_give_zero_pivot),
    cmocka_unit_test(bad_structure_is_refused_and_named),
    cmocka_unit_test(a_missing_diagonal_gives_zero_pivot_at_once),
    cmocka_unit_test(bad_arguments_are_refused),
};
TEST_GROUP("iterative", GROUP_PLAIN, tests)
