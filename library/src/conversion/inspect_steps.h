// The steps of inspect_loops.h.
#pragma once

#include "common/item.h"
#include "conversion/inspect_loops.h"

BT_STEP void note_finding(const bt_inspection_work *work, bt_finding kind, bool found, int64_t row)
{
    note_least(work->first_rows + kind, found, row);
}

BT_STEP void inspect_pointers(const bt_inspection_work *work, int64_t row)
{
    const int32_t *pointers = (const int32_t *)work->of.pattern.major.data;
    const bool starts_wrong = row == 0 && pointers[0] != work->of.pattern.base;
    note_finding(work, BT_BAD_POINTER, starts_wrong || pointers[row] > pointers[row + 1], row);
}

BT_STEP uint32_t findings_in_value(const bt_values *values, int64_t entry)
{
    if (!values->data) {
        return 0;
    }
    const any_value value = load_any(values->data, values->type, entry);
    if (fabs(value.re) == INFINITY || fabs(value.im) == INFINITY) {
        return 1U << BT_INFINITE_VALUE;
    }
    return is_finite_any(value) ? 0 : 1U << BT_NAN_VALUE;
}

// Pointers that span the entries and never fall stay within them.
BT_STEP void inspect_entries(const bt_inspection_work *work, int64_t row)
{
    if (work->first_rows[BT_BAD_POINTER] != BT_NO_PIVOT) {
        return;
    }
    const bt_pattern *pattern = &work->of.pattern;
    const int32_t *pointers = (const int32_t *)pattern->major.data;
    const int32_t end = pointers[row + 1] - pattern->base;
    uint32_t kinds = 1U << BT_LACKING_DIAGONAL;
    int64_t previous = INT64_MIN;
    for (int32_t entry = pointers[row] - pattern->base; entry < end; entry++) {
        const int64_t column =
            (int64_t)((const int32_t *)pattern->minor.data)[entry] - pattern->base;
        kinds |= (uint32_t)(column < 0 || column >= pattern->columns) << BT_COLUMN_OUT_OF_RANGE;
        kinds |= (uint32_t)(column == previous) << BT_REPEATED_COLUMN;
        kinds |= (uint32_t)(column < previous) << BT_FALLING_COLUMN;
        kinds |= (uint32_t)(work->of.upper ? column < row : column > row) << BT_OTHER_TRIANGLE;
        kinds |= findings_in_value(&work->of.values, entry);
        kinds &= ~((uint32_t)(column == row) << BT_LACKING_DIAGONAL);
        previous = column;
    }
    for (int kind = BT_COLUMN_OUT_OF_RANGE; kind < BT_FINDING_COUNT; kind++) {
        note_finding(work, (bt_finding)kind, (kinds >> kind & 1) != 0, row);
    }
}

// The entry count may be what is wrong, so it alone is no reason to read that far.
BT_STEP void compare_indices(const bt_comparison_work *work, int64_t place)
{
    const bt_pattern *given = &work->given;
    const bool has_pointers = given->format == BT_CSR || given->format == BT_CSC;
    bool differs =
        has_pointers && index_at(given->major, given->rows) != given->entries + given->base;
    if (!differs && place < given->entries) {
        differs = index_at(given->minor, place) != index_at(work->kept.minor, place);
    }
    if (place < work->majors) {
        differs |= index_at(given->major, place) != index_at(work->kept.major, place);
    }
    note_least(work->agrees, differs, 0);
}
