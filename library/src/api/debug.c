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

#define DEFINE_SETTERS(name, turned)                                                               \
    void rocsparse_enable_##name(void)                                                             \
    {                                                                                              \
        bt_force_log((atomic_fetch_or(&switches, turned) | (turned)) & EXPLAIN);                   \
    }                                                                                              \
    void rocsparse_disable_##name(void)                                                            \
    {                                                                                              \
        bt_force_log(atomic_fetch_and(&switches, ~(turned)) & ~(turned) & EXPLAIN);                \
    }

#define DEFINE_SWITCH(name, own, others)                                                           \
    DEFINE_SETTERS(name, (own) | (others))                                                         \
    int rocsparse_state_##name(void)                                                               \
    {                                                                                              \
        return (atomic_load(&switches) & (own)) != 0;                                              \
    }

DEFINE_SWITCH(debug, ALL, ARGUMENTS | EXPLAIN)
DEFINE_SWITCH(debug_arguments, ARGUMENTS, EXPLAIN)
DEFINE_SWITCH(debug_verbose, VERBOSE, EXPLAIN)
DEFINE_SWITCH(debug_arguments_verbose, EXPLAIN, 0)
DEFINE_SWITCH(debug_kernel_launch, KERNEL_LAUNCH, 0)
DEFINE_SWITCH(debug_force_host_assert, HOST_ASSERT, 0)
DEFINE_SETTERS(debug_warnings, WARNINGS)
