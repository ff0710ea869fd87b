// The typed parts of the matrix-vector products.
#pragma once

#include "common/cpu/typed.h"
#include "level2/product.h"

typedef void bt_gather_rows_function(const bt_product_args *args, int64_t first, int64_t end);
typedef void bt_scale_y_function(const bt_product_args *args);
typedef void bt_scatter_function(const bt_product_args *args, bool skip_diagonal);

BT_DECLARE_INSTANCES(bt_gather_rows_function, bt_gather_rows);
BT_DECLARE_INSTANCES(bt_scale_y_function, bt_scale_y);
BT_DECLARE_INSTANCES(bt_scatter_function, bt_scatter_entries);
