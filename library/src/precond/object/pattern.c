#include "precond/object/steps/steps.h"
#include "runtime/sort.h"

#include <inttypes.h>

static rocsparse_status open_findings(bt_arena *arena, bt_assembly *work)
{
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work->found, 1)));
    return bt_fill_bytes(arena->queue, work->found, 0xff, sizeof *work->found);
}

// The rows of arrays that are yet to be transposed are the caller's columns.
static rocsparse_status refuse_row(const bt_recipe *recipe, uint32_t row, const char *fault)
{
    if (row == BT_NONE_FOUND) {
        return rocsparse_status_success;
    }
    return bt_fail(rocsparse_status_invalid_value, "%s %" PRId64 " %s",
                   recipe->transposed ? "column" : "row", (int64_t)row + recipe->from.base, fault);
}

rocsparse_status bt_count_entries(bt_arena *arena, bool by_columns, bt_pattern *pattern)
{
    bt_assembly work = {.recipe = {.from = *pattern, .transposed = by_columns}};
    bt_pattern_findings found;
    BT_TRY(open_findings(arena, &work));
    BT_TRY(BT_RUN(arena->queue, check_start, pattern->rows, assembly, work));
    BT_TRY(bt_copy_to_host(arena->queue, &found, work.found, sizeof found));
    BT_TRY(refuse_row(&work.recipe, found.bad_start,
                      found.bad_start == 0 ? "does not start at the base, or ends before it starts"
                                           : "ends before it starts"));
    const size_t bytes = pattern->major.wide ? sizeof(int64_t) : sizeof(int32_t);
    int64_t last = 0;
    BT_TRY(bt_copy_to_host(arena->queue, &last,
                           (const char *)pattern->major.data + pattern->rows * bytes, bytes));
    pattern->entries = last - pattern->base; // it is not negative, so the upper half may stay zero
    return rocsparse_status_success;
}

static rocsparse_status place_candidates(bt_arena *arena, bt_assembly *work,
                                         bt_pattern_findings *found)
{
    const bt_queue *queue = arena->queue;
    const bt_pattern *from = &work->recipe.from;
    const int64_t candidates = work->first_diagonal + work->rows;
    BT_TRY(open_findings(arena, work));
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work->from_rows, from->entries),
                   BT_ARRAY(work->has_diagonal, work->rows), BT_ARRAY(work->new_rows, candidates),
                   BT_ARRAY(work->new_columns, candidates), BT_ARRAY(work->keys, candidates)));
    BT_TRY(bt_fill_bytes(queue, work->has_diagonal, 0, work->rows));
    BT_TRY(BT_RUN(queue, mark_row, from->rows, assembly, *work));
    BT_TRY(BT_RUN(queue, place_candidate, work->first_diagonal, assembly, *work));
    BT_TRY(BT_RUN(queue, add_diagonal, work->rows, assembly, *work));
    BT_TRY(bt_copy_to_host(queue, found, work->found, sizeof *found));
    return refuse_row(&work->recipe, found->bad_column, "has an index out of range");
}

// By column and then, stably, by row. Either sort is left out where the order is already right.
static rocsparse_status sort_candidates(bt_arena *arena, bt_assembly *work,
                                        const bt_pattern_findings *found)
{
    const bt_recipe *recipe = &work->recipe;
    const int64_t candidates = work->first_diagonal + work->rows;
    const int end_bit = work->number_bits + bt_bits_for(work->rows);
    const bool by_column = found->disorder != BT_NONE_FOUND || recipe->column_places != NULL ||
                           recipe->mirroring != BT_NO_MIRRORS;
    const bool by_row = by_column || found->dropped != BT_NONE_FOUND || recipe->transposed ||
                        recipe->expanded_dim > 1 || recipe->row_places != NULL;
    uint64_t *sorted = NULL;
    BT_TRY(BT_TAKE(arena, BT_ARRAY(sorted, by_row ? candidates : 0)));
    work->sorted = by_column ? sorted : work->keys;
    if (by_column) {
        BT_TRY(bt_sort_in(arena, work->keys, sorted, candidates, work->number_bits, end_bit));
    }
    BT_TRY(BT_RUN(arena->queue, key_by_row, candidates, assembly, *work));
    work->sorted = by_row ? sorted : work->keys;
    return by_row ? bt_sort_in(arena, work->keys, sorted, candidates, work->number_bits, end_bit)
                  : rocsparse_status_success;
}

static rocsparse_status take_rows(bt_arena *memory, bt_assembly *work)
{
    bt_owned_pattern *result = &work->result;
    result->rows = work->rows;
    return BT_TAKE(memory, BT_ARRAY(result->starts, (int64_t)work->rows + 1),
                   BT_ARRAY(result->diagonals, work->rows));
}

static rocsparse_status take_entries(bt_arena *memory, bt_owned_pattern *result)
{
    return BT_TAKE(memory, BT_ARRAY(result->columns, result->entries),
                   BT_ARRAY(result->row_of, result->entries),
                   BT_ARRAY(result->origins, result->entries));
}

// Most matrices come sorted and with their diagonals, and most recipes move no entry. Otherwise
// this leaves the result without rows.
static rocsparse_status try_copying(bt_arena *arena, bt_assembly *work, bt_arena *memory)
{
    const bt_queue *queue = arena->queue;
    const bt_recipe *recipe = &work->recipe;
    const int64_t starts = (int64_t)work->rows + 1;
    if (recipe->transposed || recipe->expanded_dim > 1 || recipe->mirroring != BT_NO_MIRRORS ||
        recipe->row_places != NULL || recipe->column_places != NULL) {
        return rocsparse_status_success;
    }
    struct {
        int64_t entries;
        bt_pattern_findings found;
    } end;
    BT_TRY(BT_TAKE(arena, {(void *)&work->kept_before, work->rows * sizeof(int64_t) + sizeof end}));
    work->found = (bt_pattern_findings *)(work->kept_before + starts); // so that one copy has both
    BT_TRY(bt_fill_bytes(queue, work->found, 0xff, sizeof *work->found));
    BT_TRY(BT_RUN(queue, count_kept, starts, assembly, *work));
    BT_TRY(bt_sum_in(arena, work->kept_before, starts));
    BT_TRY(bt_copy_to_host(queue, &end, work->kept_before + work->rows, sizeof end));
    if (end.found.disorder != BT_NONE_FOUND) {
        return rocsparse_status_success;
    }
    work->result.entries = (int32_t)end.entries;
    BT_TRY(take_rows(memory, work));
    BT_TRY(take_entries(memory, &work->result));
    return BT_RUN(queue, copy_kept, starts, assembly, *work);
}

static rocsparse_status assemble(bt_arena *arena, bt_assembly *work, bt_arena *memory)
{
    const bt_queue *queue = arena->queue;
    bt_owned_pattern *result = &work->result;
    BT_TRY(try_copying(arena, work, memory));
    if (result->rows > 0) {
        return rocsparse_status_success;
    }
    bt_pattern_findings found;
    BT_TRY(place_candidates(arena, work, &found));
    BT_TRY(sort_candidates(arena, work, &found));
    BT_TRY(take_rows(memory, work));
    BT_TRY(BT_RUN(queue, find_start, work->first_diagonal + work->rows + 1, assembly, *work));
    BT_TRY(bt_copy_to_host(queue, &result->entries, result->starts + work->rows,
                           sizeof result->entries));
    BT_TRY(take_entries(memory, result));
    BT_TRY(BT_RUN(queue, write_entry, result->entries, assembly, *work));
    if (found.disorder != BT_NONE_FOUND) {
        BT_TRY(bt_copy_to_host(queue, &found, work->found, sizeof found));
    }
    return refuse_row(&work->recipe, found.repeat, "repeats an index");
}

rocsparse_status bt_assemble(const bt_queue *queue, const bt_recipe *recipe, bt_arena *memory,
                             bt_owned_pattern *result)
{
    const double dim = recipe->expanded_dim > 1 ? recipe->expanded_dim : 1;
    const double scalars = (double)recipe->from.entries * dim * dim;
    const double rows = (double)recipe->from.rows * dim;
    const int copies = recipe->mirroring != BT_NO_MIRRORS ? 2 : 1;
    if (copies * scalars + rows >= INT32_MAX) {
        return bt_fail(rocsparse_status_invalid_size,
                       "the matrix has 2^31 entries or more, which a preconditioner cannot hold");
    }
    bt_assembly work = {.recipe = *recipe, .rows = (int32_t)rows, .scalars = (int64_t)scalars};
    work.first_diagonal = copies * work.scalars;
    work.number_bits = bt_bits_for(work.first_diagonal + work.rows);
    // An arena of its own, since an object assembles several patterns one after the other.
    bt_arena own;
    BT_TRY(bt_arena_open(queue, &own));
    BT_TRY(bt_arena_close(&own, assemble(&own, &work, memory)));
    *result = work.result;
    return rocsparse_status_success;
}
