#include "solve/compare.h"

#include "common/progress.h"
#include "solve/contest.h"

typedef struct {
    contest contest;
    bool is_loaded;
    failure why;
} entry;

static bool run_entry(const comparison *c, entry *e, table *t)
{
    table_row row;
    set_progress_subject(e->contest.input);
    const bool ran = e->is_loaded && contest_run(c, &e->contest, &row, &e->why);
    clear_progress();
    if (ran) {
        table_add(t, &row);
    } else {
        fprintf(stderr, "baton-solve: %s: %s\n", e->contest.input, e->why.text);
    }
    contest_destroy(&e->contest);
    return ran && row.results[BATON].outcome == RACE_SOLVED;
}

static bool run_inputs(const comparison *c, char *const *names, size_t count, table *t)
{
    entry entries[MOST_INPUTS_AT_ONCE];
    set_progress_subject(names[0]);
    show_progress("loading");
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (size_t k = 0; k < count; k++) {
        entries[k].is_loaded = contest_load(c, names[k], &entries[k].contest, &entries[k].why);
    }
    bool solved = true;
    for (size_t k = 0; k < count; k++) {
        solved &= run_entry(c, &entries[k], t);
    }
    return solved;
}

// Whether it can factorize at all: on cpu that takes MKL.
static bool has_factorization(const contender *c)
{
    return c && c->policies(&(job){.kind = JOB_ILU0, .a.type = TYPE_D})[0];
}

bool compare(const comparison *c)
{
    const input_list *inputs = &c->settings->inputs;
    comparison usable = *c;
    table t = {.out = c->out, .settings = c->settings};
    if (has_factorization(c->peer.contender)) {
        t.peer = c->peer.contender->name;
    } else {
        usable.peer = (library){0};
    }
    table_begin(&t);
    bool solved = true;
    for (size_t first = 0, count = 0; first < inputs->count; first += count) {
        count = inputs_at_once(inputs, first);
        solved &= run_inputs(&usable, inputs->names + first, count, &t);
    }
    table_end(&t);
    return solved;
}
