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

rocsparse_status bt_product(const bt_queue *queue, const bt_product_args *args,
                            bt_symmetry symmetry, bool any_order)
{
    const int64_t size = bt_product_y_size(args);
    if (size == 0) {
        return rocsparse_status_success;
    }
    const bt_product_args simple = without_csc(args);
    if (args->pattern.entries == 0) {
        return bt_product_scale(queue, &simple);
    }
    const size_t each = bt_product_scratch_bytes(args->values.type);
    if (each == 0 || !bt_product_scatters(args, symmetry, any_order)) {
        return multiply(queue, simple, symmetry, any_order, NULL);
    }
    if ((size_t)size > SIZE_MAX / 2 / each) {
        return bt_fail(rocsparse_status_invalid_size, "y is too large to address");
    }
    // Before y changes, so that a failure can be retried.
    void *scratch = NULL;
    BT_TRY(bt_check_current_device(queue));
    BT_TRY(bt_pool_take(queue, (size_t)size * each, &scratch));
    const rocsparse_status status = multiply(queue, simple, symmetry, any_order, scratch);
    BT_TRY(bt_pool_give_back(queue, scratch));
    return status;
}
