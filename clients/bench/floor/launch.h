// Starting the kernels of --floor, since the library keeps its own launches to itself.
#pragma once

#include "kernels.h"

#include <hip/hip_runtime_api.h>
#include <stdbool.h>

bool device_has_clusters(void);

// Asynchronous. With `as_cluster`, the whole grid is one cluster.
hipError_t launch_probe(hipStream_t stream, probe_kernel kernel, int groups, bool as_cluster,
                        const void *work);
