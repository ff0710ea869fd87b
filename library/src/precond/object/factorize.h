// Setting up an incomplete factorization of the caller's matrix, in one order.
#pragma once

#include "precond/object/factors.h"
#include "precond/object/settings.h"
#include "precond/object/source.h"

// What is to be computed.
typedef struct {
    const bt_source *source;
    bt_owned_pattern
        symmetric; // the source's pattern, with zeros where an entry has no mirror image
    const bt_settings *settings;
    bt_precond_kind kind;
    int sign;              // that every pivot must have; 0: any
    bool checks_hermitian; // at every update
    bool raises_shift;
    const bt_owned_pattern *padded; // the pattern to factorize, if it has strong fill
} bt_problem;

// Before any fill. A Hermitian factorization takes its lower half once it is reordered.
static inline const bt_owned_pattern *bt_factorized_pattern(const bt_problem *problem)
{
    return problem->kind != BT_KIND_ILU ? &problem->symmetric : &problem->source->whole;
}

// Blocks. `order` is the source's (block) row that comes k-th, in device memory, or NULL. Gives
// zero_pivot for a breakdown. Free the factors whatever the status.
rocsparse_status bt_factorize(const bt_queue *queue, const bt_problem *problem,
                              const int32_t *order, bt_factors *factors);
