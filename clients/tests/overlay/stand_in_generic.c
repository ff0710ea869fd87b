// The stand-in's generic descriptors. Of the sparse formats it makes only CSR.
#include "stand_in_objects.h"

#include <string.h>

struct _rocsparse_spmat_descr {
    object_head head;
    int32_t attributes[4];
    rocsparse_datatype data_type;
    rocsparse_index_base base;
    rocsparse_indextype index_types[2];
    const void *arrays[3];
    int64_t sizes[3];
    rocsparse_format format;
    int batch_count;
};

struct _rocsparse_dnmat_descr {
    object_head head;
    rocsparse_order order;
    rocsparse_datatype data_type;
    const void *values;
    int64_t ld;
    int64_t cols;
    int64_t rows;
};

struct _rocsparse_dnvec_descr {
    object_head head;
    rocsparse_datatype data_type;
    const void *values;
    int64_t size;
};

rocsparse_status rocsparse_create_csr_descr(rocsparse_spmat_descr *descr, int64_t rows,
                                            int64_t cols, int64_t nnz, void *row_ptr, void *col_ind,
                                            void *val, rocsparse_indextype row_ptr_type,
                                            rocsparse_indextype col_ind_type,
                                            rocsparse_index_base idx_base,
                                            rocsparse_datatype data_type)
{
    const struct _rocsparse_spmat_descr matrix = {.data_type = data_type,
                                                  .base = idx_base,
                                                  .index_types = {row_ptr_type, col_ind_type},
                                                  .arrays = {row_ptr, col_ind, val},
                                                  .sizes = {rows, cols, nnz},
                                                  .format = rocsparse_format_csr,
                                                  .batch_count = 1};
    return object_create((void *)descr, SPARSE, &matrix, sizeof matrix);
}

rocsparse_status
rocsparse_const_csr_get(rocsparse_const_spmat_descr descr, int64_t *rows, int64_t *cols,
                        int64_t *nnz, const void **row_ptr, const void **col_ind, const void **val,
                        rocsparse_indextype *row_ptr_type, rocsparse_indextype *col_ind_type,
                        rocsparse_index_base *idx_base, rocsparse_datatype *data_type)
{
    REQUIRE(descr, SPARSE)
    *rows = descr->sizes[0];
    *cols = descr->sizes[1];
    *nnz = descr->sizes[2];
    *row_ptr = descr->arrays[0];
    *col_ind = descr->arrays[1];
    *val = descr->arrays[2];
    *row_ptr_type = descr->index_types[0];
    *col_ind_type = descr->index_types[1];
    *idx_base = descr->base;
    *data_type = descr->data_type;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_csr_set_pointers(rocsparse_spmat_descr descr, void *row_ptr,
                                            void *col_ind, void *val)
{
    REQUIRE(descr, SPARSE)
    memcpy((void *)descr->arrays, (const void *)(void *[]){row_ptr, col_ind, val},
           sizeof descr->arrays);
    return rocsparse_status_success;
}

void stand_in_disguise(rocsparse_spmat_descr descr, rocsparse_format format,
                       rocsparse_indextype index_type)
{
    descr->format = format;
    descr->index_types[1] = index_type;
}

rocsparse_status rocsparse_spmat_get_format(rocsparse_const_spmat_descr descr,
                                            rocsparse_format *format)
{
    REQUIRE(descr, SPARSE)
    *format = descr->format;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_spmat_get_strided_batch(rocsparse_const_spmat_descr descr,
                                                   int *batch_count)
{
    REQUIRE(descr, SPARSE)
    *batch_count = descr->batch_count;
    return rocsparse_status_success;
}

DEFINE_SETTER(spmat_set_strided_batch, rocsparse_spmat_descr, SPARSE, int, batch_count)

rocsparse_status rocsparse_spmat_get_attribute(rocsparse_const_spmat_descr descr,
                                               rocsparse_spmat_attribute attribute, void *data,
                                               size_t data_size)
{
    REQUIRE(descr, SPARSE)
    memcpy(data, &descr->attributes[attribute], data_size);
    return rocsparse_status_success;
}

rocsparse_status rocsparse_spmat_set_attribute(rocsparse_spmat_descr descr,
                                               rocsparse_spmat_attribute attribute,
                                               const void *data, size_t data_size)
{
    REQUIRE(descr, SPARSE)
    memcpy(&descr->attributes[attribute], data, data_size);
    return rocsparse_status_success;
}

rocsparse_status rocsparse_create_dnvec_descr(rocsparse_dnvec_descr *descr, int64_t size,
                                              void *values, rocsparse_datatype data_type)
{
    const struct _rocsparse_dnvec_descr vector = {
        .data_type = data_type, .values = values, .size = size};
    return object_create((void *)descr, DENSE, &vector, sizeof vector);
}

DEFINE_SETTER(dnvec_set_values, rocsparse_dnvec_descr, DENSE, void *, values)

// Only the plain getter, as in rocSPARSE 2.
rocsparse_status rocsparse_dnvec_get(rocsparse_dnvec_descr descr, int64_t *size, void **values,
                                     rocsparse_datatype *data_type)
{
    REQUIRE(descr, DENSE)
    *size = descr->size;
    *values = (void *)descr->values;
    *data_type = descr->data_type;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_create_dnmat_descr(rocsparse_dnmat_descr *descr, int64_t rows,
                                              int64_t cols, int64_t ld, void *values,
                                              rocsparse_datatype data_type, rocsparse_order order)
{
    const struct _rocsparse_dnmat_descr dense = {.order = order,
                                                 .data_type = data_type,
                                                 .values = values,
                                                 .ld = ld,
                                                 .cols = cols,
                                                 .rows = rows};
    return object_create((void *)descr, DENSE, &dense, sizeof dense);
}

rocsparse_status rocsparse_const_dnmat_get(rocsparse_const_dnmat_descr descr, int64_t *rows,
                                           int64_t *cols, int64_t *ld, const void **values,
                                           rocsparse_datatype *data_type, rocsparse_order *order)
{
    REQUIRE(descr, DENSE)
    *rows = descr->rows;
    *cols = descr->cols;
    *ld = descr->ld;
    *values = descr->values;
    *data_type = descr->data_type;
    *order = descr->order;
    return rocsparse_status_success;
}

#define DEFINE_DESTROY(name, kind)                                                                 \
    rocsparse_status rocsparse_destroy_##name##_descr(rocsparse_const_##name##_descr descr)        \
    {                                                                                              \
        return object_destroy(descr, kind);                                                        \
    }

DEFINE_DESTROY(spmat, SPARSE)
DEFINE_DESTROY(dnvec, DENSE)
DEFINE_DESTROY(dnmat, DENSE)

static rocsparse_status note_solve(const void *handle, const void *a, const void *x, const void *y)
{
    REQUIRE(handle, HANDLE)
    REQUIRE(a, SPARSE)
    REQUIRE(x, DENSE)
    REQUIRE(y, DENSE)
    count_generic_solve();
    return STAND_IN_SOLVED;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)
rocsparse_status rocsparse_spsv(rocsparse_handle handle, rocsparse_operation trans,
                                const void *alpha, rocsparse_const_spmat_descr A,
                                rocsparse_const_dnvec_descr x, rocsparse_dnvec_descr y,
                                rocsparse_datatype compute_type, rocsparse_spsv_alg alg,
                                rocsparse_spsv_stage stage, size_t *buffer_size, void *temp_buffer)
{
    return note_solve(handle, A, x, y);
}

rocsparse_status rocsparse_spsm(rocsparse_handle handle, rocsparse_operation trans_A,
                                rocsparse_operation trans_B, const void *alpha,
                                rocsparse_const_spmat_descr A, rocsparse_const_dnmat_descr B,
                                rocsparse_dnmat_descr C, rocsparse_datatype compute_type,
                                rocsparse_spsm_alg alg, rocsparse_spsm_stage stage,
                                size_t *buffer_size, void *temp_buffer)
{
    return note_solve(handle, A, B, C);
}
// NOLINTEND(misc-unused-parameters)
