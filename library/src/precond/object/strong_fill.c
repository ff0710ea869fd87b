#include "precond/object/strong_fill.h"

#include "runtime/sort.h"

rocsparse_status bt_add_strong_fill(bt_arena *arena, const bt_problem *problem, bt_colours colours,
                                    bt_owned_pattern *padded, bt_strong_counts *counts)
{
    const bt_queue *queue = arena->queue;
    const bt_given_values *given = &problem->source->given;
    bt_fill_work work = {.pattern = *bt_factorized_pattern(problem),
                         .numbers = colours.numbers,
                         .cycle = colours.cycle};
    const int64_t rows = work.pattern.rows;
    const int64_t entries = work.pattern.entries;
    *padded = work.pattern;
    *counts = (bt_strong_counts){0};
    if (given->block_dim > 1) {
        return rocsparse_status_success;
    }
    BT_TRY(bt_measure_values(arena, &work.pattern, given, &work.sizes));
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work.strengths, entries), BT_ARRAY(work.colours, rows),
                   BT_ARRAY(work.added_before, entries + 1), BT_ARRAY(work.buckets, BT_BUCKETS)));
    BT_TRY(bt_fill_bytes(queue, work.buckets, 0, BT_BUCKETS * sizeof *work.buckets));
    BT_TRY(BT_RUN(queue, weigh_entry, entries, fill, work));
    BT_TRY(BT_RUN(queue, count_strong_fill, entries + 1, fill, work));
    BT_TRY(bt_sum_in(arena, work.added_before, entries + 1));
    double in_a_colour = 0;
    BT_TRY(bt_read_means(arena, work.buckets, 1, 1, &in_a_colour));
    counts->in_a_colour = (int64_t)in_a_colour;
    BT_TRY(bt_copy_to_host(queue, &counts->entries, work.added_before + entries,
                           sizeof counts->entries));
    if (entries + counts->entries >= INT32_MAX) {
        return bt_fail(rocsparse_status_invalid_size,
                       "the factors would have 2^31 entries or more; try fill=0");
    }
    work.padded =
        (bt_owned_pattern){.rows = (int32_t)rows, .entries = (int32_t)(entries + counts->entries)};
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work.padded.starts, rows + 1),
                   BT_ARRAY(work.padded.columns, work.padded.entries),
                   BT_ARRAY(work.padded.origins, work.padded.entries)));
    *padded = work.padded;
    return BT_RUN(queue, write_strong_fill, entries, fill, work);
}
