#define _GNU_SOURCE
#include "real.h"

#include "common/status.h"
#include "lookup.h"

#include <dlfcn.h>

// The library is never closed, so its functions stay valid.
static void *open_loaded_library(void)
{
    const int mode = RTLD_LAZY | RTLD_NOLOAD;
    Dl_info place;
    void *next = bt_next_dlsym()(RTLD_NEXT, "cusparseGetStream");
    if (next != NULL && dladdr(next, &place) != 0) {
        return dlopen(place.dli_fname, mode);
    }
    // A Python module's libraries are not in the global scope.
    return dlopen("libcusparse.so.12", mode);
}

static bt_real_library functions_of(void *library)
{
#define FIND(name) .name = bt_next_dlsym()(library, "cusparse" #name),
#define IS_FOUND(name) found.has_getters &= found.name != NULL;
    bt_real_library found = {BT_TAKEN_OVER(FIND) BT_GETTERS(FIND).has_getters = true};
    BT_GETTERS(IS_FOUND)
    return found;
}

bool bt_search_real_library(bt_real_library *functions)
{
    void *library = open_loaded_library();
    if (library != NULL) {
        *functions = functions_of(library);
    }
    return library != NULL;
}

cusparseStatus_t bt_real_lacks(const char *name)
{
    (void)bt_fail(rocsparse_status_not_implemented,
                  "the overlay needs cusparse%s, and no cuSPARSE 12 with it is loaded", name);
    return CUSPARSE_STATUS_NOT_SUPPORTED;
}
