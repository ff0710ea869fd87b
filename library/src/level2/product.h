// Matrix-vector products: y = alpha op(A) x + beta y. All are asynchronous, and repeat bit for
// bit.
#pragma once

#include "runtime/pool.h"

BT_BEGIN_C

// An entry whose index is out of range is skipped, and a zero alpha or beta drops its term.
typedef struct {
    bt_pattern pattern;
    bt_values values;
    bool transposed;
    bool conjugate;
    bt_scalar alpha;
    bt_scalar beta;
    const void *x;
    void *y;
} bt_product_args;

typedef enum {
    BT_STORED_WHOLE,
    BT_STORED_SYMMETRIC, // an entry off the diagonal also stands for its mirror image
    BT_STORED_HERMITIAN, // likewise, conjugated
} bt_symmetry;

// Takes every format. `any_order` says that the entries of a COO matrix need not be sorted by row.
rocsparse_status bt_product(const bt_queue *queue, const bt_product_args *args,
                            bt_symmetry symmetry, bool any_order);

// Whether that goes entry by entry, in whole or in part, rather than row by row.
bool bt_product_scatters(const bt_product_args *args, bt_symmetry symmetry, bool any_order);

static inline int64_t bt_product_y_size(const bt_product_args *args)
{
    return (args->transposed ? args->pattern.columns : args->pattern.rows) * args->values.block_dim;
}

// The steps of bt_product, which every back end offers. None takes CSC or an empty y.

// The untransposed product, row by row.
rocsparse_status bt_product_gather(const bt_queue *queue, const bt_product_args *args);

// y = beta y
rocsparse_status bt_product_scale(const bt_queue *queue, const bt_product_args *args);

// y += alpha op(A) x, entry by entry.
rocsparse_status bt_product_scatter(const bt_queue *queue, const bt_product_args *args,
                                    bool skip_diagonal, void *scratch);

// What that needs for each element of y. May be 0.
size_t bt_product_scratch_bytes(bt_type type);

BT_END_C
