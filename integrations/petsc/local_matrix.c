#include "local_matrix.h"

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
    SETERRQ(PETSC_COMM_SELF, PETSC_ERR_SUP, "PC baton takes AIJ, BAIJ and SBAIJ matrices, not %s",
            type);
}

// A counting sort by column, which leaves each new row in order.
static PetscErrorCode mirror_upper_triangle(local_matrix *local)
{
    const PetscInt rows = local->block_rows;
    PetscInt *starts = NULL;
    PetscFunctionBegin;
    PetscCall(PetscCalloc1(rows + 2, &starts));
    local->lower_row_ptr = starts;
    for (PetscInt row = 0; row < rows; row++) {
        for (PetscInt k = local->row_ptr[row]; k < local->row_ptr[row + 1]; k++) {
            starts[local->col_ind[k] + 2] += local->col_ind[k] >= row;
        }
    }
    for (PetscInt row = 0; row < rows; row++) {
        starts[row + 2] += starts[row + 1];
    }
    local->blocks = starts[rows + 1];
    PetscCall(PetscMalloc1(local->blocks, &local->lower_col_ind));
    PetscCall(PetscMalloc1(local->blocks, &local->source));
    for (PetscInt row = 0; row < rows; row++) {
        for (PetscInt k = local->row_ptr[row]; k < local->row_ptr[row + 1]; k++) {
            if (local->col_ind[k] >= row) {
                const PetscInt place = starts[local->col_ind[k] + 1]++;
                local->lower_col_ind[place] = row;
                local->source[place] = k;
            }
        }
    }
    PetscFunctionReturn(0);
}

typedef struct {
    PetscInt block_rows, block_dim;
    const PetscInt *row_ptr, *col_ind;
} pattern;

// PETSc's own flag calls every new Mat a new pattern, and many programs make one at each step.
static PetscErrorCode has_pattern(const local_matrix *local, const pattern *given, PetscBool *same)
{
    const PetscInt rows = given->block_rows;
    PetscFunctionBegin;
    *same = (PetscBool)(local->row_ptr != NULL && local->block_rows == rows &&
                        local->block_dim == given->block_dim);
    if (*same) {
        PetscCall(PetscArraycmp(local->row_ptr, given->row_ptr, rows + 1, same));
    }
    if (*same) {
        PetscCall(PetscArraycmp(local->col_ind, given->col_ind, given->row_ptr[rows], same));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode take_pattern(local_matrix *local, const pattern *given, bool mirrored)
{
    const PetscInt rows = given->block_rows;
    PetscFunctionBegin;
    PetscCall(local_matrix_clear(local));
    *local = (local_matrix){.block_rows = rows,
                            .block_dim = given->block_dim,
                            .blocks = given->row_ptr[rows],
                            .mirrored = mirrored};
    PetscCall(PetscMalloc1(rows + 1, &local->row_ptr));
    PetscCall(PetscMalloc1(local->blocks, &local->col_ind));
    PetscCall(PetscArraycpy(local->row_ptr, given->row_ptr, rows + 1));
    PetscCall(PetscArraycpy(local->col_ind, given->col_ind, local->blocks));
    if (mirrored) {
        PetscCall(mirror_upper_triangle(local));
    }
    PetscFunctionReturn(0);
}

PetscErrorCode local_matrix_update(local_matrix *local, Mat mat, bool mirrored, bool *changed)
{
    storage kind = AIJ;
    pattern given = {.block_dim = 1};
    PetscBool done = PETSC_FALSE;
    PetscBool same = PETSC_FALSE;
    PetscFunctionBegin;
    PetscCall(find_storage(mat, &kind));
    PetscCheck(mirrored || kind != SBAIJ, PETSC_COMM_SELF, PETSC_ERR_SUP,
               "ILU0 needs both triangles, and SBAIJ has one: use -pc_baton_type ic0");
    if (kind != AIJ) {
        PetscCall(MatGetBlockSize(mat, &given.block_dim));
    }
    const PetscBool by_blocks = (PetscBool)(kind != AIJ);
    PetscCall(MatGetRowIJ(mat, 0, PETSC_FALSE, by_blocks, &given.block_rows, &given.row_ptr,
                          &given.col_ind, &done));
    PetscCheck(done, PETSC_COMM_SELF, PETSC_ERR_SUP, "The matrix does not show its pattern");
    PetscCall(has_pattern(local, &given, &same));
    *changed = !same || mirrored != local->mirrored;
    if (*changed) {
        PetscCall(take_pattern(local, &given, mirrored));
    }
    PetscCall(MatRestoreRowIJ(mat, 0, PETSC_FALSE, by_blocks, &given.block_rows, &given.row_ptr,
                              &given.col_ind, &done));
    PetscFunctionReturn(0);
}

// A block keeps its layout: PETSc's column-major one, read by rows, is already the transpose.
static PetscErrorCode copy_values(const local_matrix *local, const PetscScalar *from,
                                  PetscScalar *to)
{
    const size_t area = (size_t)local->block_dim * (size_t)local->block_dim;
    PetscFunctionBegin;
    if (!local->mirrored) {
        PetscCall(PetscArraycpy(to, from, (size_t)local->blocks * area));
        PetscFunctionReturn(0);
    }
    for (PetscInt block = 0; block < local->blocks; block++) {
        for (size_t k = 0; k < area; k++) {
            *to++ = PetscConj(from[((size_t)local->source[block] * area) + k]);
        }
    }
    PetscFunctionReturn(0);
}

PetscErrorCode local_matrix_get_values(const local_matrix *local, Mat mat, PetscScalar *values)
{
    storage kind = AIJ;
    PetscFunctionBegin;
    PetscCall(find_storage(mat, &kind));
    if (kind == AIJ) {
        const PetscScalar *from = NULL;
        PetscCall(MatSeqAIJGetArrayRead(mat, &from));
        PetscCall(copy_values(local, from, values));
        PetscCall(MatSeqAIJRestoreArrayRead(mat, &from));
    } else {
        PetscScalar *from = NULL;
        PetscCall((kind == BAIJ ? MatSeqBAIJGetArray : MatSeqSBAIJGetArray)(mat, &from));
        PetscCall(copy_values(local, from, values));
        PetscCall((kind == BAIJ ? MatSeqBAIJRestoreArray : MatSeqSBAIJRestoreArray)(mat, &from));
    }
    PetscFunctionReturn(0);
}

PetscErrorCode local_matrix_clear(local_matrix *local)
{
    PetscFunctionBegin;
    PetscCall(PetscFree(local->row_ptr));
    PetscCall(PetscFree(local->col_ind));
    PetscCall(PetscFree(local->lower_row_ptr));
    PetscCall(PetscFree(local->lower_col_ind));
    PetscCall(PetscFree(local->source));
    *local = (local_matrix){0};
    PetscFunctionReturn(0);
}
