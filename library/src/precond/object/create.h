// Making an object. Both block. Free the object whatever the status.
#pragma once

#include "precond/object/object.h"
#include "precond/object/source.h"

// `permutation` is the caller's, or NULL.
rocsparse_status bt_object_create(const bt_queue *queue, const bt_input *input,
                                  const void *permutation, const bt_settings *settings,
                                  bt_object *object);

typedef struct {
    bt_input inputs[BT_FACTOR_COUNT]; // no rows: not given
    bool unit_diagonal[BT_FACTOR_COUNT];
    bt_factor_kind form;
    const void *row_permutation;
    const void *column_permutation;
} bt_given_factors;

rocsparse_status bt_object_adopt(const bt_queue *queue, const bt_given_factors *given,
                                 const bt_settings *settings, bt_object *object);
