#include "api/generic/spmat.h"

#include "api/check.h"
#include "api/generic/getter.h"
#include "api/scalar.h"

#include <rocsparse/rocsparse.h>

#include <stdlib.h>
#include <string.h>

typedef struct _rocsparse_spmat_descr spmat;

typedef struct {
    bt_format format;
    const char *name;
    const char *major; // the names of the arrays
    const char *minor;
    const char *major_type; // and of their types
    const char *minor_type;
} format_traits;

static format_traits traits_of(rocsparse_format format)
{
    switch (format) {
    case rocsparse_format_csc:
        return (format_traits){BT_CSC, "CSC", "col_ptr", "row_ind", "col_ptr_type", "row_ind_type"};
    case rocsparse_format_coo:
        return (format_traits){BT_COO, "COO", "row_ind", "col_ind", "idx_type", "idx_type"};
    case rocsparse_format_ell:
        return (format_traits){BT_ELL, "ELL", "", "col_ind", "idx_type", "idx_type"};
    case rocsparse_format_bsr:
        return (format_traits){BT_CSR, "BSR", "row_ptr", "col_ind", "row_ptr_type", "col_ind_type"};
    default:
        return (format_traits){BT_CSR, "CSR", "row_ptr", "col_ind", "row_ptr_type", "col_ind_type"};
    }
}

rocsparse_status bt_spmat_check_format(const char *caller, rocsparse_const_spmat_descr descr,
                                       rocsparse_format format)
{
    BT_TRY(bt_check_pointer(caller, "descr", descr));
    return bt_check(descr->format == format, rocsparse_status_invalid_value, caller,
                    "descr has another format:", traits_of(descr->format).name);
}

static rocsparse_status check_sizes(const char *caller, const spmat *matrix)
{
    const bool blocked = matrix->format == rocsparse_format_bsr;
    const char *entries = blocked ? "nnzb" : "nnz";
    BT_TRY(bt_check_size(caller, blocked ? "mb" : "rows", matrix->rows));
    BT_TRY(bt_check_size(caller, blocked ? "nb" : "cols", matrix->cols));
    BT_TRY(bt_check(matrix->width >= 0 && matrix->width <= matrix->cols,
                    rocsparse_status_invalid_size, caller, "width", "is not between 0 and cols"));
    BT_TRY(bt_check_size(caller, entries, matrix->nnz));
    int64_t positions = 0;
    BT_TRY(bt_check(__builtin_mul_overflow(matrix->rows, matrix->cols, &positions) ||
                        matrix->nnz <= positions,
                    rocsparse_status_invalid_size, caller, entries,
                    blocked ? "exceeds mb * nb" : "exceeds rows * cols"));
    return bt_check_block_dim(caller, matrix->block_dim);
}

// Pointers of a matrix without rows (in CSC, columns) are never read, and count as empty.
static int64_t major_length(const spmat *matrix)
{
    switch (matrix->format) {
    case rocsparse_format_csc:
        return matrix->cols;
    case rocsparse_format_coo:
        return matrix->nnz;
    case rocsparse_format_ell:
        return 0;
    default:
        return matrix->rows;
    }
}

static rocsparse_status check_arrays(const char *caller, const spmat *matrix)
{
    const format_traits traits = traits_of(matrix->format);
    BT_TRY(bt_check_array(caller, traits.major, matrix->major, major_length(matrix)));
    BT_TRY(bt_check_array(caller, traits.minor, matrix->minor, matrix->nnz));
    return bt_check_array(caller, "val", matrix->values, matrix->nnz);
}

static rocsparse_status check_index_type(const char *caller, const char *name,
                                         rocsparse_indextype type)
{
    return bt_check_enum(caller, name, type, rocsparse_indextype_i32, rocsparse_indextype_i64);
}

static rocsparse_status check_enums(const char *caller, const spmat *matrix)
{
    const format_traits traits = traits_of(matrix->format);
    BT_TRY(bt_check_direction(caller, matrix->dir));
    BT_TRY(check_index_type(caller, traits.major_type, matrix->major_type));
    BT_TRY(check_index_type(caller, traits.minor_type, matrix->minor_type));
    BT_TRY(bt_check_base(caller, "idx_base", matrix->attributes.base));
    return bt_check_datatype(caller, "data_type", matrix->data_type);
}

// One allocation holds them all, with the descriptor first.
typedef struct {
    spmat matrix;
    bt_store store;
    bt_store iterative_store;
} spmat_with_stores;

rocsparse_status bt_spmat_create(const char *caller, rocsparse_const_spmat_descr *descr,
                                 spmat matrix)
{
    BT_TRY(bt_check_pointer(caller, "descr", (const void *)descr));
    BT_TRY(check_sizes(caller, &matrix));
    if (matrix.format == rocsparse_format_ell) {
        BT_TRY(bt_check(!__builtin_mul_overflow(matrix.rows, matrix.width, &matrix.nnz),
                        rocsparse_status_invalid_size, caller, "rows * width", "overflows"));
    }
    BT_TRY(check_arrays(caller, &matrix));
    BT_TRY(check_enums(caller, &matrix));
    spmat_with_stores *created = calloc(1, sizeof *created);
    BT_TRY(bt_check_allocation(caller, created));
    created->matrix = matrix;
    created->matrix.batch_count = 1;
    created->matrix.store = &created->store;
    created->matrix.iterative_store = &created->iterative_store;
    *descr = &created->matrix;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_destroy_spmat_descr(rocsparse_const_spmat_descr descr)
{
    BT_NEED(descr);
    bt_store_clear(descr->store);
    bt_store_clear(descr->iterative_store);
    free((void *)descr);
    return rocsparse_status_success;
}

rocsparse_status bt_spmat_set_pointers(const char *caller, rocsparse_spmat_descr descr,
                                       rocsparse_format format, const void *major,
                                       const void *minor, const void *values)
{
    BT_TRY(bt_spmat_check_format(caller, descr, format));
    spmat changed = *descr;
    changed.major = major;
    changed.minor = minor;
    changed.values = values;
    changed.edition++;
    BT_TRY(check_arrays(caller, &changed));
    *descr = changed;
    return rocsparse_status_success;
}

rocsparse_status bt_spmat_view(const char *caller, rocsparse_const_spmat_descr descr,
                               int64_t compute_type, bt_matrix *matrix)
{
    bt_type type = BT_FLOAT;
    BT_TRY(bt_type_of_datatype(caller, "the compute type", compute_type, &type));
    BT_TRY(bt_check(descr->data_type == compute_type, rocsparse_status_not_implemented, caller,
                    "the matrix's data type", "is not the compute type"));
    BT_TRY(check_arrays(caller, descr)); // nnz may have grown from zero
    *matrix = (bt_matrix){
        .pattern = {.format = traits_of(descr->format).format,
                    .rows = descr->rows,
                    .columns = descr->cols,
                    .entries = descr->nnz,
                    .major = {descr->major, descr->major_type == rocsparse_indextype_i64},
                    .minor = {descr->minor, descr->minor_type == rocsparse_indextype_i64},
                    .base = (int)descr->attributes.base},
        .values = {.data = (void *)descr->values,
                   .type = type,
                   .block_dim = (int)descr->block_dim,
                   .column_major_blocks = descr->dir == rocsparse_direction_column,
                   .batch_stride = descr->batch_count > 1 ? descr->batch_stride : 0},
        .blocked = descr->format == rocsparse_format_bsr,
        .upper = descr->attributes.fill_mode == rocsparse_fill_mode_upper,
        .unit_diagonal = descr->attributes.diag_type == rocsparse_diag_type_unit,
        .edition = descr->edition,
    };
    return rocsparse_status_success;
}

rocsparse_status bt_spmat_call(const char *caller, rocsparse_const_spmat_descr descr,
                               int64_t compute_type, bool solve, bt_call *call)
{
    *call = (bt_call){
        .caller = caller, .store = descr->store, .columns = 1, .batch = descr->batch_count};
    BT_TRY(bt_spmat_view(caller, descr, compute_type, &call->matrix));
    BT_TRY(bt_check_matrix_type(caller, &descr->attributes, solve));
    return bt_check(descr->rows == descr->cols, rocsparse_status_invalid_size, caller, "A",
                    "is not square");
}

rocsparse_status rocsparse_spmat_get_size(rocsparse_const_spmat_descr descr, int64_t *rows,
                                          int64_t *cols, int64_t *nnz)
{
    BT_NEED(descr);
    BT_NEED(rows);
    BT_NEED(cols);
    BT_NEED(nnz);
    *rows = descr->rows;
    *cols = descr->cols;
    *nnz = descr->nnz;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_spmat_get_nnz(rocsparse_const_spmat_descr descr, int64_t *nnz)
{
    return BT_GET(BT_FIELD(nnz, nnz));
}

rocsparse_status rocsparse_spmat_get_format(rocsparse_const_spmat_descr descr,
                                            rocsparse_format *format)
{
    return BT_GET(BT_FIELD(format, format));
}

rocsparse_status rocsparse_spmat_get_index_base(rocsparse_const_spmat_descr descr,
                                                rocsparse_index_base *idx_base)
{
    return BT_GET(BT_FIELD(idx_base, attributes.base));
}

rocsparse_status rocsparse_spmat_get_values(rocsparse_spmat_descr descr, void **values)
{
    return BT_GET(BT_FIELD(values, values));
}

rocsparse_status rocsparse_const_spmat_get_values(rocsparse_const_spmat_descr descr,
                                                  const void **values)
{
    return BT_GET(BT_FIELD(values, values));
}

rocsparse_status rocsparse_spmat_get_strided_batch(rocsparse_const_spmat_descr descr,
                                                   int *batch_count)
{
    return BT_GET(BT_FIELD(batch_count, batch_count));
}

rocsparse_status rocsparse_spmat_set_nnz(rocsparse_spmat_descr descr, int64_t nnz)
{
    BT_NEED(descr);
    spmat changed = *descr;
    changed.nnz = nnz;
    BT_TRY(check_sizes(__func__, &changed));
    BT_TRY(bt_check(descr->format != rocsparse_format_ell || nnz == descr->nnz,
                    rocsparse_status_invalid_size, __func__, "nnz",
                    "of an ELL matrix is rows * width"));
    descr->nnz = nnz;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_spmat_set_values(rocsparse_spmat_descr descr, void *values)
{
    BT_NEED(descr);
    BT_NEED(values);
    descr->values = values;
    return rocsparse_status_success;
}

static rocsparse_status check_attribute(const char *caller, const spmat *descr,
                                        rocsparse_spmat_attribute attribute, const void *data,
                                        size_t data_size)
{
    BT_TRY(bt_check_pointer(caller, "descr", descr));
    BT_TRY(bt_check_enum(caller, "attribute", attribute, 0, rocsparse_spmat_storage_mode));
    BT_TRY(bt_check_pointer(caller, "data", data));
    return bt_check(data_size == sizeof(int32_t), rocsparse_status_invalid_size, caller,
                    "data_size", "is not 4");
}

rocsparse_status rocsparse_spmat_get_attribute(rocsparse_const_spmat_descr descr,
                                               rocsparse_spmat_attribute attribute, void *data,
                                               size_t data_size)
{
    BT_TRY(check_attribute(__func__, descr, attribute, data, data_size));
    bt_get_attribute(&descr->attributes, attribute, data);
    return rocsparse_status_success;
}

rocsparse_status rocsparse_spmat_set_attribute(rocsparse_spmat_descr descr,
                                               rocsparse_spmat_attribute attribute,
                                               const void *data, size_t data_size)
{
    BT_TRY(check_attribute(__func__, descr, attribute, data, data_size));
    int32_t value = 0;
    memcpy(&value, data, sizeof value);
    return bt_set_attribute(__func__, &descr->attributes, attribute, value);
}

rocsparse_status bt_check_batch(const char *caller, int count, const char *stride_name,
                                int64_t stride)
{
    BT_TRY(bt_check(count > 0, rocsparse_status_invalid_value, caller, "batch_count",
                    "is not positive"));
    return bt_check(stride >= 0, rocsparse_status_invalid_value, caller, stride_name,
                    "is negative");
}

// The first instance's index arrays serve all, so the offsets' stride is only checked.
static rocsparse_status set_batch(const char *caller, spmat *descr, int count,
                                  int64_t offsets_stride, const char *values_name,
                                  int64_t values_stride)
{
    BT_TRY(bt_check_pointer(caller, "descr", descr));
    BT_TRY(bt_check_batch(caller, count, "offsets_batch_stride", offsets_stride));
    BT_TRY(bt_check_batch(caller, count, values_name, values_stride));
    descr->batch_count = count;
    descr->batch_stride = values_stride;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_spmat_set_strided_batch(rocsparse_spmat_descr descr, int batch_count)
{
    BT_NEED(descr);
    return set_batch(__func__, descr, batch_count, 0, "descr's stride", descr->batch_stride);
}

rocsparse_status rocsparse_csr_set_strided_batch(rocsparse_spmat_descr descr, int batch_count,
                                                 int64_t offsets_batch_stride,
                                                 int64_t values_batch_stride)
{
    return set_batch(__func__, descr, batch_count, offsets_batch_stride, "values_batch_stride",
                     values_batch_stride);
}

rocsparse_status rocsparse_csc_set_strided_batch(rocsparse_spmat_descr descr, int batch_count,
                                                 int64_t offsets_batch_stride,
                                                 int64_t values_batch_stride)
{
    return set_batch(__func__, descr, batch_count, offsets_batch_stride, "values_batch_stride",
                     values_batch_stride);
}

rocsparse_status rocsparse_coo_set_strided_batch(rocsparse_spmat_descr descr, int batch_count,
                                                 int64_t batch_stride)
{
    return set_batch(__func__, descr, batch_count, 0, "batch_stride", batch_stride);
}
