// Loops of their own for the steps that every update runs. Item by item, these would take several
// times as long as the factorization.
#pragma once

#include "precond/object/steps/steps.h"
#include "runtime/cpu/threads.h"

// NULL if the step has none. The loop's context is `work`.
bt_chunk_function *bt_value_loop_for(const bt_step_work *work);
