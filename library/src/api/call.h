// The core under both interfaces: sizes, analyses, solves and factorizations on plain structs.
#pragma once

#include "api/store.h"
#include "level2/solve.h"
#include "precond/factor.h"

typedef struct {
    const char *caller; // for messages
    rocsparse_handle handle;
    bt_store *store;
    bt_slot slot;
    bt_matrix matrix; // square
    int64_t columns;  // right-hand sides; 1 for a factorization
    int64_t batch;
} bt_job;

static inline bt_slot bt_factor_slot(bt_factor_kind kind)
{
    return kind == BT_ILU0 ? BT_SLOT_ILU : BT_SLOT_HERMITIAN;
}

static inline bool bt_job_is_empty(const bt_job *job)
{
    return job->matrix.pattern.rows == 0 || job->columns == 0;
}

// What the job's solve or factorization needs: 0 if it is empty. Gives invalid_size for a job so
// large that its offsets would overflow.
rocsparse_status bt_job_scratch_bytes(const bt_job *job, size_t *bytes);

// Makes room for the batch's pivots, where the job was analysed with a smaller batch.
rocsparse_status bt_job_reserve(const bt_job *job);

// Blocks. Leaves the store as it was on failure.
rocsparse_status bt_job_analyse(const bt_job *job, bt_lenders lenders);

// Both are asynchronous, and fill in the arguments that the job holds: the values, the diagonal
// type, the counts and the pivots.
rocsparse_status bt_job_solve(const bt_job *job, bt_solve_args args);
rocsparse_status bt_job_factor(const bt_job *job, bt_factor_args args);
