#include "api/classic/arguments.h"

#include "api/handle.h"
#include "api/mat_descr.h"

bt_classic_arguments bt_classic_defaults(const char *caller, bt_family family, bt_type type,
                                         bt_stage stage)
{
    return (bt_classic_arguments){.caller = caller,
                                  .family = family,
                                  .type = type,
                                  .stage = stage,
                                  .block_dim = 1,
                                  .trans_a = rocsparse_operation_none,
                                  .trans_dense = rocsparse_operation_none,
                                  .columns = 1};
}

rocsparse_status bt_classic_check_numbers(const bt_classic_arguments *given)
{
    const char *caller = given->caller;
    const bool blocked = bt_is_blocked(given->family);
    BT_TRY(bt_check_handle(caller, given->handle));
    BT_TRY(bt_check_direction(caller, given->dir));
    BT_TRY(bt_check_size(caller, blocked ? "mb" : "m", given->rows));
    BT_TRY(bt_check_size(caller, blocked ? "nnzb" : "nnz", given->entries));
    BT_TRY(bt_check_block_dim(caller, given->block_dim));
    BT_TRY(bt_check_enum(caller, "analysis", given->analysis, 0, rocsparse_analysis_policy_force));
    return bt_check_enum(caller, "policy", given->policy, 0, rocsparse_solve_policy_auto);
}

rocsparse_status bt_classic_note_use(const bt_classic_arguments *given, rocsparse_status status)
{
    if (status == rocsparse_status_success) {
        given->info->last_use[given->family] = ++given->info->clock;
    }
    return status;
}

rocsparse_status bt_classic_end_empty(const bt_classic_arguments *given)
{
    if (given->stage == BT_STAGE_SIZE) {
        BT_TRY(bt_check_pointer(given->caller, "buffer_size", given->buffer_size));
        *given->buffer_size = 0;
        return rocsparse_status_success;
    }
    if (given->stage == BT_STAGE_COMPUTE && given->handle != NULL) {
        bt_note_call(&given->handle->last_call, BT_KERNEL_NONE);
    }
    if (given->info != NULL && given->rows == 0) {
        // An earlier matrix's pivots are not this one's.
        given->info->stores[given->family].pivots.latest = (bt_pivot_result){0};
        return bt_classic_note_use(given, rocsparse_status_success);
    }
    return rocsparse_status_success;
}

static rocsparse_status check_pointers(const bt_classic_arguments *given)
{
    const char *caller = given->caller;
    BT_TRY(bt_check_pointer(caller, "descr", given->descr));
    BT_TRY(bt_check_matrix_type(caller, given->descr,
                                given->family == BT_CSRSV || given->family == BT_CSRSM ||
                                    given->family == BT_CSRITSV));
    BT_TRY(bt_check_array(caller, "val", given->val, given->entries));
    BT_TRY(bt_check_pointer(caller, "row_ptr", given->row_ptr));
    BT_TRY(bt_check_array(caller, "col_ind", given->col_ind, given->entries));
    BT_TRY(bt_check_pointer(caller, "info", given->info));
    if (given->stage == BT_STAGE_SIZE) {
        return bt_check_pointer(caller, "buffer_size", given->buffer_size);
    }
    const bool may_lack_buffer = given->family == BT_CSRITSV && given->entries == 0;
    return bt_check_array(caller, "temp_buffer", given->buffer, !may_lack_buffer);
}

rocsparse_status bt_classic_call(const bt_classic_arguments *given, bt_call *call)
{
    BT_TRY(check_pointers(given));
    const bt_matrix matrix = {
        .pattern = {.format = BT_CSR,
                    .rows = given->rows,
                    .columns = given->rows,
                    .entries = given->entries,
                    .major = {.data = given->row_ptr},
                    .minor = {.data = given->col_ind},
                    .base = (int)given->descr->base},
        .values = {.data = (void *)given->val,
                   .type = given->type,
                   .block_dim = given->block_dim,
                   .column_major_blocks = given->dir == rocsparse_direction_column},
        .blocked = bt_is_blocked(given->family),
        .upper = given->descr->fill_mode == rocsparse_fill_mode_upper,
        .unit_diagonal = given->descr->diag_type == rocsparse_diag_type_unit,
    };
    *call = (bt_call){.caller = given->caller,
                      .handle = given->handle,
                      .store = &given->info->stores[given->family],
                      .matrix = matrix,
                      .columns = 1,
                      .batch = 1};
    return rocsparse_status_success;
}

// Callers ask one routine for its size, and give that buffer to the others too.
static rocsparse_status shared_buffer_size(bt_call call, size_t *bytes)
{
    size_t solve = 0;
    size_t factor = 0;
    call.plan_kind = BT_LOWER_PLAN;
    BT_TRY(bt_call_scratch_bytes(&call, &solve));
    call.plan_kind = BT_ILU_PLAN;
    BT_TRY(bt_call_scratch_bytes(&call, &factor));
    *bytes = solve > factor ? solve : factor;
    return rocsparse_status_success;
}

static bt_lenders lenders_for(const bt_classic_arguments *given, const bt_call *call)
{
    if (given->analysis == rocsparse_analysis_policy_force) {
        return (bt_lenders){0};
    }
    // The family's own analysis comes first: another's may be of an older pattern.
    const bt_stored_plan *own = call->store->plans[call->plan_kind];
    if (own != NULL && bt_stored_plan_fits(own, &call->matrix)) {
        return (bt_lenders){call->store, 1};
    }
    return (bt_lenders){&given->info->stores[call->matrix.blocked ? BT_BSRSV : BT_CSRSV],
                        BT_FAMILIES_PER_FORMAT};
}

rocsparse_status bt_classic_prepare(const bt_classic_arguments *given, const bt_call *call)
{
    if (given->stage == BT_STAGE_SIZE) {
        return shared_buffer_size(*call, given->buffer_size);
    }
    return bt_classic_note_use(given, bt_call_analyse(call, lenders_for(given, call)));
}
