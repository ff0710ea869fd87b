// What kernels read from the header of the scratch.
#pragma once

#include "common/gpu/number.h"
#include "runtime/gpu/scratch.h"

// One of the scalars that the reset has read into the scratch.
template <typename T>
BT_DEVICE T header_scalar(const bt_scratch &scratch, int which)
{
    const double *parts = scratch.header->scalars[which];
    return number<T>(parts[0], parts[1]);
}
