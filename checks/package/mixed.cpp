// Compiled, not run: what C++ programs expect of the headers, and on cuda, that they mix with
// NVIDIA's.
#include <baton.h>
#include <hip/hip_runtime.h>
#include <rocsparse.h>

#ifdef BATON_BACKEND_CUDA
#include <cuda_runtime.h>
#include <cusparse.h>

bool share_a_stream(rocsparse_handle ours, cusparseHandle_t theirs, cudaStream_t *stream)
{
    return hipStreamCreate(stream) == cudaSuccess &&
           rocsparse_set_stream(ours, *stream) == rocsparse_status_success &&
           cusparseSetStream(theirs, *stream) == CUSPARSE_STATUS_SUCCESS;
}

static_assert(std::is_same<hipDataType, cudaDataType>::value, "the two APIs mix");
#endif

constexpr hipDataType DATA_TYPES[] = {HIP_R_32F, HIP_R_64F, HIP_C_32F, HIP_C_64F};
static_assert(DATA_TYPES[0] == 0 && DATA_TYPES[1] == 1 && DATA_TYPES[2] == 4 && DATA_TYPES[3] == 5,
              "as in HIP");

bool allocate_without_casts(double **device, int **pinned)
{
    return hipMalloc(device, sizeof **device) == hipSuccess &&
           hipHostMalloc(pinned, sizeof **pinned) == hipSuccess &&
           hipMemsetAsync(*device, 0, sizeof **device) == hipSuccess;
}
