#include "bench/precond_contenders.h"

#include <stdlib.h>

typedef struct {
    const two_solves_setup *setup;
    job work;
    void *between;
    void *solves[2];
} task;

static bool has_unit_diagonal(const sparse_matrix *lower)
{
    bool unit = true;
    for (int row = 0; unit && row < lower->rows; row++) {
        unit = lower->values[lower->row_ptr[row + 1] - 1] == 1;
    }
    return unit;
}

static bool open_task(void *library, const job *work, int policy, void **opened, failure *why)
{
    const two_solves_setup *setup = library;
    task *t = *opened = allocate(1, sizeof *t, why);
    if (!t) {
        return false;
    }
    *t = (task){setup, *work,
                .between = device_allocate(work->a.rows * type_size(work->a.type), why)};
    const job lower = {
        JOB_SOLVE,    setup->triangles[0], .unit = has_unit_diagonal(&setup->factors->lower),
        .columns = 1, .x = work->x,        .y = t->between};
    const job upper = {JOB_SOLVE,    setup->triangles[1], .upper = true,
                       .columns = 1, .x = t->between,     .y = work->y};
    return t->between && setup->peer->open(setup->library, &lower, policy, &t->solves[0], why) &&
           setup->peer->open(setup->library, &upper, policy, &t->solves[1], why);
}

static bool analyse(void *opened, failure *why)
{
    const task *t = opened;
    return t->setup->peer->analyse(t->solves[0], why) && t->setup->peer->analyse(t->solves[1], why);
}

static bool run(void *opened, failure *why)
{
    const task *t = opened;
    return t->setup->peer->run(t->solves[0], why) && t->setup->peer->run(t->solves[1], why);
}

// As if its user had renumbered the whole system beforehand.
static bool check(void *opened, verdict *v, failure *why)
{
    const task *t = opened;
    const host_factors unpermuted = {t->setup->factors->lower, t->setup->factors->upper, NULL,
                                     NULL};
    return check_apply(&t->work, t->setup->w, &unpermuted, type_epsilon(t->work.a.type), v, why);
}

static void close_task(void *opened)
{
    task *t = opened;
    for (int k = 0; k < 2; k++) {
        if (t->solves[k]) {
            t->setup->peer->close(t->solves[k]);
        }
    }
    (void)hipFree(t->between);
    free(t);
}

contender two_solves_contender(const contender *peer)
{
    return (contender){.name = peer->name,
                       .policies = peer->policies,
                       .open = open_task,
                       .analyse = analyse,
                       .run = run,
                       .check = check,
                       .close = close_task};
}
