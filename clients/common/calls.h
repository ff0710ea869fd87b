// The library calls behind an operation.
#pragma once

#include "common/operation.h"

rocsparse_status call_classic(operation *op, stage now);

rocsparse_status create_generic_descriptors(operation *op);
void destroy_generic_descriptors(operation *op);
rocsparse_status call_generic(operation *op, stage now);

static inline rocsparse_direction block_direction(const device_matrix *a)
{
    return a->column_major ? rocsparse_direction_column : rocsparse_direction_row;
}
