// The conversions against plain loops. They only move values, so results must be exact.
#include "support/rectangle.h"

#include <limits.h>
#include <math.h>

// Marks an index array that a conversion must fill, or leave alone: device_alloc sets every bit.
enum { UNWRITTEN = -1 };

typedef struct {
    int type;
    int base;
    int other_base; // of the result, where it has its own
    bool captured;  // in a graph, and replayed
    rectangle a;
} example;

// Runs an asynchronous call at once or through a graph.
#define RUN(e, call)                                                                               \
    do {                                                                                           \
        if ((e)->captured) {                                                                       \
            begin_handle_capture();                                                                \
        }                                                                                          \
        EXPECT_SUCCESS(call);                                                                      \
        if ((e)->captured) {                                                                       \
            replay_on_handle(end_handle_capture());                                                \
        }                                                                                          \
    } while (0)

static int *new_indices(int count)
{
    return device_alloc(count * sizeof(int));
}

// Of exactly the size, and not aligned.
static void *new_buffer(size_t bytes)
{
    EXPECT(bytes > 0);
    char *buffer = device_alloc(bytes + 1);
    device_scramble(buffer, bytes + 1);
    return buffer + 1;
}

static void expect_indices(const char *what, const int *device, const int *expected, int count,
                           int base)
{
    const int *actual = download(device, count * sizeof(int));
    for (int k = 0; k < count; ++k) {
        if (actual[k] != expected[k] + base) {
            FAIL("%s[%d] is %d, not %d", what, k, actual[k], expected[k] + base);
        }
    }
}

static void expect_values(int type, const void *device, const number *expected, size_t count)
{
    const number *actual = download_numbers(type, device, count);
    for (size_t k = 0; k < count; ++k) {
        expect_near("values", k, actual[k], expected[k], 0);
    }
}

static device_rectangle room_for(int type, const rectangle *a, int base)
{
    return (device_rectangle){descr_with_base(base), new_indices(a->rows + 1),
                              new_indices(a->entries),
                              device_alloc(rectangle_value_count(a) * type_bytes(type))};
}

static void expect_matrix(int type, const device_rectangle *device, const rectangle *expected,
                          int base)
{
    expect_indices("pointers", device->row_ptr, expected->row_ptr, expected->rows + 1, base);
    expect_indices("indices", device->col_ind, expected->column, expected->entries, base);
    expect_values(type, device->val, expected->values, rectangle_value_count(expected));
}

static void check_example(void (*check)(example *), rectangle_shape shape, int dim, int variant)
{
    const size_t scope = scope_open();
    example e = {
        .type = variant / 2 % TYPE_COUNT, .base = variant % 2, .other_base = random_below(2)};
    e.a = random_rectangle(e.type, shape, dim);
    e.captured = e.a.entries > 0 && random_below(2) == 0;
    describe_case("%c, %d x %d blocks of %d, %d entries, bases %d and %d%s", type_letter(e.type),
                  shape.rows, shape.columns, dim, e.a.entries, e.base, e.other_base,
                  e.captured ? ", captured" : "");
    check(&e);
    scope_close(scope);
}

// Every type and base on small shapes, empty ones too; then one shape large enough for threads.
static void for_each_example(void (*check)(example *), int dim)
{
    const rectangle_shape shapes[] = {{0, 0, 0, false},
                                      {0, 3, 0, false},
                                      {3, 0, 0, false},
                                      {3, 4, 0, false},
                                      {1, 1, 0, true},
                                      {by_size(17, 256), 8, 2, false},
                                      {by_size(8, 129), by_size(71, 700) / dim, 2, true}};
    for (int i = 0; i < COUNT_OF(shapes); ++i) {
        for (int variant = 0; variant < 2 * TYPE_COUNT; ++variant) {
            check_example(check, shapes[i], dim, variant);
        }
    }
    check_example(
        check, (rectangle_shape){by_size(90, 3000) / dim, by_size(20, 300), by_size(4, 20), false},
        dim, 1);
}

// --- COO ---

static void check_coo(example *e)
{
    const rectangle *a = &e->a;
    int *row_ptr = new_indices(a->rows + 1);
    int *row_ind = new_indices(a->entries);
    const int *given = device_indices_from(a->row, a->entries, e->base, false);
    RUN(e, rocsparse_coo2csr(test_handle(), given, a->entries, a->rows, row_ptr, e->base));
    expect_indices("row_ptr", row_ptr, a->row_ptr, a->rows + 1, e->base);
    RUN(e, rocsparse_csr2coo(test_handle(), row_ptr, a->entries, a->rows, row_ind, e->base));
    expect_indices("row_ind", row_ind, a->row, a->entries, e->base);
}

static void coo2csr_and_csr2coo(void **state)
{
    (void)state;
    for_each_example(check_coo, 1);
}

// --- sorting ---

static void sort_rows(const example *e, const device_rectangle *d, int *perm)
{
    const rectangle *a = &e->a;
    size_t bytes = 0;
    EXPECT_SUCCESS(rocsparse_csrsort_buffer_size(test_handle(), a->rows, a->columns, a->entries,
                                                 d->row_ptr, d->col_ind, &bytes));
    void *buffer = new_buffer(bytes);
    EXPECT_SUCCESS(rocsparse_set_mat_storage_mode(d->descr, random_below(2)));
    RUN(e, rocsparse_csrsort(test_handle(), a->rows, a->columns, a->entries, d->descr, d->row_ptr,
                             d->col_ind, perm, buffer));
}

// Halving the columns makes some repeat, which shows whether the sort is stable.
static void check_sort(example *e)
{
    rectangle *a = &e->a;
    shuffle_columns(a);
    for (int k = 0; e->other_base == 1 && k < a->entries; ++k) {
        a->column[k] /= 2;
    }
    const rectangle transposed = transposed_rectangle(a);
    const rectangle sorted = transposed_rectangle(&transposed);

    const device_rectangle d = upload_rectangle(e->type, a, e->base);
    int *perm = new_indices(a->entries);
    RUN(e, rocsparse_create_identity_permutation(test_handle(), a->entries, perm));
    sort_rows(e, &d, perm);
    device_rectangle result = d;
    result.val = device_alloc(a->entries * type_bytes(e->type));
    RUN(e, TYPED(e->type, gthr, test_handle(), a->entries, d.val, result.val, perm,
                 rocsparse_index_base_zero));
    expect_matrix(e->type, &result, &sorted, e->base);

    const device_rectangle alone = upload_rectangle(e->type, a, e->base);
    sort_rows(e, &alone, NULL);
    expect_indices("col_ind", alone.col_ind, sorted.column, a->entries, e->base);
}

static void identity_csrsort_and_gthr_sort_a_matrix(void **state)
{
    (void)state;
    for_each_example(check_sort, 1);
}

static void csrsort_moves_any_perm_and_puts_stray_columns_last(void **state)
{
    (void)state;
    example e = {.a = {.rows = 2, .columns = 4, .entries = 6, .dim = 1}};
    const device_rectangle d = {
        descr_with_base(0), device_indices_from((const int[]){0, 4, 6}, 3, 0, false),
        device_indices_from((const int[]){9, 3, -1, 0, 2, 1}, 6, 0, false), NULL};
    int *perm = device_indices_from((const int[]){10, -20, 30, 40, INT_MIN, 60}, 6, 0, false);
    sort_rows(&e, &d, perm);
    expect_indices("col_ind", d.col_ind, (const int[]){0, 3, 9, -1, 1, 2}, 6, 0);
    expect_indices("perm", perm, (const int[]){40, -20, 10, 30, 60, INT_MIN}, 6, 0);
}

static void gthr_takes_either_base_and_gives_zero_below_it(void **state)
{
    (void)state;
    static const int indices[] = {2, 0, -1, 2, INT_MIN, 1};
    for (int variant = 0; variant < 2 * TYPE_COUNT; ++variant) {
        const int type = variant / 2;
        const int base = variant % 2;
        const number y[] = {random_number(type, 1), random_number(type, 2), random_number(type, 4)};
        void *x = device_alloc(COUNT_OF(indices) * type_bytes(type));
        const void *device_y = device_numbers(type, y, 3);
        const int *x_ind = device_indices_from(indices, COUNT_OF(indices), base, false);
        EXPECT_SUCCESS(
            TYPED(type, gthr, test_handle(), COUNT_OF(indices), device_y, x, x_ind, base));
        expect_values(type, x, (const number[]){y[2], y[0], 0, y[2], 0, y[1]}, COUNT_OF(indices));
    }
}

// --- CSC ---

static void transpose(const example *e, const device_rectangle *from, const device_rectangle *to,
                      rocsparse_action action)
{
    const rectangle *a = &e->a;
    size_t bytes = 0;
    EXPECT_SUCCESS(rocsparse_csr2csc_buffer_size(test_handle(), a->rows, a->columns, a->entries,
                                                 from->row_ptr, from->col_ind, action, &bytes));
    void *buffer = new_buffer(bytes);
    RUN(e, TYPED(e->type, csr2csc, test_handle(), a->rows, a->columns, a->entries, from->val,
                 from->row_ptr, from->col_ind, to->val, to->col_ind, to->row_ptr, action, e->base,
                 buffer));
}

static void check_csc(example *e)
{
    shuffle_columns(&e->a);
    const rectangle expected = transposed_rectangle(&e->a);
    device_rectangle csr = upload_rectangle(e->type, &e->a, e->base);
    const device_rectangle numeric = room_for(e->type, &expected, e->base);
    transpose(e, &csr, &numeric, rocsparse_action_numeric);
    expect_matrix(e->type, &numeric, &expected, e->base);

    const device_rectangle symbolic = room_for(e->type, &expected, e->base);
    csr.val = NULL;
    transpose(e, &csr, &symbolic, rocsparse_action_symbolic);
    for (int k = 0; k < expected.entries; ++k) {
        expected.values[k] = NAN;
    }
    expect_matrix(e->type, &symbolic, &expected, e->base);
}

static void csr2csc_with_and_without_values(void **state)
{
    (void)state;
    for_each_example(check_csc, 1);
}

// --- dense ---

static void densify(const example *e, const device_rectangle *d, void *dense, int ld)
{
    RUN(e, TYPED(e->type, csr2dense, test_handle(), e->a.rows, e->a.columns, d->descr, d->val,
                 d->row_ptr, d->col_ind, dense, ld));
}

static void expect_dense(int type, const void *dense, const rectangle *a, int ld)
{
    const int count = ld * a->columns;
    number *expected = host_alloc(count, sizeof(number));
    for (int k = 0; k < count; ++k) {
        expected[k] = k % ld < a->rows ? 0 : NAN;
    }
    for (int k = 0; k < a->entries; ++k) {
        expected[a->column[k] * ld + a->row[k]] = a->values[k];
    }
    expect_values(type, dense, expected, count);
}

static void check_dense(example *e)
{
    shuffle_columns(&e->a);
    const int ld = e->a.rows + 3 * e->other_base;
    const device_rectangle d = upload_rectangle(e->type, &e->a, e->base);
    void *dense = device_alloc((size_t)ld * e->a.columns * type_bytes(e->type));
    densify(e, &d, dense, ld);
    expect_dense(e->type, dense, &e->a, ld);
}

static void csr2dense_leaves_the_padding(void **state)
{
    (void)state;
    for_each_example(check_dense, 1);
}

// --- BSR ---

static rectangle in_blocks(const rectangle *a, int dim, rocsparse_direction dir)
{
    const int rows = (a->rows + dim - 1) / dim;
    const int columns = (a->columns + dim - 1) / dim;
    int *numbers = host_alloc((size_t)rows * columns, sizeof(int)); // of the blocks, from one
    int count = 0;
    for (int k = 0; k < a->entries; ++k) {
        int *block = &numbers[a->row[k] / dim * columns + a->column[k] / dim];
        count += 1 - *block;
        *block = 1;
    }
    const rectangle b = empty_rectangle(rows, columns, count, dim);
    for (int k = 0, seen = 0; k < rows * columns; ++k) {
        if (numbers[k] != 0) {
            b.column[seen] = k % columns;
            numbers[k] = ++seen;
        }
        b.row_ptr[k / columns + 1] = seen;
    }
    for (int k = 0; k < a->entries; ++k) {
        const int block = numbers[a->row[k] / dim * columns + a->column[k] / dim] - 1;
        b.values[block_element(&b, dir, block, a->row[k] % dim, a->column[k] % dim)] = a->values[k];
    }
    return b;
}

static rocsparse_status count_blocks(const rectangle *a, const device_rectangle *csr, int dim,
                                     const device_rectangle *bsr, int *count)
{
    return rocsparse_csr2bsr_nnz(test_handle(), rocsparse_direction_row, a->rows, a->columns,
                                 csr->descr, csr->row_ptr, csr->col_ind, dim, bsr->descr,
                                 bsr->row_ptr, count);
}

static rocsparse_status fill_blocks(const example *e, rocsparse_direction dir,
                                    const device_rectangle *csr, int dim,
                                    const device_rectangle *bsr)
{
    return TYPED(e->type, csr2bsr, test_handle(), dir, e->a.rows, e->a.columns, csr->descr,
                 csr->val, csr->row_ptr, csr->col_ind, dim, bsr->descr, bsr->val, bsr->row_ptr,
                 bsr->col_ind);
}

static void expect_blocks(const example *e, const device_rectangle *csr, int dim,
                          rocsparse_direction dir)
{
    const rectangle expected = in_blocks(&e->a, dim, dir);
    const device_rectangle bsr = room_for(e->type, &expected, e->other_base);
    const bool on_device = random_below(2);
    int on_host = UNWRITTEN;
    int *count = on_device ? new_indices(1) : &on_host;
    EXPECT_SUCCESS(rocsparse_set_pointer_mode(test_handle(), on_device));
    EXPECT_SUCCESS(count_blocks(&e->a, csr, dim, &bsr, count));
    EXPECT_EQUAL(on_device ? *(int *)download(count, sizeof(int)) : on_host, expected.entries);
    EXPECT_SUCCESS(fill_blocks(e, dir, csr, dim, &bsr));
    expect_matrix(e->type, &bsr, &expected, e->other_base);
}

static void check_csr2bsr(example *e)
{
    shuffle_columns(&e->a);
    const device_rectangle csr = upload_rectangle(e->type, &e->a, e->base);
    expect_blocks(e, &csr, 2 + e->base, rocsparse_direction_row);
    expect_blocks(e, &csr, 3 - e->base, rocsparse_direction_column);
}

static void csr2bsr_pads_the_last_blocks(void **state)
{
    (void)state;
    for_each_example(check_csr2bsr, 1);
}

static rectangle expanded(const rectangle *b, rocsparse_direction dir)
{
    const int dim = b->dim;
    const rectangle a = empty_rectangle(b->rows * dim, b->columns * dim, b->entries * dim * dim, 1);
    for (int row = 0, k = 0; row < a.rows; ++row) {
        for (int block = b->row_ptr[row / dim]; block < b->row_ptr[row / dim + 1]; ++block) {
            for (int j = 0; j < dim; ++j, ++k) {
                a.column[k] = b->column[block] * dim + j;
                a.values[k] = b->values[block_element(b, dir, block, row % dim, j)];
            }
        }
        a.row_ptr[row + 1] = k;
    }
    return a;
}

static rocsparse_status expand_blocks(const example *e, rocsparse_direction dir,
                                      const device_rectangle *bsr, int dim,
                                      const device_rectangle *csr)
{
    return TYPED(e->type, bsr2csr, test_handle(), dir, e->a.rows, e->a.columns, bsr->descr,
                 bsr->val, bsr->row_ptr, bsr->col_ind, dim, csr->descr, csr->val, csr->row_ptr,
                 csr->col_ind);
}

static void check_bsr2csr(example *e)
{
    const device_rectangle bsr = upload_rectangle(e->type, &e->a, e->base);
    for (int dir = rocsparse_direction_row; dir <= rocsparse_direction_column; ++dir) {
        const rectangle expected = expanded(&e->a, dir);
        const device_rectangle csr = room_for(e->type, &expected, e->other_base);
        RUN(e, expand_blocks(e, dir, &bsr, e->a.dim, &csr));
        expect_matrix(e->type, &csr, &expected, e->other_base);
    }
}

static void bsr2csr_keeps_every_element(void **state)
{
    (void)state;
    for_each_example(check_bsr2csr, 3);
}

static void every_block_size(void **state)
{
    (void)state;
    static const int dims[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 17, 32, 33, 64, 65};
    for (int i = 0; i < COUNT_OF(dims); ++i) {
        const int n = dims[i] > 9 ? by_size(1, 3) : by_size(3, 20);
        check_example(check_bsr2csr, (rectangle_shape){n, n + 1, 1, true}, dims[i], i);
        describe_case("csr2bsr with blocks of %d", dims[i]);
        example e = {.type = i % TYPE_COUNT, .base = i % 2, .other_base = i / 2 % 2};
        e.a = random_rectangle(e.type,
                               (rectangle_shape){by_size(40, 200), by_size(67, 150), 1, false}, 1);
        const device_rectangle csr = upload_rectangle(e.type, &e.a, e.base);
        expect_blocks(&e, &csr, dims[i], random_below(2));
    }
}

// --- bad input ---

static example small_example(void)
{
    return (example){.type = TYPE_D,
                     .a = random_rectangle(TYPE_D, (rectangle_shape){7, 6, 2, true}, 1)};
}

static void columns_out_of_range_are_left_out(void **state)
{
    (void)state;
    static const int strays[] = {-1, 6, 7, INT_MAX, INT_MIN};
    const example good = small_example();
    const int kept = good.a.entries;
    example bad = good;
    bad.a = empty_rectangle(good.a.rows, good.a.columns, kept + good.a.rows, 1);
    for (int row = 0, k = 0; row < good.a.rows; ++row) {
        bad.a.column[k++] = strays[row % COUNT_OF(strays)];
        for (int from = good.a.row_ptr[row]; from < good.a.row_ptr[row + 1]; ++from, ++k) {
            bad.a.column[k] = good.a.column[from];
            bad.a.values[k] = good.a.values[from];
        }
        bad.a.row_ptr[row + 1] = k;
    }
    const device_rectangle csr = upload_rectangle(TYPE_D, &bad.a, 0);
    const rectangle transposed = transposed_rectangle(&good.a);
    const device_rectangle csc = room_for(TYPE_D, &transposed, 0);
    transpose(&bad, &csr, &csc, rocsparse_action_numeric);
    expect_matrix(TYPE_D, &csc, &transposed, 0);
    void *dense = device_alloc(sizeof(double) * good.a.rows * good.a.columns);
    densify(&bad, &csr, dense, good.a.rows);
    expect_dense(TYPE_D, dense, &good.a, good.a.rows);
    expect_blocks(&good, &csr, 4, rocsparse_direction_row);
}

static void expect_within(const int *device, int count, int low, int end)
{
    const int *indices = download(device, count * sizeof(int));
    for (int k = 0; k < count; ++k) {
        EXPECT(indices[k] >= low && indices[k] < end);
    }
}

// The results are unspecified, but a memory checker sees every access.
static void broken_row_pointers_stay_inside_the_arrays(void **state)
{
    (void)state;
    const example e = small_example();
    const rectangle *a = &e.a;
    const int pointers[] = {2, INT_MAX, 3, 1, 1000, INT_MIN, 2, a->entries};
    const device_rectangle csr = upload_rectangle(TYPE_D, a, 0);
    upload(csr.row_ptr, pointers, sizeof pointers);
    sort_rows(&e, &csr, NULL);
    expect_within(csr.col_ind, a->entries, 0, a->columns);
    const device_rectangle out = room_for(TYPE_D, a, 0);
    EXPECT_SUCCESS(
        rocsparse_csr2coo(test_handle(), csr.row_ptr, a->entries, a->rows, out.col_ind, 0));
    expect_within(out.col_ind, a->entries, 0, a->rows);
    transpose(&e, &csr, &out, rocsparse_action_numeric);
    expect_within(out.col_ind, a->entries, 0, a->rows);
    densify(&e, &csr, device_alloc(sizeof(double) * a->rows * a->columns), a->rows);
    EXPECT_SUCCESS(expand_blocks(&e, rocsparse_direction_row, &csr, 1, &out));
    expect_within(out.col_ind, a->entries, 0, a->rows);

    device_rectangle bsr = {.descr = out.descr, .row_ptr = new_indices(5)};
    int blocks = 0;
    EXPECT_SUCCESS(count_blocks(a, &csr, 2, &bsr, &blocks));
    bsr.col_ind = new_indices(blocks);
    bsr.val = device_alloc(sizeof(double) * 4 * blocks);
    EXPECT_SUCCESS(fill_blocks(&e, rocsparse_direction_row, &csr, 2, &bsr));
    expect_within(bsr.col_ind, blocks, 0, 3);
}

static void csr2bsr_refuses_pointers_that_count_too_few_blocks(void **state)
{
    (void)state;
    const example e = small_example();
    const device_rectangle csr = upload_rectangle(TYPE_D, &e.a, 0);
    const rectangle one_block = empty_rectangle(4, 3, 1, 2);
    const device_rectangle bsr = room_for(TYPE_D, &one_block, 0);
    EXPECT_STATUS(fill_blocks(&e, rocsparse_direction_row, &csr, 2, &bsr),
                  rocsparse_status_invalid_value);
    upload(bsr.row_ptr, (const int[]){0, 1, 1, 1, 1}, 5 * sizeof(int));
    EXPECT_STATUS(fill_blocks(&e, rocsparse_direction_row, &csr, 2, &bsr),
                  rocsparse_status_invalid_value);
    expect_indices("bsr_col_ind", bsr.col_ind, (const int[]){UNWRITTEN}, 1, 0);
}

// Every argument that some conversion takes.
typedef enum {
    HANDLE,
    M,
    N,
    NNZ,
    DIM,
    LD,
    BASE,
    DIR,
    ACTION,
    DESCR,
    TO_DESCR,
    ROW_PTR,
    COL_IND,
    VAL,
    TO_PTR,
    TO_IND,
    TO_VAL,
    BUFFER,
    ANSWER,
    ARGUMENT_COUNT
} argument;
#define HAS(argument) (1U << (argument))

typedef struct {
    int integer[ARGUMENT_COUNT];
    void *pointer[ARGUMENT_COUNT];
} arguments;

typedef enum {
    IDENTITY,
    GTHR,
    SORT_SIZE,
    SORT,
    COO2CSR,
    CSR2COO,
    CSC_SIZE,
    CSC,
    BSR_NNZ,
    CSR2BSR,
    BSR2CSR,
    DENSE,
    ROUTINE_COUNT
} routine;

static rocsparse_status call_routine(routine which, const arguments *with)
{
    const int *i = with->integer;
    void *const *p = with->pointer;
    switch (which) {
    case IDENTITY:
        return rocsparse_create_identity_permutation(p[HANDLE], i[NNZ], p[TO_IND]);
    case GTHR:
        return rocsparse_dgthr(p[HANDLE], i[NNZ], p[VAL], p[TO_VAL], p[COL_IND], i[BASE]);
    case SORT_SIZE:
        return rocsparse_csrsort_buffer_size(p[HANDLE], i[M], i[N], i[NNZ], p[ROW_PTR], p[COL_IND],
                                             p[ANSWER]);
    case SORT:
        return rocsparse_csrsort(p[HANDLE], i[M], i[N], i[NNZ], p[DESCR], p[ROW_PTR], p[COL_IND],
                                 NULL, p[BUFFER]);
    case COO2CSR:
        return rocsparse_coo2csr(p[HANDLE], p[COL_IND], i[NNZ], i[M], p[TO_PTR], i[BASE]);
    case CSR2COO:
        return rocsparse_csr2coo(p[HANDLE], p[ROW_PTR], i[NNZ], i[M], p[TO_IND], i[BASE]);
    case CSC_SIZE:
        return rocsparse_csr2csc_buffer_size(p[HANDLE], i[M], i[N], i[NNZ], p[ROW_PTR], p[COL_IND],
                                             i[ACTION], p[ANSWER]);
    case CSC:
        return rocsparse_dcsr2csc(p[HANDLE], i[M], i[N], i[NNZ], p[VAL], p[ROW_PTR], p[COL_IND],
                                  p[TO_VAL], p[TO_IND], p[TO_PTR], i[ACTION], i[BASE], p[BUFFER]);
    case BSR_NNZ:
        return rocsparse_csr2bsr_nnz(p[HANDLE], i[DIR], i[M], i[N], p[DESCR], p[ROW_PTR],
                                     p[COL_IND], i[DIM], p[TO_DESCR], p[TO_PTR], p[ANSWER]);
    case DENSE:
        return rocsparse_dcsr2dense(p[HANDLE], i[M], i[N], p[DESCR], p[VAL], p[ROW_PTR], p[COL_IND],
                                    p[TO_VAL], i[LD]);
    default:
        return (which == CSR2BSR ? rocsparse_dcsr2bsr : rocsparse_dbsr2csr)(
            p[HANDLE], i[DIR], i[M], i[N], p[DESCR], p[VAL], p[ROW_PTR], p[COL_IND], i[DIM],
            p[TO_DESCR], p[TO_VAL], p[TO_PTR], p[TO_IND]);
    }
}

static bool takes(routine which, argument given)
{
    enum {
        PATTERN = HAS(M) | HAS(N) | HAS(ROW_PTR) | HAS(COL_IND),
        BLOCKS = PATTERN | HAS(DIR) | HAS(DIM) | HAS(DESCR) | HAS(TO_DESCR) | HAS(TO_PTR),
        MOVES = HAS(VAL) | HAS(TO_VAL),
        ROWS = HAS(M) | HAS(NNZ) | HAS(BASE),
    };
    static const unsigned sets[] = {
        [IDENTITY] = HAS(NNZ) | HAS(TO_IND),
        [GTHR] = MOVES | HAS(NNZ) | HAS(COL_IND) | HAS(BASE),
        [SORT_SIZE] = PATTERN | HAS(NNZ) | HAS(ANSWER),
        [SORT] = PATTERN | HAS(NNZ) | HAS(DESCR) | HAS(BUFFER),
        [COO2CSR] = ROWS | HAS(COL_IND) | HAS(TO_PTR),
        [CSR2COO] = ROWS | HAS(ROW_PTR) | HAS(TO_IND),
        [CSC_SIZE] = PATTERN | HAS(NNZ) | HAS(ACTION) | HAS(ANSWER),
        [CSC] = PATTERN | ROWS | MOVES | HAS(TO_IND) | HAS(TO_PTR) | HAS(ACTION) | HAS(BUFFER),
        [BSR_NNZ] = BLOCKS | HAS(ANSWER),
        [CSR2BSR] = BLOCKS | MOVES | HAS(TO_IND),
        [BSR2CSR] = BLOCKS | MOVES | HAS(TO_IND),
        [DENSE] = PATTERN | MOVES | HAS(DESCR) | HAS(LD),
    };
    return given == HANDLE || (sets[which] & HAS(given)) != 0;
}

// A 2 x 2 matrix, and outputs that hold a copy of its pattern.
static arguments good_arguments(void)
{
    const rectangle a = random_rectangle(TYPE_D, (rectangle_shape){2, 2, 0, true}, 1);
    const device_rectangle from = upload_rectangle(TYPE_D, &a, 0);
    const device_rectangle to = upload_rectangle(TYPE_D, &a, 0);
    size_t sorting = 0;
    size_t transposing = 0;
    EXPECT_SUCCESS(rocsparse_csrsort_buffer_size(test_handle(), 2, 2, a.entries, from.row_ptr,
                                                 from.col_ind, &sorting));
    EXPECT_SUCCESS(rocsparse_csr2csc_buffer_size(test_handle(), 2, 2, a.entries, from.row_ptr,
                                                 from.col_ind, rocsparse_action_numeric,
                                                 &transposing));
    return (arguments){{[M] = 2,
                        [N] = 2,
                        [NNZ] = a.entries,
                        [DIM] = 1,
                        [LD] = 2,
                        [ACTION] = rocsparse_action_numeric},
                       {[HANDLE] = test_handle(),
                        [DESCR] = from.descr,
                        [TO_DESCR] = to.descr,
                        [ROW_PTR] = from.row_ptr,
                        [COL_IND] = from.col_ind,
                        [VAL] = from.val,
                        [TO_PTR] = to.row_ptr,
                        [TO_IND] = to.col_ind,
                        [TO_VAL] = device_alloc(4 * sizeof(double)),
                        [BUFFER] = device_alloc(sorting + transposing),
                        [ANSWER] = host_alloc(1, sizeof(size_t))}};
}

static rocsparse_status spoil(arguments *with, argument which)
{
    if (which >= M && which <= LD) {
        with->integer[which] = which <= NNZ ? -1 : with->integer[which] - 1;
        return rocsparse_status_invalid_size;
    }
    if (which >= BASE && which <= ACTION) {
        with->integer[which] = 2;
        return rocsparse_status_invalid_value;
    }
    with->pointer[which] = NULL;
    return which == HANDLE ? rocsparse_status_invalid_handle : rocsparse_status_invalid_pointer;
}

static void each_bad_argument_gets_its_status(void **state)
{
    (void)state;
    for (routine which = IDENTITY; which < ROUTINE_COUNT; ++which) {
        const arguments good = good_arguments();
        for (argument bad = HANDLE; bad < ARGUMENT_COUNT; ++bad) {
            if (takes(which, bad)) {
                describe_case("routine %d, argument %d", which, bad);
                arguments with = good;
                const rocsparse_status expected = spoil(&with, bad);
                EXPECT_STATUS(call_routine(which, &with), expected);
            }
        }
        describe_case("routine %d", which);
        EXPECT_SUCCESS(call_routine(which, &good));
    }
}

static void sizes_that_cannot_be_are_refused(void **state)
{
    (void)state;
    arguments with = good_arguments();
    with.integer[M] = 0;
    EXPECT_STATUS(call_routine(COO2CSR, &with), rocsparse_status_invalid_size);
    EXPECT_STATUS(call_routine(CSC, &with), rocsparse_status_invalid_size);
    with.integer[M] = 2;
    with.integer[N] = 0;
    EXPECT_STATUS(call_routine(SORT, &with), rocsparse_status_invalid_size);
    EXPECT_STATUS(call_routine(BSR_NNZ, &with), rocsparse_status_invalid_size);
    with.integer[N] = 2;
    with.integer[DIM] = INT_MAX;
    EXPECT_STATUS(call_routine(BSR2CSR, &with), rocsparse_status_invalid_size);
    EXPECT_STATUS(call_routine(CSR2BSR, &with), rocsparse_status_invalid_size);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(coo2csr_and_csr2coo),
    cmocka_unit_test(identity_csrsort_and_gthr_sort_a_matrix),
    cmocka_unit_test(csrsort_moves_any_perm_and_puts_stray_columns_last),
    cmocka_unit_test(gthr_takes_either_base_and_gives_zero_below_it),
    cmocka_unit_test(csr2csc_with_and_without_values),
    cmocka_unit_test(csr2dense_leaves_the_padding),
    cmocka_unit_test(csr2bsr_pads_the_last_blocks),
    cmocka_unit_test(bsr2csr_keeps_every_element),
    cmocka_unit_test(every_block_size),
    cmocka_unit_test(columns_out_of_range_are_left_out),
    cmocka_unit_test(broken_row_pointers_stay_inside_the_arrays),
    cmocka_unit_test(csr2bsr_refuses_pointers_that_count_too_few_blocks),
    cmocka_unit_test(each_bad_argument_gets_its_status),
    cmocka_unit_test(sizes_that_cannot_be_are_refused),
};
TEST_GROUP("conversions", GROUP_PLAIN, tests)
