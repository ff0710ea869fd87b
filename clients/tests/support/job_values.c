#include "support/job.h"

#include <math.h>

// For each i, the most entries in row i or in column i.
static int *degrees_of(const pattern *a)
{
    int *degrees = host_alloc(a->rows, sizeof *degrees);
    for (int p = 0; p < a->entries; ++p) {
        ++degrees[a->columns[p]];
    }
    for (int i = 0; i < a->rows; ++i) {
        degrees[i] = row_length(a, i) > degrees[i] ? row_length(a, i) : degrees[i];
    }
    return degrees;
}

// ILDLT0 gets both signs, and an imaginary part that it must ignore.
static number diagonal_value(const options *o)
{
    if (o->routine & IC0S) {
        return fabsl(creall(random_number(type_real(o->type), 4)));
    }
    return random_number(o->type, o->routine == SPILDLT0 ? 8 : 4);
}

static bool solve_ignores(const options *o, int row, int column)
{
    if (row == column) {
        return o->unit && o->mode == MODE_TRIANGLE;
    }
    return o->mode != MODE_TRIANGLE || (column > row) != o->upper;
}

// Off the diagonal, no row or column sums to more than 0.8, so even a unit diagonal dominates.
static void randomize_matrix(const job *j, const int *degrees, number *values)
{
    const options *o = &j->options;
    const pattern *a = &j->scalars;
    for (int i = 0; i < a->rows; ++i) {
        for (int p = a->row_ptr[i]; p < a->row_ptr[i + 1]; ++p) {
            const int column = a->columns[p];
            const int degree = degrees[i] > degrees[column] ? degrees[i] : degrees[column];
            if ((o->routine & SOLVES) && solve_ignores(o, i, column)) {
                values[p] = NAN;
            } else {
                values[p] = column == i ? diagonal_value(o) : random_number(o->type, 0.8 / degree);
            }
        }
    }
}

void job_plant_pivot(job *j, int instance, int row, number value)
{
    const pattern *a = &j->scalars;
    number *values = j->values + instance * j->a.values.count;
    for (int p = a->row_ptr[row]; p < a->row_ptr[row + 1] && a->columns[p] <= row; ++p) {
        values[p] = a->columns[p] == row ? value : 0;
    }
}

void job_randomize(job *j)
{
    const size_t scope = scope_open();
    const int *degrees = degrees_of(&j->scalars);
    for (int b = 0; b < j->a.values.instances; ++b) {
        randomize_matrix(j, degrees, j->values + b * j->a.values.count);
    }
    for (size_t k = 0; k < j->x.values.instances * j->x.values.count; ++k) {
        j->right_sides[k] = random_number(j->options.type, 1);
    }
    j->alpha = random_number(j->options.type, 3);
    scope_close(scope);
}
