// Compares -sub_pc_type baton with PETSc's own ILU(0) and ICC(0), at any number of ranks.
// Needs -dll_append. -side sets the size of the grids.
#include "problem.h"

#define EXPECT(condition, ...) PetscCheck(condition, PETSC_COMM_SELF, PETSC_ERR_PLIB, __VA_ARGS__)

static const PetscReal rounding = 500 * PETSC_MACHINE_EPSILON;
static PetscInt side = 9;

typedef struct {
    KSP petsc, baton;
} pair;

static PetscErrorCode pair_create(method m, Mat mat, pair *both)
{
    PetscFunctionBeginUser;
    m.baton = false;
    PetscCall(solver_create(&m, mat, &both->petsc));
    m.baton = true;
    PetscCall(solver_create(&m, mat, &both->baton));
    PetscFunctionReturn(0);
}

static PetscErrorCode pair_destroy(pair *both)
{
    PetscFunctionBeginUser;
    PetscCall(KSPDestroy(&both->petsc));
    PetscCall(KSPDestroy(&both->baton));
    PetscFunctionReturn(0);
}

static PetscErrorCode count_event(const char *name, int *count)
{
    PetscLogEvent event = -1;
    PetscEventPerfInfo info;
    PetscFunctionBeginUser;
    PetscCall(PetscLogEventGetId(name, &event));
    PetscCall(PetscLogEventGetPerfInfo(0, event, &info));
    *count = info.count;
    PetscFunctionReturn(0);
}

// Since the last call; a negative number stands for any.
static PetscErrorCode expect_work(int analyses, int factorizations)
{
    static int analyses_before, factorizations_before;
    int analysed = 0, factorized = 0;
    PetscFunctionBeginUser;
    PetscCall(count_event("BatonAnalysis", &analysed));
    PetscCall(count_event("BatonFactor", &factorized));
    analysed -= analyses_before;
    factorized -= factorizations_before;
    analyses_before += analysed;
    factorizations_before += factorized;
    EXPECT(analyses < 0 || (analysed == analyses && factorized == factorizations),
           "%d analyses and %d factorizations, not %d and %d", analysed, factorized, analyses,
           factorizations);
    PetscFunctionReturn(0);
}

// PETSc's ICC has no transposed form for every block size, and here needs none.
static PetscErrorCode expect_same_application(const pair *both, bool transposed, bool symmetric)
{
    Mat mat = NULL;
    Vec b = NULL, expected = NULL, x = NULL;
    PC pc = NULL;
    PetscReal size = 0, error = 0;
    PetscFunctionBeginUser;
    PetscCall(KSPGetOperators(both->baton, &mat, NULL));
    PetscCall(right_hand_side_create(mat, &b));
    PetscCall(MatCreateVecs(mat, &expected, &x));
    PetscCall(KSPGetPC(both->petsc, &pc));
    PetscCall((transposed && !symmetric ? PCApplyTranspose : PCApply)(pc, b, expected));
    PetscCall(KSPGetPC(both->baton, &pc));
    PetscCall((transposed ? PCApplyTranspose : PCApply)(pc, b, x));
    PetscCall(VecAXPY(x, -1, expected));
    PetscCall(VecNorm(expected, NORM_2, &size));
    PetscCall(VecNorm(x, NORM_2, &error));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, " %.0e", (double)(error / size)));
    EXPECT(error / size <= rounding, "The applications differ by %g", (double)(error / size));
    PetscCall(VecDestroy(&b));
    PetscCall(VecDestroy(&expected));
    PetscCall(VecDestroy(&x));
    PetscFunctionReturn(0);
}

static PetscErrorCode solve(KSP ksp, KSPConvergedReason *reason, PetscInt *iterations)
{
    Mat mat = NULL;
    Vec b = NULL, x = NULL;
    PetscFunctionBeginUser;
    PetscCall(KSPGetOperators(ksp, &mat, NULL));
    PetscCall(right_hand_side_create(mat, &b));
    PetscCall(VecDuplicate(b, &x));
    PetscCall(KSPSolve(ksp, b, x));
    PetscCall(KSPGetConvergedReason(ksp, reason));
    PetscCall(KSPGetIterationNumber(ksp, iterations));
    PetscCall(VecDestroy(&b));
    PetscCall(VecDestroy(&x));
    PetscFunctionReturn(0);
}

static PetscErrorCode expect_same_iterations(const pair *both)
{
    KSPConvergedReason reasons[2];
    PetscInt counts[2];
    PetscFunctionBeginUser;
    PetscCall(solve(both->petsc, &reasons[0], &counts[0]));
    PetscCall(solve(both->baton, &reasons[1], &counts[1]));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, " %d/%d", (int)counts[1], (int)counts[0]));
    EXPECT(reasons[0] > 0 && reasons[1] > 0, "A solve has not converged");
    EXPECT(PetscAbsInt(counts[0] - counts[1]) <= 1, "The iterations differ by more than one");
    PetscFunctionReturn(0);
}

static PetscErrorCode compare(problem p, method m)
{
    Mat mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%-5s %d %2d-point %-7s %-4s %-5s", p.type,
                          (int)p.block_dim, p.diagonal_neighbours ? 27 : 7, m.outer,
                          m.cholesky ? "ic0" : "ilu0", m.krylov));
    PetscCall(problem_create(&p, &mat));
    PetscCall(expect_work(-1, -1));
    PetscCall(pair_create(m, mat, &both));
    PetscCall(expect_same_application(&both, false, p.symmetric));
    PetscCall(expect_same_application(&both, true, p.symmetric));
    PetscCall(expect_same_iterations(&both));
    PetscCall(expect_work(1, 1));

    p.variant++;
    PetscCall(problem_set_values(&p, mat));
    PetscCall(expect_same_iterations(&both));
    PetscCall(expect_same_application(&both, false, p.symmetric));
    PetscCall(expect_work(0, 1));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "\n"));
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode compare_methods(problem p, PCType outer)
{
    const bool has_both_triangles = strcmp(p.type, MATSBAIJ) != 0;
    PetscFunctionBeginUser;
    p.symmetric = true;
    PetscCall(compare(p, (method){.krylov = KSPCG, .outer = outer, .cholesky = true}));
    if (has_both_triangles) {
        PetscCall(compare(p, (method){.krylov = KSPCG, .outer = outer}));
        p.symmetric = false;
        PetscCall(compare(p, (method){.krylov = KSPGMRES, .outer = outer}));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode compare_formats(void)
{
    const problem problems[] = {
        {.type = MATAIJ, .side = side, .block_dim = 1},
        {.type = MATAIJ, .side = side, .block_dim = 2, .diagonal_neighbours = true},
        {.type = MATBAIJ, .side = side, .block_dim = 1, .diagonal_neighbours = true},
        {.type = MATBAIJ, .side = side, .block_dim = 3, .diagonal_neighbours = true},
        {.type = MATBAIJ, .side = side, .block_dim = 5},
        {.type = MATSBAIJ, .side = side, .block_dim = 1},
        {.type = MATSBAIJ, .side = side, .block_dim = 3, .diagonal_neighbours = true},
    };
    PetscFunctionBeginUser;
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "Differences, and Baton's/PETSc's iterations\n"));
    for (size_t i = 0; i < PETSC_STATIC_ARRAY_LENGTH(problems); i++) {
        PetscCall(compare_methods(problems[i], PCBJACOBI));
        PetscCall(compare_methods(problems[i], PCASM));
    }
    PetscFunctionReturn(0);
}

// PETSc's ICC does not take Hermitian matrices, but their ILU(0) is the same operator.
static PetscErrorCode hermitian_ic0_equals_ilu0(MatType type)
{
    const problem p = {
        type, side, 2, .diagonal_neighbours = true, .symmetric = true, .hermitian = true};
    Mat mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "Hermitian %s", type));
    PetscCall(problem_create(&p, &mat));
    PetscCall(solver_create(&(method){KSPCG, PCBJACOBI, false, false}, mat, &both.petsc));
    PetscCall(solver_create(&(method){KSPCG, PCBJACOBI, true, true}, mat, &both.baton));
    PetscCall(expect_same_application(&both, false, false));
    PetscCall(expect_same_application(&both, true, false));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "\n"));
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode replace_matrix(const problem *p, const pair *both, int analyses)
{
    Mat mat = NULL;
    PetscFunctionBeginUser;
    PetscCall(problem_create(p, &mat));
    PetscCall(KSPSetOperators(both->petsc, mat, mat));
    PetscCall(KSPSetOperators(both->baton, mat, mat));
    PetscCall(MatDestroy(&mat));
    PetscCall(expect_work(-1, -1));
    PetscCall(expect_same_iterations(both));
    PetscCall(expect_same_application(both, false, true));
    PetscCall(expect_work(analyses, 1));
    PetscFunctionReturn(0);
}

static PetscErrorCode only_a_new_pattern_is_analysed(bool cholesky)
{
    problem p = {.type = MATAIJ, .side = side, .block_dim = 1, .symmetric = true};
    Mat mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "new matrices"));
    PetscCall(problem_create(&p, &mat));
    PetscCall(pair_create((method){KSPCG, PCBJACOBI, cholesky, false}, mat, &both));
    PetscCall(MatDestroy(&mat));
    p.variant++;
    PetscCall(replace_matrix(&p, &both, 0));
    p.diagonal_neighbours = true;
    PetscCall(replace_matrix(&p, &both, 1));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "\n"));
    PetscCall(pair_destroy(&both));
    PetscFunctionReturn(0);
}

static PetscErrorCode set_first_pivot(Mat mat, PetscScalar value)
{
    PetscFunctionBeginUser;
    PetscCall(MatSetValue(mat, 0, 0, value, INSERT_VALUES));
    PetscCall(MatAssemblyBegin(mat, MAT_FINAL_ASSEMBLY));
    PetscCall(MatAssemblyEnd(mat, MAT_FINAL_ASSEMBLY));
    PetscFunctionReturn(0);
}

// Then clears the failure from block Jacobi, which would keep it for good.
static PetscErrorCode expect_breakdown(KSP ksp)
{
    KSPConvergedReason reason = KSP_CONVERGED_ITERATING;
    PetscInt iterations = 0;
    PC outer = NULL;
    PetscFunctionBeginUser;
    PetscCall(solve(ksp, &reason, &iterations));
    EXPECT(reason == KSP_DIVERGED_PC_FAILED, "A zero pivot gave %s", KSPConvergedReasons[reason]);
    PetscCall(KSPGetPC(ksp, &outer));
    PetscCall(PCSetFailedReason(outer, PC_NOERROR));
    PetscFunctionReturn(0);
}

// Only the first rank meets the pivots. On a grid of one node, it alone has rows.
static PetscErrorCode pivots_of_every_sign(MatType type, PetscInt nodes_a_side, bool cholesky)
{
    const problem p = {.type = type, .side = nodes_a_side, .block_dim = 2, .symmetric = true};
    Mat mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "zero, then negative pivot in %s", type));
    PetscCall(problem_create(&p, &mat));
    PetscCall(pair_create((method){KSPGMRES, PCBJACOBI, cholesky, false}, mat, &both));
    PetscCall(set_first_pivot(mat, 0));
    PetscCall(expect_breakdown(both.baton));
    PetscCall(set_first_pivot(mat, -5));
    PetscCall(expect_same_iterations(&both));
    PetscCall(expect_same_application(&both, false, true));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "\n"));
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

int main(int argc, char **argv)
{
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCall(PetscLogDefaultBegin());
    PetscCall(PetscOptionsGetInt(NULL, NULL, "-side", &side, NULL));
    PetscCall(compare_formats());
    PetscCall(hermitian_ic0_equals_ilu0(MATAIJ));
    PetscCall(hermitian_ic0_equals_ilu0(MATBAIJ));
    for (int cholesky = 0; cholesky < 2; cholesky++) {
        PetscCall(only_a_new_pattern_is_analysed(cholesky));
        PetscCall(pivots_of_every_sign(MATAIJ, side, cholesky));
        PetscCall(pivots_of_every_sign(MATBAIJ, side, cholesky));
        PetscCall(pivots_of_every_sign(MATAIJ, 1, cholesky));
    }
    PetscCall(PetscFinalize());
    return 0;
}
