#include "support/encore.h"

#include <string.h>

encore encore_create(job *j, int turns)
{
    const operand *output = j->options.routine & SOLVES ? &j->y.values : &j->a.values;
    const size_t bytes = output->length * type_bytes(output->type);
    job_write(j);
    encore e = {.j = j,
                .bytes = bytes,
                .output = output->device,
                .input = device_copy_of(download(output->device, bytes), bytes),
                .results = device_alloc(turns * bytes),
                .fetched = host_alloc(turns, bytes),
                .turns = turns};
    job_configure(j);
    job_launch(j);
    job_check(j);
    e.expected = download(output->device, bytes);
    return e;
}

static bool copy(void *to, const void *from, size_t bytes, hipMemcpyKind kind, hipStream_t stream)
{
    return hipMemcpyAsync(to, from, bytes, kind, stream) == hipSuccess;
}

const char *encore_run(const encore *e, hipStream_t stream)
{
    for (int turn = 0; turn < e->turns; ++turn) {
        if (!copy(e->output, e->input, e->bytes, hipMemcpyDeviceToDevice, stream) ||
            job_call(e->j, STEP_COMPUTE) != rocsparse_status_success ||
            !copy(e->results + turn * e->bytes, e->output, e->bytes, hipMemcpyDeviceToDevice,
                  stream)) {
            return "a call failed";
        }
    }
    if (!copy(e->fetched, e->results, e->turns * e->bytes, hipMemcpyDeviceToHost, stream) ||
        hipStreamSynchronize(stream) != hipSuccess) {
        return "the stream failed";
    }
    for (int turn = 0; turn < e->turns; ++turn) {
        if (memcmp(e->fetched + turn * e->bytes, e->expected, e->bytes) != 0) {
            return "a result differs from the first";
        }
    }
    return NULL;
}

void expect_encore(const encore *e)
{
    job_bind(e->j);
    const char *fault = encore_run(e, job_stream(e->j));
    if (fault != NULL) {
        FAIL("%s", fault);
    }
}
