// The six classic families behind one set of calls, each of which leaves its status in the trace.
#pragma once

#include "matrix.h"

typedef enum { CSRILU, CSRIC, BSRILU, BSRIC, BSRSV, BSRSM, FAMILIES } family;

typedef struct {
    family family;
    const matrix *a;
    bool upper;
    bool unit;
    cusparseDirection_t direction;
    cusparseOperation_t op;
    cusparseOperation_t op_xy;
    cusparseSolvePolicy_t policy;
    int columns;
    int padding; // of the leading dimension

    cusparseMatDescr_t descr;
    void *info;
    void *buffer;
    int buffer_bytes;
    int ld;
    const void *alpha;
    void *x;
    void *y;
} classic;

// From the members before `descr`. Asks for the buffer's size too.
void open_classic(classic *c);
void close_classic(const classic *c);

void renew_vectors(classic *c);
bool analyse_classic(const classic *c);
bool start_classic(const classic *c);
void trace_result(const classic *c);
void trace_pivot(const classic *c);
void set_boost(const classic *c, bool enabled, double *tolerance, void *value);

static inline void compute_classic(const classic *c)
{
    if (start_classic(c)) {
        trace_result(c);
    }
}
