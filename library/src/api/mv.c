#include "api/mv.h"

#include "api/check.h"
#include "api/handle.h"
#include "api/scalar.h"

static bt_symmetry symmetry_of(rocsparse_matrix_type type)
{
    if (type == rocsparse_matrix_type_symmetric) {
        return BT_STORED_SYMMETRIC;
    }
    return type == rocsparse_matrix_type_hermitian ? BT_STORED_HERMITIAN : BT_STORED_WHOLE;
}

rocsparse_status bt_mv_check_type(const char *caller, rocsparse_matrix_type type,
                                  const bt_pattern *pattern, int block_dim)
{
    if (symmetry_of(type) == BT_STORED_WHOLE) {
        return rocsparse_status_success;
    }
    const char *const name = "a symmetric or Hermitian matrix";
    BT_TRY(bt_check(block_dim == 1, rocsparse_status_not_implemented, caller, name,
                    "cannot have blocks"));
    return bt_check(pattern->rows == pattern->columns, rocsparse_status_invalid_size, caller, name,
                    "must be square");
}

rocsparse_status bt_mv(const char *caller, rocsparse_handle handle,
                       const struct _rocsparse_mat_descr *descr, const bt_pattern *pattern,
                       const bt_values *values, const bt_mv_operands *operands)
{
    const bt_product_args args = {
        .pattern = *pattern,
        .values = *values,
        .transposed = operands->trans != rocsparse_operation_none,
        .conjugate = operands->trans == rocsparse_operation_conjugate_transpose,
        .alpha = bt_scalar_at(operands->alpha, values->type, handle->pointer_mode),
        .beta = bt_scalar_at(operands->beta, values->type, handle->pointer_mode),
        .x = operands->x,
        .y = operands->y};
    const int64_t y_size = bt_product_y_size(&args);
    BT_TRY(bt_check_array(caller, "alpha", operands->alpha, y_size));
    BT_TRY(bt_check_array(caller, "x", args.x, pattern->entries));
    BT_TRY(bt_check_array(caller, "beta", operands->beta, y_size));
    BT_TRY(bt_check_array(caller, "y", args.y, y_size));
    BT_TRY(bt_check(pattern->entries == 0 || args.x != args.y, rocsparse_status_invalid_pointer,
                    caller, "y", "is x, but a product cannot work in place"));
    const bt_symmetry symmetry = symmetry_of(descr->type);
    const bool any_order = descr->storage_mode == rocsparse_storage_mode_unsorted;
    bt_note_call(&handle->last_call, bt_product_scatters(&args, symmetry, any_order)
                                         ? BT_KERNEL_SCATTER
                                         : BT_KERNEL_GATHER);
    return bt_blame(caller, bt_product(&handle->queue, &args, symmetry, any_order));
}
