#include "common/fill.h"

#include "common/matrix_algebra.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#ifdef BATON_HAS_AMD
#include <amd.h>
#endif

// Replaces a by `larger`, whose pattern includes a's, and takes the values along.
static bool move_into(sparse_matrix *a, sparse_matrix *larger, failure *why)
{
    if (a->values && !matrix_add_values(larger, why)) {
        matrix_destroy(larger);
        return false;
    }
    for (int row = 0; a->values && row < a->rows; row++) {
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            larger->values[matrix_find(larger, row, a->col_ind[at])] = a->values[at];
        }
    }
    larger->is_complex = a->is_complex;
    matrix_destroy(a);
    *a = *larger;
    return true;
}

bool fill_to_square(sparse_matrix *a, failure *why)
{
    int added = 0;
    sparse_matrix square;
    return matrix_complete_diagonal(a, &added, why) && multiply_patterns(a, a, &square, why) &&
           move_into(a, &square, why);
}

static bool renumber_by_minimum_degree(sparse_matrix *a, failure *why)
{
#ifdef BATON_HAS_AMD
    int *order = allocate((size_t)a->rows, sizeof(int), why);
    const bool done = order &&
                      (amd_order(a->rows, a->row_ptr, a->col_ind, order, NULL, NULL) == AMD_OK ||
                       FAIL(why, "out of host memory for the minimum-degree order")) &&
                      matrix_renumber(a, order, why);
    free(order);
    return done;
#else
    (void)a;
    return FAIL(why, "this build has no minimum-degree order; install SuiteSparse "
                     "(libsuitesparse-dev), and build again");
#endif
}

// A symbolic Cholesky factorization of A + A^T, row by row. The arrays have an element for each
// row.
typedef struct {
    const sparse_matrix *halves[2]; // A and its transpose
    int *parents;                   // in the elimination tree; 0 until it is known
    int *last_rows;                 // the last row of L that had this column
    int *columns;                   // of the latest row
} elimination;

// Lists a row of L without its diagonal, and returns its length. Each entry of A's row fills in the
// columns on its path up the elimination tree.
static int eliminate_row(elimination *e, int row)
{
    int length = 0;
    e->last_rows[row] = row;
    for (int half = 0; half < 2; half++) {
        const sparse_matrix *a = e->halves[half];
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1] && a->col_ind[at] < row; at++) {
            for (int col = a->col_ind[at]; e->last_rows[col] != row; col = e->parents[col]) {
                e->last_rows[col] = row;
                e->columns[length++] = col;
                e->parents[col] = e->parents[col] > 0 ? e->parents[col] : row;
            }
        }
    }
    return length;
}

// Counts the rows of L + L^T in `ends`, then fills them, using the counts as positions.
static bool list_factors(elimination *e, int *ends, sparse_matrix *factors, failure *why)
{
    const int rows = e->halves[0]->rows;
    int64_t entries = 0;
    for (int row = 0; row < rows && entries < INT_MAX; row++) {
        const int length = eliminate_row(e, row);
        entries += 2 * (int64_t)length + 1;
        ends[row] = length + 1;
        for (int k = 0; k < length; k++) {
            ends[e->columns[k]]++;
        }
    }
    if (!matrix_create(rows, rows, entries, false, factors, why)) {
        return false;
    }
    memcpy(factors->row_ptr + 1, ends, (size_t)rows * sizeof(int));
    matrix_sum_row_lengths(factors);
    for (int row = 0; row < rows; row++) {
        const int length = eliminate_row(e, row);
        ends[row] = factors->row_ptr[row];
        factors->col_ind[ends[row]++] = row;
        for (int k = 0; k < length; k++) {
            factors->col_ind[ends[row]++] = e->columns[k];
            factors->col_ind[ends[e->columns[k]]++] = row;
        }
    }
    matrix_sort_pattern(factors);
    return true;
}

bool fill_to_complete_factors(sparse_matrix *a, failure *why)
{
    sparse_matrix transposed;
    if (!renumber_by_minimum_degree(a, why) || !matrix_transpose(a, NULL, &transposed, why)) {
        return false;
    }
    const size_t rows = (size_t)a->rows;
    int *work = allocate(4 * rows, sizeof(int), why);
    bool done = work != NULL;
    if (done) {
        elimination e = {{a, &transposed}, work, work + rows, work + 2 * rows};
        sparse_matrix factors;
        done = list_factors(&e, work + 3 * rows, &factors, why) && move_into(a, &factors, why);
    }
    free(work);
    matrix_destroy(&transposed);
    return done;
}
