#include "runtime/host/internal.h"

#include <stdio.h>
#include <string.h>

#undef hipGetDeviceProperties

#ifdef BATON_BACKEND_EMU

static int wave_size(void)
{
    return bt_emu_wave_size();
}

// Fixed, so that grids and therefore a seed's schedule are the same on every machine.
static int compute_units(void)
{
    return 4;
}

static void read_name(hipDeviceProp_t *properties)
{
    snprintf(properties->name, sizeof properties->name, "Baton emulator");
}

#else

#include <omp.h>

static int wave_size(void)
{
    return 1;
}

static int compute_units(void)
{
    return omp_get_num_procs();
}

static void read_name(hipDeviceProp_t *properties)
{
    snprintf(properties->name, sizeof properties->name, "CPU");
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (file == NULL) {
        return;
    }
    char line[sizeof properties->name];
    while (fgets(line, sizeof line, file) != NULL) {
        if (sscanf(line, "model name : %255[^\n]", properties->name) == 1) {
            break;
        }
    }
    fclose(file);
}

#endif

static hipError_t answer(int *result, int value)
{
    if (result == NULL) {
        return bt_host_result(hipErrorInvalidValue);
    }
    *result = value;
    return hipSuccess;
}

hipError_t hipGetDeviceCount(int *count)
{
    return answer(count, 1);
}

hipError_t hipGetDevice(int *device)
{
    return answer(device, 0);
}

hipError_t hipSetDevice(int device)
{
    return bt_host_result(device == 0 ? hipSuccess : hipErrorInvalidDevice);
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device)
{
    if (device != 0) {
        return bt_host_result(hipErrorInvalidDevice);
    }
    switch (attribute) {
    case hipDeviceAttributeManagedMemory:
        return answer(value, 1);
    case hipDeviceAttributeWarpSize:
        return answer(value, wave_size());
    case hipDeviceAttributeMultiprocessorCount:
        return answer(value, compute_units());
    default:
        return bt_host_result(hipErrorInvalidValue);
    }
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device)
{
    if (properties == NULL) {
        return bt_host_result(hipErrorInvalidValue);
    }
    if (device != 0) {
        return bt_host_result(hipErrorInvalidDevice);
    }
    hipDeviceProp_t known = {.gcnArchName = BATON_BACKEND_NAME,
                             .totalGlobalMem = bt_host_memory_bytes(),
                             .warpSize = wave_size(),
                             .multiProcessorCount = compute_units()};
    read_name(&known);
    memcpy(properties, &known, offsetof(hipDeviceProp_t, sharedMemPerBlock));
    return hipSuccess;
}

hipError_t hipDeviceSynchronize(void)
{
    return bt_host_outside_thread_capture();
}
