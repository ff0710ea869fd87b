// Temporary device memory. It is taken and given back in the order of the stream, so neither step
// waits, and a graph can hold both.
#pragma once

#include "runtime/device.h"

BT_BEGIN_C

// All zero is an empty pool.
typedef struct bt_pool {
    void *state;       // the back end's
    bool serves_plans; // its owner is long-lived, so that what it keeps is worth keeping
} bt_pool;

rocsparse_status bt_pool_take(const bt_queue *queue, size_t bytes, void **memory);

// `is_idle`: all work that uses the memory has ended.
rocsparse_status bt_pool_give_back(const bt_queue *queue, void *memory, bool is_idle);

// Smaller pieces are better cut from one of this size.
size_t bt_pool_least_bytes(void);

// Returns to the system what it has too much of.
void bt_pool_trim(bt_pool *pool);

// Safe while work is queued, which it may wait for.
void bt_pool_close(bt_pool *pool);

// A plan's use of the pool, which it may outlive. Memory from the system costs as much as a small
// analysis.
typedef struct bt_loan bt_loan;

enum { BT_LARGEST_LOAN = 32 << 20 };

// Gives NULL where the pool lends nothing to plans.
rocsparse_status bt_loan_open(const bt_queue *queue, bt_loan **loan);

// For any stream. The first memory that is given back waits for the device, so none may be taken
// after it.
rocsparse_status bt_loan_take(bt_loan *loan, size_t bytes, void **memory);
void bt_loan_give_back(bt_loan *loan, void *memory);

// After all its memory has been returned.
void bt_loan_close(bt_loan *loan);

BT_END_C
