// The launches of baton-bench --floor, on the emulator.
#include "../../clients/bench/floor/launch.h"

#include "machine.h"

// So that the cluster's kernel runs, in the empty form that it has for a GPU without clusters.
bool device_has_clusters(void)
{
    return true;
}

hipError_t launch_probe(hipStream_t stream, probe_kernel kernel, int groups, bool as_cluster,
                        const void *work)
{
    (void)as_cluster;
    const bt_queue queue = {.device = {.wave_size = bt_emu_wave_size(), .most_groups = INT32_MAX},
                            .stream = stream};
    const bt_kernel emulated = {
        .entry = kernel.entry, .name = kernel.name, .argument_bytes = kernel.argument_bytes};
    return bt_launch(&queue, emulated, groups, work) == rocsparse_status_success
               ? hipSuccess
               : hipErrorLaunchFailure;
}
