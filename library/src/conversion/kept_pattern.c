#include "conversion/kept_pattern.h"

#include "conversion/inspect_loops.h"
#include "runtime/pattern_copy.h"

rocsparse_status bt_keep_pattern(const bt_queue *queue, const bt_pattern *pattern,
                                 bt_kept_pattern *kept)
{
    char *major = NULL;
    char *minor = NULL;
    *kept = (bt_kept_pattern){0};
    BT_TRY(bt_arena_open_for_plan(queue, &kept->memory));
    BT_TRY(BT_TAKE(&kept->memory, BT_ARRAY(kept->agrees, 1),
                   BT_ARRAY(major, bt_major_bytes(pattern)),
                   BT_ARRAY(minor, bt_minor_bytes(pattern))));
    BT_TRY(bt_copy_on_device(queue, major, pattern->major.data, bt_major_bytes(pattern)));
    BT_TRY(bt_copy_on_device(queue, minor, pattern->minor.data, bt_minor_bytes(pattern)));
    kept->pattern = *pattern;
    kept->pattern.major.data = major;
    kept->pattern.minor.data = minor;
    return bt_synchronize(queue); // the copy may be read on any stream
}

bool bt_patterns_resemble(const bt_pattern *one, const bt_pattern *another)
{
    return one->format == another->format && one->rows == another->rows &&
           one->columns == another->columns && one->entries == another->entries &&
           one->base == another->base && one->major.wide == another->major.wide &&
           one->minor.wide == another->minor.wide;
}

rocsparse_status bt_recognize_pattern(const bt_queue *queue, const bt_kept_pattern *kept,
                                      const bt_pattern *given, bool *is_same)
{
    *is_same = false;
    if (kept->agrees == NULL || !bt_patterns_resemble(&kept->pattern, given)) {
        return rocsparse_status_success;
    }
    const int64_t majors = bt_major_count(given);
    const bt_comparison_work work = {majors > given->entries ? majors : given->entries, majors,
                                     kept->pattern, *given, kept->agrees};
    uint32_t agrees = 0;
    BT_TRY(bt_refuse_capture(queue));
    BT_TRY(bt_fill_bytes(queue, kept->agrees, 0xff, sizeof agrees));
    BT_TRY(BT_LOOP(queue, compare_indices, &work));
    BT_TRY(bt_copy_to_host(queue, &agrees, kept->agrees, sizeof agrees));
    *is_same = agrees != 0;
    return rocsparse_status_success;
}

void bt_kept_pattern_free(bt_kept_pattern *kept)
{
    bt_arena_free(&kept->memory);
    *kept = (bt_kept_pattern){0};
}
