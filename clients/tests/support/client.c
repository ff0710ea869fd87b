#include "support/client.h"

#include "support/release.h"

static int *device_indices(const int *indices, int count, int base)
{
    int *based = host_alloc(count, sizeof *based);
    for (int i = 0; i < count; ++i) {
        based[i] = indices[i] + base;
    }
    return device_copy_of(based, count * sizeof *based);
}

client_matrix client_matrix_of(pattern blocks, client_format format)
{
    const int block_dim = format.block_dim > 0 ? format.block_dim : 1;
    const pattern scalars = pattern_expanded(&blocks, block_dim);
    describe_case("%c, %s of %d rows, block_dim %d", type_letter(format.type), blocks.name,
                  blocks.rows, block_dim);
    return (client_matrix){
        .type = format.type,
        .block_dim = block_dim,
        .base = format.base,
        .dir = format.column_blocks ? rocsparse_direction_column : rocsparse_direction_row,
        .rows = blocks.rows,
        .entries = blocks.entries,
        .row_ptr = device_indices(blocks.row_ptr, blocks.rows + 1, format.base),
        .col_ind = device_indices(blocks.columns, blocks.entries, format.base),
        .val = device_alloc(scalars.entries * type_bytes(format.type)),
        .blocks = blocks,
        .scalars = scalars,
        .values = host_alloc(scalars.entries, sizeof(number)),
    };
}

client_matrix client_mesh(client_format format)
{
    return client_matrix_of(shape_pattern(SHAPE_MESH, by_size(25, 400)), format);
}

// Where each scalar entry lies in the device's array.
static int *places_of(const client_matrix *a)
{
    const int size = a->block_dim;
    int *places = host_alloc(a->scalars.entries, sizeof *places);
    for (int i = 0; i < a->scalars.rows; ++i) {
        for (int p = a->scalars.row_ptr[i]; p < a->scalars.row_ptr[i + 1]; ++p) {
            const int j = a->scalars.columns[p];
            const int inside = a->dir == rocsparse_direction_row ? i % size * size + j % size
                                                                 : j % size * size + i % size;
            places[p] = pattern_find(&a->blocks, i / size, j / size) * size * size + inside;
        }
    }
    return places;
}

void client_upload_values(const client_matrix *a)
{
    const int *places = places_of(a);
    number *stored = host_alloc(a->scalars.entries, sizeof *stored);
    for (int p = 0; p < a->scalars.entries; ++p) {
        stored[places[p]] = a->values[p];
    }
    EXPECT_HIP(hipDeviceSynchronize());
    upload_numbers(a->type, a->val, stored, a->scalars.entries);
}

void client_new_values(client_matrix *a)
{
    const double small = 0.4 / pattern_longest_row(&a->scalars);
    for (int i = 0; i < a->scalars.rows; ++i) {
        for (int p = a->scalars.row_ptr[i]; p < a->scalars.row_ptr[i + 1]; ++p) {
            a->values[p] = a->scalars.columns[p] == i ? round_to(a->type, random_between(2, 4))
                                                      : random_number(a->type, small);
        }
    }
    client_upload_values(a);
}

client_matrix client_csr_with_values(pattern p, int type, int base)
{
    client_matrix a = client_matrix_of(p, (client_format){.type = type, .base = base});
    client_new_values(&a);
    return a;
}

static rocsparse_fill_mode fill_mode_of(int triangle)
{
    return triangle & UPPER ? rocsparse_fill_mode_upper : rocsparse_fill_mode_lower;
}

static rocsparse_diag_type diag_type_of(int triangle)
{
    return triangle & UNIT ? rocsparse_diag_type_unit : rocsparse_diag_type_non_unit;
}

void client_set_triangle(rocsparse_mat_descr descr, int triangle)
{
    EXPECT_SUCCESS(rocsparse_set_mat_fill_mode(descr, fill_mode_of(triangle)));
    EXPECT_SUCCESS(rocsparse_set_mat_diag_type(descr, diag_type_of(triangle)));
}

rocsparse_mat_descr client_descr(const client_matrix *a, int triangle)
{
    rocsparse_mat_descr descr = NULL;
    EXPECT_SUCCESS(rocsparse_create_mat_descr(&descr));
    defer(release_descr, descr);
    EXPECT_SUCCESS(rocsparse_set_mat_type(descr, rocsparse_matrix_type_general));
    EXPECT_SUCCESS(rocsparse_set_mat_index_base(descr, (rocsparse_index_base)a->base));
    client_set_triangle(descr, triangle);
    return descr;
}

rocsparse_mat_info client_info(void)
{
    rocsparse_mat_info info = NULL;
    EXPECT_SUCCESS(rocsparse_create_mat_info(&info));
    defer(release_info, info);
    return info;
}

static void destroy_spmat(void *descr)
{
    EXPECT_SUCCESS(rocsparse_destroy_spmat_descr(descr));
}

rocsparse_spmat_descr client_spmat(const client_matrix *a, int triangle)
{
    const rocsparse_fill_mode fill = fill_mode_of(triangle);
    const rocsparse_diag_type diag = diag_type_of(triangle);
    rocsparse_spmat_descr descr = NULL;
    EXPECT_SUCCESS(
        rocsparse_create_csr_descr(&descr, a->rows, a->rows, a->entries, a->row_ptr, a->col_ind,
                                   a->val, rocsparse_indextype_i32, rocsparse_indextype_i32,
                                   (rocsparse_index_base)a->base, type_datatype(a->type)));
    defer(destroy_spmat, descr);
    EXPECT_SUCCESS(
        rocsparse_spmat_set_attribute(descr, rocsparse_spmat_fill_mode, &fill, sizeof fill));
    EXPECT_SUCCESS(
        rocsparse_spmat_set_attribute(descr, rocsparse_spmat_diag_type, &diag, sizeof diag));
    return descr;
}

static void destroy_dnvec(void *descr)
{
    EXPECT_SUCCESS(rocsparse_destroy_dnvec_descr(descr));
}

rocsparse_dnvec_descr client_dnvec(const client_matrix *a, void *values)
{
    rocsparse_dnvec_descr descr = NULL;
    EXPECT_SUCCESS(
        rocsparse_create_dnvec_descr(&descr, a->scalars.rows, values, type_datatype(a->type)));
    defer(destroy_dnvec, descr);
    return descr;
}

rocsparse_handle client_handle(void)
{
    EXPECT_SUCCESS(rocsparse_set_stream(test_handle(), test_stream(0)));
    EXPECT_SUCCESS(rocsparse_set_pointer_mode(test_handle(), rocsparse_pointer_mode_host));
    return test_handle();
}

void *client_one(int type)
{
    return scalar_create(type, false, 1);
}

void *client_random_vectors(const client_matrix *a, int columns)
{
    const int count = a->scalars.rows * columns;
    number *values = host_alloc(count, sizeof *values);
    for (int i = 0; i < count; ++i) {
        values[i] = random_number(a->type, 1);
    }
    return device_numbers(a->type, values, count);
}

void *client_blank_vectors(const client_matrix *a, int columns)
{
    return device_alloc(type_bytes(a->type) * a->scalars.rows * columns);
}

static number *finished_numbers(int type, const void *device, int count)
{
    EXPECT_HIP(hipDeviceSynchronize());
    return download_numbers(type, device, count);
}

void *client_copy(const client_matrix *a, const void *vectors, int columns)
{
    const int count = a->scalars.rows * columns;
    return device_numbers(a->type, finished_numbers(a->type, vectors, count), count);
}

void *client_offset(const client_matrix *a, const void *device, int values)
{
    return (char *)device + values * type_bytes(a->type);
}

void expect_factors(client_matrix *a, factor_kind kind)
{
    const int *places = places_of(a);
    const number *found = finished_numbers(a->type, a->val, a->scalars.entries);
    const estimate expected = {a->values, host_alloc(a->scalars.entries, sizeof(double))};
    (void)reference_factor(
        &a->scalars, &(factor_rules){.roundoff = type_roundoff(a->type), .kind = kind}, expected);
    for (int p = 0; p < a->scalars.entries; ++p) {
        expect_near("the factors", p, found[places[p]], expected.values[p], expected.bounds[p]);
        a->values[p] = found[places[p]];
    }
}

void expect_solved_strided(const client_matrix *a, int triangle, rocsparse_operation op,
                           const void *x, const void *y, int stride)
{
    const int rows = a->scalars.rows;
    const number *given = finished_numbers(a->type, x, (rows - 1) * stride + 1);
    const number *found = finished_numbers(a->type, y, (rows - 1) * stride + 1);
    const estimate expected = {host_alloc(rows, sizeof(number)), host_alloc(rows, sizeof(double))};
    for (int i = 0; i < rows; ++i) {
        expected.values[i] = given[i * stride];
        EXPECT(!is_nan(given[i * stride]));
    }
    const solve_rules rules = {.roundoff = type_roundoff(a->type),
                               .upper = triangle & UPPER,
                               .unit = triangle & UNIT,
                               .transposed = op != PLAIN,
                               .conjugated = op == CONJUGATE,
                               .alpha = 1};
    (void)reference_solve(&a->scalars, a->values, &rules, expected);
    for (int i = 0; i < rows; ++i) {
        expect_near("the solution", i, found[i * stride], expected.values[i], expected.bounds[i]);
    }
}

void expect_solved(const client_matrix *a, int triangle, rocsparse_operation op, const void *x,
                   const void *y)
{
    expect_solved_strided(a, triangle, op, x, y, 1);
}

void expect_product(const client_matrix *a, const void *x, const void *y)
{
    const pattern *scalars = &a->scalars;
    const number *given = finished_numbers(a->type, x, scalars->rows);
    const number *found = finished_numbers(a->type, y, scalars->rows);
    for (int i = 0; i < scalars->rows; ++i) {
        number sum = 0;
        double size = 0;
        for (int p = scalars->row_ptr[i]; p < scalars->row_ptr[i + 1]; ++p) {
            const number term = a->values[p] * given[scalars->columns[p]];
            sum += term;
            size += magnitude(term);
        }
        EXPECT(!is_nan(sum));
        expect_near("the product", i, found[i], sum,
                    sum_error(type_roundoff(a->type), row_length(scalars, i)) * size);
    }
}

void for_each_type(int types, void (*replay)(int type))
{
    for (int type = 0; type < types; ++type) {
        const size_t scope = scope_open();
        replay(type);
        scope_close(scope);
    }
}
