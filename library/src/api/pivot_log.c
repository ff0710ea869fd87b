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
    int size_log2 = BT_RECORD_ARRAYS - 1;
    while (size_log2 > 0 && log->arrays[size_log2] == NULL &&
           (INT64_C(1) << (size_log2 - 1)) >= count) {
        size_log2--;
    }
    if (log->arrays[size_log2] == NULL) {
        void *memory = NULL;
        BT_TRY(bt_device_alloc(&memory, sizeof(bt_call_record) << size_log2));
        log->arrays[size_log2] = memory;
    }
    *records = log->arrays[size_log2];
    return rocsparse_status_success;
}

static rocsparse_status upload(bt_pivot_log *log, const bt_queue *queue, bt_pivot_result result,
                               const bt_call_record *records)
{
    if (result.recorded > 0) {
        BT_TRY(bt_pivot_log_reserve(log, result.recorded, &result.records));
        BT_TRY(bt_copy_to_device(queue, result.records, records,
                                 (size_t)result.recorded * sizeof *records));
    }
    log->latest = result;
    return rocsparse_status_success;
}

// NULL if there is no memory.
static bt_call_record *make_records(const bt_pivot_result *result, uint32_t missing)
{
    const size_t count = bt_pivot_answers(result);
    bt_call_record *records = calloc(count, sizeof *records);
    for (size_t i = 0; records != NULL && i < count; i++) {
        records[i] = bt_fresh_record(missing, BT_KERNEL_NONE, BT_FALLBACK_NONE);
    }
    return records;
}

static rocsparse_status download(const bt_queue *queue, const bt_pivot_result *result,
                                 bt_call_record *records)
{
    if (result->recorded == 0) {
        return bt_synchronize(queue);
    }
    return bt_copy_to_host(queue, records, result->records,
                           (size_t)result->recorded * sizeof *records);
}

rocsparse_status bt_pivot_log_start(bt_pivot_log *log, const bt_queue *queue,
                                    bt_pivot_result result, uint32_t missing)
{
    bt_call_record *records = make_records(&result, missing);
    const rocsparse_status status =
        records == NULL ? bt_no_host_memory() : upload(log, queue, result, records);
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
    for (int size_log2 = 0; size_log2 < BT_RECORD_ARRAYS; size_log2++) {
        bt_device_free(log->arrays[size_log2]);
    }
    if (log->link != NULL) {
        log->link->records = NULL;
    }
    bt_log_link_release(log->link);
    *log = (bt_pivot_log){0};
}

// On one row, a missing diagonal outranks a zero, and a zero outranks a near zero.
static bt_singularity first_of(const bt_pivot_result *result, bt_call_record record)
{
    rocsparse_singularity kind = rocsparse_singularity_symbolic;
    uint32_t row = record.missing;
    if (record.zero < row) {
        kind = rocsparse_singularity_numeric_exact;
        row = record.zero;
    }
    if (result->counts_near && record.near_zero < row) {
        kind = rocsparse_singularity_numeric_near;
        row = record.near_zero;
    }
    if (row == BT_NO_PIVOT) {
        return (bt_singularity){rocsparse_singularity_none, -1};
    }
    return (bt_singularity){kind, (int64_t)row + result->base};
}

rocsparse_status bt_pivots_each(const bt_queue *queue, const bt_pivot_result *result,
                                bt_singularity **each)
{
    const size_t count = bt_pivot_answers(result);
    bt_call_record *records = make_records(result, BT_NO_PIVOT);
    bt_singularity *answers = calloc(count, sizeof *answers);
    const rocsparse_status status =
        records == NULL || answers == NULL ? bt_no_host_memory() : download(queue, result, records);
    if (status == rocsparse_status_success) {
        for (size_t i = 0; i < count; i++) {
            answers[i] = first_of(result, records[result->recorded > 1 ? i : 0]);
        }
        *each = answers;
    } else {
        free(answers);
    }
    free(records);
    return status;
}

rocsparse_status bt_pivots_first(const bt_queue *queue, bt_pivot_result result, bool with_near,
                                 int64_t *position)
{
    result.counts_near = result.counts_near && with_near;
    bt_singularity *each = NULL;
    BT_TRY(bt_pivots_each(queue, &result, &each));
    *position = -1;
    for (size_t i = 0; i < bt_pivot_answers(&result); i++) {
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
