// The unit of numerical work: some rows of one batch item. A batch item is one instance of a batch,
// or a group of an instance's right-hand sides. Batch items need nothing of each other.
#pragma once

#include "common/inline.h"
#include "common/record.h"

#include <stdbool.h>
#include <stddef.h>

// The rows order[begin] ... order[end - 1], or begin ... end - 1 if there is no order.
typedef struct {
    const uint32_t *order;
    int64_t begin;
    int64_t end;
    uint32_t task; // whose rows they are, if they are a task's; otherwise 0
} bt_row_span;

typedef void bt_row_function(const void *context, int64_t batch_item, bt_row_span span);

BT_INLINE int64_t bt_span_row(bt_row_span span, int64_t place)
{
    return span.order != NULL ? span.order[place] : place;
}

// Keeps the smallest row that any thread reports.
static inline void bt_note_bad_pivot(uint32_t *first, int64_t row)
{
    uint32_t seen = __atomic_load_n(first, __ATOMIC_RELAXED);
    while (row < seen && !__atomic_compare_exchange_n(first, &seen, (uint32_t)row, true,
                                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
}
