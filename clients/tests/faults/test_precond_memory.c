// Each allocation of the preconditioner object fails in turn: the call says so, nothing leaks, and
// the object is as it was.
#include "faults/runtime.h"
#include "precond/support/expectations.h"
#include "precond/support/kernels.h"
#include "runtime/pool.h"
#include "support/environment.h"
#include "support/shapes.h"

typedef struct {
    const baton_matrix *matrix;
    const baton_factors *factors; // which are taken instead, if there are any
    const char *options;
} creation;

// Returns whether the failure that was due came about.
static bool expect_outcome(int code)
{
    const bool has_failed = end_failing();
    EXPECT_FAILURE(code, has_failed ? BATON_OUT_OF_MEMORY : BATON_SUCCESS, "*memory*");
    return has_failed;
}

static int create(baton_precond **precond, creation c)
{
    return c.factors != NULL
               ? baton_precond_create_from_factors(precond, c.factors, c.options, NULL)
               : baton_precond_create(precond, c.matrix, c.options, NULL);
}

static void fail_each_allocation_of(creation c)
{
    for (int granted = 0;; ++granted) {
        const int64_t before = live_allocations();
        baton_precond *precond = NULL;
        describe_case("'%s', after %d allocations", c.options, granted);
        fail_allocation_after(granted);
        const bool has_failed = expect_outcome(create(&precond, c));
        EXPECT_EQUAL(precond == NULL, has_failed);
        EXPECT_DONE(baton_precond_destroy(precond));
        EXPECT_EQUAL(live_allocations(), before);
        if (!has_failed) {
            EXPECT(granted > 10);
            return;
        }
    }
}

static void fail_each_in_create(const dense *a, form f, const char *options)
{
    const encoding e = encode(a, f);
    const baton_matrix matrix = matrix_for(&e, a);
    fail_each_allocation_of((creation){&matrix, .options = options});
}

static void in_planning_an_apply(void **state)
{
    const dense a = dense_mesh(TYPE_D, 3, (stencil){2, 1, 3, 1});
    fail_each_in_create(&a, (form){0}, ask_for_apply_kernel(*state, "ordering=natural"));
}

static const struct CMUnitTest kernel_tests[] = {cmocka_unit_test(in_planning_an_apply)};
KERNEL_TESTS(kernel_tests)

static void in_orderings_and_fill(void **state)
{
    (void)state;
    const pattern blocks = shape_pattern(SHAPE_LOCAL, 4);
    const dense general = dense_random(TYPE_D, 2, GENERAL, &blocks);
    const dense hermitian = dense_random(TYPE_D, 1, HERMITIAN, &blocks);
    fail_each_in_create(&general, (form){.on_host = 1, .unsorted = 1}, "ordering=rcm fill=1");
    fail_each_in_create(&hermitian, (form){.stored = BATON_HERMITIAN_UPPER}, "ordering=colour");
    fail_each_in_create(&hermitian, (form){0}, "ordering=cyclic fill=strong");
    fail_each_in_create(&general, (form){.ordering = random_permutation(4)}, "matching=on");
    const subject m = created(&hermitian, (form){0}, "");
    EXPECT_EQUAL(info_of(&m)->fill, INT32_MAX);
    fail_each_in_create(&hermitian, (form){0}, "");
}

static void in_trying_a_colouring(void **state)
{
    (void)state;
    set_costs("architecture sm_90\n iteration 0\n slice_level 1e6");
    const dense a = dense_mesh(TYPE_D, 4, (stencil){1, 1, 1, 1});
#ifndef BATON_BACKEND_CPU
    const subject m = created(&a, (form){0}, "merge=off fill=0");
    EXPECT_TEXT(info_of(&m)->ordering, "colour");
#endif
    fail_each_in_create(&a, (form){0}, "merge=off fill=0");
}

static void in_a_second_attempt(void **state)
{
    (void)state;
    dense a = dense_zero(TYPE_D, 12, 1);
    for (int i = 0; i < a.n; ++i) {
        dense_set(&a, i, i, 1);
        dense_set(&a, i, i > 0 ? i - 1 : 0, i > 0 ? 9 : 1); // merged weights grow
    }
    fail_each_in_create(&a, (form){0}, "ordering=natural merge=on");
    a = dense_mesh(TYPE_D, 2, (stencil){2, 1, 2, 1});
    dense_set(&a, 0, 0, 2); // the next pivot cancels, so the rows are matched
    dense_set(&a, 1, 1, 1);
    const subject m = created(&a, (form){0}, "ordering=natural");
    EXPECT(info_of(&m)->matched);
    fail_each_in_create(&a, (form){0}, "ordering=natural");
}

static void in_adopting_factors(void **state)
{
    (void)state;
    const dense a = dense_mesh(TYPE_D, 2, (stencil){2, 1, 3, 1});
    const form f = {.by_columns = 1, .on_host = 1};
    const encoding e = encode(&a, f);
    const baton_matrix both = matrix_for(&e, &a);
    const baton_factors factors = {
        &both, &both, .row_permutation = permutation_for(f, random_permutation(a.n), a.n),
        .column_permutation = permutation_for(f, random_permutation(a.n), a.n)};
    fail_each_allocation_of((creation){.factors = &factors, .options = ""});
}

enum { PREPARE, GET_FACTOR, GET_INFO, LATER_CALL_COUNT };

static int later_call(const subject *m, int which)
{
    const baton_precond_info *info = NULL;
    baton_matrix factor;
    if (which == PREPARE) {
        return baton_precond_solve(m->precond, BATON_LOWER_PART, BATON_AS_IS, 0, NULL, 0, NULL, 0,
                                   NULL);
    }
    return which == GET_FACTOR
               ? baton_precond_get_factor(m->precond, BATON_UPPER_PART, &factor, NULL)
               : baton_precond_get_info(m->precond, &info, NULL);
}

static void in_the_calls_after_create(void **state)
{
    (void)state;
    int which = 0;
    int matches = 0;
    sweep s = {0};
    cross(&s, &which, LATER_CALL_COUNT);
    cross(&s, &matches, 2);
    while (sweep_next(&s)) {
        const dense a = dense_mesh(TYPE_D, 2, (stencil){1, 1, 1, 1});
        const dense next = dense_scaled(&a, 3);
        bool has_failed = true;
        for (int granted = 0; has_failed; ++granted) {
            const int64_t before = live_allocations();
            const size_t scope = scope_open();
            subject m = created(&a, (form){0}, matches ? "matching=on fill=0" : "ordering=natural");
            fail_allocation_after(granted);
            has_failed = expect_outcome(later_call(&m, which));
            EXPECT(has_failed || granted > 0);
            EXPECT_DONE(try_update(&m, &next));
            const factor_pair factors = expect_textbook(&m, (recipe){0});
            expect_solve(&m, &factors, (request){.part = BATON_LOWER_PART, .in_place = 1});
            scope_close(scope);
            EXPECT_EQUAL(live_allocations(), before);
        }
    }
}

static int64_t bytes_to_create(const dense *a, form f)
{
    const encoding e = encode(a, f);
    const baton_matrix matrix = matrix_for(&e, a);
    const int64_t before = bytes_allocated();
    baton_precond *precond = NULL;
    EXPECT_DONE(baton_precond_create(&precond, &matrix, "ordering=natural", NULL));
    EXPECT_DONE(baton_precond_destroy(precond));
    return bytes_allocated() - before;
}

// The general way takes a row, a column and a key for each entry, even where it need not sort them.
static void sorted_rows_are_copied_without_keys(void **state)
{
    (void)state;
    if (bt_pool_least_bytes() > 0) {
        skip_test("the pool's large blocks hide the sizes of small arrays");
    }
    const dense a = dense_mesh(TYPE_D, 12, (stencil){2, 1, 3, 1});
    const int64_t saved =
        bytes_to_create(&a, (form){.unsorted = 1}) - bytes_to_create(&a, (form){0});
    EXPECT(saved >=
           (int64_t)dense_entries(&a) * (int64_t)(3 * sizeof(int32_t) + 2 * sizeof(uint64_t)));
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(sorted_rows_are_copied_without_keys),
    cmocka_unit_test(in_orderings_and_fill),
    cmocka_unit_test(in_trying_a_colouring),
    cmocka_unit_test(in_a_second_attempt),
    cmocka_unit_test(in_adopting_factors),
    cmocka_unit_test(in_the_calls_after_create),
};
TEST_GROUP("precond-memory", GROUP_PLAIN, tests)
