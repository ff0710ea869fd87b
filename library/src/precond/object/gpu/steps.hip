// A step is a kernel in which a thread takes an item.
#include "precond/object/gpu/steps.h"
#include "precond/object/steps/fill_steps.h"
#include "precond/object/steps/order_steps.h"
#include "precond/object/steps/pattern_steps.h"
#include "precond/object/steps/value_steps.h"

#define RUN_IF(name, family)                                                                       \
    if constexpr (STEP == bt_step_##name) {                                                        \
        name(&arguments_afresh(work).family, item);                                                \
    }
#define ON_PATTERN(name) RUN_IF(name, assembly)
#define ON_VALUES(name) RUN_IF(name, values)
#define ON_ORDER(name) RUN_IF(name, order)
#define ON_FILL(name) RUN_IF(name, fill)

// Left to itself, ptxas squeezes the count of strong fill into 32 registers, and spills.
template <bt_step STEP>
BT_CROWDED_KERNEL((STEP == bt_step_count_strong_fill ? 4 : 0))
run_step(bt_step_work work)
{
    BT_FOR_EACH (item, work.count) {
        BT_PATTERN_STEPS(ON_PATTERN)
        BT_VALUE_STEPS(ON_VALUES)
        BT_ORDER_STEPS(ON_ORDER)
        BT_FILL_STEPS(ON_FILL)
    }
}

bt_kernel bt_step_kernel(bt_step step)
{
#define INSTANCE(name) BT_KERNEL_OF(run_step<bt_step_##name>),
    const bt_kernel kernels[] = {BT_PATTERN_STEPS(INSTANCE) BT_VALUE_STEPS(INSTANCE)
                                     BT_ORDER_STEPS(INSTANCE) BT_FILL_STEPS(INSTANCE)};
    return kernels[step];
}
