// Keeps the real library's functions once it is loaded. Each overlay compiles this with its own
// real.h.
#include "real.h"

#include <pthread.h>
#include <stdatomic.h>

const bt_real_library *bt_real(void)
{
    static const bt_real_library absent;
    static bt_real_library functions;
    static atomic_bool found;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (atomic_load(&found)) {
        return &functions;
    }
    // Searched outside the lock: a library's constructor may call us while it holds the loader's.
    bt_real_library searched;
    if (!bt_search_real_library(&searched)) {
        return &absent;
    }
    pthread_mutex_lock(&lock);
    if (!atomic_load(&found)) {
        functions = searched;
        atomic_store(&found, true);
    }
    pthread_mutex_unlock(&lock);
    return &functions;
}
