#include "bench/explain.h"
#include "bench/precond_routines.h"
#include "bench/prepared_input.h"
#include "bench/report.h"
#include "common/arguments.h"
#include "common/progress.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    settings settings;
    device device;
    staging_area staging;
    void *own;
    void *peer; // NULL if there is none
    device_costs costs;
    report report;
    bool rehearsing;
} bench;

static void run_job(const bench *b, const prepared_input *input, workload *w, result *line)
{
    const routine *r = line->variant.routine;
    const double budget = b->rehearsing ? 0 : b->settings.budget;
    if (r->object != NO_OBJECT) {
        const precond_case c = {w,
                                &input->valued,
                                input->has_own_values,
                                b->settings.words.text,
                                b->peer ? peer_contender : NULL,
                                b->peer,
                                budget};
        time_precond_routine(&c, line);
        return;
    }
    job work = {.kind = r->kind, .upper = r->upper, .columns = line->variant.columns};
    if (job_allocate(&work, w, &line->own.why) &&
        workload_plan(w, r->upper, &line->plan, &line->own.why) &&
        job_buffer_bytes(&work, w, &line->buffer_bytes, &line->own.why)) {
        line->plan_bound = plan_bound(&w->a);
        line->buffer_bound = buffer_bound(&work);
        line->bytes = job_bytes(&work, w);
        line->own = measure(&baton_contender, b->own, &work, w, budget);
        if (b->peer) {
            line->peer = measure(peer_contender, b->peer, &work, w, budget);
        }
    }
    job_release(&work);
}

static workload workload_for(const bench *b, const prepared_input *input, device_matrix layout)
{
    workload w = {.device = &b->device, .staging = b->staging, .a = layout};
    w.values = (timing_values){&input->pattern, input->degrees, layout.block,
                               type_is_complex(layout.type), NULL};
    return w;
}

static void explain_input(bench *b, const prepared_input *input)
{
    workload w = workload_for(b, input, (device_matrix){.type = TYPE_D, .block = 1});
    failure why;
    if (!workload_upload(&w, &why) || !explain(&b->settings, input->name, &w, &why)) {
        report_unusable_input(&b->report, input->name, &why);
    }
    device_matrix_destroy(&w.a);
}

// Runs the chosen routines that take this layout of the matrix, on one upload.
static void run_layout(bench *b, const prepared_input *input, device_matrix layout)
{
    const settings *s = &b->settings;
    workload w = workload_for(b, input, layout);
    result blank = {.input = input->name,
                    .rows = input->pattern.rows,
                    .entries = matrix_entries(&input->pattern),
                    .added_diagonals = input->added_diagonals,
                    .own.outcome = OUTCOME_FAILED};
    bool tried = false;
    bool uploaded = false;
    for (int k = 0; k < s->routines.count; k++) {
        const routine *r = &all_routines[s->routines.items[k]];
        if (r->blocked != layout.blocked) {
            continue;
        }
        uploaded = tried ? uploaded : workload_upload(&w, &blank.own.why);
        tried = true;
        const number_list columns = r->kind == JOB_MULTISOLVE ? s->columns : (number_list){{1}, 1};
        for (int c = 0; c < columns.count; c++) {
            result line = blank;
            line.variant = (variant){r, layout.type, layout.block, columns.items[c]};
            if (uploaded) {
                show_progress("timing %s", r->name);
                run_job(b, input, &w, &line);
            }
            clear_progress();
            if (!b->rehearsing) {
                report_result(&b->report, &line);
            }
        }
    }
    device_matrix_destroy(&w.a);
}

static void run_layouts(bench *b, const prepared_input *input)
{
    const settings *s = &b->settings;
    for (int t = 0; t < s->types.count; t++) {
        device_matrix layout = {.type = (scalar_type)s->types.items[t], .block = 1};
        run_layout(b, input, layout);
        layout.blocked = true;
        layout.column_major = s->column_major;
        for (int k = 0; k < s->blocks.count; k++) {
            layout.block = s->blocks.items[k];
            run_layout(b, input, layout);
        }
    }
}

static void run_input(bench *b, const prepared_input *input)
{
    set_progress_subject(input->name);
    clear_progress();
    if (!input->degrees) {
        report_unusable_input(&b->report, input->name, &input->why);
    } else if (b->settings.explain) {
        explain_input(b, input);
    } else {
        run_layouts(b, input);
    }
}

static void run_inputs(bench *b, char *const *names, size_t count)
{
    prepared_input inputs[MOST_INPUTS_AT_ONCE];
    set_progress_subject(names[0]);
    show_progress("loading");
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (size_t k = 0; k < count; k++) {
        prepare_input(names[k], uses_object(&b->settings), &inputs[k]);
    }
    for (size_t k = 0; k < count; k++) {
        run_input(b, &inputs[k]);
        prepared_input_destroy(&inputs[k]);
    }
}

static bool find_floor(bench *b, failure *why)
{
    if (!measure_costs(&b->device, &b->costs, why)) {
        return false;
    }
    print_costs(&b->costs, b->settings.json);
    b->report.costs = &b->costs;
    return true;
}

static bool start_contenders(bench *b, failure *why)
{
    b->staging.bytes = (size_t)128 << 20U;
    if (!hip_succeeded(hipHostMalloc(&b->staging.data, b->staging.bytes, 0),
                       "allocating host memory", why)) {
        return false;
    }
    b->own = baton_contender.start(&b->device, why);
    b->report.json = b->settings.json;
    if (b->own && peer_contender && !b->settings.without_peer && !b->settings.explain) {
        b->report.peer = peer_contender->name;
        b->peer = peer_contender->start(&b->device, why);
        return b->peer || FAIL(why, "%s; --no-peer runs without it", why->text);
    }
    return b->own != NULL;
}

static void stop(bench *b)
{
    if (b->peer) {
        peer_contender->stop(b->peer);
    }
    if (b->own) {
        baton_contender.stop(b->own);
    }
    if (b->staging.data) {
        (void)hipHostFree(b->staging.data);
    }
    device_close(&b->device);
}

static void prepare_to_time(bench *b)
{
    report_begin(&b->report);
    // A GPU library loads its code at first use, which the first input should not pay for.
    if (IS_GPU_BUILD) {
        b->rehearsing = true;
        run_inputs(b, (char *[]){"s5:4"}, 1);
        b->rehearsing = false;
    }
}

static int run(bench *b)
{
    failure why;
    const bool has_inputs = b->settings.inputs.count > 0;
    if (!device_open(&b->device, &why) || (b->settings.floor && !find_floor(b, &why)) ||
        (has_inputs && !start_contenders(b, &why))) {
        fprintf(stderr, "baton-bench: %s\n", why.text);
        return EXIT_FAILURE;
    }
    if (has_inputs && !b->settings.explain) {
        prepare_to_time(b);
    }
    const input_list *inputs = &b->settings.inputs;
    for (size_t first = 0, count = 0; first < inputs->count; first += count) {
        count = inputs_at_once(inputs, first);
        run_inputs(b, inputs->names + first, count);
    }
    report_end(&b->report);
    return b->report.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    bench b = {0};
    failure why;
    int status = EXIT_SUCCESS;
    if (!parse_settings(argc, argv, &b.settings, &why)) {
        fprintf(stderr, "baton-bench: %s\nSee baton-bench --help.\n", why.text);
        status = EXIT_USAGE;
    } else if (b.settings.help) {
        fputs(bench_help, stdout);
    } else {
        status = run(&b);
        stop(&b);
    }
    input_list_destroy(&b.settings.inputs);
    return status;
}
