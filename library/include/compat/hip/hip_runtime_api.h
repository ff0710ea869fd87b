// The part of HIP's runtime API that a user of Baton needs, for the back ends that have no HIP.
#pragma once

#include <rocsparse/rocsparse-config.h>

#ifdef BATON_BACKEND_CUDA
#include <hip/baton_on_cuda.h>
#else
#include <hip/baton_on_host.h>
#endif
