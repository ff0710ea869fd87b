#include "runtime/host/internal.h"

#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

struct ihipEvent_t {
    bool keeps_time;
    bool recorded;
    struct timespec time;
};

hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags)
{
    if (event == NULL || (flags & ~(hipEventBlockingSync | hipEventDisableTiming)) != 0) {
        return bt_host_result(hipErrorInvalidValue);
    }
    *event = malloc(sizeof **event);
    if (*event == NULL) {
        return bt_host_result(hipErrorOutOfMemory);
    }
    **event = (struct ihipEvent_t){.keeps_time = (flags & hipEventDisableTiming) == 0};
    return hipSuccess;
}

hipError_t hipEventCreate(hipEvent_t *event)
{
    return hipEventCreateWithFlags(event, hipEventDefault);
}

// Work has ended when the call that submits it returns, so no event is ever pending.
hipError_t hipEventQuery(hipEvent_t event)
{
    return bt_host_result(event != NULL ? hipSuccess : hipErrorInvalidHandle);
}

hipError_t hipEventSynchronize(hipEvent_t event)
{
    return hipEventQuery(event);
}

hipError_t hipEventDestroy(hipEvent_t event)
{
    const hipError_t error = hipEventQuery(event);
    free(event);
    return error;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream)
{
    const hipError_t error =
        event != NULL ? bt_host_outside_capture(stream) : hipErrorInvalidHandle;
    if (error == hipSuccess) {
        clock_gettime(CLOCK_MONOTONIC, &event->time);
        event->recorded = true;
    }
    return bt_host_result(error);
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags)
{
    (void)stream;
    return flags == 0 ? hipEventQuery(event) : bt_host_result(hipErrorInvalidValue);
}

static bool has_time(hipEvent_t event)
{
    return event != NULL && event->keeps_time && event->recorded;
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop)
{
    if (milliseconds == NULL) {
        return bt_host_result(hipErrorInvalidValue);
    }
    if (!has_time(start) || !has_time(stop)) {
        return bt_host_result(hipErrorInvalidHandle);
    }
    const double seconds = (double)(stop->time.tv_sec - start->time.tv_sec);
    const double nanoseconds = (double)(stop->time.tv_nsec - start->time.tv_nsec);
    *milliseconds = (float)(seconds * 1e3 + nanoseconds * 1e-6);
    return hipSuccess;
}
