#define _GNU_SOURCE
#include "real.h"

#include "api/check.h"

#include <dlfcn.h>

// The library is never closed, so its functions stay valid.
static void *open_loaded_library(void)
{
    const int mode = RTLD_LAZY | RTLD_NOLOAD;
    Dl_info place;
    void *next = dlsym(RTLD_NEXT, "rocsparse_get_stream");
    if (next != NULL && dladdr(next, &place) != 0) {
        return dlopen(place.dli_fname, mode);
    }
    // A plug-in's or a Python module's libraries are not in the global scope.
    void *library = dlopen("librocsparse.so.1", mode);
    return library != NULL ? library : dlopen("librocsparse.so.0", mode);
}

static void *either(void *library, const char *name, const char *older_name)
{
    void *function = dlsym(library, name);
    return function != NULL ? function : dlsym(library, older_name);
}

static bt_real_library functions_of(void *library)
{
#define FIND(name) .name = dlsym(library, "rocsparse_" #name),
#define FIND_GETTER(name) .name = either(library, "rocsparse_const_" #name, "rocsparse_" #name),
    return (bt_real_library){BT_REAL_FUNCTIONS(FIND) BT_REAL_GETTERS(FIND_GETTER)};
}

bool bt_search_real_library(bt_real_library *functions)
{
    void *library = open_loaded_library();
    if (library != NULL) {
        *functions = functions_of(library);
    }
    return library != NULL;
}

rocsparse_status bt_real_lacks(const char *caller, const char *name)
{
    return bt_refuse(rocsparse_status_not_implemented, caller,
                     "the overlay needs rocsparse_%s, and no rocSPARSE with it is loaded", name);
}
