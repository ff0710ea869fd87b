// Usage: baton-plug-in-test LIBRARY
// Loads libbaton or libbaton-precond for cpu as Python or a plug-in does, into a process without
// threads or OpenMP.
#include <baton/precond.h>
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

static bool gathers(void *library)
{
    static const double source = 7;
    static double gathered[ENOUGH_FOR_THREADS];
    static const int indices[ENOUGH_FOR_THREADS];
    rocsparse_handle handle = NULL;
    return FIND(library, rocsparse_create_handle)(&handle) == rocsparse_status_success &&
           FIND(library, rocsparse_dgthr)(handle, ENOUGH_FOR_THREADS, &source, gathered, indices,
                                          rocsparse_index_base_zero) == rocsparse_status_success &&
           FIND(library, rocsparse_destroy_handle)(handle) == rocsparse_status_success &&
           gathered[ENOUGH_FOR_THREADS - 1] == source;
}

// The matrix is twice the identity.
static bool preconditions(void *library)
{
    static int indices[ENOUGH_FOR_THREADS + 1];
    static double twos[ENOUGH_FOR_THREADS];
    for (int k = 0; k < ENOUGH_FOR_THREADS; ++k) {
        indices[k + 1] = k + 1;
        twos[k] = 2;
    }
    const baton_matrix matrix = {ENOUGH_FOR_THREADS, indices, indices, .values = twos};
    baton_precond *precond = NULL;
    return FIND(library, baton_precond_create)(&precond, &matrix, NULL, NULL) == BATON_SUCCESS &&
           FIND(library, baton_precond_apply)(precond, twos, twos, NULL) == BATON_SUCCESS &&
           FIND(library, baton_precond_destroy)(precond) == BATON_SUCCESS &&
           twos[ENOUGH_FOR_THREADS - 1] == 1;
}

static bool works_on_threads(void *library)
{
    const bool is_precond = FIND(library, baton_precond_create) != NULL;
    return (is_precond ? preconditions(library) : gathers(library)) && has_workers();
}

int main(int argc, char **argv)
{
    void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) : NULL;
    if (library == NULL) {
        return fail(argc == 2 ? dlerror() : "name the library's file");
    }
    const pid_t child = fork();
    if (child == 0) {
        _exit(!works_on_threads(library));
    }
    int status = -1;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
        return fail("the child of a process that never had threads got none");
    }
    if (!works_on_threads(library)) {
        return fail("the call failed, or started no threads");
    }
    if (dlclose(library) != 0 || dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == NULL) {
        return fail("the library was unloaded while its workers were alive");
    }
    return EXIT_SUCCESS;
}
