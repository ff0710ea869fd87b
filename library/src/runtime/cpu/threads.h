// Starting OpenMP's threads, inside a process that Baton does not own. Every parallel region of the
// library is here.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// How many of `wanted` threads the calling thread can have without harm to the process; at least 1.
int bt_obtainable_threads(int wanted);

typedef void bt_thread_function(void *context, int thread, int threads);

// Calls the function once on each of up to `threads` threads, a count that bt_obtainable_threads
// has given. All compute in the caller's floating-point mode.
void bt_run_on_threads(int threads, bt_thread_function *function, void *context);

typedef void bt_chunk_function(const void *context, int64_t first, int64_t end);

// Covers 0 ... count - 1. With `use_threads`, they take turns at chunks of this size.
void bt_run_in_chunks(int64_t count, int64_t chunk, bool use_threads, bt_chunk_function *function,
                      const void *context);
