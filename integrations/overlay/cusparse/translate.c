#include "translate.h"

#include "real.h"

#define GET(name, ...) (bt_real()->name(__VA_ARGS__) == CUSPARSE_STATUS_SUCCESS)

bool bt_has_type(bt_type type)
{
#ifdef BATON_DOUBLE_ONLY
    return type == BT_DOUBLE;
#else
    (void)type;
    return true;
#endif
}

bool bt_read_type(cudaDataType given, bt_type *type)
{
    static const cudaDataType known[BT_TYPE_COUNT] = {[BT_FLOAT] = CUDA_R_32F,
                                                      [BT_DOUBLE] = CUDA_R_64F,
                                                      [BT_FLOAT_COMPLEX] = CUDA_C_32F,
                                                      [BT_DOUBLE_COMPLEX] = CUDA_C_64F};
    for (int candidate = 0; candidate < BT_TYPE_COUNT; candidate++) {
        if (known[candidate] == given) {
            *type = (bt_type)candidate;
            return bt_has_type(*type);
        }
    }
    return false;
}

static bool read_arrays(cusparseConstSpMatDescr_t descr, bt_pattern *p, bt_values *values)
{
    cusparseFormat_t format = CUSPARSE_FORMAT_CSR;
    cusparseIndexType_t major = CUSPARSE_INDEX_32I;
    cusparseIndexType_t minor = CUSPARSE_INDEX_32I;
    cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
    cudaDataType type = CUDA_R_32F;
    const void *data = NULL;
    if (!GET(SpMatGetFormat, descr, &format)) {
        return false;
    }
    if (format == CUSPARSE_FORMAT_CSR &&
        GET(ConstCsrGet, descr, &p->rows, &p->columns, &p->entries, &p->major.data, &p->minor.data,
            &data, &major, &minor, &base, &type)) {
        p->format = BT_CSR;
    } else if (format == CUSPARSE_FORMAT_COO &&
               GET(ConstCooGet, descr, &p->rows, &p->columns, &p->entries, &p->major.data,
                   &p->minor.data, &data, &major, &base, &type)) {
        p->format = BT_COO;
        minor = major;
    } else {
        return false;
    }
    p->major.wide = p->minor.wide = major == CUSPARSE_INDEX_64I;
    p->base = base == CUSPARSE_INDEX_BASE_ONE;
    values->data = (void *)data;
    return major == minor && (p->major.wide || major == CUSPARSE_INDEX_32I) &&
           p->major.data != NULL && p->minor.data != NULL && data != NULL &&
           bt_read_type(type, &values->type);
}

bool bt_read_matrix(cusparseConstSpMatDescr_t descr, bt_matrix *matrix)
{
    *matrix = (bt_matrix){.values.block_dim = 1};
    cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
    cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
    int batch = 1;
    if (descr == NULL || !read_arrays(descr, &matrix->pattern, &matrix->values) ||
        !GET(SpMatGetAttribute, descr, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill) ||
        !GET(SpMatGetAttribute, descr, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal) ||
        !GET(SpMatGetStridedBatch, descr, &batch)) {
        return false;
    }
    matrix->upper = fill == CUSPARSE_FILL_MODE_UPPER;
    matrix->unit_diagonal = diagonal == CUSPARSE_DIAG_TYPE_UNIT;
    // The sources of values.c have 32 bits.
    const bt_pattern *p = &matrix->pattern;
    return batch <= 1 && p->rows == p->columns && p->rows > 0 && p->entries > 0 &&
           p->entries <= INT32_MAX - p->rows;
}

bool bt_read_vector(cusparseConstDnVecDescr_t descr, bt_operand *operand)
{
    *operand = (bt_operand){.view.row_stride = 1, .columns = 1};
    cudaDataType type = CUDA_R_32F;
    const void *data = NULL;
    if (descr == NULL || !GET(ConstDnVecGet, descr, &operand->rows, &data, &type)) {
        return false;
    }
    operand->view.data = (void *)data;
    operand->view.column_stride = operand->rows;
    return bt_read_type(type, &operand->type);
}

bool bt_read_dense(cusparseConstDnMatDescr_t descr, cusparseOperation_t op, bt_operand *operand)
{
    int64_t rows = 0;
    int64_t columns = 0;
    int64_t ld = 0;
    const void *data = NULL;
    cudaDataType type = CUDA_R_32F;
    cusparseOrder_t order = CUSPARSE_ORDER_COL;
    int batch = 1;
    int64_t batch_stride = 0;
    const bool transposed = op == CUSPARSE_OPERATION_TRANSPOSE;
    if (descr == NULL || (!transposed && op != CUSPARSE_OPERATION_NON_TRANSPOSE) ||
        !GET(ConstDnMatGet, descr, &rows, &columns, &ld, &data, &type, &order) ||
        !GET(DnMatGetStridedBatch, descr, &batch, &batch_stride)) {
        return false;
    }
    const bool by_columns = (order == CUSPARSE_ORDER_COL) != transposed;
    *operand = (bt_operand){
        .view = {(void *)data, by_columns ? 1 : ld, by_columns ? ld : 1, 0},
        .rows = transposed ? columns : rows,
        .columns = transposed ? rows : columns,
    };
    return batch <= 1 && bt_read_type(type, &operand->type);
}

cusparseStatus_t bt_cusparse_status(rocsparse_status status)
{
    switch (status) {
    case rocsparse_status_success:
        return CUSPARSE_STATUS_SUCCESS;
    case rocsparse_status_zero_pivot:
        return CUSPARSE_STATUS_ZERO_PIVOT;
    case rocsparse_status_memory_error:
        return CUSPARSE_STATUS_ALLOC_FAILED;
    case rocsparse_status_not_implemented:
        return CUSPARSE_STATUS_NOT_SUPPORTED;
    case rocsparse_status_internal_error:
        return CUSPARSE_STATUS_EXECUTION_FAILED;
    default:
        return CUSPARSE_STATUS_INVALID_VALUE;
    }
}

const char *bt_cause_of(rocsparse_status status)
{
    return status == rocsparse_status_zero_pivot ? "the diagonal has a zero or a gap"
                                                 : bt_last_cause();
}
