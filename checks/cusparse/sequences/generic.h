// SpSV and SpSM behind one set of calls, each of which leaves its status in the trace.
#pragma once

#include "matrix.h"

typedef struct {
    void *data;
    int rows;
    int columns;
    int padding; // of the leading dimension
    bool by_rows;
    cusparseDnVecDescr_t vector;
    cusparseDnMatDescr_t dense;
} operand;

typedef struct {
    const matrix *a;
    int columns; // 0 for SpSV
    bool upper;
    bool unit;
    cusparseOperation_t op;
    cusparseOperation_t op_b;
    operand x;
    operand y;

    cudaDataType type;
    int alg;
    const void *alpha;
    cusparseSpMatDescr_t sparse;
    void *descr;
    void *buffer;
    size_t buffer_bytes;
} generic;

// From the members before `type`, of which the operands need only their order and padding.
void open_generic(generic *g);
void close_generic(const generic *g);

// Each makes new descriptors, and the second new contents too.
void describe_matrix(generic *g);
void renew_operands(generic *g);
void describe_operand(operand *v, cudaDataType type);

int stored_count(const operand *v);

// Takes a buffer if the present one is too small.
bool size_generic(generic *g);
bool analyse_generic(const generic *g);
bool update_generic(const generic *g, void *values, int part);
bool start_solve(const generic *g);
void trace_solution(const generic *g);

static inline bool prepare_generic(generic *g)
{
    return size_generic(g) && analyse_generic(g);
}

static inline void solve_generic(const generic *g)
{
    if (start_solve(g)) {
        trace_solution(g);
    }
}
