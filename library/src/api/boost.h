// The caller's boost setting.
#pragma once

#include "api/scalar.h"
#include "precond/factor.h"

typedef struct {
    bool enabled;
    bt_kept_scalar tolerance;
    bt_kept_scalar value;
} bt_boost;

// The addresses of a boost that is off may be stale, and are not read.
static inline void bt_apply_boost(const bt_boost *boost, bt_factor_args *args)
{
    if (boost->enabled) {
        args->boost = true;
        args->boost_tolerance = bt_scalar_kept(boost->tolerance);
        args->boost_value = bt_scalar_kept(boost->value);
    }
}
