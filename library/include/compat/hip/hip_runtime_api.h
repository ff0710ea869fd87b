// The part of HIP's runtime API that a host program needs, for Baton's back ends that have no HIP.
#pragma once

#include <hip/hip_version.h>
#include <rocsparse/rocsparse-config.h>

#ifdef BATON_BACKEND_CUDA
#include <hip/baton_on_cuda.h>
#else
#include <hip/baton_on_host.h>
#endif

#include <hip/baton_shorthands.h>
