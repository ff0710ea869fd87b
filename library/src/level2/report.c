#include "level2/report_levels.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_REMARKS = 8, LONGEST_REMARK = 200 };

// A row is remarked on if it has this many dependencies, and this many times the mean.
enum { LONG_ROW = 256, LONG_ROW_RATIO = 16 };

// The public part comes first, and points into the rest.
typedef struct {
    baton_report shown;
    bt_level_table table;
    bt_explanation explanation;
    const baton_candidate *candidates[BT_MOST_CANDIDATES + 1];
    const char *remarks[MOST_REMARKS + 1];
    char texts[MOST_REMARKS][LONGEST_REMARK];
    int remark_count;
} whole_report;

__attribute__((format(printf, 2, 3))) static void remark(whole_report *report, const char *format,
                                                         ...)
{
    if (report->remark_count < MOST_REMARKS) {
        char *text = report->texts[report->remark_count];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(text, LONGEST_REMARK, format, arguments);
        va_end(arguments);
        report->remarks[report->remark_count++] = text;
    }
}

// Rounded down, so that 100 means all.
static int percent_of_rows(const baton_report *shown, int64_t rows)
{
    return (int)(100 * rows / shown->rows);
}

static void find_floor(whole_report *report)
{
    const bt_explanation *costs = &report->explanation;
    baton_report *shown = &report->shown;
    if (costs->bandwidth == 0) {
        shown->floor_ns = NAN;
        remark(report, "no floor: this back end has no figures for a launch or for bandwidth");
        return;
    }
    const double waiting = (double)shown->levels * costs->handoff;
    const double moving = (double)shown->moved_bytes / costs->bandwidth;
    shown->floor_ns = costs->launch + fmax(waiting, moving);
    const char *bound = waiting > moving ? "latency" : "bandwidth";
    remark(report,
           "%s-bound: in the floor, the launch takes %.1f us, the hand-offs %.1f us and moving "
           "the bytes %.1f us",
           costs->launch > fmax(waiting, moving) ? "launch" : bound, costs->launch / 1e3,
           waiting / 1e3, moving / 1e3);
}

static void remark_on_levels(whole_report *report)
{
    const baton_report *shown = &report->shown;
    int64_t narrow = 0;
    int64_t critical = 0;
    for (int64_t level = 0; level < shown->levels; level++) {
        narrow += shown->widths[level] < report->explanation.wave_size ? shown->widths[level] : 0;
        critical += shown->critical_widths[level];
    }
    if (shown->levels == 1) {
        remark(report, "diagonal: no row waits for another");
        return;
    }
    if (shown->levels == shown->rows) {
        remark(report, "sequential: each row waits for the one before");
        return;
    }
    if (2 * narrow >= shown->rows) {
        remark(report, "narrow: %d%% of rows lie in levels narrower than one wave of %d",
               percent_of_rows(shown, narrow), report->explanation.wave_size);
    }
    if (critical == shown->rows) {
        remark(report, "no slack: every row lies on a longest chain");
    } else {
        remark(report, "slack: %d%% of rows lie on a longest chain, and the others can be put off",
               percent_of_rows(shown, critical));
    }
}

static void remark_on_rows(whole_report *report, const bt_triangle_facts *facts)
{
    const double mean = (double)facts->dependencies / (double)facts->rows;
    if (facts->longest_row >= LONG_ROW && (double)facts->longest_row >= LONG_ROW_RATIO * mean) {
        remark(report, "uneven: the longest row has %" PRId64 " dependencies, and the mean is %.1f",
               facts->longest_row, mean);
    }
}

static void list_candidates(whole_report *report)
{
    const bt_explanation *explanation = &report->explanation;
    int listed = 1;
    for (int k = 0; k < explanation->count; k++) {
        report->candidates[k == explanation->chosen ? 0 : listed++] = &explanation->candidates[k];
    }
}

// The triangle with its diagonal, in CSR with 32-bit indices, and the two vectors.
static size_t moved_bytes(const bt_triangle_facts *facts)
{
    const size_t rows = (size_t)facts->rows;
    const size_t entries = rows + (size_t)facts->dependencies;
    return (entries + rows + 1) * sizeof(int32_t) + (entries + 2 * rows) * sizeof(double);
}

static void compose(whole_report *report, const bt_plan *plan, bool of_blocks)
{
    const bt_triangle_facts *facts = bt_plan_describe(plan);
    report->shown = (baton_report){
        .rows = facts->rows,
        .dependencies = facts->dependencies,
        .levels = facts->levels,
        .widths = report->table.widths,
        .critical_widths = report->table.critical_widths,
        .mean_slack = report->table.mean_slack,
        .critical_path = report->table.critical_path,
        .plan_bytes = bt_plan_bytes(plan),
        .moved_bytes = moved_bytes(facts),
        .forced = report->explanation.forced,
        .candidates = report->candidates,
        .remarks = report->remarks,
    };
    list_candidates(report);
    find_floor(report);
    remark_on_levels(report);
    remark_on_rows(report, facts);
    if (report->explanation.cluster > 0) {
        remark(report, "cluster: the solve runs in one of %d workgroups: %s",
               report->explanation.cluster, report->explanation.on_cluster);
    } else if (report->explanation.on_cluster != NULL) {
        remark(report, "no cluster: %s", report->explanation.on_cluster);
    }
    if (of_blocks) {
        remark(report, "blocks: %s", report->explanation.on_blocks);
    }
    remark(report, "times are predictions, not measurements: %s", report->explanation.basis);
}

rocsparse_status bt_report_create(const bt_queue *queue, const bt_plan *plan, bool of_blocks,
                                  const baton_report **report)
{
    whole_report *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return bt_no_memory_to_report();
    }
    const rocsparse_status status = bt_level_table_create(queue, plan, &made->table);
    if (status == rocsparse_status_success) {
        made->explanation = bt_plan_explain(queue, plan);
        compose(made, plan, of_blocks);
        *report = &made->shown;
    } else {
        bt_report_destroy(&made->shown);
    }
    return status;
}

void bt_report_destroy(const baton_report *report)
{
    whole_report *whole = (whole_report *)report;
    if (whole != NULL) {
        bt_level_table_free(&whole->table);
        free(whole);
    }
}
