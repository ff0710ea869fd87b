#include "solve/preconditioner.h"

#include <stdlib.h>

typedef struct {
    baton_precond *object;
    device_matrix a;
    void *stream;
} own_state;

static bool update(void *state, failure *why)
{
    const own_state *own = state;
    return precond_succeeded(baton_precond_update(own->object, own->a.values, own->stream), why);
}

static bool apply(void *state, double *r, double *z, failure *why)
{
    const own_state *own = state;
    return precond_succeeded(baton_precond_apply(own->object, r, z, own->stream), why);
}

static void destroy(void *state)
{
    own_state *own = state;
    baton_precond_destroy(own->object);
    device_matrix_destroy(&own->a);
    free(own);
}

bool create_object(const device_system *s, int block, const char *words, preconditioner *m,
                   failure *why)
{
    const device *d = &s->station->device;
    const int base = 1; // so that the library's messages count rows as the tool's do
    own_state *own = allocate(1, sizeof *own, why);
    *m = (preconditioner){.state = own, .update = update, .apply = apply, .destroy = destroy};
    if (!own || !upload_matrix(s->station, s->host, (matrix_form){block, base, 0}, &own->a, why) ||
        !device_wait(d, why)) {
        return false;
    }
    own->stream = precond_stream(d);
    baton_matrix a = precond_matrix(&own->a);
    a.base = base;
    const double start = wall_seconds();
    if (!precond_succeeded(baton_precond_create(&own->object, &a, words, own->stream), why) ||
        !device_wait(d, why)) {
        return false;
    }
    m->create_seconds = wall_seconds() - start;
    m->object = own->object;
    return precond_succeeded(baton_precond_get_info(own->object, &m->info, own->stream), why);
}
