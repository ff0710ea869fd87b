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
        {rocsparse_spildlt0_input_compute_datatype, (int)datatypes[op->job.a.type]}};
    rocsparse_status status =
        rocsparse_spildlt0_descr_create(op->handle, &op->generic.ildlt0, NULL);
    for (size_t k = 0; k < sizeof inputs / sizeof *inputs && !status; k++) {
        status = rocsparse_spildlt0_set_input(op->handle, op->generic.ildlt0,
                                              (rocsparse_spildlt0_input)inputs[k].name,
                                              &inputs[k].value, sizeof(int), NULL);
    }
    return status;
}

rocsparse_status create_generic_descriptors(operation *op)
{
    const rocsparse_status status = create_matrix(op);
    return status ? status : create_ildlt0(op);
}

void destroy_generic_descriptors(operation *op)
{
    if (op->generic.ildlt0) {
        rocsparse_spildlt0_descr_destroy(op->handle, op->generic.ildlt0, NULL);
    }
    if (op->generic.a) {
        rocsparse_destroy_spmat_descr(op->generic.a);
    }
}

// With `bytes`, only asks for the stage's buffer size.
static rocsparse_status call_stage(operation *op, bool compute, size_t *bytes)
{
    rocsparse_spmat_descr a = op->generic.a;
    const rocsparse_spildlt0_stage now =
        compute ? rocsparse_spildlt0_stage_compute : rocsparse_spildlt0_stage_analysis;
    return bytes ? rocsparse_spildlt0_buffer_size(op->handle, op->generic.ildlt0, a, a, now, bytes,
                                                  NULL)
                 : rocsparse_spildlt0(op->handle, op->generic.ildlt0, a, a, now, op->buffer_bytes,
                                      op->buffer, NULL);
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
