#include "api/classic/arguments.h"

#include "api/handle.h"
#include "api/mat_descr.h"

rocsparse_status bt_classic_check_numbers(const bt_classic *call)
{
    const char *caller = call->caller;
    const bool blocked = bt_is_blocked(call->family);
    BT_TRY(bt_check_handle(caller, call->handle));
    BT_TRY(bt_check_direction(caller, call->dir));
    BT_TRY(bt_check_size(caller, blocked ? "mb" : "m", call->rows));
    BT_TRY(bt_check_size(caller, blocked ? "nnzb" : "nnz", call->entries));
    BT_TRY(bt_check_block_dim(caller, call->block_dim));
    BT_TRY(bt_check_enum(caller, "analysis", call->analysis, 0, rocsparse_analysis_policy_force));
    return bt_check_enum(caller, "policy", call->policy, 0, rocsparse_solve_policy_auto);
}

rocsparse_status bt_classic_note_use(const bt_classic *call, rocsparse_status status)
{
    if (status == rocsparse_status_success) {
        call->info->last_use[call->family] = ++call->info->clock;
    }
    return status;
}

rocsparse_status bt_classic_end_empty(const bt_classic *call)
{
    if (call->stage == BT_STAGE_SIZE) {
        BT_TRY(bt_check_pointer(call->caller, "buffer_size", call->buffer_size));
        *call->buffer_size = 0;
    } else if (call->info != NULL && call->rows == 0) {
        // An earlier matrix's pivots are not this one's.
        call->info->stores[call->family].pivots.latest = (bt_pivot_report){0};
        return bt_classic_note_use(call, rocsparse_status_success);
    }
    return rocsparse_status_success;
}

static rocsparse_status check_pointers(const bt_classic *call)
{
    const char *caller = call->caller;
    BT_TRY(bt_check_pointer(caller, "descr", call->descr));
    BT_TRY(bt_check_matrix_type(caller, call->descr,
                                call->family == BT_CSRSV || call->family == BT_CSRSM));
    BT_TRY(bt_check_array(caller, "val", call->val, call->entries));
    BT_TRY(bt_check_pointer(caller, "row_ptr", call->row_ptr));
    BT_TRY(bt_check_array(caller, "col_ind", call->col_ind, call->entries));
    BT_TRY(bt_check_pointer(caller, "info", call->info));
    if (call->stage == BT_STAGE_SIZE) {
        return bt_check_pointer(caller, "buffer_size", call->buffer_size);
    }
    return bt_check_pointer(caller, "temp_buffer", call->buffer);
}

rocsparse_status bt_classic_job(const bt_classic *call, bt_job *job)
{
    BT_TRY(check_pointers(call));
    const bt_matrix matrix = {
        .pattern = {.format = BT_CSR,
                    .rows = call->rows,
                    .columns = call->rows,
                    .entries = call->entries,
                    .major = {.data = call->row_ptr},
                    .minor = {.data = call->col_ind},
                    .base = (int)call->descr->base},
        .values = {.data = (void *)call->val,
                   .type = call->type,
                   .block_dim = call->block_dim,
                   .column_major_blocks = call->dir == rocsparse_direction_column},
        .blocked = bt_is_blocked(call->family),
        .upper = call->descr->fill_mode == rocsparse_fill_mode_upper,
        .unit_diagonal = call->descr->diag_type == rocsparse_diag_type_unit,
    };
    *job = (bt_job){.caller = call->caller,
                    .handle = call->handle,
                    .store = &call->info->stores[call->family],
                    .matrix = matrix,
                    .columns = 1,
                    .batch = 1};
    return rocsparse_status_success;
}

// Callers ask one routine for its size, and give that buffer to the others too.
static rocsparse_status shared_buffer_size(bt_job job, size_t *bytes)
{
    size_t solve = 0;
    size_t factor = 0;
    job.slot = BT_SLOT_LOWER;
    BT_TRY(bt_job_scratch_bytes(&job, &solve));
    job.slot = BT_SLOT_ILU;
    BT_TRY(bt_job_scratch_bytes(&job, &factor));
    *bytes = solve > factor ? solve : factor;
    return rocsparse_status_success;
}

static bt_lenders lenders_for(const bt_classic *call, const bt_job *job)
{
    if (call->analysis == rocsparse_analysis_policy_force) {
        return (bt_lenders){0};
    }
    // The family's own analysis comes first: another's may be of an older pattern.
    const bt_analysis *own = job->store->slots[job->slot];
    if (own != NULL && bt_analysis_fits(own, &job->matrix)) {
        return (bt_lenders){job->store, 1};
    }
    return (bt_lenders){&call->info->stores[job->matrix.blocked ? BT_BSRSV : BT_CSRSV],
                        BT_FAMILIES_PER_FORMAT};
}

rocsparse_status bt_classic_prepare(const bt_classic *call, const bt_job *job)
{
    if (call->stage == BT_STAGE_SIZE) {
        return shared_buffer_size(*job, call->buffer_size);
    }
    return bt_classic_note_use(call, bt_job_analyse(job, lenders_for(call, job)));
}
