// Baton's stand-in for HIP has host functions only: it cannot compile a program's own kernels.
#pragma once

#include <hip/hip_runtime_api.h>
