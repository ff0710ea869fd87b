#include "precond/support/kernels.h"

#include "precond/support/expectations.h"
#include "support/environment.h"

#include <string.h>

#ifdef BATON_BACKEND_CPU
#include "support/threads.h"

static const apply_kernel kernels[] = {
    {"apply-loop", "packed loop", "BATON_CPU_SCHEDULE", "serial", "storage=full"},
    {"apply-threads", "packed threads", "BATON_CPU_SCHEDULE", "threads", "storage=full"},
};
#else
static const apply_kernel kernels[] = {
    {"apply-slices", "packed slices", "BATON_PLAN", "slices", "merge=off storage=full"},
    {"apply-compact", "compact packed slices", "BATON_PLAN", "slices", "storage=compact"},
    {"apply-bands", "packed cells", "BATON_PLAN", "bands", "merge=off storage=full"},
    {"apply-tiles", "packed cells", "BATON_PLAN", "tiles", "merge=off storage=full"},
    {"apply-merged", "merged slices", "BATON_PLAN", "auto", "merge=on storage=full"},
};
#endif

const apply_kernel *kernel_called(const char *group)
{
    for (int k = 0; k < COUNT_OF(kernels); ++k) {
        if (strcmp(kernels[k].group, group) == 0) {
            return &kernels[k];
        }
    }
    FAIL("no kernel's group is called '%s'", group);
}

bool is_compact(const apply_kernel *kernel)
{
    return strstr(kernel->options, "storage=compact") != NULL;
}

const char *ask_for_apply_kernel(const apply_kernel *kernel, const char *options)
{
    set_environment(kernel->variable, kernel->setting);
#ifdef BATON_BACKEND_CPU
    set_thread_count(omp_get_max_threads() > 1 ? omp_get_max_threads() : 2);
#endif
    return text_of("%s %s", kernel->options, options);
}

subject created_on(const apply_kernel *kernel, const dense *a, const char *options)
{
    subject s = created(a, (form){0}, ask_for_apply_kernel(kernel, options));
    expect_apply_kernel(&s, kernel->reported, NULL);
    s.tolerance += is_compact(kernel) ? COMPACT_TOLERANCE : 0;
    return s;
}

void add_to_each_kernel(const struct CMUnitTest *tests, int count)
{
    for (int k = 0; k < COUNT_OF(kernels); ++k) {
        add_test_group(kernels[k].group, GROUP_WAITS, tests, count, &kernels[k]);
    }
}
