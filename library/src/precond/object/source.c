#include "precond/object/source.h"

#include <inttypes.h>

static size_t index_bytes(bt_indices indices)
{
    return indices.wide ? sizeof(int64_t) : sizeof(int32_t);
}

static rocsparse_status bring_to_device(bt_arena *arena, const bt_input *input, const void **array,
                                        size_t bytes)
{
    if (!input->on_host) {
        return rocsparse_status_success;
    }
    char *copy = NULL;
    BT_TRY(BT_TAKE(arena, BT_ARRAY(copy, bytes)));
    BT_TRY(bt_start_upload(arena->queue, copy, *array, bytes));
    *array = copy;
    return rocsparse_status_success;
}

rocsparse_status bt_source_open(bt_arena *arena, const bt_input *input, bt_source *source)
{
    *source = (bt_source){.input = *input};
    bt_pattern *pattern = &source->input.pattern;
    bt_given_values *given = &source->input.given;
    BT_TRY(bring_to_device(arena, input, &pattern->major.data,
                           (pattern->rows + 1) * index_bytes(pattern->major)));
    BT_TRY(bt_count_entries(arena, input->by_columns, pattern));
    const double scalars = (double)pattern->entries * given->block_dim * given->block_dim;
    if (scalars >= INT32_MAX) {
        return bt_fail(rocsparse_status_invalid_size,
                       "the row starts count %" PRId64
                       " entries, but a preconditioner holds fewer than 2^31 values",
                       pattern->entries);
    }
    if (pattern->entries > 0 && (pattern->minor.data == NULL || given->values == NULL)) {
        return bt_fail(rocsparse_status_invalid_pointer, "the matrix's %s is NULL",
                       given->values == NULL ? "values" : "columns");
    }
    source->value_bytes = (size_t)scalars * bt_type_bytes(given->type);
    BT_TRY(bring_to_device(arena, input, &pattern->minor.data,
                           pattern->entries * index_bytes(pattern->minor)));
    return bring_to_device(arena, input, &given->values, source->value_bytes);
}

bt_recipe bt_source_recipe(bt_source *source, bool expanded)
{
    const bt_input *input = &source->input;
    source->given = input->given;
    source->given.block_dim = expanded ? 1 : input->given.block_dim;
    return (bt_recipe){
        .from = input->pattern,
        .transposed = input->by_columns,
        .expanded_dim = expanded ? input->given.block_dim : 1,
        .column_major_blocks = input->given.column_major_blocks,
        .taken = input->given.stored,
        .mirroring = input->given.stored != BT_BOTH_HALVES ? BT_COPIED_MIRRORS : BT_NO_MIRRORS,
    };
}

rocsparse_status bt_read_permutation(bt_arena *arena, const bt_input *like, const char *name,
                                     const void *permutation, int64_t count, bt_arena *memory,
                                     int32_t **order)
{
    if (permutation == NULL) {
        return rocsparse_status_success;
    }
    bt_indices given = {permutation, like->pattern.major.wide};
    char *copy = NULL;
    int32_t *rows = NULL;
    bool *seen = NULL;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(copy, count * index_bytes(given)), BT_ARRAY(rows, count),
                           BT_ARRAY(seen, count)));
    if (!like->on_host) {
        BT_TRY(bt_copy_to_host(arena->queue, copy, permutation, count * index_bytes(given)));
        given.data = copy;
    }
    for (int64_t k = 0; k < count; k++) {
        seen[k] = false;
    }
    const int base = like->pattern.base;
    for (int64_t k = 0; k < count; k++) {
        const int64_t index = bt_index_at(given, k);
        const bool in_range = index >= base && index - base < count;
        if (!in_range || seen[index - base]) {
            return bt_fail(rocsparse_status_invalid_value,
                           "element %" PRId64 " of the %s, %" PRId64 ", %s", k + base, name, index,
                           in_range ? "is repeated" : "is out of range");
        }
        seen[index - base] = true;
        rows[k] = (int32_t)(index - base);
    }
    BT_TRY(BT_TAKE(memory, BT_ARRAY(*order, count)));
    return bt_start_upload(arena->queue, *order, rows, count * sizeof *rows);
}

rocsparse_status bt_fetch_pattern(bt_arena *arena, const bt_owned_pattern *pattern,
                                  bt_host_pattern *copy)
{
    const size_t starts = (size_t)pattern->rows + 1;
    copy->rows = pattern->rows;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(copy->starts, starts),
                           BT_ARRAY(copy->columns, pattern->entries)));
    BT_TRY(bt_copy_to_host(arena->queue, copy->starts, pattern->starts, starts * sizeof(int32_t)));
    return bt_copy_to_host(arena->queue, copy->columns, pattern->columns,
                           pattern->entries * sizeof(int32_t));
}

rocsparse_status bt_measure_values(bt_arena *arena, const bt_owned_pattern *pattern,
                                   const bt_given_values *given, double **sizes)
{
    BT_TRY(BT_TAKE(arena, BT_ARRAY(*sizes, pattern->entries)));
    const bt_value_work work = {.pattern = *pattern, .given = *given, .derived = *sizes};
    return BT_RUN(arena->queue, measure_given_value, pattern->entries, values, work);
}
