// Shifts, and what a breakdown does, at any number of ranks. Needs -dll_append.
#include "pair.h"

#define IC0 "-pc_type baton -pc_baton_type ic0"
#define IN_ILU "-pc_type ilu -pc_factor_mat_solver_type baton"
#define IN_ICC "-pc_type icc -pc_factor_mat_solver_type baton"

typedef struct {
    PetscInt rows;
    PetscReal values[16];
} small;

// Kershaw's matrix is positive definite, yet its last incomplete pivot is -5.
static const small kershaw = {4, {3, -2, 0, 2, -2, 3, -2, 0, 0, -2, 3, -2, 2, 0, -2, 3}};
static const small cancelling = {3, {1, 1, 1, 1, 1, 0, 1, 0, 3}};
static const small lacks_diagonal = {3, {2, 0, 0, 0, 0, 1, 0, 1, 2}};
static const small indefinite = {2, {1, 2, 2, -1}};
static const small tiny = {2, {2e-20, 1e-20, 1e-20, 2e-20}};

static PetscErrorCode solves(const small *a, method m, const char *words)
{
    Mat mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    PetscCall(small_matrix_create(a->rows, a->values, &mat));
    PetscCall(pair_create(m, mat, &both));
    PetscCall(expect_convergence(both.baton, a->rows));
    PetscCall(expect_in_view(both.baton, words));
    if (m.petsc != NULL) {
        PetscCall(expect_same_application(&both));
    }
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode expect_failed_solve(KSP ksp)
{
    KSPConvergedReason reason = KSP_CONVERGED_ITERATING;
    PetscInt iterations = 0;
    PetscFunctionBeginUser;
    PetscCall(solve(ksp, &reason, &iterations));
    EXPECT(reason == KSP_DIVERGED_PC_FAILED, "The solve gave %s", KSPConvergedReasons[reason]);
    PetscFunctionReturn(0);
}

static PetscErrorCode breaks_down(const small *a, const char *options, PCFailedReason expected,
                                  PetscInt expected_row, const char *words)
{
    Mat mat = NULL, factored = NULL;
    pair both;
    PC pc = NULL;
    PCFailedReason reason = PC_NOERROR;
    PetscReal pivot = 0;
    PetscInt row = 0;
    PetscFunctionBeginUser;
    PetscCall(small_matrix_create(a->rows, a->values, &mat));
    PetscCall(pair_create((method){NULL, options, NULL}, mat, &both));
    PetscCall(expect_failed_solve(both.baton));
    PetscCall(KSPGetPC(both.baton, &pc));
    PetscCall(PCGetFailedReason(pc, &reason));
    PetscCall(PCFactorGetMatrix(pc, &factored));
    PetscCall(MatFactorGetErrorZeroPivot(factored, &pivot, &row));
    EXPECT(reason == expected && row == expected_row, "It was %s in row %d",
           PCFailedReasons[reason], (int)row);
    PetscCall(expect_in_view(both.baton, words));
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode shifts(void)
{
    const char *const zeros = "-pc_factor_shift_type inblocks -pc_factor_shift_amount 0.25";
    PetscFunctionBeginUser;
    PetscCall(solves(&kershaw, (method){NULL, IC0, "-ksp_type cg"}, "ic(0), shift 0.256"));
    PetscCall(solves(&kershaw, (method){NULL, IN_ICC, "-ksp_type cg"}, "ic(0), shift 0.256"));
    PetscCall(solves(&kershaw, (method){NULL, IN_ILU, "-pc_factor_shift_type positive_definite"},
                     "negative pivots 0"));
    PetscCall(
        solves(&kershaw, (method){NULL, IN_ICC, "-pc_baton_options shift=0.5"}, "shift 0.5,"));
    PetscCall(solves(&kershaw, (method){"-pc_type icc", IC0, "-pc_factor_shift_type none"},
                     "negative pivots 1"));
    PetscCall(solves(&indefinite, (method){NULL, IC0, NULL}, "negative pivots 1"));
    PetscCall(solves(&cancelling, (method){"-pc_type ilu", "-pc_type baton", zeros},
                     "zero pivots replaced by 0.25"));
    PetscCall(solves(&cancelling, (method){"-pc_type icc", IN_ICC, zeros}, "smallest pivot 0.25"));
    PetscCall(
        solves(&lacks_diagonal,
               (method){NULL, IN_ILU, "-pc_factor_shift_type nonzero -pc_factor_shift_amount 1e-3"},
               "zero pivots replaced by 0.001"));
    PetscCall(solves(&lacks_diagonal, (method){NULL, IN_ILU, "-pc_baton_options matching=on"},
                     "rows matched"));
    PetscCall(solves(&tiny, (method){NULL, IN_ILU, NULL}, "smallest pivot 1.5e-20"));
    PetscCall(solves(&tiny, (method){NULL, IN_ILU, "-pc_factor_shift_type nonzero"},
                     "smallest pivot 1.5e-20"));
    PetscFunctionReturn(0);
}

static PetscErrorCode breakdowns(void)
{
    const small not_finite = {2, {1, 0, 0, NAN}};
    const PCFailedReason zero = PC_FACTOR_NUMERIC_ZEROPIVOT;
    PetscFunctionBeginUser;
    PetscCall(breaks_down(&cancelling, "-pc_type baton", zero, 1, "row 1 has a zero pivot"));
    PetscCall(breaks_down(&cancelling, IN_ILU, zero, 1, "try shift=auto"));
    PetscCall(breaks_down(&cancelling, IC0 " -pc_factor_shift_type none", zero, 1, "row 1"));
    PetscCall(breaks_down(&lacks_diagonal, "-pc_type baton -pc_factor_mat_ordering_type rowlength",
                          PC_FACTOR_STRUCT_ZEROPIVOT, 1, "row 1"));
    PetscCall(breaks_down(&not_finite, "-pc_type baton", PC_FACTOR_OTHER, 1, "not finite"));
    PetscCall(breaks_down(&cancelling, IC0 " -pc_factor_zeropivot 1", zero, -1, "zeropivot"));
    PetscCall(breaks_down(&indefinite, IN_ICC " -pc_factor_shift_type positive_definite", zero, -1,
                          "a pivot is negative"));
    PetscFunctionReturn(0);
}

static PetscErrorCode set_first_block(Mat mat, PetscScalar diagonal)
{
    const PetscInt first = 0;
    const PetscScalar block[] = {diagonal, 0, 0, 9};
    PetscFunctionBeginUser;
    PetscCall(MatSetValuesBlocked(mat, 1, &first, 1, &first, block, INSERT_VALUES));
    PetscCall(MatAssemblyBegin(mat, MAT_FINAL_ASSEMBLY));
    PetscCall(MatAssemblyEnd(mat, MAT_FINAL_ASSEMBLY));
    PetscFunctionReturn(0);
}

// Only the first rank meets the pivots. On a grid of one node, it alone has rows.
static PetscErrorCode recovers_on_every_rank(MatType type, PetscInt side, method m)
{
    const problem p = {.type = type, .side = side, .block_dim = 2, .symmetric = true};
    Mat mat = NULL;
    pair both;
    PC outer = NULL;
    PetscFunctionBeginUser;
    m.both = "-sub_pc_factor_shift_type none";
    PetscCall(problem_create(&p, &mat));
    PetscCall(pair_create(m, mat, &both));
    PetscCall(set_first_block(mat, 0));
    PetscCall(expect_failed_solve(both.baton));
    // Block Jacobi would keep the failure for good.
    PetscCall(KSPGetPC(both.baton, &outer));
    PetscCall(PCSetFailedReason(outer, PC_NOERROR));
    PetscCall(set_first_block(mat, -5));
    PetscCall(expect_same_iterations(&both));
    PetscCall(expect_same_application(&both));
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

int main(int argc, char **argv)
{
    const method methods[] = {{PETSC_ILU, BATON_ILU, NULL}, {PETSC_ICC, BATON_IC, NULL}};
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCall(PetscLogDefaultBegin());
    PetscCall(shifts());
    PetscCall(breakdowns());
    for (size_t i = 0; i < PETSC_STATIC_ARRAY_LENGTH(methods); i++) {
        PetscCall(recovers_on_every_rank(MATAIJ, 4, methods[i]));
        PetscCall(recovers_on_every_rank(MATBAIJ, 4, methods[i]));
        PetscCall(recovers_on_every_rank(MATAIJ, 1, methods[i]));
    }
    PetscCall(PetscFinalize());
    return 0;
}
