// Usage: baton-plug-in-test LIBRARY
// Loads the cpu back end as Python or a plug-in does, into a process without threads or OpenMP.
#include <rocsparse/rocsparse.h>

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ENOUGH_FOR_THREADS = 1 << 17 };

#define FIND(library, name) ((__typeof__(name) *)dlsym(library, #name))

static int fail(const char *cause)
{
    (void)fprintf(stderr, "baton-plug-in-test: %s\n", cause);
    return EXIT_FAILURE;
}

static bool has_workers(void)
{
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink > 3;
}

static bool gathers_on_threads(void *library)
{
    static const double source = 7;
    static double gathered[ENOUGH_FOR_THREADS];
    static const int indices[ENOUGH_FOR_THREADS];
    rocsparse_handle handle = NULL;
    return FIND(library, rocsparse_create_handle)(&handle) == rocsparse_status_success &&
           FIND(library, rocsparse_dgthr)(handle, ENOUGH_FOR_THREADS, &source, gathered, indices,
                                          rocsparse_index_base_zero) == rocsparse_status_success &&
           FIND(library, rocsparse_destroy_handle)(handle) == rocsparse_status_success &&
           gathered[ENOUGH_FOR_THREADS - 1] == source && has_workers();
}

int main(int argc, char **argv)
{
    void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) : NULL;
    if (library == NULL) {
        return fail(argc == 2 ? dlerror() : "name the library's file");
    }
    const pid_t child = fork();
    if (child == 0) {
        _exit(!gathers_on_threads(library));
    }
    int status = -1;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
        return fail("the child of a process that never had threads got none");
    }
    if (!gathers_on_threads(library)) {
        return fail("the call failed, or started no threads");
    }
    if (dlclose(library) != 0 || dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == NULL) {
        return fail("the library was unloaded while its workers were alive");
    }
    return EXIT_SUCCESS;
}
