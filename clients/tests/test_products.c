// csrmv, bsrmv and spmv against a loop over the entries.
#include "support/last_kernel.h"
#include "support/rectangle.h"
#include "support/release.h"

#include <limits.h>
#include <math.h>
#include <string.h>

typedef enum { CSRMV, BSRMV, SPMV_CSR, SPMV_CSC, SPMV_COO, SPMV_ELL, SPMV_BSR, CALL_COUNT } call;
typedef enum { NARROW, WIDE_POINTERS, WIDE } index_width;

static const char *const call_names[] = {"csrmv",    "bsrmv",    "spmv CSR", "spmv CSC",
                                         "spmv COO", "spmv ELL", "spmv BSR"};

typedef struct {
    call call;
    int type;
    int op; // counted from rocsparse_operation_none
    int base;
    index_width width;
    rocsparse_direction dir;
    rocsparse_matrix_type matrix_type;
    rocsparse_storage_mode storage;
    rocsparse_spmv_alg alg;
    bool device_scalars;
    number alpha;
    number beta;
} options;

// A product whose operands are on the device.
typedef struct {
    options how;
    const rectangle *a;
    int x_size;
    int y_size;
    number *x;
    number *y;
    device_rectangle matrix;
    rocsparse_spmat_descr spmat;
    void *device_x;
    void *device_y;
    void *alpha;
    void *beta;
} product;

static options random_options(call call, int type, int op)
{
    options how = {.call = call, .type = type, .op = op};
    how.base = random_below(2);
    how.width = (index_width)random_below(3);
    how.dir = (rocsparse_direction)random_below(2);
    how.device_scalars = random_below(2);
    how.alpha = random_number(type, 2);
    how.beta = random_number(type, 2);
    return how;
}

// For a loop over every call, type and operation.
enum { COMBINATIONS = CALL_COUNT * TYPE_COUNT * 3 };

static options combination(int which)
{
    return random_options((call)(which / 3 / TYPE_COUNT), which / 3 % TYPE_COUNT, which % 3);
}

static bool takes_blocks(call call)
{
    return call == BSRMV || call == SPMV_BSR;
}

static rocsparse_indextype indextype(bool wide)
{
    return wide ? rocsparse_indextype_i64 : rocsparse_indextype_i32;
}

static rocsparse_status create_ell(rocsparse_spmat_descr *spmat, const options *how,
                                   const rectangle *a)
{
    int width = 0;
    for (int i = 0; i < a->rows; ++i) {
        const int length = a->row_ptr[i + 1] - a->row_ptr[i];
        width = length > width ? length : width;
    }
    const int slots = width * a->rows;
    int *columns = host_alloc(slots, sizeof(int));
    number *values = host_alloc(slots, sizeof(number));
    for (int slot = 0; slot < slots; ++slot) {
        const int i = slot % a->rows;
        const int k = a->row_ptr[i] + slot / a->rows;
        columns[slot] = k < a->row_ptr[i + 1] ? a->column[k] + how->base : -1;
        values[slot] = k < a->row_ptr[i + 1] ? a->values[k] : NAN;
    }
    return rocsparse_create_ell_descr(
        spmat, a->rows, a->columns, device_indices_from(columns, slots, 0, how->width == WIDE),
        device_numbers(how->type, values, slots), width, indextype(how->width == WIDE), how->base,
        type_datatype(how->type));
}

static rocsparse_status create_format(rocsparse_spmat_descr *spmat, const options *how,
                                      const rectangle *a)
{
    if (how->call == SPMV_ELL) {
        return create_ell(spmat, how, a);
    }
    const rectangle stored = how->call == SPMV_CSC ? transposed_rectangle(a) : *a;
    const bool wide = how->width == WIDE;
    const rocsparse_indextype ptr_type = indextype(how->width != NARROW);
    const rocsparse_datatype datatype = type_datatype(how->type);
    void *ptr =
        device_indices_from(stored.row_ptr, stored.rows + 1, how->base, how->width != NARROW);
    void *ind = device_indices_from(stored.column, a->entries, how->base, wide);
    void *val = device_numbers(how->type, stored.values, rectangle_value_count(a));
    if (how->call == SPMV_COO) {
        return rocsparse_create_coo_descr(spmat, a->rows, a->columns, a->entries,
                                          device_indices_from(a->row, a->entries, how->base, wide),
                                          ind, val, indextype(wide), how->base, datatype);
    }
    if (how->call == SPMV_BSR) {
        return rocsparse_create_bsr_descr(spmat, a->rows, a->columns, a->entries, how->dir, a->dim,
                                          ptr, ind, val, ptr_type, indextype(wide), how->base,
                                          datatype);
    }
    return (how->call == SPMV_CSC ? rocsparse_create_csc_descr : rocsparse_create_csr_descr)(
        spmat, a->rows, a->columns, a->entries, ptr, ind, val, ptr_type, indextype(wide), how->base,
        datatype);
}

static void release_spmat(void *spmat)
{
    EXPECT_SUCCESS(rocsparse_destroy_spmat_descr(spmat));
}

static rocsparse_spmat_descr spmat_of(const options *how, const rectangle *a)
{
    rocsparse_spmat_descr spmat = NULL;
    EXPECT_SUCCESS(create_format(&spmat, how, a));
    defer(release_spmat, spmat);
    EXPECT_SUCCESS(rocsparse_spmat_set_attribute(spmat, rocsparse_spmat_matrix_type,
                                                 &how->matrix_type, sizeof how->matrix_type));
    EXPECT_SUCCESS(rocsparse_spmat_set_attribute(spmat, rocsparse_spmat_storage_mode, &how->storage,
                                                 sizeof how->storage));
    return spmat;
}

static void release_dnvec(void *dnvec)
{
    EXPECT_SUCCESS(rocsparse_destroy_dnvec_descr(dnvec));
}

static rocsparse_dnvec_descr dnvec_of(int type, void *values, int size)
{
    rocsparse_dnvec_descr dnvec = NULL;
    EXPECT_SUCCESS(rocsparse_create_dnvec_descr(&dnvec, size, values, type_datatype(type)));
    defer(release_dnvec, dnvec);
    return dnvec;
}

static rocsparse_status run_spmv(const product *p, rocsparse_spmv_stage stage, size_t *bytes)
{
    const options *how = &p->how;
    return rocsparse_spmv(test_handle(), rocsparse_operation_none + how->op, p->alpha, p->spmat,
                          dnvec_of(how->type, p->device_x, p->x_size), p->beta,
                          dnvec_of(how->type, p->device_y, p->y_size), type_datatype(how->type),
                          how->alg, stage, bytes, NULL);
}

// An operand whose factor is zero must not matter, so it holds NaNs.
static number *operand(int type, int size, number factor)
{
    number *values = host_alloc(size, sizeof(number));
    for (int i = 0; i < size; ++i) {
        values[i] = factor == 0 ? NAN : random_number(type, 1);
    }
    return values;
}

static product prepare(options how, const rectangle *a)
{
    describe_case(
        "%c %s, %d x %d blocks of %d, %d entries, op %d, base %d, width %d, dir %d, type %d",
        type_letter(how.type), call_names[how.call], a->rows, a->columns, a->dim, a->entries,
        how.op, how.base, how.width, how.dir, how.matrix_type);
    product p = {.how = how, .a = a};
    p.x_size = (how.op == 0 ? a->columns : a->rows) * a->dim;
    p.y_size = (how.op == 0 ? a->rows : a->columns) * a->dim;
    p.x = operand(how.type, p.x_size, how.alpha);
    p.y = operand(how.type, p.y_size, how.beta);
    p.device_x = device_numbers(how.type, p.x, p.x_size);
    p.device_y = device_numbers(how.type, p.y, p.y_size);
    p.alpha = scalar_create(how.type, how.device_scalars, how.alpha);
    p.beta = scalar_create(how.type, how.device_scalars, how.beta);
    EXPECT_SUCCESS(rocsparse_set_pointer_mode(test_handle(), how.device_scalars));
    if (how.call >= SPMV_CSR) {
        p.spmat = spmat_of(&how, a);
        return p;
    }
    p.matrix = upload_rectangle(how.type, a, how.base);
    EXPECT_SUCCESS(rocsparse_set_mat_type(p.matrix.descr, how.matrix_type));
    // Callers share one descriptor with their solves, so these two must make no difference.
    EXPECT_SUCCESS(rocsparse_set_mat_fill_mode(p.matrix.descr, random_below(2)));
    EXPECT_SUCCESS(rocsparse_set_mat_diag_type(p.matrix.descr, random_below(2)));
    return p;
}

static rocsparse_status run_classic(rocsparse_handle handle, const product *p,
                                    rocsparse_mat_info info)
{
    const rectangle *a = p->a;
    const device_rectangle *d = &p->matrix;
    const rocsparse_operation op = rocsparse_operation_none + p->how.op;
    if (p->how.call == CSRMV) {
        return TYPED(p->how.type, csrmv, handle, op, a->rows, a->columns, a->entries, p->alpha,
                     d->descr, d->val, d->row_ptr, d->col_ind, info, p->device_x, p->beta,
                     p->device_y);
    }
    return TYPED(p->how.type, bsrmv, handle, p->how.dir, op, a->rows, a->columns, a->entries,
                 p->alpha, d->descr, d->val, d->row_ptr, d->col_ind, a->dim, info, p->device_x,
                 p->beta, p->device_y);
}

static rocsparse_status analyse(rocsparse_handle handle, const product *p, rocsparse_mat_info info)
{
    const rectangle *a = p->a;
    const device_rectangle *d = &p->matrix;
    const rocsparse_operation op = rocsparse_operation_none + p->how.op;
    if (p->how.call == CSRMV) {
        return TYPED(p->how.type, csrmv_analysis, handle, op, a->rows, a->columns, a->entries,
                     d->descr, d->val, d->row_ptr, d->col_ind, info);
    }
    return TYPED(p->how.type, bsrmv_analysis, handle, p->how.dir, op, a->rows, a->columns,
                 a->entries, d->descr, d->val, d->row_ptr, d->col_ind, a->dim, info);
}

static rocsparse_status run(const product *p)
{
    if (p->how.call >= SPMV_CSR) {
        return run_spmv(p, rocsparse_spmv_stage_compute, NULL);
    }
    return run_classic(test_handle(), p, NULL);
}

// One element of the result, with what bounds its rounding error.
typedef struct {
    number sum;
    double size;
    int terms;
} tally;

static void add_term(tally *to, number term)
{
    to->sum += term;
    to->size += magnitude(term);
    ++to->terms;
}

static void add_element(const product *p, tally *y, int row, int column, number value)
{
    if (p->how.op == 0) {
        add_term(&y[row], p->how.alpha * value * p->x[column]);
    } else {
        add_term(&y[column], p->how.alpha * (p->how.op == 1 ? value : conjl(value)) * p->x[row]);
    }
}

static void add_entry(const product *p, tally *y, int entry)
{
    const rectangle *a = p->a;
    const bool hermitian = p->how.matrix_type == rocsparse_matrix_type_hermitian;
    const bool mirrored = hermitian || p->how.matrix_type == rocsparse_matrix_type_symmetric;
    if (a->row[entry] < 0 || a->row[entry] >= a->rows || a->column[entry] < 0 ||
        a->column[entry] >= a->columns) {
        return;
    }
    for (int k = 0; k < a->dim * a->dim; ++k) {
        const number value = a->values[block_element(a, p->how.dir, entry, k / a->dim, k % a->dim)];
        const int row = a->row[entry] * a->dim + k / a->dim;
        const int column = a->column[entry] * a->dim + k % a->dim;
        add_element(p, y, row, column, value);
        if (mirrored && row != column) {
            add_element(p, y, column, row, hermitian ? conjl(value) : value);
        }
    }
}

static void expect_result(const product *p)
{
    tally *expected = host_alloc(p->y_size, sizeof(tally));
    for (int entry = 0; p->how.alpha != 0 && entry < p->a->entries; ++entry) {
        add_entry(p, expected, entry);
    }
    const number *y = download_numbers(p->how.type, p->device_y, p->y_size);
    for (int i = 0; i < p->y_size; ++i) {
        tally *t = &expected[i];
        add_term(t, p->how.beta == 0 ? 0 : p->how.beta * p->y[i]);
        expect_near("y", i, y[i], t->sum, (t->terms + 2) * type_roundoff(p->how.type) * t->size);
    }
}

static void check(options how, const rectangle *a)
{
    const size_t scope = scope_open();
    const product p = prepare(how, a);
    EXPECT_SUCCESS(run(&p));
    expect_result(&p);
    scope_close(scope);
}

static void check_shape(options how, rectangle_shape shape, int dim)
{
    const size_t scope = scope_open();
    const rectangle a = random_rectangle(how.type, shape, takes_blocks(how.call) ? dim : 1);
    check(how, &a);
    scope_close(scope);
}

static void every_format_type_and_operation(void **state)
{
    (void)state;
    const int n = by_size(9, 130);
    for (int which = 0; which < COMBINATIONS; ++which) {
        options how = combination(which);
        for (how.width = NARROW; how.width <= WIDE; ++how.width) {
            const bool tall = (which + how.width) % 2 == 0;
            how.base = 1 - how.base;
            how.dir = how.width == WIDE ? rocsparse_direction_column : rocsparse_direction_row;
            check_shape(how, (rectangle_shape){tall ? 2 * n : n, tall ? n : 2 * n, 3, false}, 3);
        }
    }
}

static void every_block_size(void **state)
{
    (void)state;
    static const int dims[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 17, 32, 33, 64, 65};
    for (int i = 0; i < COUNT_OF(dims); ++i) {
        for (int variant = 0; variant < by_size(4, 4 * TYPE_COUNT); ++variant) {
            const int op = variant % 4 < 2 ? 0 : 1 + random_below(2);
            options how = random_options(BSRMV, (i + variant + variant / 4) % TYPE_COUNT, op);
            how.dir = (rocsparse_direction)(variant % 2);
            const int n = dims[i] > 9 ? by_size(1, 3) : by_size(4, 70);
            check_shape(how, (rectangle_shape){n, n + 1, 2, true}, dims[i]);
        }
    }
}

// The mean length picks the size of a GPU's teams, and hubs go to whole waves and workgroups.
static void rows_of_every_length(void **state)
{
    (void)state;
    for (int mean = 1, type = 0; mean <= 512; mean *= 2, type = (type + 1) % TYPE_COUNT) {
        const rectangle_shape shape = {by_size(600, 20000) / mean + 3, 2 * mean, mean, false};
        check_shape(random_options(CSRMV, type, 0), shape, 1);
    }
    for (int which = 0; which < COMBINATIONS; which += 3) {
        const options how = combination(which);
        if (how.call != SPMV_ELL && how.call != SPMV_CSC &&
            (how.type == TYPE_D || how.call == CSRMV)) {
            const int dim = takes_blocks(how.call) ? 3 : 1;
            check_shape(how, (rectangle_shape){by_size(300, 5000) / dim, 2400 / dim, 2, true}, dim);
        }
    }
}

// Only a matrix that is stored whole and read along its rows can be gathered.
static void gather_goes_by_rows_and_scatter_by_entries(void **state)
{
    (void)state;
    const rectangle_shape shape = {7, 7, 2, true};
    for (int which = 0; which < COMBINATIONS; ++which) {
        options how = combination(which);
        check_shape(how, shape, 2);
        EXPECT_KERNEL(test_handle(),
                      (how.op == 0) == (how.call != SPMV_CSC) ? "gather" : "scatter");
        how.matrix_type = rocsparse_matrix_type_symmetric;
        check_shape(how, shape, 1);
        EXPECT_KERNEL(test_handle(), "scatter");
    }
}

static void large_enough_for_threads(void **state)
{
    (void)state;
    const int n = by_size(70, 30000);
    for (call call = CSRMV; call < CALL_COUNT; ++call) {
        check_shape(random_options(call, TYPE_D, 0), (rectangle_shape){n, n + 1, 3, false}, 2);
    }
}

// In device pointer mode. The first elements of y are written long before the last.
static void alpha_and_beta_may_lie_in_y(void **state)
{
    (void)state;
    for (int which = 0; which < 2 * COMBINATIONS; ++which) {
        const size_t scope = scope_open();
        const int n = which % 7 == 0 ? by_size(300, 30000) : 9;
        options how = combination(which / 2);
        how.device_scalars = true;
        how.matrix_type =
            which % 2 == 0 ? rocsparse_matrix_type_general : rocsparse_matrix_type_symmetric;
        const rectangle a =
            random_rectangle(how.type, (rectangle_shape){n, n, which % 5, false}, 1);
        product p = prepare(how, &a);
        p.how.alpha = p.y[0];
        p.how.beta = p.y[1];
        p.alpha = p.device_y;
        p.beta = (char *)p.device_y + type_bytes(how.type);
        EXPECT_SUCCESS(run(&p));
        expect_result(&p);
        scope_close(scope);
    }
}

static void empty_matrices_scale_y(void **state)
{
    (void)state;
    static const rectangle_shape shapes[] = {
        {0, 0, 0, false}, {0, 3, 0, false}, {3, 0, 0, false}, {3, 4, 0, false}, {1, 1, 0, true}};
    for (int which = 0; which < COMBINATIONS; ++which) {
        for (int i = 0; i < COUNT_OF(shapes); ++i) {
            check_shape(combination(which), shapes[i], 2);
        }
    }
}

static void a_zero_factor_hides_nans(void **state)
{
    (void)state;
    for (int which = 0; which < COMBINATIONS; ++which) {
        options how = combination(which);
        const rectangle_shape shape = {5, 7, 2, false};
        how.beta = 0;
        check_shape(how, shape, 2);
        how.alpha = 0;
        how.beta = random_below(2);
        check_shape(how, shape, 2);
    }
}

static void a_nan_in_x_reaches_only_its_rows(void **state)
{
    (void)state;
    const rectangle a = random_rectangle(TYPE_D, (rectangle_shape){30, 9, 2, true}, 1);
    for (call call = CSRMV; call < CALL_COUNT; ++call) {
        const product p = prepare(random_options(call, TYPE_D, 0), &a);
        p.x[0] = NAN;
        upload_numbers(TYPE_D, p.device_x, p.x, p.x_size);
        EXPECT_SUCCESS(run(&p));
        expect_result(&p);
    }
}

static void every_matrix_type(void **state)
{
    (void)state;
    const int n = by_size(7, 90);
    for (int which = 0; which < COMBINATIONS; ++which) {
        options how = combination(which);
        for (int type = rocsparse_matrix_type_symmetric; type <= rocsparse_matrix_type_triangular;
             ++type) {
            how.matrix_type = type;
            check_shape(how, (rectangle_shape){n, n, 2, true}, 1);
        }
    }
}

static void unsorted_columns_count_and_stray_ones_do_not(void **state)
{
    (void)state;
    static const int strays[] = {-1, -2, INT_MIN, 11, 12, INT_MAX - 1};
    for (int which = 0; which < COMBINATIONS; ++which) {
        const options how = combination(which);
        if (how.call != SPMV_CSC) {
            rectangle a = random_rectangle(how.type, (rectangle_shape){8, 11, 3, true},
                                           takes_blocks(how.call) ? 2 : 1);
            shuffle_columns(&a);
            for (int i = 0; i < COUNT_OF(strays); ++i) {
                a.column[3 * i] = strays[i];
            }
            check(how, &a);
        }
    }
}

// What such rows give is unspecified, but it is made of the matrix's numbers.
static void broken_row_pointers_stay_inside_the_arrays(void **state)
{
    (void)state;
    static const int pointers[] = {-5, INT_MAX, 3, 1, 1000, INT_MIN, 2, 100000};
    const rectangle a = random_rectangle(TYPE_D, (rectangle_shape){7, 7, 2, true}, 2);
    for (int op = 0; op < 2; ++op) {
        const product p = prepare(random_options(BSRMV, TYPE_D, op), &a);
        upload(p.matrix.row_ptr, pointers, sizeof pointers);
        EXPECT_SUCCESS(run(&p));
        const number *y = download_numbers(TYPE_D, p.device_y, p.y_size);
        for (int i = 0; i < p.y_size; ++i) {
            expect_near("y", i, y[i], 0, 2.0 * (double)rectangle_value_count(&a) + 2);
        }
    }
}

// Every call and operation, on a general and a symmetric matrix.
static void the_same_bits_in_every_run(void **state)
{
    (void)state;
    for (int which = 0; which < 4 * CALL_COUNT; ++which) {
        const size_t scope = scope_open();
        const call call = which / 4;
        options how = random_options(call, which % TYPE_COUNT, which % 2);
        how.beta = 0;
        how.storage = random_below(2);
        if (which % 4 >= 2 && !takes_blocks(call)) {
            how.matrix_type = rocsparse_matrix_type_symmetric;
        }
        const int n = by_size(40, 3000);
        const rectangle a = random_rectangle(how.type, (rectangle_shape){n, n, 5, call != SPMV_ELL},
                                             takes_blocks(call) ? 2 : 1);
        const product p = prepare(how, &a);
        const size_t bytes = p.y_size * type_bytes(how.type);
        EXPECT_SUCCESS(run(&p));
        const void *first = download(p.device_y, bytes);
        for (int i = 0; i < by_size(1, 10); ++i) {
            device_scramble(p.device_y, bytes);
            EXPECT_SUCCESS(run(&p));
            EXPECT(memcmp(download(p.device_y, bytes), first, bytes) == 0);
        }
        scope_close(scope);
    }
}

// The terms of one element of a transposed product, which a GPU adds in fixed point.
static void scattered_sums_keep_their_range(void **state)
{
    (void)state;
    static const double cases[][4] = {
        {0x1p-1074, 0x1p-1073, -0x1p-1072, -0x1p-1074},
        {0x1.8p1023, -0x1p1023, 0x1p1000, 0x1.000004p1022},
        {1, 0x1p-40, -1, 0x1p-40},
        {0x1.0000000000001p0, 0x1p-52, 0, 0x1.0000000000002p0},
        {0x1p1000, 0x1p-1000, 0, 0x1p1000},
        {0, 0, 0, 0},
        {1, INFINITY, INFINITY, INFINITY},
        {-INFINITY, 0x1p1023, -1, -INFINITY},
        {-INFINITY, 1, INFINITY, NAN},
        {INFINITY, NAN, 1, NAN},
    };
    rectangle column = empty_rectangle(3, 1, 3, 1);
    options how = random_options(CSRMV, TYPE_D, 1);
    how.alpha = 1;
    how.beta = 0;
    for (int k = 0; k < COUNT_OF(cases); ++k) {
        for (int i = 0; i < 3; ++i) {
            column.row_ptr[i + 1] = i + 1;
            column.values[i] = cases[k][i];
        }
        const product p = prepare(how, &column);
        upload_numbers(TYPE_D, p.device_x, (const number[]){1, 1, 1}, 3);
        EXPECT_SUCCESS(run(&p));
        expect_near("case", k, *download_numbers(TYPE_D, p.device_y, 1), cases[k][3], 0);
    }
}

// A graph keeps the value of a host scalar, and the address of a device scalar.
static void a_graph_replays_with_new_operands(void **state)
{
    (void)state;
    const rectangle a = random_rectangle(TYPE_D, (rectangle_shape){9, 12, 3, false}, 1);
    for (int which = 0; which < 4 * CALL_COUNT; ++which) {
        options how = random_options((call)(which / 4), TYPE_D, which % 2);
        how.device_scalars = which % 4 < 2;
        product p = prepare(how, &a);
        begin_handle_capture();
        EXPECT_SUCCESS(run(&p));
        hipGraphExec_t graph = end_handle_capture();
        scalar_set(TYPE_D, how.device_scalars, p.alpha, 3);
        p.how.alpha = how.device_scalars ? 3 : how.alpha;
        for (int replay = 0; replay < 2; ++replay) {
            p.x = operand(TYPE_D, p.x_size, 1);
            upload_numbers(TYPE_D, p.device_x, p.x, p.x_size);
            replay_on_handle(graph);
            expect_result(&p);
            p.y = download_numbers(TYPE_D, p.device_y, p.y_size);
        }
    }
}

static rocsparse_mat_info new_info(void)
{
    rocsparse_mat_info info = NULL;
    EXPECT_SUCCESS(rocsparse_create_mat_info(&info));
    defer(release_info, info);
    return info;
}

static void analysis_and_clear(void **state)
{
    (void)state;
    rocsparse_mat_info info = new_info();
    for (int which = 0; which < 2 * TYPE_COUNT * 3; ++which) {
        const options how = combination(which);
        const rectangle a = random_rectangle(how.type, (rectangle_shape){6, 5, 2, false}, 1);
        const product p = prepare(how, &a);
        rocsparse_status (*const clear)(rocsparse_handle, rocsparse_mat_info) =
            how.call == CSRMV ? rocsparse_csrmv_clear : rocsparse_bsrmv_clear;
        EXPECT_STATUS(analyse(test_handle(), &p, NULL), rocsparse_status_invalid_pointer);
        EXPECT_SUCCESS(analyse(test_handle(), &p, info));
        EXPECT_SUCCESS(run_classic(test_handle(), &p, info));
        EXPECT_SUCCESS(clear(test_handle(), info));
        expect_result(&p);
        EXPECT_STATUS(clear(NULL, info), rocsparse_status_invalid_handle);
        EXPECT_STATUS(clear(test_handle(), NULL), rocsparse_status_invalid_pointer);
    }
}

// Spoils one argument of a good call, and expects the status.
#define EXPECT_REFUSAL(good, spoil, call, status)                                                  \
    do {                                                                                           \
        rectangle a = *(good).a;                                                                   \
        product p = (good);                                                                        \
        p.a = &a;                                                                                  \
        (spoil);                                                                                   \
        EXPECT_STATUS(call, rocsparse_status_##status);                                            \
    } while (0)

static void expect_matrix_refusals(const product *good,
                                   rocsparse_status (*routine)(rocsparse_handle, const product *,
                                                               rocsparse_mat_info))
{
    rocsparse_handle h = test_handle();
    rocsparse_mat_info info = new_info();
    EXPECT_STATUS(routine(NULL, good, info), rocsparse_status_invalid_handle);
    EXPECT_REFUSAL(*good, p.how.op = 3, routine(h, &p, info), invalid_value);
    EXPECT_REFUSAL(*good, a.rows = -1, routine(h, &p, info), invalid_size);
    EXPECT_REFUSAL(*good, a.columns = -1, routine(h, &p, info), invalid_size);
    EXPECT_REFUSAL(*good, a.entries = -1, routine(h, &p, info), invalid_size);
    EXPECT_REFUSAL(*good, a.rows = 0, routine(h, &p, info), invalid_size);
    EXPECT_REFUSAL(*good, p.matrix.descr = NULL, routine(h, &p, info), invalid_pointer);
    EXPECT_REFUSAL(*good, p.matrix.val = NULL, routine(h, &p, info), invalid_pointer);
    EXPECT_REFUSAL(*good, p.matrix.row_ptr = NULL, routine(h, &p, info), invalid_pointer);
    EXPECT_REFUSAL(*good, p.matrix.col_ind = NULL, routine(h, &p, info), invalid_pointer);
    rocsparse_mat_descr symmetric = descr_with_base(0);
    EXPECT_SUCCESS(rocsparse_set_mat_type(symmetric, rocsparse_matrix_type_symmetric));
    EXPECT_REFUSAL(*good, p.matrix.descr = symmetric, routine(h, &p, info), invalid_size);
    if (good->how.call == BSRMV) {
        EXPECT_REFUSAL(*good, p.how.dir = 2, routine(h, &p, info), invalid_value);
        EXPECT_REFUSAL(*good, a.dim = 0, routine(h, &p, info), invalid_size);
        EXPECT_REFUSAL(*good, (p.matrix.descr = symmetric, a.dim = 2), routine(h, &p, info),
                       not_implemented);
    }
}

static void classic_calls_refuse_bad_arguments(void **state)
{
    (void)state;
    for (int which = 0; which < 2 * TYPE_COUNT * 3; which += 3) {
        const options how = combination(which);
        const rectangle matrix = random_rectangle(how.type, (rectangle_shape){4, 5, 2, true}, 1);
        const product good = prepare(how, &matrix);
        expect_matrix_refusals(&good, run_classic);
        expect_matrix_refusals(&good, analyse);
        EXPECT_REFUSAL(good, p.alpha = NULL, run(&p), invalid_pointer);
        EXPECT_REFUSAL(good, p.beta = NULL, run(&p), invalid_pointer);
        EXPECT_REFUSAL(good, p.device_x = NULL, run(&p), invalid_pointer);
        EXPECT_REFUSAL(good, p.device_y = NULL, run(&p), invalid_pointer);
        EXPECT_REFUSAL(good, p.device_y = p.device_x, run(&p), invalid_pointer);
        EXPECT_SUCCESS(run(&good));
        expect_result(&good); // so no refused call has touched x or y
    }
}

static void coo_in_any_order(void **state)
{
    (void)state;
    for (int which = 0; which < TYPE_COUNT * 6; ++which) {
        options how = random_options(SPMV_COO, which / 6, which % 3);
        how.storage =
            which % 2 == 0 ? rocsparse_storage_mode_unsorted : rocsparse_storage_mode_sorted;
        how.alg = which % 2 == 0 ? rocsparse_spmv_alg_default : rocsparse_spmv_alg_coo_atomic;
        const rectangle a = random_rectangle(how.type, (rectangle_shape){9, 7, 3, true}, 1);
        for (int k = 0; k < a.entries; ++k) {
            a.row[k] = random_below(a.rows + 4) - 2;
        }
        check(how, &a);
        EXPECT_KERNEL(test_handle(), "scatter");
    }
}

static void only_the_compute_stage_writes_y(void **state)
{
    (void)state;
    const rectangle a = random_rectangle(TYPE_D, (rectangle_shape){6, 5, 2, true}, 1);
    for (int alg = rocsparse_spmv_alg_default; alg <= rocsparse_spmv_alg_sell; ++alg) {
        options how = random_options(SPMV_CSR, TYPE_D, 0);
        how.alg = alg;
        const product p = prepare(how, &a);
        size_t bytes = 0;
        EXPECT_SUCCESS(run_spmv(&p, rocsparse_spmv_stage_buffer_size, &bytes));
        EXPECT(bytes > 0);
        EXPECT_SUCCESS(run_spmv(&p, rocsparse_spmv_stage_preprocess, NULL));
        EXPECT_SUCCESS(run(&p));
        expect_result(&p);
    }
}

static void spmv_refuses_bad_arguments(void **state)
{
    (void)state;
    const rectangle matrix = random_rectangle(TYPE_D, (rectangle_shape){4, 5, 2, true}, 2);
    const product good = prepare(random_options(SPMV_BSR, TYPE_D, 0), &matrix);
    EXPECT_REFUSAL(good, p.how.op = 3, run(&p), invalid_value);
    EXPECT_REFUSAL(good, p.how.alg = 10, run(&p), invalid_value);
    EXPECT_REFUSAL(good, p.alpha = NULL, run(&p), invalid_pointer);
    EXPECT_REFUSAL(good, p.beta = NULL, run(&p), invalid_pointer);
    EXPECT_REFUSAL(good, p.spmat = NULL, run(&p), invalid_pointer);
    EXPECT_REFUSAL(good, p.how.type = TYPE_S, run(&p), not_implemented);
    EXPECT_REFUSAL(good, --p.x_size, run(&p), invalid_size);
    EXPECT_REFUSAL(good, --p.y_size, run(&p), invalid_size);
    EXPECT_REFUSAL(good, p.how.op = 1, run(&p), invalid_size);
    EXPECT_STATUS(run_spmv(&good, 0, NULL), rocsparse_status_invalid_value);
    EXPECT_STATUS(run_spmv(&good, rocsparse_spmv_stage_buffer_size, NULL),
                  rocsparse_status_invalid_pointer);

    rocsparse_handle h = test_handle();
    rocsparse_dnvec_descr x = dnvec_of(TYPE_D, good.device_x, good.x_size);
    rocsparse_dnvec_descr y = dnvec_of(TYPE_D, good.device_y, good.y_size);
    rocsparse_dnvec_descr single = dnvec_of(TYPE_S, good.device_x, good.x_size);
    rocsparse_dnvec_descr batch = dnvec_of(TYPE_D, good.device_y, good.y_size);
    EXPECT_SUCCESS(rocsparse_dnvec_set_strided_batch(batch, 2, good.y_size));
    const struct {
        rocsparse_handle handle;
        rocsparse_dnvec_descr x;
        rocsparse_dnvec_descr y;
        rocsparse_status status;
    } calls[] = {{NULL, x, y, rocsparse_status_invalid_handle},
                 {h, NULL, y, rocsparse_status_invalid_pointer},
                 {h, x, NULL, rocsparse_status_invalid_pointer},
                 {h, single, y, rocsparse_status_not_implemented},
                 {h, x, batch, rocsparse_status_not_implemented},
                 {h, x, y, rocsparse_status_success}};
    for (int i = 0; i < COUNT_OF(calls); ++i) {
        describe_case("call %d", i);
        EXPECT_STATUS(rocsparse_spmv(calls[i].handle, rocsparse_operation_none, good.alpha,
                                     good.spmat, calls[i].x, good.beta, calls[i].y,
                                     rocsparse_datatype_f64_r, rocsparse_spmv_alg_default,
                                     rocsparse_spmv_stage_compute, NULL, NULL),
                      calls[i].status);
    }
    expect_result(&good);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(every_format_type_and_operation),
    cmocka_unit_test(every_block_size),
    cmocka_unit_test(rows_of_every_length),
    cmocka_unit_test(gather_goes_by_rows_and_scatter_by_entries),
    cmocka_unit_test(large_enough_for_threads),
    cmocka_unit_test(alpha_and_beta_may_lie_in_y),
    cmocka_unit_test(empty_matrices_scale_y),
    cmocka_unit_test(a_zero_factor_hides_nans),
    cmocka_unit_test(a_nan_in_x_reaches_only_its_rows),
    cmocka_unit_test(every_matrix_type),
    cmocka_unit_test(unsorted_columns_count_and_stray_ones_do_not),
    cmocka_unit_test(broken_row_pointers_stay_inside_the_arrays),
    cmocka_unit_test(the_same_bits_in_every_run),
    cmocka_unit_test(scattered_sums_keep_their_range),
    cmocka_unit_test(a_graph_replays_with_new_operands),
    cmocka_unit_test(analysis_and_clear),
    cmocka_unit_test(classic_calls_refuse_bad_arguments),
    cmocka_unit_test(coo_in_any_order),
    cmocka_unit_test(only_the_compute_stage_writes_y),
    cmocka_unit_test(spmv_refuses_bad_arguments),
};
TEST_GROUP("products", GROUP_PLAIN, tests)
