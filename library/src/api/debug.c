#include "common/status.h"

#include <rocsparse/rocsparse-debug.h>

#include <stdatomic.h>

enum {
    ALL = 1,
    ARGUMENTS = 2,
    VERBOSE = 4,
    EXPLAIN = 8,
    KERNEL_LAUNCH = 16,
    HOST_ASSERT = 32,
    WARNINGS = 64
};

static atomic_int switches;

#define DEFINE_ENABLE(function, turned)                                                            \
    void function(void)                                                                            \
    {                                                                                              \
        bt_force_log((atomic_fetch_or(&switches, turned) | (turned)) & EXPLAIN);                   \
    }

#define DEFINE_DISABLE(function, turned)                                                           \
    void function(void)                                                                            \
    {                                                                                              \
        bt_force_log(atomic_fetch_and(&switches, ~(turned)) & ~(turned) & EXPLAIN);                \
    }

#define DEFINE_STATE(function, own)                                                                \
    int function(void)                                                                             \
    {                                                                                              \
        return (atomic_load(&switches) & (own)) != 0;                                              \
    }

DEFINE_ENABLE(rocsparse_enable_debug, ALL | ARGUMENTS | EXPLAIN)
DEFINE_DISABLE(rocsparse_disable_debug, ALL | ARGUMENTS | EXPLAIN)
DEFINE_STATE(rocsparse_state_debug, ALL)

DEFINE_ENABLE(rocsparse_enable_debug_arguments, ARGUMENTS | EXPLAIN)
DEFINE_DISABLE(rocsparse_disable_debug_arguments, ARGUMENTS | EXPLAIN)
DEFINE_STATE(rocsparse_state_debug_arguments, ARGUMENTS)

DEFINE_ENABLE(rocsparse_enable_debug_verbose, VERBOSE | EXPLAIN)
DEFINE_DISABLE(rocsparse_disable_debug_verbose, VERBOSE | EXPLAIN)
DEFINE_STATE(rocsparse_state_debug_verbose, VERBOSE)

DEFINE_ENABLE(rocsparse_enable_debug_arguments_verbose, EXPLAIN)
DEFINE_DISABLE(rocsparse_disable_debug_arguments_verbose, EXPLAIN)
DEFINE_STATE(rocsparse_state_debug_arguments_verbose, EXPLAIN)

DEFINE_ENABLE(rocsparse_enable_debug_kernel_launch, KERNEL_LAUNCH)
DEFINE_DISABLE(rocsparse_disable_debug_kernel_launch, KERNEL_LAUNCH)
DEFINE_STATE(rocsparse_state_debug_kernel_launch, KERNEL_LAUNCH)

DEFINE_ENABLE(rocsparse_enable_debug_force_host_assert, HOST_ASSERT)
DEFINE_DISABLE(rocsparse_disable_debug_force_host_assert, HOST_ASSERT)
DEFINE_STATE(rocsparse_state_debug_force_host_assert, HOST_ASSERT)

DEFINE_ENABLE(rocsparse_enable_debug_warnings, WARNINGS)
DEFINE_DISABLE(rocsparse_disable_debug_warnings, WARNINGS)
