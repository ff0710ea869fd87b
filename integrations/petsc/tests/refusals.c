// What -pc_type baton refuses, and the words in which it does. Needs -dll_append.
#include "problem.h"

static char message[512];

static PetscErrorCode keep_message(MPI_Comm comm, int line, const char *function, const char *file,
                                   PetscErrorCode error, PetscErrorType type, const char *text,
                                   void *context)
{
    (void)comm, (void)line, (void)function, (void)file, (void)context;
    if (type == PETSC_ERROR_INITIAL) {
        (void)snprintf(message, sizeof message, "%s", text);
    }
    return error;
}

// Destroys the matrix.
static PetscErrorCode expect_refusal(Mat mat, const char *type, const char *words)
{
    PC pc = NULL;
    PetscFunctionBeginUser;
    PetscCall(PCCreate(PetscObjectComm((PetscObject)mat), &pc));
    PetscCall(PCSetOperators(pc, mat, mat));
    PetscCall(PCSetType(pc, "baton"));
    PetscCall(PCSetErrorIfFailure(pc, PETSC_TRUE));
    PetscCall(PetscOptionsSetValue(NULL, "-pc_baton_type", type));
    message[0] = '\0';
    PetscCall(PetscPushErrorHandler(keep_message, NULL));
    const bool refused = PCSetFromOptions(pc) != 0 || PCSetUp(pc) != 0;
    PetscCall(PetscPopErrorHandler());
    PetscCheck(refused && strstr(message, words) != NULL, PETSC_COMM_SELF, PETSC_ERR_PLIB,
               "Expected a refusal with '%s', not '%s'", words, message);
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%s\n", message));
    PetscCall(PCDestroy(&pc));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

// Two rows, whose first `entries` values are 1.
static PetscErrorCode refuse_ones(MatType format, PetscInt columns, PetscInt entries,
                                  const char *type, const char *words)
{
    Mat mat = NULL;
    PetscFunctionBeginUser;
    PetscCall(MatCreate(PETSC_COMM_SELF, &mat));
    PetscCall(MatSetSizes(mat, 2, columns, 2, columns));
    PetscCall(MatSetType(mat, format));
    PetscCall(MatSetUp(mat));
    for (PetscInt k = 0; k < entries; k++) {
        PetscCall(MatSetValue(mat, k / columns, k % columns, 1, INSERT_VALUES));
    }
    PetscCall(MatAssemblyBegin(mat, MAT_FINAL_ASSEMBLY));
    PetscCall(MatAssemblyEnd(mat, MAT_FINAL_ASSEMBLY));
    PetscCall(expect_refusal(mat, type, words));
    PetscFunctionReturn(0);
}

int main(int argc, char **argv)
{
    PetscMPIInt ranks = 0;
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCall(refuse_ones(MATSEQAIJ, 2, 4, "ilu1", "ilu0"));
    PetscCall(refuse_ones(MATSEQAIJ, 3, 6, "ilu0", "square"));
    PetscCall(refuse_ones(MATSEQDENSE, 2, 4, "ilu0", "not seqdense"));
    PetscCall(refuse_ones(MATSEQSBAIJ, 2, 2, "ilu0", "-pc_baton_type ic0"));
    PetscCall(refuse_ones(MATSEQSBAIJ, 2, 4, "auto", "row 1 is zero"));
    PetscCall(refuse_ones(MATSEQAIJ, 2, 4, "ilu0", "row 1 is zero"));
    PetscCall(refuse_ones(MATSEQAIJ, 2, 3, "ilu0", "row 1 is missing"));
    PetscCall(refuse_ones(MATSEQAIJ, 2, 3, "ic0", "row 1 is missing"));
    PetscCall(refuse_ones(MATSEQAIJ, 2, 0, "ilu0", "row 0 is missing"));
    PetscCallMPI(MPI_Comm_size(PETSC_COMM_WORLD, &ranks));
    if (ranks > 1) {
        Mat mat = NULL;
        PetscCall(problem_create(&(problem){.type = MATAIJ, .side = 2, .block_dim = 1}, &mat));
        PetscCall(expect_refusal(mat, "ilu0", "-sub_pc_type baton"));
    }
    PetscCall(PetscFinalize());
    return 0;
}
