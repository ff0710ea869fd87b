#include "problem.h"

enum { NEIGHBOURHOOD = 27, LARGEST_BLOCK = 8 };

// Between 0.5 and 1.5.
static PetscReal scatter(PetscInt64 first, PetscInt64 second, int variant)
{
    return 0.5 + ((PetscReal)(((first * 37) + (second * 101) + (variant * 13)) % 64) / 64);
}

static PetscScalar coupling(const problem *p, PetscInt row, PetscInt column)
{
    const bool swapped = p->symmetric && row > column;
    const PetscReal value = -scatter(swapped ? column : row, swapped ? row : column, p->variant);
#ifdef PETSC_USE_COMPLEX
    if (p->symmetric && p->imaginary == REAL_VALUES) {
        return value;
    }
    return PetscCMPLX(value, (swapped && p->imaginary == HERMITIAN_VALUES ? -value : value) / 4);
#else
    return value;
#endif
}

// Returns how many there are, the node itself among them.
static int find_neighbours(const problem *p, PetscInt node, PetscInt *found)
{
    const PetscInt side = p->side;
    int count = 0;
    for (int k = 0; k < NEIGHBOURHOOD; k++) {
        const int dx = (k % 3) - 1, dy = (k / 3 % 3) - 1, dz = (k / 9) - 1;
        const PetscInt x = (node % side) + dx, y = (node / side % side) + dy;
        const PetscInt z = (node / side / side) + dz;
        const bool inside = PetscMin(x, PetscMin(y, z)) >= 0 && PetscMax(x, PetscMax(y, z)) < side;
        if (inside && (p->diagonal_neighbours || abs(dx) + abs(dy) + abs(dz) <= 1)) {
            found[count++] = x + (side * (y + (side * z)));
        }
    }
    return count;
}

// Each row is barely dominated by its diagonal, so that a solve takes some iterations.
static PetscErrorCode set_node(const problem *p, Mat mat, PetscInt node)
{
    PetscInt neighbours[NEIGHBOURHOOD];
    PetscScalar values[NEIGHBOURHOOD * LARGEST_BLOCK * LARGEST_BLOCK];
    const PetscInt dim = p->block_dim;
    const int count = find_neighbours(p, node, neighbours);
    PetscFunctionBeginUser;
    for (PetscInt i = 0; i < dim; i++) {
        PetscScalar *line = &values[(p->rotated ? (i + 1) % dim : i) * count * dim];
        PetscInt diagonal = 0;
        PetscReal sum = 0;
        for (PetscInt k = 0; k < count * dim; k++) {
            const PetscInt row = (node * dim) + i, column = (neighbours[k / dim] * dim) + (k % dim);
            const bool vanishes = p->rotated ? column / dim == node : row == column;
            line[k] = vanishes ? 0 : coupling(p, row, column);
            diagonal = row == column ? k : diagonal;
            sum += PetscAbsScalar(line[k]);
        }
        line[diagonal] = (1.002 * sum) + 0.01;
    }
    PetscCall(MatSetValuesBlocked(mat, 1, &node, count, neighbours, values, INSERT_VALUES));
    PetscFunctionReturn(0);
}

PetscErrorCode problem_set_values(const problem *p, Mat mat)
{
    PetscInt first = 0, end = 0;
    PetscFunctionBeginUser;
    PetscCall(MatGetOwnershipRange(mat, &first, &end));
    for (PetscInt node = first / p->block_dim; node < end / p->block_dim; node++) {
        PetscCall(set_node(p, mat, node));
    }
    PetscCall(MatAssemblyBegin(mat, MAT_FINAL_ASSEMBLY));
    PetscCall(MatAssemblyEnd(mat, MAT_FINAL_ASSEMBLY));
    PetscFunctionReturn(0);
}

PetscErrorCode problem_create(const problem *p, Mat *mat)
{
    const PetscInt dim = p->block_dim, rows = p->side * p->side * p->side * dim;
    const PetscInt width = p->diagonal_neighbours ? NEIGHBOURHOOD : 7;
    PetscFunctionBeginUser;
    PetscCheck(dim <= LARGEST_BLOCK, PETSC_COMM_WORLD, PETSC_ERR_ARG_SIZ, "Too large a block");
    PetscCall(MatCreate(PETSC_COMM_WORLD, mat));
    PetscCall(MatSetSizes(*mat, PETSC_DECIDE, PETSC_DECIDE, rows, rows));
    PetscCall(MatSetBlockSize(*mat, dim));
    PetscCall(MatSetType(*mat, p->type));
    PetscCall(MatSeqAIJSetPreallocation(*mat, width * dim, NULL));
    PetscCall(MatMPIAIJSetPreallocation(*mat, width * dim, NULL, width * dim, NULL));
    PetscCall(MatSeqBAIJSetPreallocation(*mat, dim, width, NULL));
    PetscCall(MatMPIBAIJSetPreallocation(*mat, dim, width, NULL, width, NULL));
    PetscCall(MatSeqSBAIJSetPreallocation(*mat, dim, width, NULL));
    PetscCall(MatMPISBAIJSetPreallocation(*mat, dim, width, NULL, width, NULL));
    PetscCall(problem_set_values(p, *mat));
    PetscFunctionReturn(0);
}

PetscErrorCode right_hand_side_create(Mat mat, Vec *b)
{
    PetscInt first = 0, end = 0;
    PetscScalar *values = NULL;
    PetscFunctionBeginUser;
    PetscCall(MatCreateVecs(mat, NULL, b));
    PetscCall(VecGetOwnershipRange(*b, &first, &end));
    PetscCall(VecGetArray(*b, &values));
    for (PetscInt row = first; row < end; row++) {
        values[row - first] = scatter(row, row / 64, 0) - 0.9;
#ifdef PETSC_USE_COMPLEX
        values[row - first] += PETSC_i * scatter(row, 0, 1);
#endif
    }
    PetscCall(VecRestoreArray(*b, &values));
    PetscFunctionReturn(0);
}

PetscErrorCode small_matrix_create(PetscInt rows, const PetscReal *values, Mat *mat)
{
    PetscFunctionBeginUser;
    PetscCall(MatCreateSeqAIJ(PETSC_COMM_SELF, rows, rows, rows, NULL, mat));
    for (PetscInt k = 0; k < rows * rows; k++) {
        if (values[k] != 0) {
            PetscCall(MatSetValue(*mat, k / rows, k % rows, values[k], INSERT_VALUES));
        }
    }
    PetscCall(MatAssemblyBegin(*mat, MAT_FINAL_ASSEMBLY));
    PetscCall(MatAssemblyEnd(*mat, MAT_FINAL_ASSEMBLY));
    PetscFunctionReturn(0);
}
