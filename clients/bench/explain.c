#include "bench/explain.h"

#include "bench/json.h"
#include "bench/profile.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { MOST_LEVEL_LINES = 16, PATH_ENDS_SHOWN = 6 };

static void print_time(int width, double nanoseconds)
{
    if (isnan(nanoseconds)) {
        printf("%*s", width, "-");
    } else {
        printf("%*.1f us", width - 3, nanoseconds / 1e3);
    }
}

static void print_path(const baton_report *r)
{
    printf("  critical path  rows");
    for (int64_t level = 0; level < r->levels; level++) {
        if (level < PATH_ENDS_SHOWN || level >= r->levels - PATH_ENDS_SHOWN) {
            printf(" %" PRId64, r->critical_path[level] + 1);
        } else if (level == PATH_ENDS_SHOWN) {
            printf(" ...");
        }
    }
    printf("\n");
}

static void print_levels(const baton_report *r)
{
    const int groups = count_groups(r, MOST_LEVEL_LINES);
    printf("\n  %15s %10s %14s %11s\n", "levels", "width", "without slack", "mean slack");
    for (int k = 0; k < groups; k++) {
        const level_group group = group_levels(r, k, groups);
        char label[48];
        if (group.end - group.begin > 1) {
            snprintf(label, sizeof label, "%" PRId64 "-%" PRId64, group.begin + 1, group.end);
        } else {
            snprintf(label, sizeof label, "%" PRId64, group.end);
        }
        printf("  %15s %10.0f %14.0f %11.2f\n", label, group.width, group.critical_width,
               group.slack);
    }
}

static void print_candidates(const baton_report *r)
{
    printf("\n  %-8s %-7s %5s %12s  reason\n", "", "plan", "parts", "predicted");
    for (int k = 0; r->candidates[k]; k++) {
        const baton_candidate *candidate = r->candidates[k];
        printf("  %-8s %-7s ", k == 0 ? "chosen" : "rejected", candidate->name);
        if (candidate->parts > 0) {
            printf("%5" PRId64 " ", candidate->parts);
        } else {
            printf("%5s ", "-");
        }
        print_time(12, candidate->predicted_ns);
        printf("  %s\n", candidate->reason);
    }
    printf("  %-23s", "floor");
    print_time(12, r->floor_ns);
    printf("\n\n");
}

static void print_solve(const explained_solve *solve)
{
    const baton_report *r = solve->report;
    printf("%s, %s, %s back end\n", solve->input, solve->routine, baton_get_backend());
    printf("  size           %" PRId64 " rows, %" PRId64 " dependencies, %" PRId64 " levels\n",
           r->rows, r->dependencies, r->levels);
    printf("  bytes          plan %zu, buffer %zu, moved by a solve %zu\n", r->plan_bytes,
           solve->buffer_bytes, r->moved_bytes);
    print_path(r);
    print_levels(r);
    print_candidates(r);
    for (int k = 0; r->remarks[k]; k++) {
        printf("  - %s\n", r->remarks[k]);
    }
    printf("\n");
}

static void begin_record(const char *record, const explained_solve *solve)
{
    json_begin(record);
    json_text("matrix", solve->input);
    json_text("routine", solve->routine);
}

static void json_levels(const explained_solve *solve)
{
    const baton_report *r = solve->report;
    for (int64_t level = 0; level < r->levels; level++) {
        begin_record("level", solve);
        json_number("level", (double)level + 1);
        json_number("width", (double)r->widths[level]);
        json_number("critical_width", (double)r->critical_widths[level]);
        json_number("mean_slack", r->mean_slack[level]);
        json_number("critical_row", (double)r->critical_path[level] + 1);
        json_end();
    }
}

static void json_solve(const explained_solve *solve)
{
    const baton_report *r = solve->report;
    begin_record("report", solve);
    json_text("backend", baton_get_backend());
    json_number("rows", (double)r->rows);
    json_number("dependencies", (double)r->dependencies);
    json_number("levels", (double)r->levels);
    json_number("plan_bytes", (double)r->plan_bytes);
    json_number("buffer_bytes", (double)solve->buffer_bytes);
    json_number("moved_bytes", (double)r->moved_bytes);
    json_number("floor_us", r->floor_ns / 1e3);
    json_text("choice", r->forced ? "forced" : "auto");
    json_end();
    for (int k = 0; r->candidates[k]; k++) {
        begin_record("candidate", solve);
        json_text("plan", r->candidates[k]->name);
        json_text("verdict", k == 0 ? "chosen" : "rejected");
        json_number("parts", (double)r->candidates[k]->parts);
        json_number("predicted_us", r->candidates[k]->predicted_ns / 1e3);
        json_text("reason", r->candidates[k]->reason);
        json_end();
    }
    for (int k = 0; r->remarks[k]; k++) {
        begin_record("remark", solve);
        json_text("text", r->remarks[k]);
        json_end();
    }
    json_levels(solve);
}

static bool fetch_report(const workload *w, bool upper, explained_solve *solve, failure *why)
{
    operation op;
    const bool fetched =
        workload_analyse(w, upper, &op, why) &&
        library_succeeded(baton_get_report(op.handle, op.info, rocsparse_operation_none,
                                           fill_mode_of(upper), &solve->report),
                          "making the report", why);
    solve->buffer_bytes = op.buffer_bytes;
    operation_close(&op);
    return fetched;
}

static void show(const settings *s, const explained_solve *solves, int count)
{
    if (s->svg) {
        draw_profiles(solves, count);
        return;
    }
    for (int k = 0; k < count; k++) {
        (s->json ? json_solve : print_solve)(&solves[k]);
    }
}

bool explain(const settings *s, const char *input, const workload *w, failure *why)
{
    explained_solve solves[LONGEST_LIST] = {0};
    int count = 0;
    bool fetched = true;
    for (; fetched && count < s->routines.count; count++) {
        const routine *r = &all_routines[s->routines.items[count]];
        solves[count] = (explained_solve){.input = input, .routine = r->name};
        fetched = fetch_report(w, r->upper, &solves[count], why);
    }
    if (fetched) {
        show(s, solves, count);
    }
    for (int k = 0; k < count; k++) {
        baton_destroy_report(solves[k].report);
    }
    return fetched;
}
