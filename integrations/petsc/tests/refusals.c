// What the plug-in refuses, and the words in which it does. Needs -dll_append.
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
static PetscErrorCode expect_refusal(Mat mat, const char *given, const char *words)
{
    PetscOptions options = NULL;
    PC pc = NULL;
    PetscFunctionBeginUser;
    PetscCall(PetscOptionsCreate(&options));
    PetscCall(PetscOptionsPush(options));
    PetscCall(PetscOptionsPrefixPush(NULL, "inner_"));
    PetscCall(PetscOptionsInsertString(NULL, given));
    PetscCall(PetscOptionsPrefixPop(NULL));
    PetscCall(PCCreate(PetscObjectComm((PetscObject)mat), &pc));
    PetscCall(PCSetOptionsPrefix(pc, "inner_"));
    PetscCall(PCSetOperators(pc, mat, mat));
    PetscCall(PCSetType(pc, "baton"));
    PetscCall(PCSetErrorIfFailure(pc, PETSC_TRUE));
    message[0] = '\0';
    PetscCall(PetscPushErrorHandler(keep_message, NULL));
    const bool refused = PCSetFromOptions(pc) != 0 || PCSetUp(pc) != 0;
    PetscCall(PetscPopErrorHandler());
    PetscCheck(refused && strstr(message, words) != NULL, PETSC_COMM_SELF, PETSC_ERR_PLIB,
               "With %s, expected a refusal with '%s', not '%s'", given, words, message);
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%s\n", message));
    PetscCall(PCDestroy(&pc));
    PetscCall(MatDestroy(&mat));
    PetscCall(PetscOptionsPop());
    PetscCall(PetscOptionsDestroy(&options));
    PetscFunctionReturn(0);
}

// Two rows, whose first `entries` values are 1.
static PetscErrorCode refuse_ones(MatType format, PetscInt columns, PetscInt entries,
                                  const char *options, const char *words)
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
    PetscCall(expect_refusal(mat, options, words));
    PetscFunctionReturn(0);
}

static PetscErrorCode refuse_options(const char *route)
{
    static const char *const cases[][2] = {
        {"-pc_baton_options colour=red", "'colour' is not an option"},
        {"-pc_baton_options fill=many", "'fill' takes"},
        {"-pc_baton_options fill=1 -pc_factor_levels 2", "not both"},
        {"-pc_baton_options shift=1 -pc_factor_shift_type none", "not both"},
        {"-pc_baton_options kind=ic -pc_baton_type ilu0", "not both"},
        {"-pc_baton_options ordering=amd -pc_factor_mat_ordering_type rcm", "permutation"},
        {"-pc_factor_mat_ordering_type sideways", "sideways"},
        {"-pc_factor_levels -1", "negative"},
        {"-pc_factor_shift_amount 0.1", "shift=NUMBER"},
        {"-pc_factor_in_place", "-pc_factor_in_place"},
        {"-pc_factor_pivot_in_blocks false", "-pc_factor_pivot_in_blocks"},
        {"-pc_factor_diagonal_fill false", "-pc_factor_diagonal_fill"},
        {"-pc_factor_column_pivot 0.5", "matching=on"},
        {"-pc_factor_nonzeros_along_diagonal", "matching=on"},
        {"-pc_factor_drop_tolerance 0.1,0.1,5", "-pc_factor_levels"},
    };
    char options[256];
    PetscFunctionBeginUser;
    for (size_t i = 0; i < PETSC_STATIC_ARRAY_LENGTH(cases); i++) {
        Mat mat = NULL;
        PetscCall(small_matrix_create(3, (PetscReal[]){4, 1, 1, 1, 4, 0, 1, 0, 4}, &mat));
        PetscCall(PetscSNPrintf(options, sizeof options, "%s %s", route, cases[i][0]));
        PetscCall(expect_refusal(mat, options, cases[i][1]));
    }
    PetscFunctionReturn(0);
}

int main(int argc, char **argv)
{
    PetscMPIInt ranks = 0;
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCall(refuse_options("-pc_type baton"));
    PetscCall(refuse_options("-pc_type ilu -pc_factor_mat_solver_type baton"));
    PetscCall(refuse_ones(MATSEQAIJ, 2, 4, "-pc_baton_type ilu1", "ilu0"));
    PetscCall(refuse_ones(MATSEQAIJ, 2, 4, "-pc_factor_mat_solver_type petsc", "cannot use"));
    PetscCall(refuse_ones(MATSEQAIJ, 2, 4, "-pc_factor_reuse_ordering", "-pc_type ilu"));
    PetscCall(refuse_ones(MATSEQAIJ, 2, 4, "-pc_type lu -pc_factor_mat_solver_type baton", "LU"));
    PetscCall(refuse_ones(MATSEQAIJ, 3, 6, "", "square"));
    PetscCall(refuse_ones(MATSEQDENSE, 2, 4, "", "not seqdense"));
    PetscCall(refuse_ones(MATSEQSBAIJ, 2, 2, "-pc_baton_type ilu0", "-pc_baton_type ic0"));
    PetscCall(refuse_ones(MATSEQSBAIJ, 2, 4, "-pc_factor_shift_type none", "row 1 has a zero"));
    PetscCall(refuse_ones(MATSEQAIJ, 2, 4, "", "row 1 has a zero"));
    PetscCall(refuse_ones(MATSEQAIJ, 2, 0, "", "row 0 has a zero"));
    PetscCallMPI(MPI_Comm_size(PETSC_COMM_WORLD, &ranks));
    if (ranks > 1) {
        Mat mat = NULL;
        PetscCall(problem_create(&(problem){.type = MATAIJ, .side = 2, .block_dim = 1}, &mat));
        PetscCall(expect_refusal(mat, "", "-sub_pc_type baton"));
    }
    PetscCall(PetscFinalize());
    return 0;
}
