// The cpu back end's threads in a process that forks.
#include "precond/support/expectations.h"
#include "precond/support/kernels.h"

#ifdef BATON_BACKEND_CPU
#include "support/device.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool computes_alone(const subject *m, const void *values, double *x, const double *expected)
{
    const baton_precond_info *info = NULL;
    return baton_precond_update(m->precond, values, NULL) == BATON_SUCCESS &&
           baton_precond_apply(m->precond, x, x, NULL) == BATON_SUCCESS &&
           memcmp((const void *)x, (const void *)expected, m->a.n * sizeof *x) == 0 &&
           baton_precond_get_info(m->precond, &info, NULL) == BATON_SUCCESS &&
           strstr(info->kernel, "loop") != NULL && info->fallback != NULL &&
           baton_precond_destroy(m->precond) == BATON_SUCCESS;
}

static void a_forked_child_computes_without_its_parents_workers(void **state)
{
    (void)state;
#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
    skip_test("the thread sanitizer cannot follow threads in a forked child");
#endif
#endif
    const dense a = dense_mesh(TYPE_D, 20, (stencil){2, 1, 3, 1});
    const subject m = created_on(kernel_called("apply-threads"), &a, "");
    const number *r = random_vector(TYPE_D, a.n);
    const double *expected = device_numbers(TYPE_D, solved(&m, (request){0}, r), a.n);
    const void *values = values_for(&m.encoding, &a);
    double *x = device_numbers(TYPE_D, r, a.n);
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGSEGV, SIG_DFL); // cmocka's handler would go on with the next test
        alarm(20);
        _exit(computes_alone(&m, values, x, expected) ? 0 : 2);
    }
    int status = -1;
    EXPECT(child > 0 && waitpid(child, &status, 0) == child);
    EXPECT_EQUAL(status, 0);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_forked_child_computes_without_its_parents_workers),
};
TEST_GROUP("host-process", GROUP_PLAIN, tests)

#endif
