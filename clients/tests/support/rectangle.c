#include "support/rectangle.h"

#include "support/release.h"

size_t rectangle_value_count(const rectangle *a)
{
    return (size_t)a->entries * a->dim * a->dim;
}

size_t block_element(const rectangle *a, rocsparse_direction dir, int entry, int i, int j)
{
    const int inside = dir == rocsparse_direction_row ? i * a->dim + j : j * a->dim + i;
    return (size_t)entry * a->dim * a->dim + inside;
}

rectangle empty_rectangle(int rows, int columns, int entries, int dim)
{
    rectangle a = {.rows = rows, .columns = columns, .entries = entries, .dim = dim};
    a.row_ptr = host_alloc(rows + 1, sizeof(int));
    a.row = host_alloc(entries, sizeof(int));
    a.column = host_alloc(entries, sizeof(int));
    a.values = host_alloc(rectangle_value_count(&a), sizeof(number));
    return a;
}

static int row_length(rectangle_shape shape, int row)
{
    if (shape.hubs && (row < 2 || row == shape.rows - 1)) {
        return shape.columns - row % 2;
    }
    if (shape.hubs && row / 2 == shape.rows / 4) {
        return shape.columns / 4 + row % 2;
    }
    const int length = random_below(2 * shape.mean_length + 1);
    return length < shape.columns ? length : shape.columns;
}

rectangle random_rectangle(int type, rectangle_shape shape, int dim)
{
    int *row_ptr = host_alloc(shape.rows + 1, sizeof(int));
    for (int i = 0; i < shape.rows; ++i) {
        row_ptr[i + 1] = row_ptr[i] + row_length(shape, i);
    }
    rectangle a = empty_rectangle(shape.rows, shape.columns, row_ptr[shape.rows], dim);
    a.row_ptr = row_ptr;
    for (int i = 0; i < a.rows; ++i) {
        // One column from each of `length` equal stretches.
        const int64_t length = row_ptr[i + 1] - row_ptr[i];
        for (int64_t k = 0; k < length; ++k) {
            const int first = (int)(k * a.columns / length);
            const int end = (int)((k + 1) * a.columns / length);
            a.row[row_ptr[i] + k] = i;
            a.column[row_ptr[i] + k] = first + random_below(end - first);
        }
    }
    for (size_t k = 0; k < rectangle_value_count(&a); ++k) {
        a.values[k] = random_number(type, 1);
    }
    return a;
}

void shuffle_columns(rectangle *a)
{
    for (int k = 0; k < a->entries; ++k) {
        const int other = k + random_below(a->row_ptr[a->row[k] + 1] - k);
        const int column = a->column[k];
        a->column[k] = a->column[other];
        a->column[other] = column;
    }
}

rectangle transposed_rectangle(const rectangle *a)
{
    rectangle t = empty_rectangle(a->columns, a->rows, a->entries, 1);
    for (int k = 0; k < a->entries; ++k) {
        ++t.row_ptr[a->column[k] + 1];
    }
    for (int j = 0; j < t.rows; ++j) {
        t.row_ptr[j + 1] += t.row_ptr[j];
    }
    int *filled = host_alloc(t.rows, sizeof(int));
    for (int k = 0; k < a->entries; ++k) {
        const int j = a->column[k];
        const int at = t.row_ptr[j] + filled[j]++;
        t.row[at] = j;
        t.column[at] = a->row[k];
        t.values[at] = a->values[k];
    }
    return t;
}

void *device_indices_from(const int *indices, int count, int base, bool wide)
{
    const size_t bytes = wide ? sizeof(int64_t) : sizeof(int32_t);
    void *host = host_alloc(count, bytes);
    for (int k = 0; k < count; ++k) {
        if (wide) {
            ((int64_t *)host)[k] = indices[k] + base;
        } else {
            ((int32_t *)host)[k] = indices[k] + base;
        }
    }
    return device_copy_of(host, count * bytes);
}

rocsparse_mat_descr descr_with_base(int base)
{
    rocsparse_mat_descr descr = NULL;
    EXPECT_SUCCESS(rocsparse_create_mat_descr(&descr));
    defer(release_descr, descr);
    EXPECT_SUCCESS(rocsparse_set_mat_index_base(descr, (rocsparse_index_base)base));
    return descr;
}

device_rectangle upload_rectangle(int type, const rectangle *a, int base)
{
    return (device_rectangle){descr_with_base(base),
                              device_indices_from(a->row_ptr, a->rows + 1, base, false),
                              device_indices_from(a->column, a->entries, base, false),
                              device_numbers(type, a->values, rectangle_value_count(a))};
}

void begin_handle_capture(void)
{
    EXPECT_SUCCESS(rocsparse_set_stream(test_handle(), test_stream(0)));
    EXPECT_HIP(hipStreamBeginCapture(test_stream(0), hipStreamCaptureModeGlobal));
}

hipGraphExec_t end_handle_capture(void)
{
    hipGraph_t graph = NULL;
    hipGraphExec_t runnable = NULL;
    EXPECT_HIP(hipStreamEndCapture(test_stream(0), &graph));
    EXPECT_HIP(hipGraphInstantiate(&runnable, graph, NULL, NULL, 0));
    defer(release_graph, runnable);
    EXPECT_HIP(hipGraphDestroy(graph));
    EXPECT_SUCCESS(rocsparse_set_stream(test_handle(), NULL));
    return runnable;
}

void replay_on_handle(hipGraphExec_t graph)
{
    EXPECT_HIP(hipGraphLaunch(graph, test_stream(0)));
    EXPECT_HIP(hipStreamSynchronize(test_stream(0)));
}
