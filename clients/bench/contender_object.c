#include "bench/precond_contenders.h"

#include <stdlib.h>

typedef struct {
    const object_setup *setup;
    job work;
    baton_precond *object;
    void *stream;
} task;

bool create_from_setup(const object_setup *setup, baton_precond **object, failure *why)
{
    void *stream = precond_stream(setup->w->device);
    if (setup->a) {
        const baton_matrix a = precond_matrix(setup->a);
        return precond_succeeded(baton_precond_create(object, &a, setup->words, stream), why);
    }
    const baton_matrix lower = precond_matrix(&setup->triangles[0]);
    const baton_matrix upper = precond_matrix(&setup->triangles[1]);
    const baton_factors factors = {.lower = &lower, .upper = &upper, .unit_lower = true};
    return precond_succeeded(
        baton_precond_create_from_factors(object, &factors, setup->words, stream), why);
}

static const char *const *policies(const job *work)
{
    return baton_contender.policies(work);
}

static bool open_task(void *library, const job *work, int policy, void **opened, failure *why)
{
    (void)policy;
    const object_setup *setup = library;
    task *t = *opened = allocate(1, sizeof *t, why);
    if (t) {
        *t = (task){setup, *work, NULL, precond_stream(setup->w->device)};
    }
    return t != NULL;
}

static bool analyse(void *opened, failure *why)
{
    task *t = opened;
    return create_from_setup(t->setup, &t->object, why);
}

static bool run(void *opened, failure *why)
{
    const task *t = opened;
    return precond_succeeded(t->work.kind == JOB_SOLVE
                                 ? baton_precond_apply(t->object, t->work.x, t->work.y, t->stream)
                                 : baton_precond_update(t->object, t->setup->new_values, t->stream),
                             why);
}

// Puts the object's factors where ILU0 would have left them.
static bool check_update(const task *t, verdict *v, failure *why)
{
    const workload *w = t->setup->w;
    const size_t bytes = values_bytes(&w->a);
    host_factors factors = {0};
    sparse_matrix both = {0};
    void *values = allocate(bytes, 1, why);
    bool checked = values && download_factors(t->object, w, &factors, why) &&
                   combine_factors(&factors, &both, why) &&
                   (matrix_entries(&both) == w->a.entries || FAIL(why, "the pattern has changed"));
    for (int at = 0; checked && at < w->a.entries; at++) {
        store_scalar(w->a.type, values, (size_t)at, both.values[at]);
    }
    checked = checked && device_upload(t->work.a.values, values, bytes, why) &&
              check_factors(&t->work, w, v, why);
    host_factors_destroy(&factors);
    matrix_destroy(&both);
    free(values);
    return checked;
}

static bool check(void *opened, verdict *v, failure *why)
{
    const task *t = opened;
    if (t->work.kind != JOB_SOLVE) {
        return check_update(t, v, why);
    }
    const baton_precond_info *info = NULL;
    return precond_succeeded(baton_precond_get_info(t->object, &info, t->stream), why) &&
           check_apply(&t->work, t->setup->w, t->setup->factors,
                       type_epsilon(info->compact ? TYPE_S : t->work.a.type), v, why);
}

static void close_task(void *opened)
{
    baton_precond_destroy(((task *)opened)->object);
    free(opened);
}

const contender object_contender = {.name = "Baton",
                                    .policies = policies,
                                    .open = open_task,
                                    .analyse = analyse,
                                    .run = run,
                                    .check = check,
                                    .close = close_task};
