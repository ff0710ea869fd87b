#include "solve/station.h"

#include <string.h>

// The host fills one area while the other is on its way. Threads share an area by pieces.
enum { AREA_BYTES = 8 << 20, PIECE_BYTES = 64 << 10, WORTH_THREADS = 8 * PIECE_BYTES };

bool station_open(station *s, failure *why)
{
    *s = (station){0};
    void *memory = NULL;
    if (!device_open(&s->device, why) ||
        !hip_succeeded(
            hipHostMalloc(&memory, MAILBOX_BYTES + (size_t)STAGING_AREAS * AREA_BYTES, 0),
            "allocating host memory", why)) {
        return false;
    }
    s->mailbox = memory;
    for (int k = 0; k < STAGING_AREAS; k++) {
        s->staging[k] = (char *)memory + MAILBOX_BYTES + (size_t)k * AREA_BYTES;
        if (!hip_succeeded(hipEventCreateWithFlags(&s->emptied[k], hipEventDisableTiming),
                           "creating an event", why)) {
            return false;
        }
    }
    return true;
}

void station_close(station *s)
{
    for (int k = 0; k < STAGING_AREAS; k++) {
        if (s->emptied[k]) {
            (void)hipEventDestroy(s->emptied[k]);
        }
    }
    if (s->mailbox) {
        (void)hipHostFree(s->mailbox);
    }
    device_close(&s->device);
    *s = (station){0};
}

static size_t at_most(size_t bytes, size_t limit)
{
    return bytes < limit ? bytes : limit;
}

// With `real_parts`, `from` is twice as long as `to`.
static void copy_on_host(char *to, const char *from, size_t bytes, bool real_parts)
{
#pragma omp parallel for if (bytes >= WORTH_THREADS)
    for (size_t begin = 0; begin < bytes; begin += PIECE_BYTES) {
        const size_t end = begin + at_most(bytes - begin, PIECE_BYTES);
        if (!real_parts) {
            memcpy(to + begin, from + begin, end - begin);
            continue;
        }
        for (size_t at = begin; at < end; at += sizeof(double)) {
            memcpy(to + at, from + 2 * at, sizeof(double));
        }
    }
}

static bool upload(station *s, char *to, const char *from, size_t bytes, bool real_parts,
                   failure *why)
{
    hipStream_t stream = s->device.stream;
    for (size_t done = 0; done < bytes; done += AREA_BYTES) {
        const size_t part = at_most(bytes - done, AREA_BYTES);
        s->turn = (s->turn + 1) % STAGING_AREAS;
        char *area = s->staging[s->turn];
        if (!hip_succeeded(hipEventSynchronize(s->emptied[s->turn]), "uploading", why)) {
            return false;
        }
        copy_on_host(area, from + (done << real_parts), part, real_parts);
        if (!hip_succeeded(hipMemcpyAsync(to + done, area, part, hipMemcpyHostToDevice, stream),
                           "uploading", why) ||
            !hip_succeeded(hipEventRecord(s->emptied[s->turn], stream), "uploading", why)) {
            return false;
        }
    }
    return true;
}

bool upload_bytes(station *s, void *to, const void *from, size_t bytes, failure *why)
{
    return upload(s, to, from, bytes, false, why);
}

bool upload_real_parts(station *s, double *to, const number *from, size_t count, failure *why)
{
    return upload(s, (char *)to, (const char *)from, count * sizeof(double), true, why);
}

bool download_bytes(station *s, void *to, const void *from, size_t bytes, failure *why)
{
    for (size_t done = 0; done < bytes; done += AREA_BYTES) {
        const size_t part = at_most(bytes - done, AREA_BYTES);
        if (!hip_succeeded(hipMemcpyAsync(s->staging[0], (const char *)from + done, part,
                                          hipMemcpyDeviceToHost, s->device.stream),
                           "downloading", why) ||
            !device_wait(&s->device, why)) {
            return false;
        }
        copy_on_host((char *)to + done, s->staging[0], part, false);
    }
    return true;
}
