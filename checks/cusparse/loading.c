// Usage: baton-cusparse-loading LIBRARY, with the overlay preloaded. The real library arrives late,
// by its path and outside the global scope, as a wheel's does. Needs no GPU.
#define _GNU_SOURCE
#include <cusparse.h>

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(#condition, condition)
static void expect(const char *what, bool holds)
{
    if (!holds) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

static bool is_overlays(const void *function)
{
    Dl_info place;
    EXPECT(function != NULL && dladdr(function, &place) != 0);
    return strstr(place.dli_fname, "libbaton-cusparse") != NULL;
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2);
    // The search starts after this program, not after the overlay.
    __typeof__(cusparseSpSM_destroyDescr) *destroy = dlsym(RTLD_NEXT, "cusparseSpSM_destroyDescr");
    EXPECT(is_overlays(destroy));
    EXPECT(dlopen("libcusparse.so.12", RTLD_LAZY | RTLD_NOLOAD) == NULL);
    EXPECT(destroy(NULL) == CUSPARSE_STATUS_NOT_SUPPORTED);

    void *library = dlopen(argv[1], RTLD_LAZY | RTLD_LOCAL);
    EXPECT(library != NULL);
    EXPECT(dlsym(library, "cusparseSpSM_destroyDescr") == destroy && dlerror() == NULL);
    EXPECT(is_overlays(dlsym(library, "cusparseZbsric02")));
    EXPECT(dlsym(library, "cusparseNoSuchRoutine") == NULL && dlerror() != NULL);
    EXPECT(dlsym(dlopen("libc.so.6", RTLD_LAZY), "cusparseSpSM_solve") == NULL);

    __typeof__(cusparseSpSM_createDescr) *create = dlsym(library, "cusparseSpSM_createDescr");
    cusparseSpSMDescr_t descr = NULL;
    EXPECT(!is_overlays(create));
    EXPECT(create(&descr) == CUSPARSE_STATUS_SUCCESS && destroy(descr) == CUSPARSE_STATUS_SUCCESS);
    puts("the overlay finds a library that is loaded late, and is found through its handle");
    return 0;
}
