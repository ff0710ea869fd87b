// Reduces every product to the back end's three steps.
#include "level2/product.h"

// CSC is the transpose in CSR.
static bt_product_args without_csc(const bt_product_args *args)
{
    bt_product_args simple = *args;
    if (args->pattern.format == BT_CSC) {
        simple.pattern.format = BT_CSR;
        simple.pattern.rows = args->pattern.columns;
        simple.pattern.columns = args->pattern.rows;
        simple.transposed = !args->transposed;
    }
    return simple;
}

static bool is_scattered(const bt_product_args *args, bool any_order)
{
    return args->transposed || (any_order && args->pattern.format == BT_COO);
}

bool bt_product_scatters(const bt_product_args *args, bt_symmetry symmetry, bool any_order)
{
    const bt_product_args simple = without_csc(args);
    return is_scattered(&simple, any_order) || symmetry != BT_STORED_WHOLE;
}

static rocsparse_status multiply(const bt_queue *queue, bt_product_args args, bt_symmetry symmetry,
                                 bool any_order, void *scratch)
{
    if (args.pattern.entries == 0) {
        return bt_product_scale(queue, &args);
    }
    if (is_scattered(&args, any_order)) {
        BT_TRY(bt_product_scale(queue, &args));
        BT_TRY(bt_product_scatter(queue, &args, false, scratch));
    } else {
        BT_TRY(bt_product_gather(queue, &args));
    }
    if (symmetry == BT_STORED_WHOLE) {
        return rocsparse_status_success;
    }
    args.transposed = !args.transposed;
    args.conjugate = args.conjugate != (symmetry == BT_STORED_HERMITIAN);
    return bt_product_scatter(queue, &args, true, scratch);
}

static bool lies_in_y(const bt_product_args *args, bt_scalar scalar)
{
    const uintptr_t offset = (uintptr_t)scalar.device - (uintptr_t)args->y;
    return scalar.device != NULL &&
           offset / bt_type_bytes(args->values.type) < (uint64_t)bt_product_y_size(args);
}

// The steps read alpha and beta again and again while they write y, so one that lies there is
// replaced by a copy.
static rocsparse_status copy_out_of_y(const bt_queue *queue, const bt_product_args *args,
                                      bt_scalar *scalar, void *copy)
{
    if (lies_in_y(args, *scalar)) {
        BT_TRY(bt_copy_on_device(queue, copy, scalar->device, bt_type_bytes(scalar->type)));
        scalar->device = copy;
    }
    return rocsparse_status_success;
}

// `memory` has room for the two scalars, in BT_ALIGNMENT bytes, and then for the steps' scratch.
static rocsparse_status multiply_with(const bt_queue *queue, bt_product_args args,
                                      bt_symmetry symmetry, bool any_order, char *memory)
{
    BT_TRY(copy_out_of_y(queue, &args, &args.alpha, memory));
    BT_TRY(copy_out_of_y(queue, &args, &args.beta, memory + (BT_ALIGNMENT / 2)));
    return multiply(queue, args, symmetry, any_order, memory + BT_ALIGNMENT);
}

rocsparse_status bt_product(const bt_queue *queue, const bt_product_args *args,
                            bt_symmetry symmetry, bool any_order)
{
    const int64_t size = bt_product_y_size(args);
    if (size == 0) {
        return rocsparse_status_success;
    }
    const bt_product_args simple = without_csc(args);
    const bool scatters =
        args->pattern.entries > 0 && bt_product_scatters(args, symmetry, any_order);
    const size_t each = scatters ? bt_product_scratch_bytes(args->values.type) : 0;
    if (each == 0 && !lies_in_y(args, args->alpha) && !lies_in_y(args, args->beta)) {
        return multiply(queue, simple, symmetry, any_order, NULL);
    }
    if (each > 0 && (size_t)size > SIZE_MAX / 2 / each) {
        return bt_fail(rocsparse_status_invalid_size, "y is too large to address");
    }
    // Before y changes, so that a failure can be retried.
    void *memory = NULL;
    BT_TRY(bt_check_current_device(queue));
    BT_TRY(bt_pool_take(queue, BT_ALIGNMENT + ((size_t)size * each), &memory));
    const rocsparse_status status = multiply_with(queue, simple, symmetry, any_order, memory);
    BT_TRY(bt_pool_give_back(queue, memory, false));
    return status;
}
