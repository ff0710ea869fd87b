#include "api/object/arguments.h"

#include <rocsparse/rocsparse-config.h>

static const bt_type types[] = {[BATON_DOUBLE] = BT_DOUBLE,
                                [BATON_FLOAT] = BT_FLOAT,
                                [BATON_DOUBLE_COMPLEX] = BT_DOUBLE_COMPLEX,
                                [BATON_FLOAT_COMPLEX] = BT_FLOAT_COMPLEX};

baton_type bt_public_type(bt_type type)
{
    int found = 0;
    while (types[found] != type) {
        found++;
    }
    return (baton_type)found;
}

static rocsparse_status require(bool holds, const char *name, const char *fault)
{
    if (holds) {
        return rocsparse_status_success;
    }
    (void)bt_fail(rocsparse_status_invalid_value, "%s%s", name, fault);
    return rocsparse_status_invalid_value;
}

static rocsparse_status require_zeros(const char *name, const int64_t *reserved, size_t bytes)
{
    for (size_t k = 0; k < bytes / sizeof *reserved; k++) {
        BT_TRY(require(reserved[k] == 0, name,
                       "->reserved is not zero: start from a zeroed struct, or use a later Baton"));
    }
    return rocsparse_status_success;
}

static bool is_complex(const baton_matrix *matrix)
{
    return matrix->type == BATON_DOUBLE_COMPLEX || matrix->type == BATON_FLOAT_COMPLEX;
}

static bool is_complex_symmetric(const baton_matrix *matrix)
{
    return is_complex(matrix) &&
           (matrix->stored == BATON_SYMMETRIC_LOWER || matrix->stored == BATON_SYMMETRIC_UPPER);
}

static rocsparse_status check_matrix(const char *name, const baton_matrix *matrix)
{
    BT_TRY(require(matrix != NULL, name, " is NULL"));
    BT_TRY(require_zeros(name, matrix->reserved, sizeof matrix->reserved));
    BT_TRY(
        require((unsigned)matrix->type <= BATON_FLOAT_COMPLEX, name, "->type is not a baton_type"));
    BT_TRY(require((unsigned)matrix->stored <= BATON_SYMMETRIC_UPPER, name,
                   "->stored is not a baton_stored"));
    BT_TRY(require(matrix->index_bits == 0 || matrix->index_bits == 32 || matrix->index_bits == 64,
                   name, "->index_bits is neither 32 nor 64"));
    BT_TRY(require(matrix->base == 0 || matrix->base == 1, name, "->base is neither 0 nor 1"));
    BT_TRY(require(matrix->block_size >= 0, name, "->block_size is negative"));
    BT_TRY(require(matrix->rows >= 0, name, "->rows is negative"));
    const int64_t dim = matrix->block_size > 0 ? matrix->block_size : 1;
    BT_TRY(require(matrix->rows == 0 || matrix->rows < INT32_MAX / (dim * dim), name,
                   " has 2^31 values or more in its diagonal blocks alone"));
    return require(matrix->rows == 0 || matrix->row_starts != NULL, name, "->row_starts is NULL");
}

rocsparse_status bt_read_matrix(const char *name, const baton_matrix *matrix, bt_input *input)
{
    static const bt_half halves[] = {[BATON_HERMITIAN_LOWER] = BT_LOWER_HALF,
                                     [BATON_HERMITIAN_UPPER] = BT_UPPER_HALF,
                                     [BATON_SYMMETRIC_LOWER] = BT_LOWER_HALF,
                                     [BATON_SYMMETRIC_UPPER] = BT_UPPER_HALF};
    BT_TRY(check_matrix(name, matrix));
    const bool wide = matrix->index_bits == 64;
    *input = (bt_input){
        .pattern = {.format = BT_CSR,
                    .rows = matrix->rows,
                    .columns = matrix->rows,
                    .major = {matrix->row_starts, wide},
                    .minor = {matrix->columns, wide},
                    .base = matrix->base},
        .given = {.values = matrix->values,
                  .type = types[matrix->type],
                  .block_dim = matrix->block_size > 0 ? matrix->block_size : 1,
                  .column_major_blocks = matrix->column_major_blocks != 0,
                  .conjugates_mirrors = !is_complex_symmetric(matrix),
                  .stored = halves[matrix->stored]},
        .by_columns = matrix->by_columns != 0,
#ifndef BATON_BACKEND_CPU
        .on_host = matrix->on_host != 0,
#endif
    };
    return rocsparse_status_success;
}

rocsparse_status bt_check_settings_for(const baton_matrix *matrix, const bt_settings *settings)
{
    const bool is_hermitian_kind = settings->kind == BT_KIND_IC || settings->kind == BT_KIND_ILDLT;
    BT_TRY(require(
        !is_hermitian_kind || !is_complex_symmetric(matrix), "kind",
        "=ic and kind=ildlt need a Hermitian matrix, and this is complex symmetric; try kind=ilu"));
    return require(matrix->permutation == NULL || settings->ordering == BT_ORDER_AUTO, "ordering",
                   " cannot be chosen for a matrix that comes with a permutation");
}

// A factor from baton_precond_get_factor comes with its `permutation`, which must not be lost.
static rocsparse_status read_factor(const char *name, const baton_matrix *matrix,
                                    const void *permutation, bt_input *input)
{
    if (matrix == NULL) {
        return rocsparse_status_success;
    }
    BT_TRY(bt_read_matrix(name, matrix, input));
    BT_TRY(require(matrix->stored == BATON_WHOLE, name, "->stored does not apply to a factor"));
    return require(matrix->permutation == NULL || matrix->permutation == permutation, name,
                   "->permutation is neither NULL nor the one in baton_factors");
}

rocsparse_status bt_read_factors(const baton_factors *factors, bt_given_factors *given)
{
    static const bt_factor_kind forms[] = {
        [BATON_LU] = BT_ILU0, [BATON_LLH] = BT_IC0, [BATON_LDLH] = BT_ILDLT0};
    const char *name = "factors";
    BT_TRY(require(factors != NULL, name, " is NULL"));
    BT_TRY(require_zeros(name, factors->reserved, sizeof factors->reserved));
    BT_TRY(require((unsigned)factors->factorization <= BATON_LDLH, name,
                   "->factorization is not a baton_factorization"));
    BT_TRY(require(factors->lower != NULL || factors->upper != NULL, name,
                   " has neither a lower nor an upper factor"));
    BT_TRY(require(factors->factorization == BATON_LU ||
                       (factors->upper == NULL && factors->column_permutation == NULL),
                   name, " of a Hermitian matrix have no upper factor and no column permutation"));
    *given = (bt_given_factors){
        .unit_diagonal = {factors->unit_lower != 0 && factors->factorization != BATON_LDLH,
                          factors->unit_upper != 0},
        .form = forms[factors->factorization],
        .row_permutation = factors->row_permutation,
        .column_permutation = factors->column_permutation};
    const bt_input *lower = &given->inputs[BT_LOWER_FACTOR];
    const bt_input *upper = &given->inputs[BT_UPPER_FACTOR];
    BT_TRY(read_factor("factors->lower", factors->lower, factors->row_permutation,
                       &given->inputs[BT_LOWER_FACTOR]));
    BT_TRY(read_factor("factors->upper", factors->upper, factors->column_permutation,
                       &given->inputs[BT_UPPER_FACTOR]));
    return require(factors->lower == NULL || factors->upper == NULL ||
                       (lower->given.type == upper->given.type &&
                        lower->pattern.rows * lower->given.block_dim ==
                            upper->pattern.rows * upper->given.block_dim),
                   name, "->lower and ->upper differ in size or type");
}

// With different strides, lying between each other's ends counts too.
static bool overlap(bt_vectors vectors, int64_t rows, size_t value_bytes)
{
    const uintptr_t r = (uintptr_t)vectors.r;
    const uintptr_t z = (uintptr_t)vectors.z;
    const uintptr_t distance = r < z ? z - r : r - z;
    const size_t stride = (r < z ? vectors.r_stride : vectors.z_stride) * value_bytes;
    const size_t length = rows * value_bytes;
    if (distance >= (vectors.count - 1) * stride + length) {
        return false;
    }
    return vectors.count == 1 || vectors.r_stride != vectors.z_stride ||
           distance % stride < length || distance % stride > stride - length;
}

rocsparse_status bt_check_vectors(bt_vectors vectors, int64_t rows, size_t value_bytes)
{
    BT_TRY(require(vectors.count >= 0, "count", " is negative"));
    if (vectors.count == 0 || rows == 0) {
        return rocsparse_status_success;
    }
    BT_TRY(require(vectors.r != NULL, "r", " is NULL"));
    BT_TRY(require(vectors.z != NULL, "z", " is NULL"));
    const bool several = vectors.count > 1;
    const int64_t most = INT64_MAX / 32 / vectors.count;
    BT_TRY(require(!several || (vectors.r_stride >= rows && vectors.r_stride < most), "r_stride",
                   " is less than the rows, or too large to address"));
    BT_TRY(require(!several || (vectors.z_stride >= rows && vectors.z_stride < most), "z_stride",
                   " is less than the rows, or too large to address"));
    const bool in_place = vectors.r == vectors.z && vectors.r_stride == vectors.z_stride;
    return require(in_place || !overlap(vectors, rows, value_bytes), "z",
                   " overlaps r without being the same");
}
