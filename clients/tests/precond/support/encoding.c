#include "precond/support/encoding.h"

#include "support/device.h"

#include <string.h>

_Static_assert((int)TYPE_S == BATON_FLOAT && (int)TYPE_Z == BATON_DOUBLE_COMPLEX &&
                   (int)TYPE_C == BATON_FLOAT_COMPLEX,
               "a test's type is a baton_type");

void mix_form(sweep *s, form *f)
{
    mix(s, &f->wide, 2);
    mix(s, &f->base, 2);
    mix(s, &f->column_major_blocks, 2);
    mix(s, &f->by_columns, 2);
    mix(s, &f->on_host, 2);
    mix(s, &f->unsorted, 2);
    mix(s, &f->has_other_half, 2);
}

static bool is_in_stored_half(form f, int i, int j)
{
    const bool lower = f.stored == BATON_HERMITIAN_LOWER || f.stored == BATON_SYMMETRIC_LOWER;
    return f.stored == BATON_WHOLE || (lower ? j <= i : j >= i);
}

static void add_block(encoding *e, int64_t entry, int row, int column)
{
    const int dim = e->dim;
    for (int k = 0; k < dim * dim; ++k) {
        const int i = (row * dim) + (e->form.column_major_blocks ? k % dim : k / dim);
        const int j = (column * dim) + (e->form.column_major_blocks ? k / dim : k % dim);
        e->sources[(entry * dim * dim) + k] =
            is_in_stored_half(e->form, i, j) ? ((int64_t)i * e->rows * dim) + j : -1;
    }
}

encoding encode(const dense *a, form f)
{
    const int64_t scalars = dense_entries(a);
    encoding e = {f, a->type, a->dim, a->n / a->dim, .starts = NULL};
    e.starts = host_alloc(e.rows + 1, sizeof *e.starts);
    e.columns = host_alloc(scalars, sizeof *e.columns);
    e.sources = host_alloc(scalars, sizeof *e.sources);
    const int *order = f.unsorted ? random_permutation(e.rows) : identity_permutation(e.rows);
    int64_t entry = 0;
    for (int major = 0; major < e.rows; ++major) {
        for (const int *minor = order; minor < order + e.rows; ++minor) {
            const int row = f.by_columns ? *minor : major;
            const int column = f.by_columns ? major : *minor;
            if (STORED(a, row * e.dim, column * e.dim) &&
                (f.has_other_half || is_in_stored_half(f, row, column))) {
                add_block(&e, entry, row, column);
                e.columns[entry++] = *minor;
            }
        }
        e.starts[major + 1] = entry;
    }
    return e;
}

typedef struct {
    void *memory;
    size_t bytes;
    bool on_host;
} placed_array;

static void overwrite(void *resource)
{
    const placed_array *array = resource;
    if (array->on_host) {
        memset(array->memory, 0xFF, array->bytes);
    } else {
        device_fill(array->memory, 0xFF, array->bytes);
    }
}

static void *placed(form f, void *host, size_t bytes)
{
    placed_array *array = host_alloc(1, sizeof *array);
    *array = (placed_array){f.on_host ? host : device_copy_of(host, bytes), bytes, f.on_host};
    defer(overwrite, array);
    return array->memory;
}

void *indices_for(form f, const int64_t *indices, int64_t count)
{
    const size_t bytes = f.wide ? sizeof(int64_t) : sizeof(int32_t);
    void *host = host_alloc(count, bytes);
    for (int64_t k = 0; k < count; ++k) {
        if (f.wide) {
            ((int64_t *)host)[k] = indices[k] + f.base;
        } else {
            ((int32_t *)host)[k] = (int32_t)(indices[k] + f.base);
        }
    }
    return placed(f, host, count * bytes);
}

void *permutation_for(form f, const int *order, int count)
{
    if (order == NULL) {
        return NULL;
    }
    int64_t *indices = host_alloc(count, sizeof *indices);
    for (int k = 0; k < count; ++k) {
        indices[k] = order[k];
    }
    return indices_for(f, indices, count);
}

void *values_for(const encoding *e, const dense *a)
{
    const int64_t count = e->starts[e->rows] * e->dim * e->dim;
    void *host = host_alloc(count, type_bytes(e->type));
    for (int64_t k = 0; k < count; ++k) {
        store_number(e->type, host, k, e->sources[k] >= 0 ? a->values[e->sources[k]] : NAN);
    }
    return placed(e->form, host, count * type_bytes(e->type));
}

baton_matrix matrix_for(const encoding *e, const dense *a)
{
    const form f = e->form;
    return (baton_matrix){
        .rows = e->rows,
        .row_starts = indices_for(f, e->starts, e->rows + 1),
        .columns = indices_for(f, e->columns, e->starts[e->rows]),
        .values = values_for(e, a),
        .type = (baton_type)e->type,
        .index_bits = f.wide ? 64 : 32 * f.base, // so that both spellings of 32 occur
        .base = f.base,
        .block_size = e->dim > 1 ? e->dim : f.base, // likewise of 1
        .column_major_blocks = f.column_major_blocks,
        .stored = (baton_stored)f.stored,
        .by_columns = f.by_columns,
        .on_host = f.on_host,
        .permutation = permutation_for(f, f.ordering, e->rows),
    };
}
