#include "level2/jacobi.h"

#include "level2/product.h"

// From the scratch's first aligned byte, where the norm and the pivot lie.
typedef struct {
    size_t strict_columns, diagonal, sums, product_scratch, end;
} scratch_offsets;

static scratch_offsets offsets_for(const bt_pattern *pattern, bt_type type)
{
    const size_t vector = bt_aligned(pattern->rows * bt_type_bytes(type));
    scratch_offsets at = {.strict_columns = BT_ALIGNMENT};
    at.diagonal = at.strict_columns + bt_aligned(pattern->entries * sizeof(int32_t));
    at.sums = at.diagonal + vector;
    at.product_scratch = at.sums + vector;
    at.end = at.product_scratch + (pattern->rows * bt_product_scratch_bytes(type));
    return at;
}

size_t bt_jacobi_scratch_bytes(const bt_pattern *pattern, bt_type type)
{
    return BT_ALIGNMENT + offsets_for(pattern, type).end;
}

rocsparse_status bt_jacobi_begin(const bt_queue *queue, const bt_jacobi_system *system,
                                 void *scratch, bt_jacobi_work *work, uint32_t *bad_pivot)
{
    const scratch_offsets at = offsets_for(&system->pattern, system->values.type);
    char *start = (char *)scratch + (-(uintptr_t)scratch % BT_ALIGNMENT);
    *work = (bt_jacobi_work){.items = system->pattern.rows,
                             .system = *system,
                             .strict_columns = (int32_t *)(start + at.strict_columns),
                             .diagonal = start + at.diagonal,
                             .sums = start + at.sums,
                             .product_scratch = start + at.product_scratch,
                             .norm = (uint64_t *)start,
                             .bad_pivot = (uint32_t *)(start + sizeof *work->norm)};
    BT_TRY(bt_fill_bytes(queue, work->bad_pivot, 0xff, sizeof *bad_pivot));
    BT_TRY(BT_LOOP(queue, split_row, work));
    return bt_copy_to_host(queue, bad_pivot, work->bad_pivot, sizeof *bad_pivot);
}

// By the product's own steps, since bt_product would allocate their scratch in every sweep.
static rocsparse_status multiply(const bt_queue *queue, const bt_jacobi_work *work)
{
    const bt_jacobi_system *system = &work->system;
    bt_product_args args = {.pattern = system->pattern,
                            .values = system->values,
                            .transposed = system->triangle.transposed,
                            .conjugate = system->conjugate,
                            .alpha = {.type = system->values.type, .real = 1},
                            .beta = {.type = system->values.type},
                            .x = system->y,
                            .y = work->sums};
    args.pattern.minor = (bt_indices){.data = work->strict_columns};
    if (args.pattern.entries == 0) {
        return bt_product_scale(queue, &args);
    }
    if (!args.transposed) {
        return bt_product_gather(queue, &args);
    }
    BT_TRY(bt_product_scale(queue, &args));
    return bt_product_scatter(queue, &args, false, work->product_scratch);
}

rocsparse_status bt_jacobi_sweep(const bt_queue *queue, const bt_jacobi_work *work)
{
    BT_TRY(multiply(queue, work));
    return BT_LOOP(queue, finish_sweep, work);
}

rocsparse_status bt_jacobi_residual(const bt_queue *queue, const bt_jacobi_work *work,
                                    bool and_sweep, double *norm)
{
    BT_TRY(bt_fill_bytes(queue, work->norm, 0, sizeof *norm));
    BT_TRY(multiply(queue, work));
    BT_TRY(BT_LOOP(queue, measure_residual, work));
    if (and_sweep) {
        BT_TRY(BT_LOOP(queue, finish_sweep, work));
    }
    return bt_copy_to_host(queue, norm, work->norm, sizeof *norm);
}
