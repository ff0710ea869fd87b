#include "support/operands.h"

#include <string.h>

static size_t operand_bytes(const operand *o)
{
    return o->length * type_bytes(o->type);
}

void operand_write(const operand *o, const number *packed)
{
    const size_t scope = scope_open();
    void *host = host_alloc(operand_bytes(o), 1);
    memset(host, 0xFF, operand_bytes(o));
    for (int b = 0; b < o->instances; ++b) {
        for (size_t k = 0; k < o->count; ++k) {
            const number value = packed[b * o->count + k];
            store_number(o->type, host, b * o->stride + o->positions[k],
                         o->conjugated ? conjl(value) : value);
        }
    }
    upload(o->device, host, operand_bytes(o));
    scope_close(scope);
}

void operand_poison(const operand *o)
{
    device_fill(o->device, 0xFF, operand_bytes(o));
}

number *operand_read(const operand *o)
{
    number *packed = host_alloc(o->instances * o->count, sizeof *packed);
    const size_t scope = scope_open();
    const size_t bytes = type_bytes(o->type);
    unsigned char *host = download(o->device, operand_bytes(o));
    for (int b = 0; b < o->instances; ++b) {
        for (size_t k = 0; k < o->count; ++k) {
            const size_t position = b * o->stride + o->positions[k];
            const number value = load_number(o->type, host, position);
            packed[b * o->count + k] = o->conjugated ? conjl(value) : value;
            memset(host + position * bytes, 0xFF, bytes);
        }
    }
    const size_t end = o->length > o->instances * o->count ? operand_bytes(o) : 0;
    for (size_t k = 0; k < end; ++k) {
        if (host[k] != 0xFF) {
            FAIL("element %zu is padding, and has been written", k / bytes);
        }
    }
    scope_close(scope);
    return packed;
}

void *device_alloc_shifted(size_t bytes, size_t shift)
{
    return bytes > 0 ? (char *)device_alloc(shift + bytes) + shift : NULL;
}

static operand operand_create(const options *o, int instances, size_t count, size_t extent,
                              size_t stride)
{
    operand result = {.type = o->type,
                      .instances = instances,
                      .count = count,
                      .positions = host_alloc(count, sizeof(size_t)),
                      .stride = stride,
                      .length = extent > 0 ? (instances - 1) * stride + extent : 0};
    const size_t shift = o->shifted ? type_bytes(type_real(o->type)) : 0;
    result.device = device_alloc_shifted(operand_bytes(&result), shift);
    return result;
}

static size_t index_bytes(bool wide)
{
    return wide ? sizeof(int64_t) : sizeof(int32_t);
}

static index_array index_array_create(const options *o, size_t count, bool wide)
{
    const size_t shift = o->shifted ? index_bytes(wide) : 0;
    return (index_array){host_alloc(count, sizeof(int64_t)), count, wide,
                         device_alloc_shifted(count * index_bytes(wide), shift)};
}

static const void *encoded(const index_array *indices)
{
    if (indices->wide) {
        return indices->host;
    }
    int32_t *narrow = host_alloc(indices->count, sizeof *narrow);
    for (size_t k = 0; k < indices->count; ++k) {
        narrow[k] = (int32_t)indices->host[k];
    }
    return narrow;
}

void index_array_write(const index_array *indices)
{
    upload(indices->device, encoded(indices), indices->count * index_bytes(indices->wide));
}

void expect_indices_unchanged(const index_array *indices)
{
    const size_t bytes = indices->count * index_bytes(indices->wide);
    EXPECT(memcmp(download(indices->device, bytes), encoded(indices), bytes) == 0);
}

static void fill_pointers(const options *o, const pattern *blocks, int64_t *pointers)
{
    const pattern lines = pattern_mirrored(blocks, o->format == FORMAT_CSC, false);
    for (int i = 0; i <= lines.rows; ++i) {
        pointers[i] = lines.row_ptr[i] + o->base;
    }
}

// Stores the indices of entry p in row i, and returns its place. CSC counts in `taken` the entries
// that each column has so far.
static size_t place_entry(const options *o, const pattern *blocks, int i, int p, sparse_operand *a,
                          int *taken)
{
    const int j = blocks->columns[p];
    size_t place = p;
    if (o->format == FORMAT_CSC) {
        place = a->major.host[j] - o->base + taken[j]++;
    } else if (o->format == FORMAT_ELL) {
        place = (size_t)(p - blocks->row_ptr[i]) * blocks->rows + i;
    } else if (o->format == FORMAT_COO) {
        a->major.host[p] = i + o->base;
    }
    a->minor.host[place] = (o->format == FORMAT_CSC ? i : j) + o->base;
    return place;
}

static void place_block(const options *o, const pattern *blocks, int i, int p, size_t place,
                        size_t *positions)
{
    const size_t dim = o->block_dim;
    const size_t first = blocks->row_ptr[i];
    for (size_t r = 0; r < dim; ++r) {
        size_t *row = positions + (first * dim + r * row_length(blocks, i) + (p - first)) * dim;
        for (size_t c = 0; c < dim; ++c) {
            row[c] = place * dim * dim + (o->column_major_blocks ? c * dim + r : r * dim + c);
        }
    }
}

sparse_operand sparse_operand_create(const options *o, const pattern *blocks)
{
    sparse_operand a = {.width = pattern_longest_row(blocks)};
    const size_t area = (size_t)o->block_dim * o->block_dim;
    const size_t places = o->format == FORMAT_ELL ? a.width * blocks->rows : blocks->entries;
    a.values = operand_create(o, o->share == SHARE_VALUES ? 1 : o->batch, blocks->entries * area,
                              places * area, places * area + o->padding);
    a.minor =
        index_array_create(o, places, o->indices == INDICES_64 || o->indices == INDICES_32_64);
    memset(a.minor.host, 0xFF, places * sizeof *a.minor.host);
    if (o->format < FORMAT_COO) {
        a.major = index_array_create(o, blocks->rows + 1,
                                     o->indices == INDICES_64 || o->indices == INDICES_64_32);
        fill_pointers(o, blocks, a.major.host);
    } else {
        a.major = index_array_create(o, o->format == FORMAT_COO ? places : 0, a.minor.wide);
    }
    int *taken = host_alloc(blocks->rows, sizeof *taken);
    for (int i = 0; i < blocks->rows; ++i) {
        for (int p = blocks->row_ptr[i]; p < blocks->row_ptr[i + 1]; ++p) {
            place_block(o, blocks, i, p, place_entry(o, blocks, i, p, &a, taken),
                        a.values.positions);
        }
    }
    index_array_write(&a.major);
    index_array_write(&a.minor);
    return a;
}

dense_operand dense_operand_create(const options *o, int rows, bool by_rows, int instances)
{
    const int line = by_rows ? o->columns : rows;
    const size_t lines = by_rows ? rows : o->columns;
    dense_operand x = {rows, o->columns, by_rows, (line > 0 ? line : 1) + o->padding, {0}};
    const size_t count = (size_t)rows * o->columns;
    x.values = operand_create(o, instances, count, count > 0 ? (lines - 1) * x.ld + line : 0,
                              lines * x.ld);
    for (size_t k = 0; k < count; ++k) {
        const size_t i = k % rows;
        const size_t j = k / rows;
        x.values.positions[k] = by_rows ? i * x.ld + j : j * x.ld + i;
    }
    return x;
}
