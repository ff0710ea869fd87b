#include "solve/preconditioner.h"

#include <stdlib.h>

typedef struct {
    const pass_runner *runner;
    vector_pass inversion; // its output starts the one allocation
} jacobi;

static bool update(void *state, failure *why)
{
    const jacobi *j = state;
    return run_pass(j->runner, &j->inversion, why);
}

static void destroy(void *state)
{
    (void)hipFree(((jacobi *)state)->inversion.z);
    free(state);
}

static bool find_diagonals(const sparse_matrix *a, int *diagonals, failure *why)
{
    for (int row = 0; row < a->rows; row++) {
        diagonals[row] = matrix_find(a, row, row);
        if (diagonals[row] < 0 || a->values[diagonals[row]] == 0) {
            return FAIL(why, "row %d has a zero on the diagonal; try --preconditioner auto",
                        row + 1);
        }
    }
    return true;
}

static bool upload_diagonals(const device_system *s, const int *diagonals, jacobi *j, failure *why)
{
    const size_t rows = (size_t)s->a.rows;
    const size_t inverse_bytes = rows * type_size(s->a.type);
    char *memory = device_allocate(inverse_bytes + rows * sizeof(int), why);
    if (!memory) {
        return false;
    }
    int *copy = (int *)(memory + inverse_bytes);
    *j = (jacobi){&s->runner, {PASS_INVERT, .z = (double *)memory, .diagonals = copy}};
    return upload_bytes(s->station, copy, diagonals, rows * sizeof(int), why);
}

bool create_jacobi(const device_system *s, preconditioner *m, failure *why)
{
    const double start = wall_seconds();
    jacobi *j = allocate(1, sizeof *j, why);
    int *diagonals = allocate((size_t)s->a.rows, sizeof(int), why);
    *m = (preconditioner){.state = j, .update = update, .destroy = destroy};
    const bool created = j && diagonals && find_diagonals(s->host, diagonals, why) &&
                         upload_diagonals(s, diagonals, j, why) && update(j, why) &&
                         device_wait(&s->station->device, why);
    free(diagonals);
    m->inverse_diagonal = created ? j->inversion.z : NULL;
    m->create_seconds = wall_seconds() - start;
    return created;
}
