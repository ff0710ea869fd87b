#include "solve/compare.h"

#include "common/progress.h"
#include "solve/race.h"

// The sums are of logarithms.
typedef struct {
    int inputs;
    int solved;
    double seconds;
    int compared;
    double ratio;
    double ratio_without_transfers;
    double lowest_ratio;
} tally;

static void print_line(const comparison *c, const char *name, const solver_options *options,
                       const race_result *r)
{
    clear_progress();
    fprintf(c->out, "%-30s %-8s %-6s %-8s", name, method_name(options),
            preconditioner_name(options), r->with.contender->name);
    if (!r->solved) {
        fprintf(c->out, " failed: %s", r->why.text);
        return;
    }
    const double *seconds = r->watch.seconds;
    fprintf(c->out, " %10d %9.3f %9.3f %9.3f %9.3f %9.3f", r->outcome.progress.iterations,
            seconds[PHASE_TRANSFERS] * 1e3, seconds[PHASE_ANALYSIS] * 1e3,
            seconds[PHASE_FACTORIZATION] * 1e3, seconds[PHASE_ITERATIONS] * 1e3,
            whole_seconds(r) * 1e3);
}

static void run_peer(const comparison *c, linear_system *s, const solver_options *options,
                     const race_result *own, tally *t)
{
    const race_result peer = race(c->station, c->peer, s, options, c->budget);
    print_line(c, "", options, &peer);
    if (peer.solved) {
        const double ratio = whole_seconds(&peer) / whole_seconds(own);
        const double without = seconds_without_transfers(&peer) / seconds_without_transfers(own);
        fprintf(c->out, " %6.2f %10.2f  %s, %s", ratio, without,
                policies_for(c->peer.contender, options, false)[peer.with.factor_policy],
                policies_for(c->peer.contender, options, true)[peer.with.solve_policy]);
        t->lowest_ratio = t->compared++ == 0 ? ratio : fmin(t->lowest_ratio, ratio);
        t->ratio += log(ratio);
        t->ratio_without_transfers += log(without);
    }
    fputc('\n', c->out);
}

// The peer may not see negative pivots, so an untimed run finds the shift for both.
static void run_both(const comparison *c, const char *name, linear_system *s,
                     solver_options *options, tally *t)
{
    race_result own = {.with = c->own};
    own.solved =
        solve_on_device(c->station, &c->own, s, options, &own.watch, &own.outcome, &own.why);
    if (own.solved) {
        options->fixed_shift = true;
        options->shift = own.outcome.factors.shift;
        own = race(c->station, c->own, s, options, c->budget);
    }
    print_line(c, name, options, &own);
    fputc('\n', c->out);
    if (own.solved) {
        t->solved++;
        t->seconds += log(whole_seconds(&own));
        if (c->peer.contender) {
            run_peer(c, s, options, &own, t);
        }
    }
}

static void run_input(const comparison *c, const char *input, solver_options options, tally *t)
{
    const input_label label = label_input(input);
    linear_system system;
    failure why;
    t->inputs++;
    set_progress_subject(input);
    if (linear_system_load(&system, input, &options, &why)) {
        run_both(c, label.text, &system, &options, t);
    } else {
        clear_progress();
        fprintf(stderr, "baton-solve: %s: %s\n", input, why.text);
    }
    fflush(c->out);
    linear_system_destroy(&system);
}

static void print_means(FILE *out, const char *set, const tally *t)
{
    if (t->inputs == 0) {
        return;
    }
    fprintf(out, "%s: Baton solved %d of %d", set, t->solved, t->inputs);
    if (t->solved > 0) {
        fprintf(out, ", in %.3f ms", exp(t->seconds / t->solved) * 1e3);
    }
    if (t->compared > 0) {
        fprintf(out, "; over %d compared, ratio %.2f, lowest %.2f, without transfers %.2f",
                t->compared, exp(t->ratio / t->compared), t->lowest_ratio,
                exp(t->ratio_without_transfers / t->compared));
    }
    fputc('\n', out);
}

bool compare(const comparison *c, const input_list *inputs, const solver_options *options)
{
    fprintf(c->out, "Times in ms.%s\n%-30s %-15s %-8s %10s %9s %9s %9s %9s %9s%s\n",
            c->peer.contender ? " A ratio is the peer's time over Baton's."
                              : " This build has no peer.",
            "matrix", "solver", "library", "iterations", "transfers", "analysis", "factors",
            "iterating", "whole", c->peer.contender ? "  ratio w/o transf.  policies" : "");
    fflush(c->out);
    tally generated = {0};
    tally files = {0};
    for (size_t k = 0; k < inputs->count; k++) {
        const char *input = inputs->names[k];
        run_input(c, input, *options, input_path(input) ? &files : &generated);
    }
    fprintf(c->out, "\ngeometric means\n");
    print_means(c->out, "generated", &generated);
    print_means(c->out, "files", &files);
    return generated.solved == generated.inputs && files.solved == files.inputs;
}
