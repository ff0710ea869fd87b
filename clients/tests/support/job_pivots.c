#include "support/job.h"

#include <string.h>

// Room for a query's answer, where the pointer mode says.
static void *answer_alloc(const job *j, size_t bytes)
{
    void *host = memset(host_alloc(bytes, 1), 0x55, bytes);
    return j->options.device_scalars ? device_copy_of(host, bytes) : host;
}

static const void *answer_read(const job *j, const void *answer, size_t bytes)
{
    return j->options.device_scalars ? download(answer, bytes) : answer;
}

static int position_of(const job *j, int row)
{
    return row == NO_ROW ? -1 : row / j->options.block_dim + j->options.base;
}

static rocsparse_status status_of(int row)
{
    return row == NO_ROW ? rocsparse_status_success : rocsparse_status_zero_pivot;
}

static int zero_row(pivot_rows rows)
{
    return first_of(rows.missing, rows.zero);
}

static int singular_row(const job *j, pivot_rows rows)
{
    return first_of(zero_row(rows), j->options.format == FORMAT_BSR ? NO_ROW : rows.near_zero);
}

static rocsparse_singularity singularity_of(const job *j, pivot_rows rows)
{
    const int row = singular_row(j, rows);
    if (row == NO_ROW) {
        return rocsparse_singularity_none;
    }
    if (row == rows.missing) {
        return rocsparse_singularity_symbolic;
    }
    return row == rows.zero ? rocsparse_singularity_numeric_exact
                            : rocsparse_singularity_numeric_near;
}

static void expect_classic(job *j, pivot_rows rows)
{
    int *answer = answer_alloc(j, sizeof *answer);
    EXPECT_STATUS(call_zero_pivot(&j->arguments, answer), status_of(zero_row(rows)));
    const int *zero_pivot = answer_read(j, answer, sizeof *answer);
    EXPECT_EQUAL(*zero_pivot, position_of(j, zero_row(rows)));
    if (j->options.routine & WITH_TOLERANCE) {
        answer = answer_alloc(j, sizeof *answer);
        EXPECT_SUCCESS(call_singular_pivot(&j->arguments, answer));
        const int *singular_pivot = answer_read(j, answer, sizeof *answer);
        EXPECT_EQUAL(*singular_pivot, position_of(j, singular_row(j, rows)));
    }
}

static const void *output_of(job *j, staged_output output, size_t bytes, rocsparse_status status)
{
    void *answer = answer_alloc(j, bytes * j->options.batch);
    EXPECT_STATUS(call_get_output(&j->arguments, output, answer, bytes), status);
    EXPECT_HIP(hipStreamSynchronize(job_stream(j)));
    return answer_read(j, answer, bytes * j->options.batch);
}

static void expect_staged(job *j, const pivot_rows *rows)
{
    const rocsparse_singularity *kinds =
        output_of(j, OUTPUT_SINGULARITY, sizeof *kinds, rocsparse_status_success);
    const int64_t *positions =
        output_of(j, OUTPUT_POSITION, sizeof *positions, rocsparse_status_success);
    for (int b = 0; b < j->options.batch; ++b) {
        EXPECT_EQUAL(positions[b], position_of(j, singular_row(j, rows[b])));
        EXPECT_EQUAL(kinds[b], singularity_of(j, rows[b]));
    }
    if ((j->options.routine & SOLVES) && j->options.batch == 1) {
        const int64_t *zero_pivot =
            output_of(j, OUTPUT_ZERO_PIVOT, sizeof *zero_pivot, status_of(zero_row(*rows)));
        EXPECT_EQUAL(*zero_pivot, position_of(j, zero_row(*rows)));
    }
}

void expect_pivots(job *j, const pivot_rows *expected)
{
    const size_t scope = scope_open();
    job_bind(j);
    if (j->arguments.info != NULL) {
        expect_classic(j, *expected);
    } else if (j->arguments.staged != NULL) {
        expect_staged(j, expected);
    }
    scope_close(scope);
}

void expect_pivot(job *j, rocsparse_singularity kind, int row)
{
    EXPECT_EQUAL(j->options.batch, 1);
    const pivot_rows rows = {kind == rocsparse_singularity_symbolic ? row : NO_ROW,
                             kind == rocsparse_singularity_numeric_exact ? row : NO_ROW,
                             kind == rocsparse_singularity_numeric_near ? row : NO_ROW, NO_ROW};
    expect_pivots(j, &rows);
}
