// What an object can be asked. Both block.
#pragma once

#include "precond/object/object.h"

typedef struct {
    bt_apply_facts apply; // of M; the bytes are those of all the plans and the factors
    int64_t entries;
    double smallest_pivot;
    int64_t negative_pivots;
} bt_object_facts;

rocsparse_status bt_object_describe(const bt_queue *queue, const bt_object *object,
                                    bt_object_facts *facts);

// Scalar CSR in host memory.
typedef struct {
    int32_t *starts;
    int32_t *columns;
    void *values;
    int32_t *permutation;
    bt_arena memory;
} bt_exported_factor;

// Replaces what `factor` holds.
rocsparse_status bt_object_export(const bt_queue *queue, bt_object *object, bt_part part,
                                  bt_exported_factor *factor);
