#include "pair.h"

static PetscErrorCode solver_create(const char *prefix, const char *own, const char *shared,
                                    Mat mat, KSP *ksp)
{
    PetscFunctionBeginUser;
    PetscCall(PetscOptionsPrefixPush(NULL, prefix));
    PetscCall(PetscOptionsInsertString(NULL, "-pc_type bjacobi -ksp_rtol 1e-8 -ksp_max_it 2000"));
    PetscCall(PetscOptionsInsertString(NULL, shared));
    PetscCall(PetscOptionsInsertString(NULL, own));
    PetscCall(PetscOptionsPrefixPop(NULL));
    PetscCall(KSPCreate(PetscObjectComm((PetscObject)mat), ksp));
    PetscCall(KSPSetOptionsPrefix(*ksp, prefix));
    PetscCall(KSPSetOperators(*ksp, mat, mat));
    PetscCall(KSPSetFromOptions(*ksp));
    PetscCall(KSPSetUp(*ksp));
    PetscCall(KSPSetUpOnBlocks(*ksp));
    PetscFunctionReturn(0);
}

PetscErrorCode pair_create(method m, Mat mat, pair *both)
{
    const char *shared = m.both != NULL ? m.both : "";
    MatType type = NULL;
    PetscInt block_size = 0;
    PetscFunctionBeginUser;
    PetscCall(MatGetType(mat, &type));
    PetscCall(MatGetBlockSize(mat, &block_size));
    PetscCall(
        PetscPrintf(PETSC_COMM_WORLD, "%s %d %s %s:", type, (int)block_size, shared, m.baton));
    *both = (pair){0};
    PetscCall(PetscOptionsCreate(&both->options));
    PetscCall(PetscOptionsPush(both->options));
    if (m.petsc != NULL) {
        PetscCall(forget_work());
        PetscCall(solver_create("petsc_", m.petsc, shared, mat, &both->petsc));
        PetscCall(expect_work(0, 0));
    }
    PetscCall(solver_create("baton_", m.baton, shared, mat, &both->baton));
    PetscFunctionReturn(0);
}

PetscErrorCode pair_destroy(pair *both)
{
    PetscFunctionBeginUser;
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "\n"));
    PetscCall(KSPDestroy(&both->petsc));
    PetscCall(KSPDestroy(&both->baton));
    PetscCall(PetscOptionsPop());
    PetscCall(PetscOptionsDestroy(&both->options));
    PetscFunctionReturn(0);
}

PetscErrorCode solve(KSP ksp, KSPConvergedReason *reason, PetscInt *iterations)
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

PetscErrorCode expect_close(Vec expected, Vec found)
{
    Vec difference = NULL;
    PetscReal size = 0, error = 0;
    PetscFunctionBeginUser;
    PetscCall(VecDuplicate(expected, &difference));
    PetscCall(VecWAXPY(difference, -1, expected, found));
    PetscCall(VecNorm(expected, NORM_2, &size));
    PetscCall(VecNorm(difference, NORM_2, &error));
    PetscCall(VecDestroy(&difference));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, " %.0e", (double)(error / size)));
    EXPECT(error / size <= 500 * PETSC_MACHINE_EPSILON, "The results differ by %g",
           (double)(error / size));
    PetscFunctionReturn(0);
}

PetscErrorCode expect_same_result(const pair *both, application *petsc, application *baton)
{
    Mat mat = NULL;
    Vec r = NULL, expected = NULL, z = NULL;
    PC pc = NULL;
    PetscFunctionBeginUser;
    PetscCall(KSPGetOperators(both->baton, &mat, NULL));
    PetscCall(right_hand_side_create(mat, &r));
    PetscCall(MatCreateVecs(mat, &expected, &z));
    PetscCall(KSPGetPC(both->petsc, &pc));
    PetscCall(petsc(pc, r, expected));
    PetscCall(KSPGetPC(both->baton, &pc));
    PetscCall(baton(pc, r, z));
    PetscCall(expect_close(expected, z));
    PetscCall(VecDestroy(&r));
    PetscCall(VecDestroy(&expected));
    PetscCall(VecDestroy(&z));
    PetscFunctionReturn(0);
}

PetscErrorCode expect_same_application(const pair *both)
{
    return expect_same_result(both, PCApply, PCApply);
}

PetscErrorCode expect_same_iterations(const pair *both)
{
    KSPConvergedReason reasons[2];
    PetscInt counts[2];
    PetscFunctionBeginUser;
    PetscCall(solve(both->petsc, &reasons[0], &counts[0]));
    PetscCall(solve(both->baton, &reasons[1], &counts[1]));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, " %d/%d", (int)counts[1], (int)counts[0]));
    EXPECT(reasons[0] > 0 && reasons[1] > 0, "PETSc's solve gave %s, and Baton's %s",
           KSPConvergedReasons[reasons[0]], KSPConvergedReasons[reasons[1]]);
    EXPECT(PetscAbsInt(counts[0] - counts[1]) <= 1, "The iterations differ by more than one");
    PetscFunctionReturn(0);
}

PetscErrorCode expect_convergence(KSP ksp, PetscInt most_iterations)
{
    KSPConvergedReason reason = KSP_CONVERGED_ITERATING;
    PetscInt iterations = 0;
    PetscFunctionBeginUser;
    PetscCall(solve(ksp, &reason, &iterations));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, " %d", (int)iterations));
    EXPECT(reason > 0 && iterations <= most_iterations, "The solve gave %s after %d iterations",
           KSPConvergedReasons[reason], (int)iterations);
    PetscFunctionReturn(0);
}

PetscErrorCode expect_in_view(KSP ksp, const char *words)
{
    char text[8192] = "";
    FILE *file = fmemopen(text, sizeof text - 1, "w");
    PetscViewer viewer = NULL;
    PetscFunctionBeginUser;
    EXPECT(file != NULL, "There is no memory for the view");
    PetscCall(PetscViewerASCIIOpenWithFILE(PETSC_COMM_SELF, file, &viewer));
    PetscCall(KSPView(ksp, viewer));
    PetscCall(PetscViewerDestroy(&viewer));
    EXPECT(fclose(file) == 0, "The view is too long");
    if (strstr(text, words) == NULL) {
        PetscCall(PetscPrintf(PETSC_COMM_SELF, "\n%s", text));
        SETERRQ(PETSC_COMM_SELF, PETSC_ERR_PLIB, "The view lacks '%s'", words);
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode count_new_events(const char *name, int *earlier, int *count)
{
    PetscLogEvent event = -1;
    PetscEventPerfInfo info;
    PetscFunctionBeginUser;
    PetscCall(PetscLogEventGetId(name, &event));
    PetscCall(PetscLogEventGetPerfInfo(0, event, &info));
    *count = info.count - *earlier;
    *earlier = info.count;
    PetscFunctionReturn(0);
}

static PetscErrorCode count_work(int *analyses, int *factorizations)
{
    static int earlier_analyses, earlier_factorizations;
    PetscFunctionBeginUser;
    PetscCall(count_new_events("BatonAnalysis", &earlier_analyses, analyses));
    PetscCall(count_new_events("BatonFactor", &earlier_factorizations, factorizations));
    PetscFunctionReturn(0);
}

PetscErrorCode forget_work(void)
{
    return count_work(&(int){0}, &(int){0});
}

PetscErrorCode expect_work(int analyses, int factorizations)
{
    int analysed = 0, factorized = 0;
    PetscFunctionBeginUser;
    PetscCall(count_work(&analysed, &factorized));
    EXPECT(analysed == analyses && factorized == factorizations,
           "%d analyses and %d factorizations, not %d and %d", analysed, factorized, analyses,
           factorizations);
    PetscFunctionReturn(0);
}
