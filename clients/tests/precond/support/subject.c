#include "precond/support/subject.h"

#include "support/device.h"
#include "support/release.h"

#include <fnmatch.h>
#include <stdio.h>

void expect_code_at(const char *file, int line, const char *text, int actual, int expected,
                    const char *cause)
{
    if (actual != expected) {
        fail_case(file, line, "%s gave %d (%s), not %d", text, actual,
                  actual != BATON_SUCCESS ? baton_last_error() : "success", expected);
    }
    if (expected != BATON_SUCCESS) {
        expect_text_at(file, line, "the cause", baton_last_error(), cause);
    }
}

void expect_text_at(const char *file, int line, const char *text, const char *actual,
                    const char *expected)
{
    if (actual == NULL || fnmatch(expected, actual, 0) != 0) {
        fail_case(file, line, "%s is '%s', not '%s'", text, actual != NULL ? actual : "NULL",
                  expected);
    }
}

const char *text_of(const char *format, ...)
{
    enum { MOST_BYTES = 200 };
    char *text = host_alloc(MOST_BYTES, 1);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, MOST_BYTES, format, arguments);
    va_end(arguments);
    EXPECT(length < MOST_BYTES);
    return text;
}

static void release_precond(void *precond)
{
    EXPECT_DONE(baton_precond_destroy(precond));
}

subject subject_of(baton_precond *precond, const dense *a, const encoding *e)
{
    defer(release_precond, precond);
    return (subject){precond, *a, *e, .tolerance = 100 * type_roundoff(a->type)};
}

int try_create(subject *s, const dense *a, form f, const char *options)
{
    describe_case("'%s', %c, %d rows, blocks of %d%s, stored %d%s%s%s%s%s%s", options,
                  type_letter(a->type), a->n, a->dim, f.column_major_blocks ? " by columns" : "",
                  f.stored, f.has_other_half ? " with the other half" : "",
                  f.wide ? ", 64 bits" : "", f.base ? ", base 1" : "", f.by_columns ? ", CSC" : "",
                  f.on_host ? ", on the host" : "", f.unsorted ? ", unsorted" : "");
    const encoding e = encode(a, f);
    const size_t scope = scope_open();
    const baton_matrix matrix = matrix_for(&e, a);
    baton_precond *precond = (baton_precond *)s;
    const int code = baton_precond_create(&precond, &matrix, options, NULL);
    scope_close(scope);
    EXPECT_EQUAL(precond != NULL, code == BATON_SUCCESS);
    *s = subject_of(precond, a, &e);
    return code;
}

subject created(const dense *a, form f, const char *options)
{
    subject s;
    EXPECT_DONE(try_create(&s, a, f, options));
    return s;
}

int try_update(subject *s, const dense *a)
{
    const size_t scope = scope_open();
    const int code = baton_precond_update(s->precond, values_for(&s->encoding, a), s->stream);
    scope_close(scope);
    s->a = code == BATON_SUCCESS ? *a : s->a;
    return code;
}

const baton_precond_info *info_of(const subject *s)
{
    const baton_precond_info *info = NULL;
    EXPECT_DONE(baton_precond_get_info(s->precond, &info, s->stream));
    return info;
}

// Vectors with a margin before, between and after them.
typedef struct {
    int64_t stride;
    size_t length;
    number *before;
    void *device;
} framed_vectors;

enum { MARGIN = 3, IN_MARGIN = -77 };

static framed_vectors framed(const dense *a, int count, int padding, const number *vectors)
{
    framed_vectors v = {.stride = a->n + padding};
    v.length = (count * v.stride) + (2 * MARGIN);
    v.before = host_alloc(v.length, sizeof *v.before);
    for (size_t k = 0; k < v.length; ++k) {
        v.before[k] = IN_MARGIN;
    }
    for (int k = 0; k < count * a->n; ++k) {
        v.before[MARGIN + (k / a->n * v.stride) + (k % a->n)] = vectors != NULL ? vectors[k] : NAN;
    }
    v.device = device_numbers(a->type, v.before, v.length);
    return v;
}

static void expect_unchanged(const char *name, const framed_vectors *v, const number *after)
{
    for (size_t k = 0; k < v->length; ++k) {
        expect_near(name, k, after[k], v->before[k], 0);
    }
}

number *solved(const subject *s, request q, const number *r)
{
    const dense *a = &s->a;
    const int count = vector_count(q);
    number *result = host_alloc((size_t)count * a->n, sizeof *result);
    const size_t scope = scope_open();
    const framed_vectors in = framed(a, count, q.r_padding, r);
    const framed_vectors out = q.in_place ? in : framed(a, count, q.z_padding, NULL);
    const void *from = (char *)in.device + (MARGIN * type_bytes(a->type));
    void *to = (char *)out.device + (MARGIN * type_bytes(a->type));
    if (q.part == BATON_BOTH_PARTS && q.operation == BATON_AS_IS && q.count == 0) {
        EXPECT_DONE(baton_precond_apply(s->precond, from, to, s->stream));
    } else {
        EXPECT_DONE(baton_precond_solve(s->precond, (baton_part)q.part,
                                        (baton_operation)q.operation, count, from, in.stride, to,
                                        out.stride, s->stream));
    }
    EXPECT_HIP(hipStreamSynchronize(s->stream));
    number *after = download_numbers(a->type, out.device, out.length);
    for (int k = 0; k < count * a->n; ++k) {
        const size_t place = MARGIN + (k / a->n * out.stride) + (k % a->n);
        result[k] = after[place];
        after[place] = out.before[place];
    }
    expect_unchanged("around z", &out, after);
    if (!q.in_place) {
        expect_unchanged("r", &in, download_numbers(a->type, in.device, in.length));
    }
    scope_close(scope);
    return result;
}

// A test that fails in between would leave the thread unable to free memory.
static void abandon_capture(void *stream)
{
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    hipGraph_t graph = NULL;
    if (hipStreamIsCapturing(stream, &status) == hipSuccess &&
        status != hipStreamCaptureStatusNone && hipStreamEndCapture(stream, &graph) == hipSuccess) {
        (void)hipGraphDestroy(graph);
    }
}

void begin_capture(const subject *s)
{
    defer(abandon_capture, s->stream);
    EXPECT_HIP(hipStreamBeginCapture(s->stream, hipStreamCaptureModeGlobal));
}

hipGraphExec_t end_capture(const subject *s)
{
    hipGraph_t graph = NULL;
    hipGraphExec_t executable = NULL;
    EXPECT_HIP(hipStreamEndCapture(s->stream, &graph));
    EXPECT_HIP(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
    defer(release_graph, executable);
    EXPECT_HIP(hipGraphDestroy(graph));
    return executable;
}

void replay(const subject *s, hipGraphExec_t graph)
{
    EXPECT_HIP(hipGraphLaunch(graph, s->stream));
    EXPECT_HIP(hipStreamSynchronize(s->stream));
}
