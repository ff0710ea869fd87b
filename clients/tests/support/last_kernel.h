// Which kernel a call ran on. A fall-back gives right results too, so only these checks can tell
// that a fast path works. Kernels have the names of baton_get_last_kernel.
#pragma once

#include "support/harness.h"

// About the handle's latest call. `kernel` may hold * and ?, and `cause` is a part of the text.
#define EXPECT_KERNEL(handle, kernel) expect_path_at(__FILE__, __LINE__, handle, kernel, NULL)
#define EXPECT_FALLBACK(handle, kernel, cause)                                                     \
    expect_path_at(__FILE__, __LINE__, handle, kernel, cause)

#define SPECIAL_VALUE "a value is not finite"
#define UNSUITED_CALL "does not take this call"
#define BUFFER_LIMIT "2 GB or more"
#define CLUSTER_REFUSED "cannot place a cluster"
#define NO_THREADS "other work has taken the cores"

void expect_path_at(const char *file, int line, rocsparse_handle handle, const char *kernel,
                    const char *cause);
