// The cpu build's peer, for csrsv and csrilu0 in double: a plain sequential loop, and MKL.
#include "bench/contender.h"
#include "bench/mkl.h"

#include <stdlib.h>
#include <string.h>

// MKL optimizes for as many solves as it is promised.
enum { PROMISED_SOLVES = 100000 };

typedef struct {
    job work;
    bool by_loop;
    void *matrix;   // MKL's
    int *indices;   // MKL's ILU0 counts from 1: row pointers, then columns
    double *values; // and does not work in place
} task;

// The process has one MKL.
static mkl_routines mkl;

static void *start(const device *d, failure *why)
{
    (void)d;
    return mkl_load(&mkl, why) ? &mkl : NULL;
}

static void stop(void *library)
{
    (void)library;
}

static const char *const *policies(const job *work)
{
    static const char *const both[] = {"loop", "MKL", NULL};
    static const char *const loop[] = {"loop", NULL};
    const bool served = work->a.type == TYPE_D && !work->a.blocked;
    if (served && work->kind == JOB_SOLVE) {
        return mkl.trsv ? both : loop;
    }
    return served && work->kind == JOB_ILU0 && mkl.csrilu0 ? both + 1 : both + 2;
}

static bool open_task(void *library, const job *work, int policy, void **opened, failure *why)
{
    (void)library;
    task *t = *opened = allocate(1, sizeof *t, why);
    if (!t) {
        return false;
    }
    *t = (task){.work = *work, .by_loop = work->kind == JOB_SOLVE && policy == 0};
    if (work->kind != JOB_ILU0) {
        return true;
    }
    const device_matrix *a = &work->a;
    t->indices = allocate((size_t)a->rows + 1 + a->entries, sizeof *t->indices, why);
    t->values = allocate(a->entries, sizeof *t->values, why);
    if (!t->indices || !t->values) {
        return false;
    }
    for (int row = 0; row <= a->rows; row++) {
        t->indices[row] = a->row_ptr[row] + 1;
    }
    for (size_t k = 0; k < (size_t)a->entries; k++) {
        t->indices[a->rows + 1 + k] = a->col_ind[k] + 1;
    }
    memcpy(t->values, a->values, values_bytes(a));
    return true;
}

static mkl_descr triangle_of(const job *work)
{
    return (mkl_descr){MKL_TRIANGULAR, work->upper ? MKL_UPPER : MKL_LOWER,
                       work->unit ? MKL_UNIT : MKL_NON_UNIT};
}

static bool mkl_succeeded(int status, const char *action, failure *why)
{
    return status == 0 || FAIL(why, "%s: MKL gave status %d", action, status);
}

static bool analyse(void *opened, failure *why)
{
    task *t = opened;
    const device_matrix *a = &t->work.a;
    if (t->by_loop || t->work.kind == JOB_ILU0) {
        return true;
    }
    return mkl_succeeded(mkl.create_csr(&t->matrix, 0, a->rows, a->rows, a->row_ptr, a->row_ptr + 1,
                                        a->col_ind, a->values),
                         "describing the matrix", why) &&
           mkl_succeeded(
               mkl.set_sv_hint(t->matrix, MKL_NO_TRANSPOSE, triangle_of(&t->work), PROMISED_SOLVES),
               "giving the hint", why) &&
           mkl_succeeded(mkl.optimize(t->matrix), "optimizing", why);
}

// Every row is sorted and has its diagonal, which ends the walk from its far end.
static void substitute(const device_matrix *a, bool upper, bool unit, const double *x, double *y)
{
    const int *row_ptr = a->row_ptr;
    const int *columns = a->col_ind;
    const double *values = a->values;
    const int step = upper ? -1 : 1;
    for (int row = upper ? a->rows - 1 : 0, left = a->rows; left > 0; row += step, left--) {
        double sum = x[row];
        int k = upper ? row_ptr[row + 1] - 1 : row_ptr[row];
        for (; columns[k] != row; k += step) {
            sum -= values[k] * y[columns[k]];
        }
        y[row] = unit ? sum : sum / values[k];
    }
}

static bool run(void *opened, failure *why)
{
    const task *t = opened;
    const job *work = &t->work;
    if (t->by_loop) {
        substitute(&work->a, work->upper, work->unit, work->x, work->y);
        return true;
    }
    if (work->kind == JOB_SOLVE) {
        return mkl_succeeded(
            mkl.trsv(MKL_NO_TRANSPOSE, 1, t->matrix, triangle_of(work), work->x, work->y),
            "solving", why);
    }
    const int ipar[128] = {[1] = 6}; // its messages go to the screen
    const double dpar[128] = {0};
    int status = 0;
    mkl.csrilu0(&work->a.rows, t->values, t->indices, t->indices + work->a.rows + 1, work->a.values,
                ipar, dpar, &status);
    return mkl_succeeded(status, "factorizing", why);
}

static void set_vectors(void *opened, void *x, void *y)
{
    task *t = opened;
    t->work.x = x;
    t->work.y = y;
}

// MKL has no way to give an optimized matrix new values.
static bool take_values(void *opened, failure *why)
{
    task *t = opened;
    if (t->values) {
        memcpy(t->values, t->work.a.values, values_bytes(&t->work.a));
    }
    if (t->matrix) {
        (void)mkl.destroy(t->matrix);
        t->matrix = NULL;
    }
    return analyse(t, why);
}

static void close_task(void *opened)
{
    task *t = opened;
    if (t->matrix) {
        (void)mkl.destroy(t->matrix);
    }
    free(t->indices);
    free(t->values);
    free(t);
}

static const contender host_contender = {.name = "host",
                                         .start = start,
                                         .stop = stop,
                                         .policies = policies,
                                         .open = open_task,
                                         .analyse = analyse,
                                         .run = run,
                                         .close = close_task,
                                         .set_vectors = set_vectors,
                                         .take_values = take_values};

const contender *const peer_contender = &host_contender;
