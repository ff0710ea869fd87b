#include "bench/floor/launch.h"

#ifdef BATON_BACKEND_CUDA
#define launch_kernel cudaLaunchKernel
#else
#define launch_kernel hipLaunchKernel
#endif

#if defined(BATON_BACKEND_CUDA) && CUDART_VERSION >= 12000

bool device_has_clusters(void)
{
    int id = 0;
    int has = 0;
    return cudaGetDevice(&id) == cudaSuccess &&
           cudaDeviceGetAttribute(&has, cudaDevAttrClusterLaunch, id) == cudaSuccess && has;
}

static hipError_t launch_cluster(const void *entry, dim3 grid, dim3 group, void **parameters,
                                 hipStream_t stream)
{
    cudaLaunchAttribute size = {.id = cudaLaunchAttributeClusterDimension,
                                .val.clusterDim = {grid.x, 1, 1}};
    const cudaLaunchConfig_t launch = {
        .gridDim = grid, .blockDim = group, .stream = stream, .attrs = &size, .numAttrs = 1};
    return cudaLaunchKernelExC(&launch, entry, parameters);
}

#else

bool device_has_clusters(void)
{
    return false;
}

#define launch_cluster(...) hipErrorNotSupported

#endif

hipError_t launch_probe(hipStream_t stream, probe_kernel kernel, int groups, bool as_cluster,
                        const void *work)
{
    const dim3 grid = {(unsigned)groups, 1, 1};
    const dim3 group = {(unsigned)kernel.threads, 1, 1};
    void *parameters[] = {(void *)work};
    return as_cluster ? launch_cluster(kernel.entry, grid, group, parameters, stream)
                      : launch_kernel(kernel.entry, grid, group, parameters, 0, stream);
}
