// The kernels that --floor times. They use the library's primitives, so its instructions.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const void *entry;
    const char *name;
    size_t argument_bytes;
    int threads; // of a workgroup
} probe_kernel;

// Each inbox has a cache line to itself.
enum { RELAY_MOST_GROUPS = 16, RELAY_INBOX_WORDS = 64, RELAY_CLUSTER_GROUPS = 2 };

// A relay hands a count on `steps` times, each step waiting for the one before.
typedef struct {
    int32_t steps;
    int32_t patience; // polls after which a wait gives up, and its wave ends
    double one;       // unknown to the compiler, so that a step keeps its multiply-add
    int32_t *reached; // gets the last count, unless a wait gave up
    int32_t *inboxes; // zeros, RELAY_INBOX_WORDS for each workgroup
} relay_work;

typedef struct {
    const void *from;
    void *to;
    int64_t items;
} copy_work;

enum { COPY_ITEM_BYTES = 16 };

// These three run as one workgroup.
probe_kernel relay_by_shuffle_kernel(void);
probe_kernel relay_by_barrier_kernel(void);
probe_kernel relay_by_shared_poll_kernel(void);

// Runs as one cluster. Does nothing where it was compiled for a GPU without clusters.
probe_kernel relay_by_cluster_poll_kernel(void);

// Runs as 2 to RELAY_MOST_GROUPS workgroups, and gives up unless all are resident together.
probe_kernel relay_by_device_poll_kernel(void);

// Takes a relay_work.
probe_kernel do_nothing_kernel(void);

// Needs a thread for each item.
probe_kernel copy_items_kernel(void);

#ifdef __cplusplus
}
#endif
