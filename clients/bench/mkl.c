#include "bench/mkl.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

// MKL's default threads come from another OpenMP runtime, which would compete with Baton's.
enum { MKL_GNU_THREADS = 3 };

bool mkl_load(mkl_routines *mkl, failure *why)
{
    const char *path = getenv("BATON_BENCH_MKL");
    if (path == NULL || path[0] == '\0') {
        return true;
    }
    // It stays loaded: its threads may outlive any call.
    void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    if (library == NULL) {
        return FAIL(why, "BATON_BENCH_MKL: %s", dlerror());
    }
    int (*set_threading)(int) = NULL;
    const struct {
        const char *name;
        void *pointer;
    } symbols[] = {
        {"MKL_Set_Threading_Layer", (void *)&set_threading},
        {"mkl_sparse_d_create_csr", (void *)&mkl->create_csr},
        {"mkl_sparse_set_sv_hint", (void *)&mkl->set_sv_hint},
        {"mkl_sparse_optimize", (void *)&mkl->optimize},
        {"mkl_sparse_d_trsv", (void *)&mkl->trsv},
        {"mkl_sparse_destroy", (void *)&mkl->destroy},
        {"dcsrilu0", (void *)&mkl->csrilu0},
    };
    for (size_t k = 0; k < sizeof symbols / sizeof *symbols; k++) {
        const void *address = dlsym(library, symbols[k].name);
        if (address == NULL) {
            return FAIL(why, "BATON_BENCH_MKL: %s has no %s", path, symbols[k].name);
        }
        memcpy(symbols[k].pointer, (const void *)&address, sizeof address);
    }
    return set_threading(MKL_GNU_THREADS) == MKL_GNU_THREADS ||
           FAIL(why, "BATON_BENCH_MKL: MKL will not use GNU's threads");
}
