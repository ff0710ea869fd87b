// Lets a current clang compile against HIP 5's headers without a device library. It is forced into
// every kernel file where those headers are found, and never with ROCm 6 or later.
#pragma once
#pragma clang system_header

#if defined(__HIP_DEVICE_COMPILE__) && !defined(__GFX9__)
#define __AMDGCN_WAVEFRONT_SIZE 32
#else
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif

#include <hip/hip_runtime.h>
