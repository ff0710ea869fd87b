#include "support/job.h"

#include "support/release.h"

#include <math.h>

static void release_job(void *resource)
{
    const arguments *a = &((job *)resource)->arguments;
    if (a->staged != NULL) {
        EXPECT_SUCCESS(call_destroy(a));
    }
}

static void create_vectors(job *j)
{
    const options *o = &j->options;
    const int rows = j->scalars.rows;
    j->x = dense_operand_create(o, rows, o->x_by_rows, o->share == SHARE_X ? 1 : o->batch);
    j->y = o->in_place ? j->x : dense_operand_create(o, rows, o->y_by_rows, o->batch);
    j->x.values.conjugated = o->operation_x == OP_CONJUGATE;
    j->right_sides = host_alloc(j->x.values.instances * j->x.values.count, sizeof(number));
    j->kept.alpha = scalar_create(o->type, o->device_scalars, NAN);
}

static int boost_tolerance_type(const options *o)
{
    return o->boost == BOOST_DOUBLE_TOLERANCE ? TYPE_D : type_real(o->type);
}

static int boost_value_type(const options *o)
{
    return o->routine == SPILDLT0 ? type_real(o->type) : o->type;
}

static void create_settings(job *j)
{
    const options *o = &j->options;
    if (o->routine & STAGED) {
        j->kept.tolerance = scalar_create(TYPE_D, o->device_scalars, NAN);
    }
    if (o->boost) {
        j->kept.boost_tolerance = scalar_create(boost_tolerance_type(o), o->device_scalars, NAN);
        j->kept.boost_value = scalar_create(boost_value_type(o), o->device_scalars, NAN);
    }
    if (o->copy_diagonal) {
        j->diagonal = device_alloc(type_bytes(type_real(o->type)) * j->scalars.rows * o->batch);
    }
}

static void create_descriptors(job *j)
{
    const options *o = &j->options;
    arguments *a = &j->arguments;
    if (o->routine & CLASSIC) {
        EXPECT_SUCCESS(rocsparse_create_mat_descr(&a->descr));
        defer(release_descr, a->descr);
        EXPECT_SUCCESS(rocsparse_create_mat_info(&a->info));
        defer(release_info, a->info);
        return;
    }
    a->factors = a->matrix;
    if (o->routine & SOLVES) {
        a->x_descr = dense_descriptor(o, &j->x, o->operation_x != OP_NONE);
        a->y_descr = dense_descriptor(o, &j->y, false);
    }
    defer(release_job, j);
}

void job_create_arguments(job *j)
{
    const options *o = &j->options;
    j->arguments = (arguments){.routine = o->routine,
                               .type = o->type,
                               .handle = test_handle(),
                               .alpha = j->kept.alpha,
                               .direction = o->column_major_blocks,
                               .rows = j->blocks.rows,
                               .columns = o->columns,
                               .entries = j->blocks.entries,
                               .block_dim = o->block_dim,
                               .values = j->a.values.device,
                               .row_ptr = j->a.major.device,
                               .col_ind = j->a.minor.device,
                               .x = j->x.values.device,
                               .ldx = j->x.ld,
                               .y = j->y.values.device,
                               .ldy = j->y.ld,
                               .matrix = j->arguments.matrix,
                               .compute_type = type_datatype(o->type)};
    create_descriptors(j);
}

job *job_create(const options *o, const pattern *blocks)
{
    job *j = host_alloc(1, sizeof *j);
    j->options = options_resolved(*o);
    o = &j->options;
    describe_options(o, blocks->name, blocks->rows);
    j->blocks = *blocks;
    j->scalars = o->block_dim > 1 ? pattern_expanded(blocks, o->block_dim) : *blocks;
    j->a = sparse_operand_create(o, blocks);
    j->values = host_alloc(j->a.values.instances * j->a.values.count, sizeof(number));
    if (o->routine & SOLVES) {
        create_vectors(j);
    } else {
        create_settings(j);
    }
    if (o->routine & GENERIC) {
        j->arguments.matrix = sparse_descriptor(o, blocks, &j->a);
    }
    job_create_arguments(j);
    job_randomize(j);
    job_bind(j);
    return j;
}

static void release_handle(void *handle)
{
    EXPECT_SUCCESS(rocsparse_destroy_handle(handle));
}

static void restore_handle(void *resource)
{
    ((job *)resource)->arguments.handle = test_handle();
}

void job_new_handle(job *j)
{
    EXPECT_SUCCESS(rocsparse_create_handle(&j->arguments.handle));
    defer(release_handle, j->arguments.handle);
    defer(restore_handle, j);
}

hipStream_t job_stream(const job *j)
{
    return j->options.stream == 0 ? NULL : test_stream(j->options.stream - 1);
}

void set_attribute(rocsparse_spmat_descr matrix, rocsparse_spmat_attribute which, int value)
{
    EXPECT_SUCCESS(rocsparse_spmat_set_attribute(matrix, which, &value, sizeof value));
}

void job_bind(job *j)
{
    const options *o = &j->options;
    arguments *a = &j->arguments;
    describe_options(o, j->blocks.name, j->blocks.rows);
    a->operation = rocsparse_operation_none + o->operation;
    a->operation_x = rocsparse_operation_none + o->operation_x;
    a->analysis_policy =
        o->reuse ? rocsparse_analysis_policy_reuse : rocsparse_analysis_policy_force;
    EXPECT_SUCCESS(rocsparse_set_stream(a->handle, job_stream(j)));
    EXPECT_SUCCESS(rocsparse_set_pointer_mode(a->handle, o->device_scalars));
    const int type =
        o->triangular ? rocsparse_matrix_type_triangular : rocsparse_matrix_type_general;
    if (o->routine & CLASSIC) {
        EXPECT_SUCCESS(rocsparse_set_mat_index_base(a->descr, o->base));
        EXPECT_SUCCESS(rocsparse_set_mat_fill_mode(a->descr, o->upper));
        EXPECT_SUCCESS(rocsparse_set_mat_diag_type(a->descr, o->unit));
        EXPECT_SUCCESS(rocsparse_set_mat_type(a->descr, type));
    } else {
        set_attribute(a->matrix, rocsparse_spmat_fill_mode, o->upper);
        set_attribute(a->matrix, rocsparse_spmat_diag_type, o->unit);
        set_attribute(a->matrix, rocsparse_spmat_matrix_type, type);
    }
}

static void set_enum(const job *j, staged_input input, int value)
{
    EXPECT_SUCCESS(call_set_input(&j->arguments, input, &value, sizeof value));
}

void job_new_descriptor(job *j, staged_input omitted)
{
    arguments *a = &j->arguments;
    release_job(j);
    a->staged = NULL;
    EXPECT_SUCCESS(call_create(a, &a->staged));
    const int values[] = {
        [INPUT_ALGORITHM] = a->algorithm,       [INPUT_POLICY] = a->analysis_policy,
        [INPUT_COMPUTE_TYPE] = a->compute_type, [INPUT_OPERATION] = a->operation,
        [INPUT_OPERATION_X] = a->operation_x,   [INPUT_SCALAR_TYPE] = a->compute_type};
    for (int input = 0; input < COUNT_OF(values); ++input) {
        if (input != (int)omitted && takes_input(a->routine, input)) {
            set_enum(j, input, values[input]);
        }
    }
}

static void provide_buffer(job *j, step which, struct buffer *buffer)
{
    size_t bytes = SIZE_MAX;
    j->arguments.size = &bytes;
    EXPECT_SUCCESS(call_step(&j->arguments, which));
    j->arguments.size = NULL;
    EXPECT(bytes != SIZE_MAX);
    EXPECT(bytes > 0 || j->blocks.rows == 0 || (j->options.routine & STAGED));
    if (bytes > buffer->bytes) {
        *buffer = (struct buffer){device_alloc_shifted(bytes, j->options.shifted), bytes};
    }
}

void job_prepare(job *j)
{
    job_bind(j);
    if (j->options.routine & STAGED) {
        job_new_descriptor(j, INPUT_COUNT);
        provide_buffer(j, STEP_ANALYSIS_SIZE, &j->analysis_buffer);
    }
    provide_buffer(j, STEP_COMPUTE_SIZE, &j->compute_buffer);
    if (!(j->options.routine & STAGED)) {
        j->analysis_buffer = j->compute_buffer;
    }
}

rocsparse_status job_call(job *j, step which)
{
    const struct buffer *buffer = which == STEP_ANALYSIS ? &j->analysis_buffer : &j->compute_buffer;
    j->arguments.buffer = buffer->device;
    j->arguments.buffer_bytes = buffer->bytes;
    return call_step(&j->arguments, which);
}

void job_analyse(job *j)
{
    job_prepare(j);
    device_scramble(j->analysis_buffer.device, j->analysis_buffer.bytes);
    EXPECT_SUCCESS(job_call(j, STEP_ANALYSIS));

    const size_t scope = scope_open();
    pivot_rows found = NO_PIVOTS;
    if (!j->options.unit || (j->options.routine & FACTORIZATIONS)) {
        for (int i = j->scalars.rows - 1; i >= 0; --i) {
            found.missing = pattern_find(&j->scalars, i, i) < 0 ? i : found.missing;
        }
    }
    pivot_rows *expected = host_alloc(j->options.batch, sizeof *expected);
    for (int b = 0; b < j->options.batch; ++b) {
        expected[b] = found;
    }
    expect_pivots(j, expected);
    scope_close(scope);
}

static void write_scalar(const job *j, int type, void *scalar, number value)
{
    if (scalar != NULL) {
        scalar_set(type, j->options.device_scalars, scalar, value);
    }
}

void job_write(job *j)
{
    const options *o = &j->options;
    operand_write(&j->a.values, j->values);
    if (o->routine & SOLVES) {
        operand_poison(&j->y.values);
        operand_write(&j->x.values, j->right_sides);
    }
    write_scalar(j, o->type, j->kept.alpha, j->alpha);
    write_scalar(j, TYPE_D, j->kept.tolerance, j->tolerance);
    write_scalar(j, boost_tolerance_type(o), j->kept.boost_tolerance, j->boost_tolerance);
    write_scalar(j, boost_value_type(o), j->kept.boost_value, j->boost_value);
    device_scramble(j->compute_buffer.device, j->compute_buffer.bytes);
}

static void configure_staged_factorization(job *j)
{
    const options *o = &j->options;
    const arguments *a = &j->arguments;
    if (j->tolerance > 0) {
        EXPECT_SUCCESS(call_set_input(a, INPUT_TOLERANCE, j->kept.tolerance, sizeof(double)));
    }
    if (j->kept.boost_value != NULL) {
        set_enum(j, INPUT_BOOST, o->boost != BOOST_OFF);
    }
    if (o->boost) {
        EXPECT_SUCCESS(call_set_input(a, INPUT_BOOST_TOLERANCE, j->kept.boost_tolerance,
                                      type_bytes(boost_tolerance_type(o))));
        EXPECT_SUCCESS(call_set_input(a, INPUT_BOOST_VALUE, j->kept.boost_value, sizeof(void *)));
    }
    if (j->diagonal != NULL) {
        EXPECT_SUCCESS(
            call_set_input(a, INPUT_DIAGONAL, (const void *)&j->diagonal, sizeof(void *)));
    }
}

void job_configure(job *j)
{
    const options *o = &j->options;
    const arguments *a = &j->arguments;
    job_bind(j);
    if (o->routine & STAGED & SOLVES) {
        EXPECT_SUCCESS(call_set_input(a, INPUT_ALPHA, a->alpha, sizeof(void *)));
        set_enum(j, INPUT_MODE, o->mode != MODE_TRIANGLE);
        set_enum(j, INPUT_MODIFIER, o->mode == MODE_MODULUS);
    } else if (o->routine & STAGED) {
        configure_staged_factorization(j);
    }
    if ((o->routine & CLASSIC & WITH_TOLERANCE) && j->tolerance > 0) {
        EXPECT_SUCCESS(call_set_tolerance(a, j->tolerance));
    }
    if ((o->routine & CLASSIC & WITH_BOOST) && j->kept.boost_value != NULL) {
        EXPECT_SUCCESS(call_boost(a, o->boost == BOOST_DOUBLE_TOLERANCE, o->boost != BOOST_OFF,
                                  o->boost ? j->kept.boost_tolerance : NULL,
                                  o->boost ? j->kept.boost_value : NULL));
    }
}

void job_launch(job *j)
{
    job_bind(j);
    EXPECT_SUCCESS(job_call(j, STEP_COMPUTE));
}

hipGraphExec_t job_capture(job *j)
{
    size_t bytes = 0;
    hipGraph_t graph = NULL;
    j->arguments.size = &bytes;
    EXPECT_HIP(hipStreamBeginCapture(job_stream(j), hipStreamCaptureModeGlobal));
    const rocsparse_status size_status = job_call(j, STEP_COMPUTE_SIZE);
    const rocsparse_status compute_status = job_call(j, STEP_COMPUTE);
    EXPECT_HIP(hipStreamEndCapture(job_stream(j), &graph));
    j->arguments.size = NULL;
    EXPECT_SUCCESS(size_status);
    EXPECT_SUCCESS(compute_status);

    hipGraphExec_t runnable = NULL;
    EXPECT_HIP(hipGraphInstantiate(&runnable, graph, NULL, NULL, 0));
    defer(release_graph, runnable);
    EXPECT_HIP(hipGraphDestroy(graph));
    return runnable;
}

const number *job_run(job *j)
{
    job_write(j);
    job_configure(j);
    job_launch(j);
    return job_check(j);
}

job *analysed_job(const options *o, const pattern *blocks)
{
    job *j = job_create(o, blocks);
    job_analyse(j);
    return j;
}

job *analysed_afresh(const options *o, const pattern *blocks)
{
    job *j = job_create(o, blocks);
    job_new_handle(j);
    job_analyse(j);
    return j;
}

pattern pattern_for(const options *o, const pattern *blocks)
{
    const bool transposed = o->operation != OP_NONE;
    const bool upper = (o->routine & SOLVES) && o->upper;
    return pattern_mirrored(blocks, transposed, upper != transposed);
}

job *run_case(const options *o, const pattern *blocks)
{
    const pattern mirrored = pattern_for(o, blocks);
    job *j = analysed_job(o, &mirrored);
    job_run(j);
    return j;
}

factor_kind job_factor_kind(const job *j)
{
    if (j->options.routine & ILU0S) {
        return ILU0;
    }
    return j->options.routine & IC0S ? IC0 : ILDLT0;
}
