// Small kernels, each with a right form that must pass and a wrong one that must be caught.
#pragma once

#include "runtime/gpu/launch.h"

BT_BEGIN_C

enum { TRIAL_GROUPS = 6, TRIAL_WORDS = TRIAL_GROUPS * BT_GROUP_SIZE };

typedef struct {
    bool right;
    int32_t *words;     // TRIAL_WORDS, all -1
    uint8_t *flags;     // TRIAL_WORDS, all down
    uint64_t *counter;  // zero
    uint64_t *mistakes; // the kernel counts its own
} trial_arguments;

typedef struct {
    bt_kernel kernel;
    const char *report; // a pattern for what the wrong form prints
} trial;

#define WRONG_RESULT "*wrong result*"

extern const trial trials[];
extern const int trial_count;

// Each workgroup writes its number into the next of `words`.
bt_kernel order_kernel(void);

BT_END_C
