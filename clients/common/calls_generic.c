#include "common/calls.h"

static const rocsparse_datatype datatypes[TYPE_COUNT] = {
    rocsparse_datatype_f32_r, rocsparse_datatype_f64_r, rocsparse_datatype_f32_c,
    rocsparse_datatype_f64_c};

typedef struct {
    int name;
    int value; // every input set through this table is an enumerator or a switch
} input;

static rocsparse_status create_matrix(operation *op)
{
    const device_matrix *a = &op->job.a;
    const rocsparse_indextype index = rocsparse_indextype_i32;
    if (a->blocked) {
        return rocsparse_create_bsr_descr(
            &op->generic.a, a->rows, a->rows, a->entries, block_direction(a), a->block, a->row_ptr,
            a->col_ind, a->values, index, index, rocsparse_index_base_zero, datatypes[a->type]);
    }
    return rocsparse_create_csr_descr(&op->generic.a, a->rows, a->rows, a->entries, a->row_ptr,
                                      a->col_ind, a->values, index, index,
                                      rocsparse_index_base_zero, datatypes[a->type]);
}

static rocsparse_status create_ildlt0(operation *op)
{
    const input inputs[] = {
        {rocsparse_spildlt0_input_alg, rocsparse_spildlt0_alg_default},
        {rocsparse_spildlt0_input_analysis_policy, rocsparse_analysis_policy_reuse},
        {rocsparse_spildlt0_input_compute_datatype, (int)datatypes[op->job.a.type]},
        {rocsparse_spildlt0_input_boost_enable, op->job.boost > 0}};
    rocsparse_status status =
        rocsparse_spildlt0_descr_create(op->handle, &op->generic.ildlt0, NULL);
    for (size_t k = 0; k < sizeof inputs / sizeof *inputs && !status; k++) {
        status = rocsparse_spildlt0_set_input(op->handle, op->generic.ildlt0,
                                              (rocsparse_spildlt0_input)inputs[k].name,
                                              &inputs[k].value, sizeof(int), NULL);
    }
    if (status || op->job.boost == 0) {
        return status;
    }
    store_scalar(op->job.a.type, op->boost_value, 0, op->job.boost);
    status = rocsparse_spildlt0_set_input(op->handle, op->generic.ildlt0,
                                          rocsparse_spildlt0_input_boost_tolerance, &op->job.boost,
                                          sizeof(double), NULL);
    return status ? status
                  : rocsparse_spildlt0_set_input(op->handle, op->generic.ildlt0,
                                                 rocsparse_spildlt0_input_boost_value,
                                                 op->boost_value, sizeof(void *), NULL);
}

static rocsparse_status create_diagonal_solve(operation *op)
{
    const device_matrix *a = &op->job.a;
    const rocsparse_datatype datatype = datatypes[a->type];
    const input inputs[] = {
        {rocsparse_sptrsv_input_alg, rocsparse_sptrsv_alg_default},
        {rocsparse_sptrsv_input_operation, rocsparse_operation_none},
        {rocsparse_sptrsv_input_scalar_datatype, (int)datatype},
        {rocsparse_sptrsv_input_compute_datatype, (int)datatype},
        {rocsparse_sptrsv_input_analysis_policy, rocsparse_analysis_policy_reuse},
        {rocsparse_sptrsv_input_solve_mode, rocsparse_solve_mode_diagonal}};
    rocsparse_status status = rocsparse_sptrsv_descr_create(op->handle, &op->generic.solve, NULL);
    for (size_t k = 0; k < sizeof inputs / sizeof *inputs && !status; k++) {
        status = rocsparse_sptrsv_set_input(op->handle, op->generic.solve,
                                            (rocsparse_sptrsv_input)inputs[k].name,
                                            &inputs[k].value, sizeof(int), NULL);
    }
    if (!status) {
        status = rocsparse_sptrsv_set_input(op->handle, op->generic.solve,
                                            rocsparse_sptrsv_input_scalar_alpha,
                                            scalar_constant(a->type, true), sizeof(void *), NULL);
    }
    if (!status) {
        status = rocsparse_create_dnvec_descr(&op->generic.x, scalar_rows(a), op->job.x, datatype);
    }
    return status
               ? status
               : rocsparse_create_dnvec_descr(&op->generic.y, scalar_rows(a), op->job.y, datatype);
}

rocsparse_status create_generic_descriptors(operation *op)
{
    const rocsparse_status status = create_matrix(op);
    if (status) {
        return status;
    }
    return op->job.kind == JOB_ILDLT0 ? create_ildlt0(op) : create_diagonal_solve(op);
}

void destroy_generic_descriptors(operation *op)
{
    if (op->generic.ildlt0) {
        rocsparse_spildlt0_descr_destroy(op->handle, op->generic.ildlt0, NULL);
    }
    if (op->generic.solve) {
        rocsparse_sptrsv_descr_destroy(op->handle, op->generic.solve, NULL);
    }
    if (op->generic.x) {
        rocsparse_destroy_dnvec_descr(op->generic.x);
    }
    if (op->generic.y) {
        rocsparse_destroy_dnvec_descr(op->generic.y);
    }
    if (op->generic.a) {
        rocsparse_destroy_spmat_descr(op->generic.a);
    }
}

// With `bytes`, only asks for the stage's buffer size.
static rocsparse_status call_stage(operation *op, bool compute, size_t *bytes)
{
    rocsparse_spmat_descr a = op->generic.a;
    if (op->job.kind == JOB_ILDLT0) {
        const rocsparse_spildlt0_stage now =
            compute ? rocsparse_spildlt0_stage_compute : rocsparse_spildlt0_stage_analysis;
        return bytes ? rocsparse_spildlt0_buffer_size(op->handle, op->generic.ildlt0, a, a, now,
                                                      bytes, NULL)
                     : rocsparse_spildlt0(op->handle, op->generic.ildlt0, a, a, now,
                                          op->buffer_bytes, op->buffer, NULL);
    }
    const rocsparse_sptrsv_stage now =
        compute ? rocsparse_sptrsv_stage_compute : rocsparse_sptrsv_stage_analysis;
    return bytes ? rocsparse_sptrsv_buffer_size(op->handle, op->generic.solve, a, op->generic.x,
                                                op->generic.y, now, bytes, NULL)
                 : rocsparse_sptrsv(op->handle, op->generic.solve, a, op->generic.x, op->generic.y,
                                    now, op->buffer_bytes, op->buffer, NULL);
}

rocsparse_status call_generic(operation *op, stage now)
{
    if (now != STAGE_SIZE) {
        return call_stage(op, now == STAGE_RUN, NULL);
    }
    size_t to_analyse = 0;
    size_t to_run = 0;
    rocsparse_status status = call_stage(op, false, &to_analyse);
    status = status ? status : call_stage(op, true, &to_run);
    op->buffer_bytes = to_analyse > to_run ? to_analyse : to_run;
    return status;
}

rocsparse_status generic_zero_pivot(const operation *op, int64_t *row)
{
    // With the default tolerance of zero, every singular pivot is a zero one, or was until boosted.
    const rocsparse_status status = rocsparse_spildlt0_get_output(
        op->handle, op->generic.ildlt0, rocsparse_spildlt0_output_singularity_position, row,
        sizeof *row, NULL);
    *row = op->job.boost > 0 ? -1 : *row;
    return status;
}
