// A job's schedule report, which is destroyed with the scope.
#pragma once

#include "support/job.h"

#include <baton.h>
#include <string.h>

static inline void destroy_report(void *report)
{
    EXPECT_SUCCESS(baton_destroy_report(report));
}

static inline const baton_report *report_on(const job *j)
{
    const baton_report *report = NULL;
    EXPECT_SUCCESS(baton_get_report(j->arguments.handle, j->arguments.info, j->arguments.operation,
                                    j->options.upper, &report));
    defer(destroy_report, (void *)report);
    return report;
}

static inline bool has_remark(const baton_report *report, const char *start)
{
    for (const char *const *text = report->remarks; *text != NULL; ++text) {
        if (strncmp(*text, start, strlen(start)) == 0) {
            return true;
        }
    }
    return false;
}
