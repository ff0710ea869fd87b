#include "api/pivot_log.h"

#include "api/check.h"

#include <hip/hip_runtime_api.h>

#include <inttypes.h>
#include <stdlib.h>

bt_log_link *bt_log_link_retain(bt_log_link *link)
{
    if (link != NULL) {
        atomic_fetch_add(&link->users, 1);
    }
    return link;
}

void bt_log_link_release(bt_log_link *link)
{
    if (link != NULL && atomic_fetch_sub(&link->users, 1) == 1) {
        free(link);
    }
}

rocsparse_status bt_pivot_log_reserve(bt_pivot_log *log, int64_t count, bt_call_record **records)
{
    if (log->link == NULL) {
        log->link = bt_log_link_retain(calloc(1, sizeof *log->link));
        if (log->link == NULL) {
            return bt_no_host_memory();
        }
    }
    int block = BT_PIVOT_BLOCKS - 1;
    while (block > 0 && log->blocks[block] == NULL && (INT64_C(1) << (block - 1)) >= count) {
        block--;
    }
    if (log->blocks[block] == NULL) {
        void *memory = NULL;
        BT_TRY(bt_device_alloc(&memory, sizeof(bt_call_record) << block));
        log->blocks[block] = memory;
    }
    *records = log->blocks[block];
    return rocsparse_status_success;
}

static rocsparse_status upload(bt_pivot_log *log, const bt_queue *queue, bt_pivot_report report,
                               const bt_call_record *records)
{
    if (report.recorded > 0) {
        BT_TRY(bt_pivot_log_reserve(log, report.recorded, &report.records));
        BT_TRY(bt_copy_to_device(queue, report.records, records,
                                 (size_t)report.recorded * sizeof *records));
    }
    log->latest = report;
    return rocsparse_status_success;
}

// NULL if there is no memory.
static bt_call_record *make_records(const bt_pivot_report *report, uint32_t missing)
{
    const size_t count = bt_pivot_answers(report);
    bt_call_record *records = calloc(count, sizeof *records);
    for (size_t i = 0; records != NULL && i < count; i++) {
        records[i] = bt_fresh_record(missing, BT_KERNEL_NONE, BT_FALLBACK_NONE);
    }
    return records;
}

static rocsparse_status download(const bt_queue *queue, const bt_pivot_report *report,
                                 bt_call_record *records)
{
    if (report->recorded == 0) {
        return bt_synchronize(queue);
    }
    return bt_copy_to_host(queue, records, report->records,
                           (size_t)report->recorded * sizeof *records);
}

rocsparse_status bt_pivot_log_start(bt_pivot_log *log, const bt_queue *queue,
                                    bt_pivot_report report, uint32_t missing)
{
    bt_call_record *records = make_records(&report, missing);
    const rocsparse_status status =
        records == NULL ? bt_no_host_memory() : upload(log, queue, report, records);
    free(records);
    return status;
}

rocsparse_status bt_pivot_log_copy(bt_pivot_log *log, const bt_pivot_log *source)
{
    if (source->latest.recorded == 0) {
        log->latest = source->latest;
        return rocsparse_status_success;
    }
    // The stream that writes the source is unknown, and may be gone.
    BT_TRY(bt_runtime_status(hipDeviceSynchronize(), "waiting for the device"));
    const bt_queue queue = {.stream = NULL};
    bt_call_record *records = make_records(&source->latest, BT_NO_PIVOT);
    rocsparse_status status =
        records == NULL ? bt_no_host_memory() : download(&queue, &source->latest, records);
    if (status == rocsparse_status_success) {
        status = upload(log, &queue, source->latest, records);
    }
    free(records);
    return status;
}

void bt_pivot_log_clear(bt_pivot_log *log)
{
    for (int block = 0; block < BT_PIVOT_BLOCKS; block++) {
        bt_device_free(log->blocks[block]);
    }
    if (log->link != NULL) {
        log->link->records = NULL;
    }
    bt_log_link_release(log->link);
    *log = (bt_pivot_log){0};
}

// On one row, a missing diagonal outranks a zero, and a zero outranks a near zero.
static bt_singularity first_of(const bt_pivot_report *report, bt_call_record record)
{
    rocsparse_singularity kind = rocsparse_singularity_symbolic;
    uint32_t row = record.missing;
    if (record.zero < row) {
        kind = rocsparse_singularity_numeric_exact;
        row = record.zero;
    }
    if (report->counts_near && record.near_zero < row) {
        kind = rocsparse_singularity_numeric_near;
        row = record.near_zero;
    }
    if (row == BT_NO_PIVOT) {
        return (bt_singularity){rocsparse_singularity_none, -1};
    }
    return (bt_singularity){kind, (int64_t)row + report->base};
}

rocsparse_status bt_pivots_each(const bt_queue *queue, const bt_pivot_report *report,
                                bt_singularity **each)
{
    const size_t count = bt_pivot_answers(report);
    bt_call_record *records = make_records(report, BT_NO_PIVOT);
    bt_singularity *answers = calloc(count, sizeof *answers);
    const rocsparse_status status =
        records == NULL || answers == NULL ? bt_no_host_memory() : download(queue, report, records);
    if (status == rocsparse_status_success) {
        for (size_t i = 0; i < count; i++) {
            answers[i] = first_of(report, records[report->recorded > 1 ? i : 0]);
        }
        *each = answers;
    } else {
        free(answers);
    }
    free(records);
    return status;
}

rocsparse_status bt_pivots_first(const bt_queue *queue, bt_pivot_report report, bool with_near,
                                 int64_t *position)
{
    report.counts_near = report.counts_near && with_near;
    bt_singularity *each = NULL;
    BT_TRY(bt_pivots_each(queue, &report, &each));
    *position = -1;
    for (size_t i = 0; i < bt_pivot_answers(&report); i++) {
        if (each[i].position >= 0 && (*position < 0 || each[i].position < *position)) {
            *position = each[i].position;
        }
    }
    free(each);
    return rocsparse_status_success;
}

rocsparse_status bt_zero_pivot_status(const char *caller, int64_t position)
{
    if (position < 0) {
        return rocsparse_status_success;
    }
    return bt_refuse(rocsparse_status_zero_pivot, caller,
                     "the pivot of row %" PRId64 " is missing or zero", position);
}
