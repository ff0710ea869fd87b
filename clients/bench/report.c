#include "bench/report.h"

#include "bench/json.h"
#include "common/input.h"

#include <baton.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The sums behind one line of means. Only right results count.
struct tally {
    variant variant;
    bool generated;
    int inputs;
    int timed;
    int compared;
    double log_seconds;
    double log_floor_multiple;
    double log_ratio;
    double log_analysis_ratio;
    double lowest_ratio;
    tally *next;
};

static const double micro = 1e6;
static const char *const outcome_names[] = {"absent", "failed", "wrong", "ok"};

static bool was_timed(const measurement *m)
{
    return m->outcome == OUTCOME_RIGHT || m->outcome == OUTCOME_WRONG;
}

static bool is_comparable(const result *line)
{
    return line->own.outcome == OUTCOME_RIGHT && line->peer.outcome == OUTCOME_RIGHT;
}

// The bounds on plans and buffers are not the object's.
static bool has_buffer_bytes(const result *line)
{
    return was_timed(&line->own) && line->variant.routine->object == NO_OBJECT;
}

// A factorization's plan has no query.
static bool has_plan_bytes(const result *line)
{
    return has_buffer_bytes(line) && !is_factorization(line->variant.routine->kind);
}

// NaN where there is none.
static double floor_of(const report *r, const result *line)
{
    return r->costs && was_timed(&line->own)
               ? floor_seconds(r->costs, (double)line->plan.levels, line->bytes)
               : NAN;
}

static tally *find_tally(report *r, variant v, bool generated)
{
    tally **link = &r->tallies;
    for (; *link; link = &(*link)->next) {
        const variant other = (*link)->variant;
        if (other.routine == v.routine && other.type == v.type && other.block == v.block &&
            other.columns == v.columns && (*link)->generated == generated) {
            return *link;
        }
    }
    *link = malloc(sizeof(tally));
    if (*link) {
        **link = (tally){.variant = v, .generated = generated, .lowest_ratio = INFINITY};
    }
    return *link;
}

static void add_to_tally(const report *r, tally *t, const result *line)
{
    t->inputs++;
    if (line->own.outcome == OUTCOME_RIGHT) {
        t->timed++;
        t->log_seconds += log(line->own.seconds);
        t->log_floor_multiple += log(line->own.seconds / floor_of(r, line));
    }
    if (is_comparable(line)) {
        const double ratio = line->peer.seconds / line->own.seconds;
        t->compared++;
        t->log_ratio += log(ratio);
        t->log_analysis_ratio += log(line->peer.analysis_seconds / line->own.analysis_seconds);
        t->lowest_ratio = fmin(t->lowest_ratio, ratio);
    }
}

static void json_variant(variant v)
{
    json_text("routine", v.routine->name);
    json_text("type", type_names[v.type]);
    json_number("block", v.block);
    json_number("rhs", v.columns);
}

static void print_variant(const char *label, variant v)
{
    printf("%-24s %-15s %4s %5d %4d", label, v.routine->name, type_names[v.type], v.block,
           v.columns);
}

void report_begin(const report *r)
{
    if (r->json) {
        json_begin("run");
        json_text("version", baton_get_version());
        json_text("backend", baton_get_backend());
        json_text("peer", r->peer);
        json_text("values", "supplied");
        json_end();
        return;
    }
    printf("# Baton %s, %s back end. Times are in microseconds.\n", baton_get_version(),
           baton_get_backend());
    printf("# Each matrix keeps its pattern; its values are supplied, and diagonally dominant.\n");
    printf("# A line with other values says so.\n");
    printf("# Plan and buffer are in bytes, each with its share of the bound on it.\n");
    printf("%-24s %-15s %4s %5s %4s %9s %10s %7s %10s %10s %8s %7s", "matrix", "routine", "type",
           "block", "rhs", "rows", "entries", "levels", "analysis", "time", "/level", "GB/s");
    if (r->peer) {
        printf(" %10s %10s %6s", "analysis", r->peer, "ratio");
    }
    if (r->costs) {
        printf(" %9s %7s", "floor", "/floor");
    }
    printf(" %11s %4s %11s %4s  notes\n", "plan", "%", "buffer", "%");
    fflush(stdout);
}

static void json_measurement(const char *key, const measurement *m)
{
    json_open(key, "status", outcome_names[m->outcome]);
    if (m->outcome != OUTCOME_RIGHT) {
        json_text("cause", m->why.text);
    }
    if (was_timed(m)) {
        json_text("policy", m->policy);
        json_number("analysis_us", m->analysis_seconds * micro);
        json_number("time_us", m->seconds * micro);
        json_number("runs", m->runs);
        json_number("rows_checked", m->rows_checked);
    }
    json_close();
}

static void json_result(const report *r, const result *line)
{
    json_begin("result");
    json_text("matrix", line->input);
    json_variant(line->variant);
    json_number("rows", line->rows);
    json_number("entries", line->entries);
    json_number("added_diagonals", line->added_diagonals);
    json_measurement("baton", &line->own);
    if (was_timed(&line->own)) {
        json_number("levels", (double)line->plan.levels);
        json_number("us_per_level", line->own.seconds * micro / (double)line->plan.levels);
        json_number("gb_per_s", line->bytes / line->own.seconds / 1e9);
    }
    if (line->summary[0]) {
        json_text("object", line->summary);
        json_text("values", line->values ? line->values : "supplied");
    }
    if (has_buffer_bytes(line)) {
        json_number("buffer_bytes", (double)line->buffer_bytes);
        json_number("buffer_share", (double)line->buffer_bytes / line->buffer_bound);
    }
    if (has_plan_bytes(line)) {
        json_number("plan_bytes", (double)line->plan.bytes);
        json_number("plan_share", (double)line->plan.bytes / line->plan_bound);
    }
    if (r->costs) {
        json_number("floor_us", floor_of(r, line) * micro);
        json_number("floor_multiple", line->own.seconds / floor_of(r, line));
    }
    if (line->peer.outcome != OUTCOME_ABSENT) {
        json_measurement("peer", &line->peer);
    }
    if (is_comparable(line)) {
        json_number("ratio", line->peer.seconds / line->own.seconds);
    }
    json_end();
}

// A dash stands for a figure that was not measured.
static void print_figure(bool known, int width, int decimals, double figure)
{
    if (known) {
        printf(" %*.*f", width, decimals, figure);
    } else {
        printf(" %*s", width, "-");
    }
}

static void print_times(const measurement *m)
{
    print_figure(was_timed(m), 10, 0, m->analysis_seconds * micro);
    print_figure(was_timed(m), 10, 1, m->seconds * micro);
}

// The share is rounded up, so that 100 is within the bound.
static void print_bytes(bool known, size_t bytes, double bound)
{
    print_figure(known, 11, 0, (double)bytes);
    print_figure(known, 4, 0, ceil(100 * (double)bytes / bound));
}

static void print_notes(const report *r, const result *line)
{
    printf("  %s", line->own.outcome == OUTCOME_RIGHT ? "ok" : "FAILED: ");
    if (line->own.outcome != OUTCOME_RIGHT) {
        printf("%s", line->own.why.text);
    } else if (line->own.rows_checked < line->rows) {
        printf(" on a sample of %d rows", line->own.rows_checked);
    }
    if (line->added_diagonals > 0) {
        printf("; %d diagonal entries added", line->added_diagonals);
    }
    if (line->peer.outcome == OUTCOME_RIGHT && strcmp(line->peer.policy, "default") != 0) {
        printf("; %s", line->peer.policy);
    } else if (line->peer.outcome == OUTCOME_FAILED || line->peer.outcome == OUTCOME_WRONG) {
        printf("; %s FAILED: %s", r->peer, line->peer.why.text);
    }
    if (line->values) {
        printf("; %s values", line->values);
    }
    printf(line->summary[0] ? "; %s\n" : "%s\n", line->summary);
}

static void print_result(const report *r, const result *line)
{
    input_label label = label_input(line->input);
    char *suffix = strstr(label.text, ".mtx");
    if (suffix) {
        *suffix = '\0';
    }
    print_variant(label.text, line->variant);
    printf(" %9d %10d", line->rows, line->entries);
    const bool timed = was_timed(&line->own);
    print_figure(line->plan.levels > 0, 7, 0, (double)line->plan.levels);
    print_times(&line->own);
    print_figure(timed, 8, 3, line->own.seconds * micro / (double)line->plan.levels);
    print_figure(timed, 7, 1, line->bytes / line->own.seconds / 1e9);
    if (r->peer) {
        print_times(&line->peer);
        print_figure(is_comparable(line), 6, 2, line->peer.seconds / line->own.seconds);
    }
    if (r->costs) {
        const double least = floor_of(r, line);
        print_figure(isfinite(least), 9, 1, least * micro);
        print_figure(isfinite(least), 7, 2, line->own.seconds / least);
    }
    print_bytes(has_plan_bytes(line), line->plan.bytes, line->plan_bound);
    print_bytes(has_buffer_bytes(line), line->buffer_bytes, line->buffer_bound);
    print_notes(r, line);
    fflush(stdout);
}

void report_result(report *r, const result *line)
{
    tally *t = find_tally(r, line->variant, !input_path(line->input));
    if (t) {
        add_to_tally(r, t, line);
    } else {
        fprintf(stderr, "baton-bench: out of host memory for the means\n");
    }
    r->failed |= !t || line->own.outcome != OUTCOME_RIGHT;
    if (r->json) {
        json_result(r, line);
    } else {
        print_result(r, line);
    }
}

void report_unusable_input(report *r, const char *input, const failure *why)
{
    r->failed = true;
    fprintf(stderr, "baton-bench: %s: %s\n", input, why->text);
    if (r->json) {
        json_begin("error");
        json_text("matrix", input);
        json_text("cause", why->text);
        json_end();
    }
}

static void report_means(const report *r, const tally *t)
{
    const char *set = t->generated ? "generated" : "files";
    const double time = exp(t->log_seconds / t->timed) * micro;
    const double ratio = exp(t->log_ratio / t->compared);
    const double analysis_ratio = exp(t->log_analysis_ratio / t->compared);
    const double floor_multiple = exp(t->log_floor_multiple / t->timed);
    if (r->json) {
        json_begin("mean");
        json_text("set", set);
        json_variant(t->variant);
        json_number("matrices", t->inputs);
        json_number("timed", t->timed);
        json_number("time_us", time);
        json_number("compared", t->compared);
        json_number("ratio", ratio);
        json_number("lowest_ratio", t->lowest_ratio);
        json_number("analysis_ratio", analysis_ratio);
        if (r->costs) {
            json_number("floor_multiple", floor_multiple);
        }
        json_end();
        return;
    }
    print_variant(set, t->variant);
    printf(" %9d %9d", t->inputs, t->timed);
    print_figure(t->timed > 0, 10, 1, time);
    if (r->peer) {
        printf(" %9d", t->compared);
        print_figure(t->compared > 0, 6, 2, ratio);
        print_figure(t->compared > 0, 6, 2, t->lowest_ratio);
        print_figure(t->compared > 0, 14, 2, analysis_ratio);
    }
    if (r->costs) {
        print_figure(isfinite(floor_multiple), 7, 2, floor_multiple);
    }
    printf("\n");
}

void report_end(report *r)
{
    if (!r->json && r->tallies) {
        printf("\n%-24s %-15s %4s %5s %4s %9s %9s %10s%s%s\n", "geometric means", "routine", "type",
               "block", "rhs", "matrices", "timed", "time",
               r->peer ? "  compared  ratio lowest analysis ratio" : "",
               r->costs ? "  /floor" : "");
    }
    while (r->tallies) {
        tally *t = r->tallies;
        report_means(r, t);
        r->tallies = t->next;
        free(t);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "baton-bench: cannot write the results\n");
        r->failed = true;
    }
}
