#define _DEFAULT_SOURCE // for MAP_ANONYMOUS and MAP_NORESERVE
#include "runtime/cpu/threads.h"

#include <ctype.h>
#include <fenv.h>
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#define NEVER_HAD_THREADS __libc_single_threaded
#else
#define NEVER_HAD_THREADS false
#endif

// OpenMP keeps the workers of a thread's latest region for its next. This counts the thread too.
static _Thread_local int kept_threads = 1;

// A forked child has none of those workers, but GCC's OpenMP would wait for them for ever. They may
// be from the program's own regions, so only a process that never had a second thread is safe.
// Threads that the child starts later get new workers.
static _Thread_local bool may_have_workers;
static _Thread_local bool has_lost_its_workers;

static void before_fork(void)
{
    may_have_workers = !NEVER_HAD_THREADS;
}

static void in_forked_child(void)
{
    has_lost_its_workers = has_lost_its_workers || may_have_workers;
}

__attribute__((constructor)) static void watch_for_forks(void)
{
    (void)pthread_atfork(before_fork, NULL, in_forked_child);
}

// OMP_STACKSIZE is a number of kibibytes, unless a unit follows it.
static double worker_stack_bytes(void)
{
    size_t usual = 0;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) == 0) {
        (void)pthread_attr_getstacksize(&attributes, &usual);
        (void)pthread_attr_destroy(&attributes);
    }
    const char *setting = getenv("OMP_STACKSIZE");
    char *rest = NULL;
    const double count = (double)strtoul(setting != NULL ? setting : "", &rest, 10);
    if (count == 0) {
        return (double)usual;
    }
    switch (toupper((unsigned char)rest[strspn(rest, " \t")])) {
    case 'B':
        return count;
    case 'M':
        return count * 0x1p20;
    case 'G':
        return count * 0x1p30;
    default:
        return count * 0x1p10;
    }
}

// OpenMP ends the process if it cannot create a thread, so the room for the stacks is tried first.
static bool has_room_for(int workers)
{
    const double besides_the_stack = 0x1p18; // its guard, and what OpenMP allocates
    const double bytes = workers * (worker_stack_bytes() + besides_the_stack);
    void *room = bytes < 0x1p62 ? mmap(NULL, (size_t)bytes, PROT_READ | PROT_WRITE,
                                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                                : MAP_FAILED;
    return room != MAP_FAILED && munmap(room, (size_t)bytes) == 0;
}

int bt_obtainable_threads(int wanted)
{
    if (has_lost_its_workers) {
        return 1;
    }
    const int kept = omp_get_level() == 0 ? kept_threads : 1; // a nested region keeps none
    return wanted <= kept || has_room_for(wanted - kept) ? wanted : kept;
}

// A worker has the rounding and the handling of subnormal numbers with which it was created. It
// gets them back afterwards, since it also serves the program.
static void work_in_mode(const fenv_t *mode, bt_thread_function *function, void *context)
{
    const int thread = omp_get_thread_num();
    fenv_t own;
    if (thread > 0) {
        (void)fegetenv(&own);
        (void)fesetenv(mode);
    }
    function(context, thread, omp_get_num_threads());
    if (thread > 0) {
        (void)fesetenv(&own);
    }
}

void bt_run_on_threads(int threads, bt_thread_function *function, void *context)
{
    fenv_t mode;
    (void)fegetenv(&mode);
#pragma omp parallel num_threads(threads)
    work_in_mode(&mode, function, context);
    if (omp_get_level() == 0) {
        kept_threads = threads;
    }
}

typedef struct {
    int64_t count;
    int64_t chunk;
    bt_chunk_function *function;
    const void *context;
} chunked_loop;

// A thread gets the same chunks in every call, and so may find them in its cache.
static void take_chunks(void *context, int thread, int threads)
{
    const chunked_loop *loop = context;
    for (int64_t first = thread * loop->chunk; first < loop->count;
         first += threads * loop->chunk) {
        loop->function(loop->context, first,
                       loop->count - first < loop->chunk ? loop->count : first + loop->chunk);
    }
}

void bt_run_in_chunks(int64_t count, int64_t chunk, bool use_threads, bt_chunk_function *function,
                      const void *context)
{
    const int threads = use_threads ? bt_obtainable_threads(omp_get_max_threads()) : 1;
    if (threads > 1) {
        bt_run_on_threads(threads, take_chunks, &(chunked_loop){count, chunk, function, context});
    } else {
        function(context, 0, count);
    }
}
