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

static rocsparse_status multiply_stored(const bt_queue *queue, const bt_product_args *args,
                                        bool any_order)
{
    if (args->pattern.entries == 0) {
        return bt_product_scale(queue, args);
    }
    if (args->transposed || (any_order && args->pattern.format == BT_COO)) {
        BT_TRY(bt_product_scale(queue, args));
        return bt_product_scatter(queue, args, false);
    }
    return bt_product_gather(queue, args);
}

rocsparse_status bt_product(const bt_queue *queue, const bt_product_args *args,
                            bt_symmetry symmetry, bool any_order)
{
    if (bt_product_y_size(args) == 0) {
        return rocsparse_status_success;
    }
    bt_product_args simple = without_csc(args);
    BT_TRY(multiply_stored(queue, &simple, any_order));
    if (symmetry == BT_STORED_WHOLE || args->pattern.entries == 0) {
        return rocsparse_status_success;
    }
    simple.transposed = !simple.transposed;
    simple.conjugate = simple.conjugate != (symmetry == BT_STORED_HERMITIAN);
    return bt_product_scatter(queue, &simple, true);
}
