// The caller's buffer, as solves and factorizations lay it out: a header, results, flags.
#pragma once

#include "common/record.h"
#include "runtime/gpu/launch.h"

BT_BEGIN_C

enum { BT_ALPHA, BT_NEAR_TOLERANCE, BT_BOOST_TOLERANCE, BT_BOOST_VALUE, BT_SCALAR_COUNT };

typedef struct {
    uint64_t ticket;
    char own_line[120]; // keeps the ticket's atomics away from what is only read
    double scalars[BT_SCALAR_COUNT][2];
    uint32_t ordinary; // 0 once an optimistic kernel has met a value that it cannot handle
} bt_scratch_header;

typedef struct {
    bt_scratch_header *header;
    void *results;
    uint8_t *flags;
} bt_scratch;

typedef struct {
    size_t result_bytes;
    size_t flag_bytes;
} bt_scratch_sizes;

// What a call sets before its kernel starts, on the stream, so that a graph can replay it.
typedef struct {
    bt_scalar scalars[BT_SCALAR_COUNT];
    bt_call_record *records;
    int64_t batch;
    bt_call_record record; // for each instance
} bt_call_start;

size_t bt_scratch_bytes(bt_scratch_sizes sizes);

// Lays the buffer out, and resets the part that the protocol waits on.
rocsparse_status bt_scratch_reset(const bt_queue *queue, void *buffer, bt_scratch_sizes sizes,
                                  bt_handoff handoff, const bt_call_start *start,
                                  bt_scratch *scratch);

typedef struct {
    bt_call_start start;
    bt_scratch_header *header;
    uint64_t *waited_on;
    int64_t words;
} bt_reset_work;

bt_kernel bt_reset_scratch_kernel(void);

BT_END_C
