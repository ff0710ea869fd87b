// csrilu0, csric0, bsrilu0 and bsric0.
#include "api/classic/arguments.h"

static rocsparse_status compute(const bt_classic_arguments *given, bt_factor_kind kind,
                                const bt_call *call)
{
    bt_factor_args args = {
        .kind = kind,
        .near_tolerance = {.type = BT_DOUBLE, .real = given->info->tolerances[given->family]},
        .scratch = given->buffer,
    };
    if (kind == BT_ILU0) {
        bt_apply_boost(&given->info->boost, &args);
    }
    return bt_classic_note_use(given, bt_call_factor(call, args));
}

rocsparse_status bt_classic_factor(const bt_classic_arguments *given, bt_factor_kind kind)
{
    BT_TRY(bt_classic_check_numbers(given));
    if (given->rows == 0) {
        return bt_classic_end_empty(given);
    }
    bt_call call;
    BT_TRY(bt_classic_call(given, &call));
    call.plan_kind = bt_factor_plan_kind(kind);
    return given->stage == BT_STAGE_COMPUTE ? compute(given, kind, &call)
                                            : bt_classic_prepare(given, &call);
}
