#include "precond/residual.h"

#include "precond/residual_loops.h"

rocsparse_status bt_measure_factors(bt_arena *arena, const bt_pattern *pattern, const bt_values *a,
                                    const void *factors, bt_factor_norms *norms)
{
    const bool is_real = a->type == BT_FLOAT || a->type == BT_DOUBLE;
    bt_residual_work work = {.items = pattern->rows,
                             .starts = pattern->major.data,
                             .columns = pattern->minor.data,
                             .base = pattern->base,
                             .type = a->type,
                             .a = a->data,
                             .factors = factors,
                             .wide_type = is_real ? BT_DOUBLE : BT_DOUBLE_COMPLEX};
    char *remainders = NULL;
    double largest[BT_NORM_COUNT];
    BT_TRY(BT_TAKE(arena, BT_ARRAY(remainders, pattern->entries * bt_type_bytes(work.wide_type)),
                   BT_ARRAY(work.norms, BT_NORM_COUNT)));
    work.remainders = remainders;
    BT_TRY(bt_fill_bytes(arena->queue, work.norms, 0, sizeof largest));
    BT_TRY(BT_LOOP(arena->queue, find_remainders, &work));
    BT_TRY(BT_LOOP(arena->queue, measure_remainders, &work));
    BT_TRY(bt_copy_to_host(arena->queue, largest, work.norms, sizeof largest));
    norms->correction = largest[BT_NORM_OF_CORRECTION] / largest[BT_NORM_OF_A];
    norms->residual = largest[BT_NORM_OF_RESIDUAL] / largest[BT_NORM_OF_A];
    return rocsparse_status_success;
}
