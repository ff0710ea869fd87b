// Usage: baton-late-load-test STAND-IN
// The real library arrives after the overlay's first call, and outside the global scope, as it does
// with a plug-in or a Python module.
#include "stand_in.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static int fail(const char *cause)
{
    (void)fprintf(stderr, "baton-late-load-test: %s\n", cause);
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    if (rocsparse_destroy_mat_info(NULL) != rocsparse_status_not_implemented) {
        return fail("a call succeeded with no library to pass it to");
    }
    void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) : NULL;
    if (library == NULL) {
        return fail(argc == 2 ? dlerror() : "name the stand-in's file");
    }
    __typeof__(rocsparse_create_mat_info) *create = dlsym(library, "rocsparse_create_mat_info");
    __typeof__(stand_in_count) *count = dlsym(library, "stand_in_count");
    rocsparse_mat_info info = NULL;
    if (create(&info) != rocsparse_status_success || count().live_objects != 1 ||
        rocsparse_destroy_mat_info(info) != rocsparse_status_success || count().live_objects != 0) {
        return fail("the overlay did not pass the call on");
    }
    return EXIT_SUCCESS;
}
