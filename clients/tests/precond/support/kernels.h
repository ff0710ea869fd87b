// The kernels that apply the factors, and how to get each.
#pragma once

#include "precond/support/subject.h"

typedef struct {
    const char *group;    // of its tests
    const char *reported; // as expect_apply_kernel takes it
    const char *variable;
    const char *setting;
    const char *options;
} apply_kernel;

const apply_kernel *kernel_called(const char *group);
bool is_compact(const apply_kernel *kernel);

// Sets the environment until the scope ends. Returns `options` with the kernel's own.
const char *ask_for_apply_kernel(const apply_kernel *kernel, const char *options);

// Fails unless the object uses that kernel, with no fall-back.
subject created_on(const apply_kernel *kernel, const dense *a, const char *options);

// Adds the tests to each kernel's group. They find the kernel in their argument.
void add_to_each_kernel(const struct CMUnitTest *tests, int count);
#define KERNEL_TESTS(tests)                                                                        \
    AT_START add_##tests(void)                                                                     \
    {                                                                                              \
        add_to_each_kernel(tests, COUNT_OF(tests));                                                \
    }
