#include "support/pattern.h"

#include <string.h>

typedef struct coordinate coordinate;

void pattern_add(pattern_builder *builder, int row, int column)
{
    if (row < 0 || row >= builder->rows || column < 0 || column >= builder->rows) {
        return;
    }
    if (builder->count == builder->capacity) {
        builder->capacity = 2 * builder->capacity + 4 * builder->rows;
        coordinate *larger = host_alloc(builder->capacity, sizeof *larger);
        if (builder->count > 0) {
            memcpy(larger, builder->entries, builder->count * sizeof *larger);
        }
        builder->entries = larger;
    }
    builder->entries[builder->count++] = (coordinate){row, column};
}

// A stable counting sort.
static coordinate *sorted(const pattern_builder *builder, const coordinate *entries, bool by_row)
{
    int *next = host_alloc(builder->rows + 1, sizeof *next);
    for (int k = 0; k < builder->count; ++k) {
        ++next[(by_row ? entries[k].row : entries[k].column) + 1];
    }
    for (int i = 0; i < builder->rows; ++i) {
        next[i + 1] += next[i];
    }
    coordinate *result = host_alloc(builder->count, sizeof *result);
    for (int k = 0; k < builder->count; ++k) {
        result[next[by_row ? entries[k].row : entries[k].column]++] = entries[k];
    }
    return result;
}

static pattern pattern_alloc(const char *name, int rows, int capacity)
{
    return (pattern){name, rows, 0, host_alloc(rows + 1, sizeof(int)),
                     host_alloc(capacity, sizeof(int))};
}

pattern pattern_finish(pattern_builder *builder, const char *name)
{
    pattern result = pattern_alloc(name, builder->rows, builder->count);
    const size_t scope = scope_open();
    const coordinate *entries = sorted(builder, sorted(builder, builder->entries, false), true);
    for (int i = 0, k = 0; i < result.rows; ++i) {
        for (int last = -1; k < builder->count && entries[k].row == i; ++k) {
            if (entries[k].column != last) {
                last = entries[k].column;
                result.columns[result.entries++] = last;
            }
        }
        result.row_ptr[i + 1] = result.entries;
    }
    scope_close(scope);
    return result;
}

pattern pattern_mirrored(const pattern *source, bool transposed, bool reversed)
{
    if (!transposed && !reversed) {
        return *source;
    }
    pattern_builder builder = {.rows = source->rows};
    const int last = source->rows - 1;
    for (int i = 0; i <= last; ++i) {
        for (int p = source->row_ptr[i]; p < source->row_ptr[i + 1]; ++p) {
            const int row = reversed ? last - i : i;
            const int column = reversed ? last - source->columns[p] : source->columns[p];
            pattern_add(&builder, transposed ? column : row, transposed ? row : column);
        }
    }
    return pattern_finish(&builder, source->name);
}

pattern pattern_symmetrized(pattern source)
{
    pattern_builder builder = {.rows = source.rows};
    for (int row = 0; row < source.rows; ++row) {
        for (int p = source.row_ptr[row]; p < source.row_ptr[row + 1]; ++p) {
            pattern_add(&builder, row, source.columns[p]);
            pattern_add(&builder, source.columns[p], row);
        }
    }
    return pattern_finish(&builder, source.name);
}

pattern pattern_expanded(const pattern *blocks, int block_dim)
{
    pattern result = pattern_alloc(blocks->name, blocks->rows * block_dim,
                                   blocks->entries * block_dim * block_dim);
    for (int i = 0; i < result.rows; ++i) {
        const int block_row = i / block_dim;
        for (int p = blocks->row_ptr[block_row]; p < blocks->row_ptr[block_row + 1]; ++p) {
            for (int j = 0; j < block_dim; ++j) {
                result.columns[result.entries++] = blocks->columns[p] * block_dim + j;
            }
        }
        result.row_ptr[i + 1] = result.entries;
    }
    return result;
}

int pattern_find(const pattern *p, int row, int column)
{
    int low = p->row_ptr[row];
    int high = p->row_ptr[row + 1];
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (p->columns[middle] < column) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < p->row_ptr[row + 1] && p->columns[low] == column ? low : -1;
}

int pattern_longest_row(const pattern *p)
{
    int longest = 0;
    for (int i = 0; i < p->rows; ++i) {
        longest = row_length(p, i) > longest ? row_length(p, i) : longest;
    }
    return longest;
}
