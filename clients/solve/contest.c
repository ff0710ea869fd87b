#include "solve/contest.h"

#include "common/progress.h"
#include "solve/colouring.h"

bool contest_load(const comparison *c, const char *input, contest *loaded, failure *why)
{
    *loaded = (contest){.input = input, .options = c->settings->solver};
    linear_system *s = &loaded->as_given;
    int added_diagonals = 0; // the peer needs them
    return linear_system_load(s, input, &loaded->options, why) &&
           (!c->peer.contender ||
            (matrix_complete_diagonal(&s->a, &added_diagonals, why) &&
             colour_system(s, loaded->options.block, &loaded->coloured, why)));
}

void contest_destroy(contest *loaded)
{
    linear_system_destroy(&loaded->as_given);
    linear_system_destroy(&loaded->coloured);
}

// One numbering of the system.
typedef struct {
    const comparison *comparison;
    const linear_system *host;
    device_system system;
    solver_options options;
    table_row *row;
} heat;

static void describe_run(const heat *h, const char *name, const preconditioner *m,
                         const race_result *r)
{
    const krylov_progress *p = &r->progress;
    clear_progress();
    fprintf(stderr, "%s: %s: ", label_input(h->row->input).text, name);
    if (r->outcome == RACE_SOLVED) {
        fprintf(stderr, "%.3f ms = update %.3f + %d iterations of %.1f us%s; residual %.1e",
                r->seconds * 1e3, r->update_seconds * 1e3, p->iterations,
                (r->seconds - r->update_seconds) * 1e6 / fmax(p->iterations, 1),
                p->in_graphs ? " in graphs" : "", p->residual);
    } else {
        fputs(r->why.text, stderr);
    }
    if (m->info) {
        fprintf(stderr, "; create %.3f ms; %s", m->create_seconds * 1e3, m->info->summary);
    }
    fputc('\n', stderr);
}

// Given how its creation went, times the preconditioner, and destroys it.
static void enter(const heat *h, int column, const char *name, preconditioner *m,
                  const failure *refusal, double limit)
{
    const solve_settings *settings = h->comparison->settings;
    race_result result = {.outcome = RACE_FAILED};
    if (refusal) {
        result.why = *refusal;
    } else {
        const krylov_problem problem = describe_problem(&h->system, m, &h->options);
        result = race(&problem, h->host, (race_rules){settings->milliseconds * 1e-3, limit});
    }
    if (settings->verbose || (column == BATON && result.outcome != RACE_SOLVED)) {
        describe_run(h, name, m, &result);
    }
    if (is_better(&result, &h->row->results[column])) {
        h->row->results[column] = result;
    }
    preconditioner_destroy(m);
}

// The first creation of a kind also loads kernels, so the faster of two counts.
static bool create_twice(const heat *h, preconditioner *m, failure *why)
{
    if (!create_preconditioner(&h->system, &h->options, m, why)) {
        return false;
    }
    bool created = true;
    if (IS_GPU_BUILD) {
        const double first = m->create_seconds;
        preconditioner_destroy(m);
        created = create_preconditioner(&h->system, &h->options, m, why);
        m->create_seconds = fmin(m->create_seconds, first);
    }
    return created;
}

static void name_choice(const baton_precond_info *info, table_row *row)
{
    snprintf(row->ordering, sizeof row->ordering,
             info->fill == INT32_MAX ? "%s, complete"
             : info->fill < 0        ? "%s, strong"
             : info->fill > 0        ? "%s, fill %d"
                                     : "%s",
             info->ordering, info->fill);
}

// Baton's choice of kind settles the method for all.
static void enter_baton(heat *h)
{
    preconditioner m;
    failure why;
    show_progress("Baton");
    const bool created = create_twice(h, &m, &why);
    h->row->method = h->options.method = settle_method(h->host, &h->options, &m);
    if (created) {
        name_choice(m.info, h->row);
        h->row->create_seconds = m.create_seconds;
    }
    enter(h, BATON, "Baton", &m, created ? NULL : &why, 0);
}

// Where no peer converges, Baton's time keeps the others from running for minutes.
static double generous_limit(const heat *h)
{
    const race_result *own = &h->row->results[BATON];
    return h->comparison->settings->patience == 0
               ? 0
               : 1 + 20 * (own->outcome == RACE_SOLVED ? own->seconds : 1e-7 * h->system.a.entries);
}

static void enter_tries(const heat *h)
{
    const solve_settings *settings = h->comparison->settings;
    for (int k = 0; k < settings->try_count; k++) {
        solver_options options = h->options;
        preconditioner m = {0};
        failure why;
        show_progress("%s", settings->tries[k]);
        const bool created = add_words(&options.words, settings->tries[k], &why) &&
                             create_preconditioner(&h->system, &options, &m, &why);
        enter(h, FIRST_TRY + k, settings->tries[k], &m, created ? NULL : &why, generous_limit(h));
    }
}

static void enter_jacobi(const heat *h)
{
    preconditioner m;
    failure why;
    show_progress("Jacobi");
    const bool created = create_jacobi(&h->system, &m, &why);
    enter(h, JACOBI, "Jacobi", &m, created ? NULL : &why, generous_limit(h));
}

// Returns whether there were sound factors.
static bool enter_factorization(const heat *h, int column, peer_factorization *how)
{
    const contender *c = how->library.contender;
    const device_matrix layout = {.type = h->system.a.type, .blocked = how->block > 0};
    const char *const *policies = c->policies(&(job){.kind = JOB_SOLVE, .a = layout});
    bool created = c->policies(&(job){.kind = how->factorization, .a = layout})[0] != NULL;
    for (how->solve_policy = 0; created && policies[how->solve_policy]; how->solve_policy++) {
        const char *kind = how->factorization == JOB_ILU0 ? "ILU0" : "IC0";
        const race_result *best = best_peer(h->row);
        preconditioner m;
        failure why;
        char name[128];
        show_progress("%s's %s", c->name, kind);
        created = create_peer(&h->system, how, &m, &why);
        snprintf(name, sizeof name, "%s %s%s, %s solves, shift %g", c->name, kind,
                 column == PEER_COLOURED ? ", coloured" : "", policies[how->solve_policy],
                 how->shift);
        enter(h, column, name, &m, created ? NULL : &why,
              best ? h->comparison->settings->patience * best->seconds : generous_limit(h));
    }
    return created;
}

// On a Hermitian matrix ILU0 has IC0's pivots, so it finds the shift for both.
static void enter_peer(const heat *h, int column, bool may_be_definite)
{
    peer_factorization how = {.library = h->comparison->peer,
                              .factorization = JOB_ILU0,
                              .block = h->options.block,
                              .wants_positive_pivots = may_be_definite};
    if (enter_factorization(h, column, &how) && may_be_definite) {
        how.factorization = JOB_IC0;
        enter_factorization(h, column, &how);
    }
}

// The likely winners run first, so that the others can be stopped early.
bool contest_run(const comparison *c, const contest *loaded, table_row *row, failure *why)
{
    const bool may_be_definite = loaded->as_given.may_be_definite;
    *row = (table_row){.input = loaded->input, .rows = loaded->as_given.rows};
    heat given = {c, &loaded->as_given, .options = loaded->options, .row = row};
    bool uploaded = system_upload(&given.system, c->station, &given.host->a, why);
    if (uploaded) {
        enter_baton(&given);
        enter_tries(&given);
        enter_jacobi(&given);
    }
    if (uploaded && c->peer.contender) {
        heat coloured = {c, &loaded->coloured, .options = given.options, .row = row};
        uploaded = system_upload(&coloured.system, c->station, &coloured.host->a, why);
        if (uploaded) {
            enter_peer(&coloured, PEER_COLOURED, may_be_definite);
            enter_peer(&given, PEER_AS_GIVEN, may_be_definite);
        }
        system_destroy(&coloured.system);
    }
    system_destroy(&given.system);
    return uploaded;
}
