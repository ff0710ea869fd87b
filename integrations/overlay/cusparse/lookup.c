// Always optimized, for the tail call, and never instrumented: a sanitizer calls dlsym to start.
#define _GNU_SOURCE
#include "lookup.h"

#include "real.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// The C library precedes the overlay if that came as another library's dependency.
static bt_dlsym *system_dlsym(void)
{
    static void *const scopes[] = {RTLD_NEXT, RTLD_DEFAULT};
    static const char *const versions[] = {"GLIBC_2.34", "GLIBC_2.17", "GLIBC_2.2.5"};
    for (size_t scope = 0; scope < sizeof scopes / sizeof *scopes; scope++) {
        for (size_t version = 0; version < sizeof versions / sizeof *versions; version++) {
            bt_dlsym *found = dlvsym(scopes[scope], "dlsym", versions[version]);
            if (found != NULL) {
                return found;
            }
        }
    }
    abort();
}

bt_dlsym *bt_next_dlsym(void)
{
    static bt_dlsym *_Atomic next;
    if (next == NULL) {
        bt_dlsym *system = system_dlsym();
        bt_dlsym *following = system(RTLD_NEXT, "dlsym"); // may be another tool's
        next = following != NULL ? following : system;
    }
    return next;
}

// By address, so a second copy of cuSPARSE, whose objects the first cannot read, is left alone.
__attribute__((noinline)) static void *look_up_routine(void *library, const char *name)
{
    const bt_real_library *real = bt_real(); // first, so that dlerror tells of the caller's search
    void *found = bt_next_dlsym()(library, name);
#define REPLACE(routine)                                                                           \
    if (found != NULL && found == (void *)real->routine) {                                         \
        return (void *)cusparse##routine;                                                          \
    }
    BT_TAKEN_OVER(REPLACE)
    return found;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's are reserved
__attribute__((visibility("default"))) void *dlsym(void *library, const char *name)
{
    if (library != RTLD_NEXT && library != RTLD_DEFAULT &&
        strncmp(name, "cusparse", strlen("cusparse")) == 0) {
        return look_up_routine(library, name);
    }
    // Must be a tail call: the return address says where those two scopes begin.
    return bt_next_dlsym()(library, name);
}
