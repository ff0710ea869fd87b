#include "bench/precond_routines.h"

#include "bench/precond_contenders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Like `model`, with another matrix and its own values. Destroy w's matrix after a failure too.
static bool upload_like(const workload *model, const sparse_matrix *a, workload *w, failure *why)
{
    *w = (workload){model->device, model->staging,
                    .values = {a, NULL, 1, model->values.is_complex, a->values},
                    .a = {.type = model->a.type, .block = 1}};
    return workload_upload(w, why);
}

// An object that is not timed, and has loaded the kernels for those that are. It describes itself
// on the line, and gives its factors unless `factors` is NULL.
static bool rehearse(const object_setup *setup, host_factors *factors, double *shift, result *line)
{
    failure *why = &line->own.why;
    baton_precond *object = NULL;
    const baton_precond_info *info = NULL;
    const bool done =
        create_from_setup(setup, &object, why) &&
        precond_succeeded(baton_precond_get_info(object, &info, precond_stream(setup->w->device)),
                          why) &&
        (!factors || download_factors(object, setup->w, factors, why));
    if (done) {
        line->plan = (plan_size){info->levels, info->bytes};
        snprintf(line->summary, sizeof line->summary, "%s", info->summary);
        *shift = info->shift;
    }
    baton_precond_destroy(object);
    return done;
}

// Real values matter to an apply, since they decide which levels may be merged.
typedef struct {
    const precond_case *c;
    option_words words;
    workload w;
    host_factors factors;
    workload triangles[2];
} factorized;

static void release(factorized *f)
{
    device_matrix_destroy(&f->w.a);
    device_matrix_destroy(&f->triangles[0].a);
    device_matrix_destroy(&f->triangles[1].a);
    host_factors_destroy(&f->factors);
    f->factors = (host_factors){0};
}

static bool factorize(factorized *f, const sparse_matrix *a, result *line)
{
    double shift = 0;
    release(f);
    return upload_like(f->c->w, a, &f->w, &line->own.why) &&
           rehearse(&(object_setup){&f->w, f->words.text, .a = &f->w.a}, &f->factors, &shift, line);
}

// Where the input's own values are of the wrong type or break down, a Laplacian stands in.
static bool factorize_some_values(factorized *f, result *line)
{
    const sparse_matrix *own = f->c->valued;
    line->values = f->c->has_own_values ? "own" : "Laplacian";
    if ((!own->is_complex || f->c->w->values.is_complex) && factorize(f, own, line)) {
        return true;
    }
    const size_t entries = (size_t)matrix_entries(own);
    sparse_matrix laplacian = *own;
    laplacian.values = allocate(entries, sizeof(number), &line->own.why);
    if (!laplacian.values) {
        return false;
    }
    memcpy(laplacian.values, own->values, entries * sizeof(number));
    make_laplacian(&laplacian);
    line->values = "Laplacian";
    const bool done = factorize(f, &laplacian, line);
    free(laplacian.values);
    return done;
}

static void time_solves(const factorized *f, bool as_finished, result *line)
{
    const precond_case *c = f->c;
    const device_matrix triangles[2] = {f->triangles[0].a, f->triangles[1].a};
    object_setup own = {&f->w, as_finished ? c->words : f->words.text, as_finished ? NULL : &f->w.a,
                        triangles, .factors = &f->factors};
    job work = {.kind = JOB_SOLVE, .columns = 1};
    double shift = 0;
    if (job_allocate(&work, &f->w, &line->own.why) &&
        (!as_finished || rehearse(&own, NULL, &shift, line))) {
        line->bytes = job_bytes(&work, &f->triangles[0]);
        work.upper = true;
        line->bytes += job_bytes(&work, &f->triangles[1]) -
                       2.0 * work.a.rows * (double)type_size(work.a.type); // no vector in between
        work.upper = false;
        line->own = measure(&object_contender, &own, &work, &f->w, c->budget);
        if (c->peer) {
            const contender peer = two_solves_contender(c->peer);
            two_solves_setup setup = {&f->w, c->peer, c->peer_library, triangles, &f->factors};
            line->peer = measure(&peer, &setup, &work, &f->w, c->budget);
        }
    }
    job_release(&work);
}

// Finished factors are those of ILU0, which is complete on an lu: input.
static void time_apply(const precond_case *c, bool as_finished, result *line)
{
    failure *why = &line->own.why;
    factorized f = {.c = c};
    if (add_words(&f.words, "ordering=natural", why) &&
        add_words(&f.words, as_finished ? "kind=ilu matching=off shift=0" : c->words, why) &&
        factorize_some_values(&f, line) &&
        upload_like(c->w, &f.factors.lower, &f.triangles[0], why) &&
        upload_like(c->w, &f.factors.upper, &f.triangles[1], why)) {
        time_solves(&f, as_finished, line);
    }
    release(&f);
}

// What the object has factorized, on its factors' pattern.
static bool pad_matrix(const workload *w, const host_factors *f, double shift,
                       sparse_matrix *padded, failure *why)
{
    if (!combine_factors(f, padded, why)) {
        return false;
    }
#pragma omp parallel for
    for (int row = 0; row < padded->rows; row++) {
        for (int at = padded->row_ptr[row]; at < padded->row_ptr[row + 1]; at++) {
            const int i = f->row_order[row];
            const int j = f->column_order[padded->col_ind[at]];
            const number value =
                matrix_find(w->values.pattern, i, j) < 0 ? 0 : timing_value(&w->values, i, j);
            padded->values[at] = value * (padded->col_ind[at] == row ? 1 + shift : 1);
        }
    }
    return true;
}

// The same pattern with a heavier diagonal, so that an update which does nothing is noticed.
static bool upload_other_values(const workload *model, workload *other, failure *why)
{
    const size_t rows = (size_t)model->a.rows;
    int *degrees = allocate(rows, sizeof(int), why);
    for (size_t row = 0; degrees && row < rows; row++) {
        degrees[row] = model->values.degrees[row] + 1;
    }
    *other = (workload){model->device, model->staging, model->values,
                        .a = {.type = model->a.type, .block = 1}};
    other->values.degrees = degrees;
    const bool uploaded = degrees && workload_upload(other, why);
    other->values.degrees = NULL;
    free(degrees);
    return uploaded;
}

static void time_update(const precond_case *c, result *line)
{
    failure *why = &line->own.why;
    option_words words = {"kind=ilu ordering=natural fill=1"};
    workload first = {0};
    workload w = {0};
    object_setup own = {&first, words.text, &first.a, .new_values = c->w->a.values};
    host_factors factors = {0};
    sparse_matrix padded = {0};
    job work = {.kind = JOB_ILU0};
    double shift = 0;
    if (add_words(&words, c->words, why) && upload_other_values(c->w, &first, why) &&
        rehearse(&own, &factors, &shift, line) && pad_matrix(c->w, &factors, shift, &padded, why) &&
        upload_like(c->w, &padded, &w, why) && job_allocate(&work, &w, why)) {
        own.w = &w;
        line->entries = w.a.entries;
        line->bytes = job_bytes(&work, &w);
        line->own = measure(&object_contender, &own, &work, &w, c->budget);
        if (c->peer) {
            line->peer = measure(c->peer, c->peer_library, &work, &w, c->budget);
        }
    }
    job_release(&work);
    device_matrix_destroy(&w.a);
    device_matrix_destroy(&first.a);
    matrix_destroy(&padded);
    host_factors_destroy(&factors);
}

void time_precond_routine(const precond_case *c, result *line)
{
    const object_use use = line->variant.routine->object;
    if (use == OBJECT_UPDATE) {
        time_update(c, line);
    } else {
        time_apply(c, use == OBJECT_FACTORS, line);
    }
}
