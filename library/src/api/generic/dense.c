#include "api/generic/dense.h"

#include "api/check.h"
#include "api/generic/getter.h"
#include "api/generic/spmat.h"

#include <rocsparse/rocsparse.h>

#include <stdlib.h>
#include <string.h>

// The number of stored columns or rows, which lie `ld` apart.
static int64_t lines(const bt_dense_operand *array)
{
    return array->order == rocsparse_order_column ? array->cols : array->rows;
}

bt_dense bt_dense_view(const bt_dense_operand *array, bool transposed)
{
    const bool by_columns = (array->order == rocsparse_order_column) != transposed;
    return (bt_dense){
        .data = (void *)array->values,
        .row_stride = by_columns ? 1 : array->ld,
        .column_stride = by_columns ? array->ld : 1,
        .batch_stride = array->batch_count > 1 ? array->batch_stride : 0,
    };
}

// Either kind of descriptor is an array and nothing else. `descr` points to the caller's variable.
static rocsparse_status create(const char *caller, void *descr, bt_dense_operand array)
{
    BT_TRY(bt_check_pointer(caller, "descr", descr));
    BT_TRY(bt_check_array(caller, "values", array.values, array.cols > 0 ? array.rows : 0));
    BT_TRY(bt_check_datatype(caller, "data_type", array.data_type));
    bt_dense_operand *created = malloc(sizeof *created);
    BT_TRY(bt_check_allocation(caller, created));
    *created = array;
    memcpy(descr, (const void *)&created, sizeof(bt_dense_operand *));
    return rocsparse_status_success;
}

static rocsparse_status create_vector(const char *caller, void *descr, int64_t size,
                                      const void *values, rocsparse_datatype data_type)
{
    BT_TRY(bt_check_size(caller, "size", size));
    return create(
        caller, descr,
        (bt_dense_operand){size, 1, size, values, data_type, rocsparse_order_column, 1, 0});
}

static rocsparse_status create_scalar(const char *caller, rocsparse_handle handle,
                                      rocsparse_dnvec_descr *descr, rocsparse_pointer_mode mode,
                                      rocsparse_datatype data_type, const void *const_values,
                                      const void *values)
{
    BT_TRY(bt_check_handle(caller, handle));
    BT_TRY(bt_check_enum(caller, "pointer_mode", mode, 0, rocsparse_pointer_mode_device));
    BT_TRY(bt_check_pointer(caller, "const_values", const_values));
    BT_TRY(bt_check(values == NULL || values == const_values, rocsparse_status_invalid_pointer,
                    caller, "values", "is neither NULL nor const_values"));
    return create_vector(caller, (void *)descr, 1, const_values, data_type);
}

rocsparse_status rocsparse_dnvec_descr_create_scalar(
    rocsparse_handle handle, rocsparse_dnvec_descr *descr, rocsparse_pointer_mode pointer_mode,
    rocsparse_datatype data_type, const void *const_values, void *values, rocsparse_error *error)
{
    return bt_return_error(error, create_scalar(__func__, handle, descr, pointer_mode, data_type,
                                                const_values, values));
}

static rocsparse_status check_layout(const char *caller, const bt_dense_operand *array)
{
    BT_TRY(bt_check_size(caller, "rows", array->rows));
    BT_TRY(bt_check_size(caller, "cols", array->cols));
    BT_TRY(bt_check_enum(caller, "order", array->order, 0, rocsparse_order_column));
    const int64_t line = array->order == rocsparse_order_column ? array->rows : array->cols;
    BT_TRY(bt_check(array->ld >= 1 && array->ld >= line, rocsparse_status_invalid_size, caller,
                    "ld", "is less than 1 or than the length of a stored column or row"));
    return bt_check(lines(array) <= INT64_MAX / array->ld, rocsparse_status_invalid_size, caller,
                    "ld", "is too large to address");
}

static rocsparse_status create_matrix(const char *caller, void *descr, bt_dense_operand array)
{
    BT_TRY(check_layout(caller, &array));
    return create(caller, descr, array);
}

static rocsparse_status destroy(const char *caller, const void *descr)
{
    BT_TRY(bt_check_pointer(caller, "descr", descr));
    free((void *)descr);
    return rocsparse_status_success;
}

static rocsparse_status set_values(const char *caller, bt_dense_operand *array, const void *values)
{
    BT_TRY(bt_check_pointer(caller, "descr", array));
    BT_TRY(bt_check_pointer(caller, "values", values));
    array->values = values;
    return rocsparse_status_success;
}

static rocsparse_status set_batch(const char *caller, bt_dense_operand *array, int count,
                                  int64_t stride, int64_t least_stride)
{
    BT_TRY(bt_check_batch(caller, count, "batch_stride", stride));
    BT_TRY(bt_check(count == 1 || stride >= least_stride, rocsparse_status_invalid_value, caller,
                    "batch_stride", "is less than the size of one matrix"));
    array->batch_count = count;
    array->batch_stride = stride;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_dnvec_set_strided_batch(rocsparse_dnvec_descr descr, int batch_count,
                                                   int64_t batch_stride)
{
    BT_NEED(descr);
    return set_batch(__func__, &descr->array, batch_count, batch_stride, 0);
}

rocsparse_status rocsparse_dnmat_set_strided_batch(rocsparse_dnmat_descr descr, int batch_count,
                                                   int64_t batch_stride)
{
    BT_NEED(descr);
    return set_batch(__func__, &descr->array, batch_count, batch_stride,
                     descr->array.ld * lines(&descr->array));
}

// `prefix` is const_ or nothing, and `pointer` const void * or void *.
#define DEFINE_VECTOR_CREATOR(function, prefix, pointer)                                           \
    rocsparse_status function(rocsparse_##prefix##dnvec_descr *descr, int64_t size,                \
                              pointer values, rocsparse_datatype data_type)                        \
    {                                                                                              \
        return create_vector(__func__, (void *)descr, size, values, data_type);                    \
    }

#define DEFINE_VECTOR_GETTER(function, prefix, pointer)                                            \
    rocsparse_status function(rocsparse_##prefix##dnvec_descr descr, int64_t *size,                \
                              pointer(*values), rocsparse_datatype *data_type)                     \
    {                                                                                              \
        return BT_GET(BT_FIELD(size, array.rows), BT_FIELD(values, array.values),                  \
                      BT_FIELD(data_type, array.data_type));                                       \
    }

#define DEFINE_MATRIX_CREATOR(function, prefix, pointer)                                           \
    rocsparse_status function(rocsparse_##prefix##dnmat_descr *descr, int64_t rows, int64_t cols,  \
                              int64_t ld, pointer values, rocsparse_datatype data_type,            \
                              rocsparse_order order)                                               \
    {                                                                                              \
        return create_matrix(__func__, (void *)descr,                                              \
                             (bt_dense_operand){rows, cols, ld, values, data_type, order, 1, 0});  \
    }

#define DEFINE_MATRIX_GETTER(function, prefix, pointer)                                            \
    rocsparse_status function(rocsparse_##prefix##dnmat_descr descr, int64_t *rows, int64_t *cols, \
                              int64_t *ld, pointer(*values), rocsparse_datatype *data_type,        \
                              rocsparse_order *order)                                              \
    {                                                                                              \
        return BT_GET(BT_FIELD(rows, array.rows), BT_FIELD(cols, array.cols),                      \
                      BT_FIELD(ld, array.ld), BT_FIELD(values, array.values),                      \
                      BT_FIELD(data_type, array.data_type), BT_FIELD(order, array.order));         \
    }

#define DEFINE_DESTROYER(function, name)                                                           \
    rocsparse_status function(rocsparse_const_##name##_descr descr)                                \
    {                                                                                              \
        return destroy(__func__, descr);                                                           \
    }

#define DEFINE_VALUES_GETTER(function, name, pointer)                                              \
    rocsparse_status function(rocsparse_##name##_descr descr, pointer(*values))                    \
    {                                                                                              \
        return BT_GET(BT_FIELD(values, array.values));                                             \
    }

#define DEFINE_VALUES_SETTER(function, name)                                                       \
    rocsparse_status function(rocsparse_##name##_descr descr, void *values)                        \
    {                                                                                              \
        return set_values(__func__, descr == NULL ? NULL : &descr->array, values);                 \
    }

#define DEFINE_BATCH_GETTER(function, name)                                                        \
    rocsparse_status function(rocsparse_const_##name##_descr descr, int *batch_count,              \
                              int64_t *batch_stride)                                               \
    {                                                                                              \
        return BT_GET(BT_FIELD(batch_count, array.batch_count),                                    \
                      BT_FIELD(batch_stride, array.batch_stride));                                 \
    }

DEFINE_VECTOR_CREATOR(rocsparse_create_dnvec_descr, , void *)
DEFINE_VECTOR_CREATOR(rocsparse_create_const_dnvec_descr, const_, const void *)
DEFINE_VECTOR_GETTER(rocsparse_dnvec_get, , void *)
DEFINE_VECTOR_GETTER(rocsparse_const_dnvec_get, const_, const void *)
DEFINE_DESTROYER(rocsparse_destroy_dnvec_descr, dnvec)
DEFINE_VALUES_GETTER(rocsparse_dnvec_get_values, dnvec, void *)
DEFINE_VALUES_GETTER(rocsparse_const_dnvec_get_values, const_dnvec, const void *)
DEFINE_VALUES_SETTER(rocsparse_dnvec_set_values, dnvec)
DEFINE_BATCH_GETTER(rocsparse_dnvec_get_strided_batch, dnvec)

DEFINE_MATRIX_CREATOR(rocsparse_create_dnmat_descr, , void *)
DEFINE_MATRIX_CREATOR(rocsparse_create_const_dnmat_descr, const_, const void *)
DEFINE_MATRIX_GETTER(rocsparse_dnmat_get, , void *)
DEFINE_MATRIX_GETTER(rocsparse_const_dnmat_get, const_, const void *)
DEFINE_DESTROYER(rocsparse_destroy_dnmat_descr, dnmat)
DEFINE_VALUES_GETTER(rocsparse_dnmat_get_values, dnmat, void *)
DEFINE_VALUES_GETTER(rocsparse_const_dnmat_get_values, const_dnmat, const void *)
DEFINE_VALUES_SETTER(rocsparse_dnmat_set_values, dnmat)
DEFINE_BATCH_GETTER(rocsparse_dnmat_get_strided_batch, dnmat)
