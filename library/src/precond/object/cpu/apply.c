// An apply as plain substitution, in double complex.
#include "precond/object/apply.h"

#include "common/host_array.h"
#include "precond/object/steps/item.h"
#include "runtime/host/stream.h"

#include <complex.h>

bt_iteration_model *const bt_predict_iteration = NULL;

struct bt_apply_plan {
    bt_apply_spec spec;
    int64_t rows; // scalar ones
    int64_t levels;
    void *values[2];
    int32_t *input_rows;
    int32_t *output_rows;
    double complex *x;
    bt_arena memory;
};

static size_t value_bytes(const bt_apply_spec *spec, int factor)
{
    return (size_t)spec->factors[factor].pattern.entries * spec->block_dim * spec->block_dim *
           bt_type_bytes(spec->type);
}

static double complex load(const void *values, bt_type type, int64_t index, bool conjugate)
{
    const any_value value = load_any(values, type, index);
    return __builtin_complex(value.re, conjugate ? -value.im : value.im);
}

static double complex diagonal_of(const bt_apply_plan *plan, int which, int64_t row)
{
    const bt_triangular_factor *factor = &plan->spec.factors[which];
    const int64_t dim = plan->spec.block_dim;
    return load(plan->values[which], plan->spec.type,
                (factor->pattern.diagonals[row / dim] * dim * dim) + (row % dim * (dim + 1)),
                factor->conjugate);
}

// Visits the entries of a stored row beside its diagonal. With `depths`, counts levels instead.
static void visit_row(const bt_apply_plan *plan, int which, int64_t row, int32_t *depths)
{
    const bt_triangular_factor *factor = &plan->spec.factors[which];
    const bt_owned_pattern *pattern = &factor->pattern;
    const int64_t dim = plan->spec.block_dim;
    for (int64_t k = pattern->starts[row / dim] * dim; k < pattern->starts[(row / dim) + 1] * dim;
         k++) {
        const int64_t column = (pattern->columns[k / dim] * dim) + (k % dim);
        const int64_t to = factor->transposed ? column : row;
        const int64_t from = factor->transposed ? row : column;
        if (factor->upper ? column <= row : column >= row) {
            continue;
        }
        if (depths != NULL) {
            depths[to] = depths[from] >= depths[to] ? depths[from] + 1 : depths[to];
        } else {
            const int64_t position = (((k / dim * dim) + (row % dim)) * dim) + (k % dim);
            plan->x[to] -= plan->x[from] *
                           load(plan->values[which], plan->spec.type, position, factor->conjugate);
        }
    }
}

static int64_t row_in_turn(const bt_apply_plan *plan, int which, int64_t turn)
{
    const bt_triangular_factor *factor = &plan->spec.factors[which];
    return factor->upper != factor->transposed ? plan->rows - 1 - turn : turn;
}

static void solve(const bt_apply_plan *plan, int which)
{
    const bt_triangular_factor *factor = &plan->spec.factors[which];
    for (int64_t row = 0; row < plan->rows && factor->diagonal == BT_DIAGONAL_FIRST; row++) {
        plan->x[row] /= diagonal_of(plan, which, row);
    }
    for (int64_t turn = 0; turn < plan->rows; turn++) {
        const int64_t row = row_in_turn(plan, which, turn);
        if (!factor->transposed) {
            visit_row(plan, which, row, NULL);
        }
        if (factor->diagonal == BT_STORED_DIAGONAL) {
            plan->x[row] /= diagonal_of(plan, which, row);
        }
        if (factor->transposed) {
            visit_row(plan, which, row, NULL);
        }
    }
}

typedef struct {
    const bt_apply_plan *plan;
    bt_vectors vectors;
} call;

static void run_apply(const void *arguments)
{
    const bt_apply_plan *plan = ((const call *)arguments)->plan;
    const bt_vectors vectors = ((const call *)arguments)->vectors;
    const bt_type type = plan->spec.type;
    for (int64_t k = 0; k < vectors.count; k++) {
        for (int64_t row = 0; row < plan->rows; row++) {
            plan->x[row] =
                load(vectors.r, type, (k * vectors.r_stride) + plan->input_rows[row], false);
        }
        for (int which = 0; which < plan->spec.count; which++) {
            solve(plan, which);
        }
        for (int64_t row = 0; row < plan->rows; row++) {
            store_any(vectors.z, type, (k * vectors.z_stride) + plan->output_rows[row],
                      (any_value){creal(plan->x[row]), cimag(plan->x[row])});
        }
    }
}

rocsparse_status bt_apply(const bt_queue *queue, const bt_apply_plan *plan, bt_vectors vectors)
{
    return bt_submit(queue->stream, run_apply, &(call){plan, vectors}, sizeof(call));
}

static void run_refresh(const void *arguments)
{
    const bt_apply_plan *plan = ((const call *)arguments)->plan;
    const bt_apply_spec *spec = &plan->spec;
    for (int which = 0; which < spec->count; which++) {
        memcpy(plan->values[which], spec->factors[which].values, value_bytes(spec, which));
    }
    for (int32_t row = 0; row < plan->rows; row++) {
        plan->input_rows[row] = spec->input_rows != NULL ? spec->input_rows[row] : row;
        plan->output_rows[row] = spec->output_rows != NULL ? spec->output_rows[row] : row;
    }
}

rocsparse_status bt_apply_refresh(const bt_queue *queue, const bt_apply_plan *plan)
{
    return bt_submit(queue->stream, run_refresh, &(call){.plan = plan}, sizeof(call));
}

static rocsparse_status set_up(const bt_queue *queue, bt_apply_plan *plan)
{
    BT_TRY(BT_TAKE(&plan->memory, BT_ARRAY(plan->x, plan->rows),
                   BT_ARRAY(plan->input_rows, plan->rows),
                   BT_ARRAY(plan->output_rows, plan->rows)));
    for (int which = 0; which < plan->spec.count; which++) {
        BT_TRY(BT_TAKE(&plan->memory,
                       {(void *)&plan->values[which], value_bytes(&plan->spec, which)}));
        int32_t *depths = plan->input_rows; // free until the refresh
        int32_t deepest = 0;
        memset(depths, 0, (size_t)plan->rows * sizeof *depths);
        for (int64_t turn = 0; turn < plan->rows; turn++) {
            const int64_t row = row_in_turn(plan, which, turn);
            visit_row(plan, which, row, depths);
            deepest = depths[row] > deepest ? depths[row] : deepest;
        }
        plan->levels += deepest + 1;
    }
    return bt_apply_refresh(queue, plan);
}

rocsparse_status bt_apply_create(const bt_queue *queue, const bt_apply_spec *spec,
                                 bt_apply_plan **plan)
{
    bt_apply_plan *made = bt_array_new(1, sizeof *made);
    if (made == NULL) {
        return bt_no_host_memory();
    }
    made->spec = *spec;
    made->rows = (int64_t)spec->factors[0].pattern.rows * spec->block_dim;
    const rocsparse_status status = set_up(queue, made);
    if (status == rocsparse_status_success) {
        *plan = made;
    } else {
        bt_apply_destroy(made);
    }
    return status;
}

rocsparse_status bt_apply_describe(const bt_queue *queue, const bt_apply_plan *plan,
                                   bt_apply_facts *facts)
{
    (void)queue;
    *facts = (bt_apply_facts){.kernel = "loop",
                              .levels = plan->levels,
                              .steps = plan->levels,
                              .bytes = plan->memory.device_bytes};
    return rocsparse_status_success;
}

void bt_apply_destroy(bt_apply_plan *plan)
{
    if (plan != NULL) {
        bt_arena_free(&plan->memory);
        free(plan);
    }
}
