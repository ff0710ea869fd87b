// PETSc's other ways to apply and to set a factorization, on one rank. Needs -dll_append.
#include "pair.h"

enum { SIDE = 4, COLUMNS = 3 };

static PetscErrorCode apply_by_halves(PC pc, Vec r, Vec z)
{
    Vec between = NULL;
    PetscFunctionBeginUser;
    PetscCall(VecDuplicate(r, &between));
    PetscCall(PCApplySymmetricLeft(pc, r, between));
    PetscCall(PCApplySymmetricRight(pc, between, z));
    PetscCall(VecDestroy(&between));
    PetscFunctionReturn(0);
}

// Column k is (k + 1) r, and the columns of r and of z lie different distances apart.
static PetscErrorCode apply_among_many(PC pc, Vec r, Vec z)
{
    Mat many[2] = {NULL, NULL};
    Vec column = NULL;
    PetscInt rows = 0;
    PetscFunctionBeginUser;
    PetscCall(VecGetSize(r, &rows));
    for (int k = 0; k < 2; k++) {
        PetscCall(MatCreate(PETSC_COMM_SELF, &many[k]));
        PetscCall(MatSetSizes(many[k], rows, COLUMNS, rows, COLUMNS));
        PetscCall(MatSetType(many[k], MATSEQDENSE));
        PetscCall(MatDenseSetLDA(many[k], rows + 1 + k));
        PetscCall(MatSetUp(many[k]));
    }
    for (PetscInt k = 0; k < COLUMNS; k++) {
        PetscCall(MatDenseGetColumnVec(many[0], k, &column));
        PetscCall(VecAXPY(column, k + 1, r));
        PetscCall(MatDenseRestoreColumnVec(many[0], k, &column));
    }
    PetscCall(PCMatApply(pc, many[0], many[1]));
    PetscCall(VecSet(z, 0));
    for (PetscInt k = 0; k < COLUMNS; k++) {
        PetscCall(MatDenseGetColumnVecRead(many[1], k, &column));
        PetscCall(VecAXPY(z, 1.0 / (COLUMNS * (k + 1)), column));
        PetscCall(MatDenseRestoreColumnVecRead(many[1], k, &column));
    }
    PetscCall(MatDestroy(&many[0]));
    PetscCall(MatDestroy(&many[1]));
    PetscFunctionReturn(0);
}

static PetscErrorCode halves_and_columns(problem p, method m, bool same_halves)
{
    Mat mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    p.side = SIDE;
    PetscCall(problem_create(&p, &mat));
    PetscCall(pair_create(m, mat, &both));
    for (int round = 0; round < 2; round++) {
        PetscCall(expect_same_result(&both, PCApply, apply_by_halves));
        PetscCall(expect_same_result(&both, PCApply, apply_among_many));
        if (same_halves) {
            PetscCall(expect_same_result(&both, PCApplySymmetricLeft, PCApplySymmetricLeft));
            PetscCall(expect_same_result(&both, PCApplySymmetricRight, PCApplySymmetricRight));
        }
        p.variant++;
        PetscCall(problem_set_values(&p, mat));
    }
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode set_fill_and_order(KSP ksp)
{
    PC pc = NULL;
    PetscFunctionBeginUser;
    PetscCall(KSPGetPC(ksp, &pc));
    PetscCall(PCFactorSetLevels(pc, 1));
    PetscCall(PCFactorSetMatOrderingType(pc, MATORDERINGRCM));
    PetscFunctionReturn(0);
}

static PetscErrorCode functions_act_like_options(void)
{
    const problem p = {.type = MATAIJ, .side = SIDE, .block_dim = 1};
    const method m = {"-pc_type ilu -pc_factor_levels 1 -pc_factor_mat_ordering_type rcm",
                      "-pc_type baton", NULL};
    Mat mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    PetscCall(problem_create(&p, &mat));
    PetscCall(pair_create(m, mat, &both));
    PetscCall(expect_in_view(both.baton, "ilu0; analyses 1, factorizations 1"));
    PetscCall(expect_in_view(both.baton, "ordering natural"));
    PetscCall(set_fill_and_order(both.baton));
    PetscCall(expect_same_application(&both));
    PetscCall(expect_in_view(both.baton, "matrix ordering: rcm"));

    PetscCall(forget_work());
    PetscCall(set_fill_and_order(both.baton));
    PetscCall(KSPSetFromOptions(both.baton));
    PetscCall(expect_same_application(&both));
    PetscCall(expect_work(0, 0));
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode converges_and_shows(const char *options, MatType type, const char *words)
{
    const problem p = {.type = type, .side = SIDE, .block_dim = 1, .symmetric = true};
    Mat mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    PetscCall(problem_create(&p, &mat));
    PetscCall(pair_create((method){NULL, options, NULL}, mat, &both));
    PetscCall(expect_convergence(both.baton, 25));
    PetscCall(expect_in_view(both.baton, words));
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

int main(int argc, char **argv)
{
    const problem scalars = {.type = MATAIJ, .block_dim = 1, .symmetric = true};
    const problem blocks = {.type = MATBAIJ, .block_dim = 3, .rotated = true};
    const char *const ilu = "-pc_type ilu", *const icc = "-pc_type icc";
    const char *const ic0 = "-pc_type baton -pc_baton_type ic0";
    const char *const in_icc = "-pc_type icc -pc_factor_mat_solver_type baton";
    const char *const reordered = "-pc_factor_levels 1 -pc_factor_mat_ordering_type rcm";
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCall(PetscLogDefaultBegin());
    PetscCall(halves_and_columns(scalars, (method){icc, ic0, NULL}, true));
    PetscCall(halves_and_columns(scalars, (method){icc, ic0, "-pc_factor_shift_type none"}, true));
    PetscCall(halves_and_columns(scalars, (method){icc, in_icc, reordered}, false));
    PetscCall(halves_and_columns(blocks, (method){ilu, "-pc_type baton", reordered}, false));
    PetscCall(functions_act_like_options());
    PetscCall(converges_and_shows("-pc_type baton", MATSBAIJ, "ic0; analyses 1"));
    PetscCall(converges_and_shows("-pc_type baton", MATMPIAIJ, "ilu0; analyses 1"));
    PetscCall(converges_and_shows("-pc_type baton -ksp_pc_side symmetric", MATAIJ, "ilu(0)"));
    PetscCall(converges_and_shows("-pc_type baton -pc_factor_mat_ordering_type rcm", MATSBAIJ,
                                  "ordering given"));
    PetscCall(converges_and_shows("-pc_type baton -pc_baton_options kind=auto,ordering=colour",
                                  MATAIJ, "ic(0), ordering colour"));
    PetscCall(converges_and_shows(in_icc, MATAIJ, "shift 0, smallest pivot"));
    PetscCall(converges_and_shows("-pc_type ilu", MATAIJ, "factorization: petsc"));
    PetscCall(PetscFinalize());
    return 0;
}
