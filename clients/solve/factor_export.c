#include "solve/factor_export.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int rows;
    int *places; // of the factors' rows among those that are kept, or -1
    exported_factors *out;
} exporter;

static sparse_matrix *add_matrix(const exporter *e, char letter, int64_t entries, failure *why)
{
    const size_t count = strlen(e->out->letters);
    e->out->letters[count] = letter;
    sparse_matrix *a = &e->out->matrices[count];
    return matrix_create(e->rows, e->rows, entries, true, a, why) ? a : NULL;
}

// For the letter D, only the diagonal.
static bool add_factor(const exporter *e, char letter, const baton_matrix *factor, failure *why)
{
    const int *starts = factor->row_starts;
    const int *columns = factor->columns;
    const scalar_type type = factor->type == BATON_DOUBLE ? TYPE_D : TYPE_Z;
    sparse_matrix *a = add_matrix(e, letter, starts[factor->rows], why);
    if (!a) {
        return false;
    }
    a->is_complex = type_is_complex(type);
    int next = 0;
    for (int row = 0; row < factor->rows; row++) {
        if (e->places[row] < 0) {
            continue;
        }
        for (int at = starts[row]; at < starts[row + 1]; at++) {
            if (e->places[columns[at]] >= 0 && (letter != 'D' || columns[at] == row)) {
                a->col_ind[next] = e->places[columns[at]];
                a->values[next++] = load_scalar(type, factor->values, (size_t)at);
            }
        }
        a->row_ptr[e->places[row] + 1] = next;
    }
    return true;
}

// P has its ones at (k, order[k]), and Q at (order[k], k).
static bool add_permutation(const exporter *e, char letter, const baton_matrix *factor,
                            failure *why)
{
    const int *order = factor->permutation;
    sparse_matrix *a = add_matrix(e, letter, e->rows, why);
    for (int k = 0, place = 0; a && k < factor->rows; k++) {
        if (order[k] < e->rows) {
            const int row = letter == 'P' ? place : order[k];
            a->col_ind[row] = letter == 'P' ? order[k] : place;
            a->values[row] = 1;
            a->row_ptr[row + 1] = row + 1;
            place++;
        }
    }
    return a != NULL;
}

// Returns whether any row or column has moved.
static bool find_places(const exporter *e, const baton_matrix *lower, const baton_matrix *upper)
{
    const int *row_order = lower->permutation;
    const int *column_order = upper->permutation;
    bool moved = false;
    for (int k = 0, place = 0; k < lower->rows; k++) {
        e->places[k] = row_order[k] < e->rows ? place++ : -1;
        moved |= row_order[k] != k || column_order[k] != k;
    }
    return moved;
}

bool export_factors(const preconditioner *m, const device *d, int rows, exported_factors *out,
                    failure *why)
{
    *out = (exported_factors){0};
    void *stream = precond_stream(d);
    baton_matrix lower;
    baton_matrix upper;
    if (!precond_succeeded(baton_precond_get_factor(m->object, BATON_LOWER_PART, &lower, stream),
                           why) ||
        !precond_succeeded(baton_precond_get_factor(m->object, BATON_UPPER_PART, &upper, stream),
                           why)) {
        return false;
    }
    const exporter e = {rows, allocate((size_t)lower.rows, sizeof(int), why), out};
    if (!e.places) {
        return false;
    }
    const bool moved = find_places(&e, &lower, &upper);
    const bool exported =
        add_factor(&e, 'L', &lower, why) &&
        (strcmp(m->info->kind, "ic") == 0 ||
         add_factor(&e, strcmp(m->info->kind, "ilu") == 0 ? 'U' : 'D', &upper, why)) &&
        (!moved ||
         (add_permutation(&e, 'P', &lower, why) && add_permutation(&e, 'Q', &upper, why)));
    free(e.places);
    return exported;
}

void exported_factors_destroy(exported_factors *factors)
{
    for (int k = 0; k < MOST_EXPORTS; k++) {
        matrix_destroy(&factors->matrices[k]);
    }
}
