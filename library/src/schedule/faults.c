#include "schedule/faults.h"

#include "runtime/pattern_copy.h"
#include "schedule/lines.h"

#include <inttypes.h>

static void log_first_fault(const bt_pattern *pattern, rocsparse_status status)
{
    bt_lines lines;
    (void)bt_lines_open(pattern, &lines);
    bt_line_fault fault = lines.fault;
    if (status == rocsparse_status_requires_sorted_storage && !lines.sorted) {
        fault = (bt_line_fault){lines.first_unsorted, "is not sorted"};
    }
    if (fault.cause != NULL) {
        (void)bt_fail(status, "analysis: %s %" PRId64 " %s",
                      pattern->format == BT_CSC ? "column" : "row", fault.line + pattern->base,
                      fault.cause);
    }
    bt_lines_close(&lines);
}

rocsparse_status bt_explain_refusal(const bt_queue *queue, const bt_pattern *pattern,
                                    rocsparse_status status)
{
    const bool blames_pattern = status == rocsparse_status_invalid_value ||
                                status == rocsparse_status_requires_sorted_storage;
    bt_pattern copy = {0};
    if (blames_pattern && bt_pattern_fetch(queue, pattern, &copy) == rocsparse_status_success) {
        log_first_fault(&copy, status);
    }
    bt_pattern_free(&copy);
    return status;
}
