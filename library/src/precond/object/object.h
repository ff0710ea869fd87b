// The preconditioner object: its factors, and a plan for each way in which they have been applied.
#pragma once

#include "precond/object/factors.h"
#include "precond/object/settings.h"

typedef enum { BT_BOTH_PARTS, BT_LOWER_PART, BT_UPPER_PART, BT_PART_COUNT } bt_part;
typedef enum {
    BT_AS_IS,
    BT_TRANSPOSE,
    BT_CONJUGATE_TRANSPOSE,
    BT_OPERATION_COUNT
} bt_operation_kind;

// All zero is an empty matrix's.
typedef struct {
    bt_settings settings; // with the kind and the ordering that were chosen
    const char *reason;   // for that ordering; static
    bool matched;
    bool has_captured_update; // which refreshes only the plans that there were then
    bt_factors factors;
    bt_apply_plan *plans[BT_PART_COUNT][BT_OPERATION_COUNT];
    void *spare_vector; // for solves in place, where an unknown's input and output lie apart
} bt_object;

// Asynchronous once the part has been prepared for the operation, which this does if need be.
rocsparse_status bt_object_solve(const bt_queue *queue, bt_object *object, bt_part part,
                                 bt_operation_kind operation, bt_vectors vectors);

// As bt_factors_fill. The plans keep their values after a failure.
rocsparse_status bt_object_update(const bt_queue *queue, bt_object *object,
                                  const void *const values[BT_FACTOR_COUNT]);

// Fails for a part that given factors lack.
rocsparse_status bt_object_check_part(const bt_object *object, bt_part part);

// Safe while work is queued.
void bt_object_free(bt_object *object);
