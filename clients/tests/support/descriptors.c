// Generic descriptors of the operands, destroyed with the scope.
#include "support/operands.h"

void release_sparse(void *descr)
{
    EXPECT_SUCCESS(rocsparse_destroy_spmat_descr(descr));
}

void release_vector(void *descr)
{
    EXPECT_SUCCESS(rocsparse_destroy_dnvec_descr(descr));
}

void release_matrix(void *descr)
{
    EXPECT_SUCCESS(rocsparse_destroy_dnmat_descr(descr));
}

static rocsparse_indextype index_type(const index_array *indices)
{
    return indices->wide ? rocsparse_indextype_i64 : rocsparse_indextype_i32;
}

static rocsparse_status create_sparse(const options *o, const pattern *blocks,
                                      const sparse_operand *a, rocsparse_spmat_descr *descr)
{
    const int n = blocks->rows;
    void *major = a->major.device;
    void *minor = a->minor.device;
    void *values = a->values.device;
    const rocsparse_indextype major_type = index_type(&a->major);
    const rocsparse_indextype minor_type = index_type(&a->minor);
    const rocsparse_datatype type = type_datatype(o->type);
    switch (o->format) {
    case FORMAT_BSR:
        return rocsparse_create_bsr_descr(descr, n, n, blocks->entries, o->column_major_blocks,
                                          o->block_dim, major, minor, values, major_type,
                                          minor_type, o->base, type);
    case FORMAT_COO:
        return rocsparse_create_coo_descr(descr, n, n, blocks->entries, major, minor, values,
                                          minor_type, o->base, type);
    case FORMAT_ELL:
        return rocsparse_create_ell_descr(descr, n, n, minor, values, a->width, minor_type, o->base,
                                          type);
    default:
        return (o->format == FORMAT_CSR ? rocsparse_create_csr_descr : rocsparse_create_csc_descr)(
            descr, n, n, blocks->entries, major, minor, values, major_type, minor_type, o->base,
            type);
    }
}

rocsparse_status set_sparse_batch(int format, rocsparse_spmat_descr descr, int count,
                                  int64_t stride)
{
    switch (format) {
    case FORMAT_CSC:
        return rocsparse_csc_set_strided_batch(descr, count, 0, stride);
    case FORMAT_COO:
        return rocsparse_coo_set_strided_batch(descr, count, stride);
    default:
        return rocsparse_csr_set_strided_batch(descr, count, 0, stride);
    }
}

rocsparse_spmat_descr sparse_descriptor(const options *o, const pattern *blocks,
                                        const sparse_operand *a)
{
    rocsparse_spmat_descr descr = NULL;
    EXPECT_SUCCESS(create_sparse(o, blocks, a, &descr));
    defer(release_sparse, descr);
    if (a->values.instances > 1) {
        EXPECT_SUCCESS(set_sparse_batch(o->format, descr, a->values.instances, a->values.stride));
    }
    return descr;
}

static void *vector_descriptor(const operand *values, int rows)
{
    rocsparse_dnvec_descr descr = NULL;
    EXPECT_SUCCESS(
        rocsparse_create_dnvec_descr(&descr, rows, values->device, type_datatype(values->type)));
    defer(release_vector, descr);
    if (values->instances > 1) {
        EXPECT_SUCCESS(rocsparse_dnvec_set_strided_batch(descr, values->instances, values->stride));
    }
    return descr;
}

void *dense_descriptor(const options *o, const dense_operand *x, bool transposed)
{
    const operand *values = &x->values;
    if (!(o->routine & MANY_COLUMNS)) {
        return vector_descriptor(values, x->rows);
    }
    rocsparse_dnmat_descr descr = NULL;
    EXPECT_SUCCESS(rocsparse_create_dnmat_descr(
        &descr, transposed ? x->columns : x->rows, transposed ? x->rows : x->columns, x->ld,
        values->device, type_datatype(o->type),
        x->by_rows != transposed ? rocsparse_order_row : rocsparse_order_column));
    defer(release_matrix, descr);
    if (values->instances > 1) {
        EXPECT_SUCCESS(rocsparse_dnmat_set_strided_batch(descr, values->instances, values->stride));
    }
    return descr;
}
