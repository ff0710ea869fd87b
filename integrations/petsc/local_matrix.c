#include "local_matrix.h"

#if !defined(PETSC_USE_REAL_DOUBLE) && !defined(PETSC_USE_REAL_SINGLE)
#error "Baton needs a PETSc in single or double precision"
#endif

typedef enum { AIJ, BAIJ, SBAIJ } storage;

static PetscErrorCode find_storage(Mat mat, storage *found)
{
    static const MatType types[] = {[AIJ] = MATSEQAIJ, [BAIJ] = MATSEQBAIJ, [SBAIJ] = MATSEQSBAIJ};
    PetscFunctionBegin;
    for (*found = AIJ; *found <= SBAIJ; ++*found) {
        PetscBool matches = PETSC_FALSE;
        PetscCall(PetscObjectBaseTypeCompare((PetscObject)mat, types[*found], &matches));
        if (matches) {
            PetscFunctionReturn(0);
        }
    }
    MatType type = NULL;
    PetscCall(MatGetType(mat, &type));
    SETERRQ(PETSC_COMM_SELF, PETSC_ERR_SUP, "Baton takes AIJ, BAIJ and SBAIJ matrices, not %s",
            type);
}

typedef struct {
    PetscInt block_rows, block_size;
    const PetscInt *row_starts, *columns;
} shown_pattern;

// PETSc's own flag may call a new Mat a new pattern, and many programs make one at each step.
static PetscErrorCode copy_if_changed(local_pattern *kept, shown_pattern shown, bool *changed)
{
    const PetscInt rows = shown.block_rows;
    const PetscInt blocks = shown.row_starts[rows];
    PetscBool same = (PetscBool)(kept->row_starts != NULL && kept->block_rows == rows &&
                                 kept->block_size == shown.block_size);
    PetscFunctionBegin;
    if (same) {
        PetscCall(PetscArraycmp(kept->row_starts, shown.row_starts, rows + 1, &same));
    }
    if (same) {
        PetscCall(PetscArraycmp(kept->columns, shown.columns, blocks, &same));
    }
    *changed = !same;
    if (*changed) {
        PetscCall(local_pattern_clear(kept));
        PetscCall(PetscMalloc2(rows + 1, &kept->row_starts, blocks, &kept->columns));
        PetscCall(PetscArraycpy(kept->row_starts, shown.row_starts, rows + 1));
        PetscCall(PetscArraycpy(kept->columns, shown.columns, blocks));
        kept->block_rows = rows;
        kept->block_size = shown.block_size;
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode compare_pattern(local_pattern *pattern, Mat mat, bool *changed)
{
    storage kind = AIJ;
    shown_pattern shown = {.block_size = 1};
    PetscInt rows = 0;
    PetscInt columns = 0;
    PetscBool done = PETSC_FALSE;
    PetscFunctionBegin;
    PetscCall(find_storage(mat, &kind));
    PetscCall(MatGetSize(mat, &rows, &columns));
    PetscCheck(rows == columns, PETSC_COMM_SELF, PETSC_ERR_ARG_SIZ, "Baton needs a square matrix");
    const PetscBool by_blocks = (PetscBool)(kind != AIJ);
    if (by_blocks) {
        PetscCall(MatGetBlockSize(mat, &shown.block_size));
    }
    PetscCall(MatGetRowIJ(mat, 0, PETSC_FALSE, by_blocks, &shown.block_rows, &shown.row_starts,
                          &shown.columns, &done));
    PetscCheck(done, PETSC_COMM_SELF, PETSC_ERR_SUP, "The matrix does not show its pattern");
    PetscCall(copy_if_changed(pattern, shown, changed));
    PetscCall(MatRestoreRowIJ(mat, 0, PETSC_FALSE, by_blocks, &shown.block_rows, &shown.row_starts,
                              &shown.columns, &done));
    PetscFunctionReturn(0);
}

PetscErrorCode local_pattern_update(local_pattern *pattern, Mat mat, bool *changed)
{
    PetscObjectId id = 0;
    PetscObjectState nonzero_state = 0;
    PetscFunctionBegin;
    PetscCall(PetscObjectGetId((PetscObject)mat, &id));
    PetscCall(MatGetNonzeroState(mat, &nonzero_state));
    *changed = false;
    if (pattern->row_starts == NULL || id != pattern->id ||
        nonzero_state != pattern->nonzero_state) {
        PetscCall(compare_pattern(pattern, mat, changed));
    }
    pattern->id = id;
    pattern->nonzero_state = nonzero_state;
    PetscFunctionReturn(0);
}

bool local_pattern_has_diagonal(const local_pattern *pattern, PetscInt block_row)
{
    for (PetscInt k = pattern->row_starts[block_row]; k < pattern->row_starts[block_row + 1]; k++) {
        if (pattern->columns[k] == block_row) {
            return true;
        }
    }
    return false;
}

PetscErrorCode local_pattern_clear(local_pattern *pattern)
{
    PetscFunctionBegin;
    PetscCall(PetscFree2(pattern->row_starts, pattern->columns));
    *pattern = (local_pattern){0};
    PetscFunctionReturn(0);
}

PetscErrorCode local_values_get(Mat mat, local_values *values)
{
    storage kind = AIJ;
    PetscMemType memory = PETSC_MEMTYPE_HOST;
    PetscFunctionBegin;
    PetscCall(find_storage(mat, &kind));
    if (SHARES_PETSC_DEVICE && kind == AIJ) {
        PetscCall(MatSeqAIJGetCSRAndMemType(mat, NULL, NULL, &values->data, &memory));
    }
    values->on_host = PetscMemTypeHost(memory) || !device_reads(memory);
    if (kind != AIJ) {
        PetscCall((kind == BAIJ ? MatSeqBAIJGetArray : MatSeqSBAIJGetArray)(mat, &values->data));
    } else if (values->on_host) {
        PetscCall(MatSeqAIJGetArrayRead(mat, (const PetscScalar **)&values->data));
    }
    PetscFunctionReturn(0);
}

PetscErrorCode local_values_restore(Mat mat, local_values *values)
{
    storage kind = AIJ;
    PetscFunctionBegin;
    PetscCall(find_storage(mat, &kind));
    if (kind != AIJ) {
        PetscCall(
            (kind == BAIJ ? MatSeqBAIJRestoreArray : MatSeqSBAIJRestoreArray)(mat, &values->data));
    } else if (values->on_host) {
        PetscCall(MatSeqAIJRestoreArrayRead(mat, (const PetscScalar **)&values->data));
    }
    PetscFunctionReturn(0);
}

static baton_type scalar_type(void)
{
    const bool single = sizeof(PetscReal) == sizeof(float);
    if (PetscDefined(USE_COMPLEX)) {
        return single ? BATON_FLOAT_COMPLEX : BATON_DOUBLE_COMPLEX;
    }
    return single ? BATON_FLOAT : BATON_DOUBLE;
}

// PETSc's own device pattern will not do: it may leave out empty rows, and has no 64-bit form.
static PetscErrorCode move_indices_to_device(local_matrix *matrix, size_t blocks, void *stream)
{
    baton_matrix *described = &matrix->described;
    const void **arrays[] = {&described->row_starts, &described->columns, &described->permutation};
    const size_t rows = (size_t)described->rows;
    const size_t counts[] = {rows + 1, blocks, described->permutation != NULL ? rows : 0};
    PetscFunctionBegin;
    for (size_t k = 0; k < PETSC_STATIC_ARRAY_LENGTH(arrays); k++) {
        device_buffer *buffer = &matrix->indices[k];
        if (counts[k] > 0) {
            PetscCall(device_upload(buffer, *arrays[k], counts[k] * sizeof(PetscInt), stream));
        }
        *arrays[k] = buffer->data;
    }
    PetscFunctionReturn(0);
}

PetscErrorCode local_matrix_open(local_matrix *matrix, const local_pattern *pattern,
                                 local_values values, const PetscInt *permutation, void *stream)
{
    PetscFunctionBegin;
    *matrix = (local_matrix){.described = {.rows = pattern->block_rows,
                                           .row_starts = pattern->row_starts,
                                           .columns = pattern->columns,
                                           .values = values.data,
                                           .type = scalar_type(),
                                           .index_bits = 8 * sizeof(PetscInt),
                                           .block_size = (int)pattern->block_size,
                                           .column_major_blocks = 1,
                                           .on_host = values.on_host,
                                           .permutation = permutation}};
    if (!values.on_host) {
        const size_t blocks = (size_t)pattern->row_starts[pattern->block_rows];
        PetscCall(move_indices_to_device(matrix, blocks, stream));
    }
    PetscFunctionReturn(0);
}

PetscErrorCode local_matrix_close(local_matrix *matrix)
{
    PetscFunctionBegin;
    for (size_t k = 0; k < PETSC_STATIC_ARRAY_LENGTH(matrix->indices); k++) {
        PetscCall(device_release(&matrix->indices[k]));
    }
    PetscFunctionReturn(0);
}
