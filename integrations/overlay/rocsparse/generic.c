// spsv and spsm. What the getters cannot describe goes to the real library: a format or an index
// type that Baton lacks, or a batch, since no getter gives a sparse matrix's stride.
#include "../table.h"
#include "api/check.h"
#include "api/generic/dense.h"
#include "api/generic/spmat.h"
#include "real.h"
#include "routines.h"
#include "twins.h"

#include <stdlib.h>

typedef struct _rocsparse_spmat_descr spmat;

// All of a matrix's twin that outlasts a call.
typedef struct {
    bt_store store;
    uint64_t edition;
} analyses;

static rocsparse_status create_analyses(const char *caller, void **kept)
{
    *kept = calloc(1, sizeof(analyses));
    return bt_check_allocation(caller, *kept);
}

static void destroy_analyses(void *kept)
{
    bt_store_clear(&((analyses *)kept)->store);
    free(kept);
}

static bt_table matrices = {create_analyses, destroy_analyses, PTHREAD_MUTEX_INITIALIZER, NULL};

// Whether the real library has the getter, and the call succeeds.
#define GET(name, ...)                                                                             \
    (bt_real()->name != NULL && bt_real()->name(__VA_ARGS__) == rocsparse_status_success)

static bool read_arrays(rocsparse_const_spmat_descr a, spmat *m)
{
    rocsparse_index_base *base = &m->attributes.base;
    switch (m->format) {
    case rocsparse_format_csr:
        return GET(csr_get, a, &m->rows, &m->cols, &m->nnz, &m->major, &m->minor, &m->values,
                   &m->major_type, &m->minor_type, base, &m->data_type);
    case rocsparse_format_csc:
        return GET(csc_get, a, &m->rows, &m->cols, &m->nnz, &m->major, &m->minor, &m->values,
                   &m->major_type, &m->minor_type, base, &m->data_type);
    case rocsparse_format_bsr:
        return GET(bsr_get, a, &m->rows, &m->cols, &m->nnz, &m->dir, &m->block_dim, &m->major,
                   &m->minor, &m->values, &m->major_type, &m->minor_type, base, &m->data_type);
    case rocsparse_format_coo:
        return GET(coo_get, a, &m->rows, &m->cols, &m->nnz, &m->major, &m->minor, &m->values,
                   &m->minor_type, base, &m->data_type);
    case rocsparse_format_ell:
        return GET(ell_get, a, &m->rows, &m->cols, &m->minor, &m->values, &m->width, &m->minor_type,
                   base, &m->data_type) &&
               !__builtin_mul_overflow(m->rows, m->width, &m->nnz);
    default:
        return false;
    }
}

static bool read_attributes(rocsparse_const_spmat_descr a, struct _rocsparse_mat_descr *read)
{
#define GET_ATTRIBUTE(name, member)                                                                \
    GET(spmat_get_attribute, a, rocsparse_spmat_##name, &read->member, sizeof read->member)
    // A library that does not know these two has only general, sorted matrices.
    (void)GET_ATTRIBUTE(matrix_type, type);
    (void)GET_ATTRIBUTE(storage_mode, storage_mode);
    return GET_ATTRIBUTE(fill_mode, fill_mode) && GET_ATTRIBUTE(diag_type, diag_type);
}

static bool is_offered(rocsparse_indextype type)
{
    return type == rocsparse_indextype_i32 || type == rocsparse_indextype_i64;
}

// These three pass NULL, for Baton's checks to name. A library without a batch getter has no
// batches.
static bool read_matrix(rocsparse_const_spmat_descr a, spmat *m)
{
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): the getters set the rest
    *m = (spmat){.block_dim = 1, .batch_count = 1};
    if (a == NULL) {
        return true;
    }
    if (!GET(spmat_get_format, a, &m->format) || !read_arrays(a, m) ||
        !read_attributes(a, &m->attributes)) {
        return false;
    }
    if (m->format == rocsparse_format_coo || m->format == rocsparse_format_ell) {
        m->major_type = m->minor_type;
    }
    int count = 1;
    (void)GET(spmat_get_strided_batch, a, &count);
    return count <= 1 && is_offered(m->major_type) && is_offered(m->minor_type) &&
           m->block_dim >= 1 && m->block_dim <= INT32_MAX;
}

static const bt_dense_operand one_column = {.cols = 1,
                                            .data_type = rocsparse_datatype_f64_r,
                                            .order = rocsparse_order_column,
                                            .batch_count = 1};

static bool read_vector(rocsparse_const_dnvec_descr x, bt_dense_operand *v)
{
    *v = one_column;
    if (x == NULL) {
        return true;
    }
    int count = 1;
    int64_t stride = 0;
    (void)GET(dnvec_get_strided_batch, x, &count, &stride);
    const bool read = GET(dnvec_get, x, &v->rows, &v->values, &v->data_type);
    v->ld = v->rows;
    return read && count <= 1;
}

static bool read_dense(rocsparse_const_dnmat_descr b, bt_dense_operand *d)
{
    *d = one_column;
    if (b == NULL) {
        return true;
    }
    int count = 1;
    int64_t stride = 0;
    (void)GET(dnmat_get_strided_batch, b, &count, &stride);
    return count <= 1 &&
           GET(dnmat_get, b, &d->rows, &d->cols, &d->ld, &d->values, &d->data_type, &d->order);
}

static rocsparse_status swap_matrix(const char *caller, rocsparse_const_spmat_descr *a, spmat *twin)
{
    if (*a != NULL) {
        void *kept = NULL;
        BT_TRY(bt_table_obtain(caller, &matrices, *a, &kept));
        twin->store = &((analyses *)kept)->store;
        twin->edition = ((analyses *)kept)->edition;
        *a = twin;
    }
    return rocsparse_status_success;
}

rocsparse_status rocsparse_spsv(rocsparse_handle handle, rocsparse_operation trans,
                                const void *alpha, rocsparse_const_spmat_descr A,
                                rocsparse_const_dnvec_descr x, rocsparse_dnvec_descr y,
                                rocsparse_datatype compute_type, rocsparse_spsv_alg alg,
                                rocsparse_spsv_stage stage, size_t *buffer_size, void *temp_buffer)
{
    spmat matrix;
    struct _rocsparse_dnvec_descr in;
    struct _rocsparse_dnvec_descr out;
    if (!read_matrix(A, &matrix) || !read_vector(x, &in.array) || !read_vector(y, &out.array)) {
        return BT_CALL_REAL(__func__, spsv, handle, trans, alpha, A, x, y, compute_type, alg, stage,
                            buffer_size, temp_buffer);
    }
    BT_TRY(bt_swap_handle(__func__, &handle));
    BT_TRY(swap_matrix(__func__, &A, &matrix));
    return bt_own_rocsparse_spsv(handle, trans, alpha, A, x != NULL ? &in : NULL,
                                 y != NULL ? &out : NULL, compute_type, alg, stage, buffer_size,
                                 temp_buffer);
}

rocsparse_status rocsparse_spsm(rocsparse_handle handle, rocsparse_operation trans_A,
                                rocsparse_operation trans_B, const void *alpha,
                                rocsparse_const_spmat_descr A, rocsparse_const_dnmat_descr B,
                                rocsparse_dnmat_descr C, rocsparse_datatype compute_type,
                                rocsparse_spsm_alg alg, rocsparse_spsm_stage stage,
                                size_t *buffer_size, void *temp_buffer)
{
    spmat matrix;
    struct _rocsparse_dnmat_descr in;
    struct _rocsparse_dnmat_descr out;
    if (!read_matrix(A, &matrix) || !read_dense(B, &in.array) || !read_dense(C, &out.array)) {
        return BT_CALL_REAL(__func__, spsm, handle, trans_A, trans_B, alpha, A, B, C, compute_type,
                            alg, stage, buffer_size, temp_buffer);
    }
    BT_TRY(bt_swap_handle(__func__, &handle));
    BT_TRY(swap_matrix(__func__, &A, &matrix));
    return bt_own_rocsparse_spsm(handle, trans_A, trans_B, alpha, A, B != NULL ? &in : NULL,
                                 C != NULL ? &out : NULL, compute_type, alg, stage, buffer_size,
                                 temp_buffer);
}

rocsparse_status rocsparse_destroy_spmat_descr(rocsparse_const_spmat_descr descr)
{
    bt_table_drop(&matrices, descr);
    return BT_CALL_REAL(__func__, destroy_spmat_descr, descr);
}

// After set_pointers the next preprocess analyses again, even if the addresses are the same.
static rocsparse_status outdate(rocsparse_spmat_descr descr, rocsparse_status status)
{
    analyses *kept = bt_table_find(&matrices, descr);
    if (kept != NULL && status == rocsparse_status_success) {
        kept->edition++;
    }
    return status;
}

#define DEFINE_SET_POINTERS(function, name, major, minor)                                          \
    rocsparse_status function(rocsparse_spmat_descr descr, void *(major), void *(minor),           \
                              void *val)                                                           \
    {                                                                                              \
        return outdate(descr, BT_CALL_REAL(__func__, name, descr, major, minor, val));             \
    }

DEFINE_SET_POINTERS(rocsparse_csr_set_pointers, csr_set_pointers, row_ptr, col_ind)
DEFINE_SET_POINTERS(rocsparse_csc_set_pointers, csc_set_pointers, col_ptr, row_ind)
DEFINE_SET_POINTERS(rocsparse_coo_set_pointers, coo_set_pointers, row_ind, col_ind)
DEFINE_SET_POINTERS(rocsparse_bsr_set_pointers, bsr_set_pointers, row_ptr, col_ind)

rocsparse_status rocsparse_ell_set_pointers(rocsparse_spmat_descr descr, void *col_ind, void *val)
{
    return outdate(descr, BT_CALL_REAL(__func__, ell_set_pointers, descr, col_ind, val));
}
