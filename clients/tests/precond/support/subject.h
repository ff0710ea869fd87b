// An object under test, and the calls on it. It is destroyed with the scope.
#pragma once

#include "precond/support/encoding.h"

typedef struct {
    baton_precond *precond;
    dense a; // the latest values that it took
    encoding encoding;
    hipStream_t stream;
    double tolerance; // for results, relative to their largest
} subject;

// `cause` may hold * and ?.
void expect_code_at(const char *file, int line, const char *text, int actual, int expected,
                    const char *cause);
#define EXPECT_FAILURE(call, code, cause)                                                          \
    expect_code_at(__FILE__, __LINE__, #call, call, code, cause)
#define EXPECT_DONE(call) EXPECT_FAILURE(call, BATON_SUCCESS, NULL)
#define EXPECT_REFUSAL(call, cause) EXPECT_FAILURE(call, BATON_INVALID_INPUT, cause)
#define EXPECT_BREAKDOWN(call, cause) EXPECT_FAILURE(call, BATON_BREAKDOWN, cause)

// Likewise.
void expect_text_at(const char *file, int line, const char *text, const char *actual,
                    const char *expected);
#define EXPECT_TEXT(actual, expected) expect_text_at(__FILE__, __LINE__, #actual, actual, expected)

// Lasts for the scope.
const char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Takes over an object that was made elsewhere.
subject subject_of(baton_precond *precond, const dense *a, const encoding *e);

// The matrix's arrays are gone by the time that these return.
int try_create(subject *s, const dense *a, form f, const char *options);
subject created(const dense *a, form f, const char *options);
int try_update(subject *s, const dense *a);

const baton_precond_info *info_of(const subject *s);

typedef struct {
    int part;      // a baton_part
    int operation; // a baton_operation
    int count;     // 0 means 1
    int in_place;
    int r_padding; // between the vectors
    int z_padding;
} request;

static inline int vector_count(request q)
{
    return q.count > 0 ? q.count : 1;
}

// The vectors of both `r` and the result lie side by side. Fails if the call writes anywhere else.
number *solved(const subject *s, request q, const number *r);

// The work between the two calls, on the subject's stream, as a graph for the scope.
void begin_capture(const subject *s);
hipGraphExec_t end_capture(const subject *s);
void replay(const subject *s, hipGraphExec_t graph);
