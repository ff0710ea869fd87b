#include "support/path.h"

#include "support/environment.h"
#include "support/report.h"
#include "support/shapes.h"

#include <stdlib.h>
#include <string.h>

#ifdef BATON_BACKEND_CPU
#include "support/threads.h"

void ask_for_kernel(const char *kernel)
{
    if (strstr(kernel, "threads") != NULL) {
        set_environment("BATON_CPU_SCHEDULE", "threads");
        set_thread_count(omp_get_max_threads() > 1 ? omp_get_max_threads() : 2);
    } else if (strstr(kernel, "loop") != NULL) {
        set_environment("BATON_CPU_SCHEDULE", "serial");
    } else {
        skip_test("the kernel is a GPU's");
    }
}

#else

// The costs move each threshold so far that neither the device nor the size matters.
static const struct {
    const char *kernel;
    const char *plan;
    bool only_by_value;
    const char *costs;
} requests[] = {
    {"slices", "slices", false, "prefetch_waves 0.001"},
    {"prefetching slices", "slices", false, "prefetch_waves 1e6"},
    {"cells", "bands", false, ""},
    {"one cell", "bands", false, ""},
    {"cluster", "bands", true, ""},
    {"supernodes", "auto", false,
     "supernode_terms 0.001\n supernode_crossing 0\n supernode_row 0\n supernode_round 0\n step "
     "1e6"},
    {"block slices", "slices", false, "wide_columns 1e6"},
    {"block bands", "bands", true, "wide_columns 1e6"},
    {"wide slices", "slices", true, "busy_lanes 0.001\n transposed_unknowns 1e9"},
    {"transposing passes", "slices", false, "busy_lanes 0.001\n transposed_unknowns 0.001"},
    {"diagonal", "slices", false, ""},
    {"entrywise slices", "slices", true, "term 0\n late_waves 1e6"},
    {"entrywise cells", "bands", true, "term 0"},
    {"bordered slices", "slices", true, ""},
    {"bordered bands", "bands", true, ""},
    {"rowwise", "slices", false, "term 1e9\n stagger_waves 0.001"},
    {"short rowwise", "slices", false, "term 1e9"},
};

void ask_for_kernel(const char *kernel)
{
    for (int k = 0; k < COUNT_OF(requests); ++k) {
        if (strcmp(kernel, requests[k].kernel) != 0) {
            continue;
        }
        // Tiles are cells too, so a run that asks for them keeps them.
        const char *plan = getenv("BATON_PLAN");
        if (strstr(kernel, "cells") == NULL || plan == NULL || strcmp(plan, "tiles") != 0) {
            set_environment("BATON_PLAN", requests[k].plan);
        }
        if (requests[k].only_by_value) {
            set_environment("BATON_HANDOFF", "value");
        }
        set_environment("BATON_CLUSTER", strcmp(kernel, "cluster") == 0 ? "on" : "off");
        set_costs(requests[k].costs);
        return;
    }
    FAIL("no GPU kernel is called '%s'", kernel);
}

#endif

job *run_on_kernel(const char *kernel, const options *o, const pattern *blocks)
{
    ask_for_kernel(kernel);
    const pattern mirrored = pattern_for(o, blocks);
    job *j = analysed_afresh(o, &mirrored);
    job_run(j);
    EXPECT_KERNEL(j->arguments.handle, kernel);
    return j;
}

// The report mentions clusters only on a device that has them.
bool has_clusters(void)
{
    const pattern a = band_pattern(3, 1, 1);
    const baton_report *report = report_on(analysed_afresh(&(options){.routine = CSRSV}, &a));
    return has_remark(report, "cluster:") || has_remark(report, "no cluster:");
}
