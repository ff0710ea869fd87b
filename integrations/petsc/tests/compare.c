// Compares Baton with PETSc's own ILU and ICC, at any number of ranks. Prints the differences, and
// Baton's/PETSc's iterations. Needs -dll_append. -side sets the size of the grids, and -quick
// leaves out the sweeps over formats and fill.
#include "pair.h"

static PetscInt side = 9;

// PETSc's ICC has no transposed form for every block size, and here needs none.
static PetscErrorCode compare(problem p, method m)
{
    Mat mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    PetscCall(problem_create(&p, &mat));
    PetscCall(pair_create(m, mat, &both));
    PetscCall(expect_same_application(&both));
    PetscCall(
        expect_same_result(&both, p.symmetric ? PCApply : PCApplyTranspose, PCApplyTranspose));
    PetscCall(expect_same_iterations(&both));
    PetscCall(expect_work(1, 1));

    p.variant++;
    PetscCall(problem_set_values(&p, mat));
    PetscCall(expect_same_iterations(&both));
    PetscCall(expect_same_application(&both));
    PetscCall(expect_work(0, 1));
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode compare_kinds(problem p, const char *options, bool as_solver_type)
{
    const char *ilu = as_solver_type ? BATON_IN_ILU : BATON_ILU;
    const char *ic = as_solver_type ? BATON_IN_ICC : BATON_IC;
    const bool has_one_triangle = strcmp(p.type, MATSBAIJ) == 0;
    // PETSc's ICC cannot reorder BAIJ or SBAIJ, and counts blocks' levels of fill unlike its ILU.
    const bool fills_blocks = strcmp(p.type, MATBAIJ) == 0 && strstr(options, "levels") != NULL;
    char with_cg[256];
    PetscFunctionBeginUser;
    PetscCall(PetscSNPrintf(with_cg, sizeof with_cg, "-ksp_type cg %s", options));
    p.symmetric = true;
    if (!has_one_triangle || strstr(options, "rcm") == NULL) {
        PetscCall(compare(p, (method){fills_blocks ? PETSC_ILU : PETSC_ICC, ic, with_cg}));
    }
    if (!has_one_triangle) {
        PetscCall(compare(p, (method){PETSC_ILU, ilu, with_cg}));
        p.symmetric = false;
        PetscCall(compare(p, (method){PETSC_ILU, ilu, options}));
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
    for (size_t i = 0; i < PETSC_STATIC_ARRAY_LENGTH(problems); i++) {
        PetscCall(compare_kinds(problems[i], "", i % 2 == 0));
        PetscCall(compare_kinds(problems[i], "-pc_type asm -pc_asm_type basic", i % 2 != 0));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode compare_fill(PetscInt levels, MatOrderingType ordering, bool as_solver_type)
{
    const problem problems[] = {
        {.type = MATAIJ, .side = side, .block_dim = 1},
        {.type = MATBAIJ, .side = side, .block_dim = 3},
        {.type = MATSBAIJ, .side = side, .block_dim = 1},
    };
    char options[128];
    PetscFunctionBeginUser;
    PetscCall(PetscSNPrintf(options, sizeof options,
                            "-sub_pc_factor_levels %d -sub_pc_factor_mat_ordering_type %s",
                            (int)levels, ordering));
    for (size_t i = 0; i < PETSC_STATIC_ARRAY_LENGTH(problems); i++) {
        PetscCall(compare_kinds(problems[i], options, as_solver_type));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode compare_fills_and_orders(void)
{
    PetscFunctionBeginUser;
    for (int levels = 1; levels <= 2; levels++) {
        for (int as_solver_type = 0; as_solver_type < 2; as_solver_type++) {
            PetscCall(compare_fill(levels, MATORDERINGNATURAL, as_solver_type));
            PetscCall(compare_fill(levels, MATORDERINGRCM, as_solver_type));
        }
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode compare_once(problem p, method m)
{
    Mat mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    PetscCall(problem_create(&p, &mat));
    PetscCall(pair_create(m, mat, &both));
    PetscCall(expect_same_iterations(&both));
    PetscCall(expect_same_application(&both));
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode options_follow_their_prefix(void)
{
    const problem p = {.type = MATAIJ, .side = side, .block_dim = 2, .symmetric = true};
    const method methods[] = {
        {PETSC_ILU " -sub_pc_factor_levels 2", BATON_ILU " -sub_pc_baton_options fill=2,merge=off",
         NULL},
        {PETSC_ICC " -sub_pc_factor_levels 1", BATON_IN_ICC " -sub_pc_baton_options fill=1", NULL},
        {PETSC_ICC, BATON_ILU " -sub_pc_baton_options kind=ic", "-ksp_type cg"},
        {PETSC_ILU, BATON_ILU, "-sub_pc_factor_mat_ordering_type nd"},
        {"-fieldsplit_0_sub_pc_type ilu -fieldsplit_1_sub_pc_type icc",
         "-fieldsplit_0_sub_pc_type baton -fieldsplit_1_sub_pc_type icc "
         "-fieldsplit_1_sub_pc_factor_mat_solver_type baton",
         "-pc_type fieldsplit -fieldsplit_0_pc_type bjacobi -fieldsplit_1_pc_type bjacobi "
         "-fieldsplit_0_sub_pc_factor_levels 1 -fieldsplit_1_sub_pc_factor_levels 2"},
        {"-mg_levels_sub_pc_type ilu", "-mg_levels_sub_pc_type baton",
         "-pc_type mg -pc_mg_levels 1 -mg_levels_ksp_type richardson -mg_levels_pc_type bjacobi "
         "-mg_levels_sub_pc_factor_levels 1 -mg_levels_sub_pc_factor_mat_ordering_type rcm"},
    };
    const int objects[] = {1, 1, 1, 1, 2, 1};
    PetscFunctionBeginUser;
    for (size_t i = 0; i < PETSC_STATIC_ARRAY_LENGTH(methods); i++) {
        PetscCall(compare_once(p, methods[i]));
        PetscCall(expect_work(objects[i], objects[i]));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode blocks_are_pivoted(void)
{
    const problem p = {.type = MATBAIJ, .side = side, .block_dim = 3, .rotated = true};
    PetscFunctionBeginUser;
    PetscCall(compare(p, (method){PETSC_ILU, BATON_ILU, NULL}));
    PetscCall(compare(p, (method){PETSC_ILU, BATON_IN_ILU,
                                  "-sub_pc_factor_levels 1 -sub_pc_factor_mat_ordering_type rcm"}));
    PetscFunctionReturn(0);
}

static PetscErrorCode complex_symmetric_is_not_conjugated(MatType type, PetscInt block_dim)
{
    const problem p = {.type = type,
                       .side = side,
                       .block_dim = block_dim,
                       .symmetric = true,
                       .imaginary = COMPLEX_SYMMETRIC_VALUES};
    PetscFunctionBeginUser;
    PetscCall(compare(p, (method){PETSC_ICC, BATON_IC, NULL}));
    PetscCall(compare(
        p, (method){PETSC_ICC, BATON_IN_ICC, block_dim == 1 ? "-sub_pc_factor_levels 1" : NULL}));
    PetscFunctionReturn(0);
}

// PETSc's ICC does not take Hermitian matrices, but their ILU is the same operator.
static PetscErrorCode hermitian_ic_equals_ilu(MatType type, PetscInt block_dim, bool flagged)
{
    problem p = {.type = strcmp(type, MATSBAIJ) == 0 ? MATAIJ : type,
                 .side = side,
                 .block_dim = block_dim,
                 .diagonal_neighbours = true,
                 .symmetric = true,
                 .imaginary = HERMITIAN_VALUES};
    Mat whole = NULL, mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    PetscCall(problem_create(&p, &whole));
    p.type = type;
    PetscCall(problem_create(&p, &mat));
    if (flagged) {
        PetscCall(MatSetOption(mat, MAT_HERMITIAN, PETSC_TRUE));
    }
    PetscCall(pair_create((method){NULL, BATON_IC, NULL}, mat, &both));
    pair reference;
    PetscCall(pair_create((method){NULL, PETSC_ILU, NULL}, whole, &reference));
    const pair across = {.petsc = reference.baton, .baton = both.baton};
    PetscCall(expect_same_application(&across));
    PetscCall(expect_same_result(&across, PCApplyTranspose, PCApplyTranspose));
    PetscCall(pair_destroy(&reference));
    PetscCall(pair_destroy(&both));
    PetscCall(MatDestroy(&whole));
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
    PetscCall(forget_work());
    PetscCall(expect_same_iterations(both));
    PetscCall(expect_same_application(both));
    PetscCall(expect_work(analyses, 1));
    PetscFunctionReturn(0);
}

static PetscErrorCode only_a_new_pattern_is_analysed(const char *petsc, const char *baton)
{
    problem p = {.type = MATAIJ, .side = side, .block_dim = 1, .symmetric = true};
    const method m = {petsc, baton, "-ksp_type cg -sub_pc_factor_mat_ordering_type rcm"};
    Mat mat = NULL;
    pair both;
    PetscFunctionBeginUser;
    PetscCall(problem_create(&p, &mat));
    PetscCall(pair_create(m, mat, &both));
    PetscCall(MatDestroy(&mat));
    p.variant++;
    PetscCall(replace_matrix(&p, &both, 0));
    p.diagonal_neighbours = true;
    PetscCall(replace_matrix(&p, &both, 1));
    PetscCall(pair_destroy(&both));
    PetscFunctionReturn(0);
}

int main(int argc, char **argv)
{
    PetscBool quick = PETSC_FALSE;
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCall(PetscLogDefaultBegin());
    PetscCall(PetscOptionsGetInt(NULL, NULL, "-side", &side, NULL));
    PetscCall(PetscOptionsGetBool(NULL, NULL, "-quick", &quick, NULL));
    if (!quick) {
        PetscCall(compare_formats());
        PetscCall(compare_fills_and_orders());
    }
    PetscCall(options_follow_their_prefix());
    PetscCall(blocks_are_pivoted());
    if (PetscDefined(USE_COMPLEX)) {
        PetscCall(complex_symmetric_is_not_conjugated(MATSBAIJ, 1));
        PetscCall(complex_symmetric_is_not_conjugated(MATSBAIJ, 2));
        PetscCall(complex_symmetric_is_not_conjugated(MATAIJ, 1));
        PetscCall(hermitian_ic_equals_ilu(MATAIJ, 2, false));
        PetscCall(hermitian_ic_equals_ilu(MATBAIJ, 2, false));
        PetscCall(hermitian_ic_equals_ilu(MATBAIJ, 2, true));
        PetscCall(hermitian_ic_equals_ilu(MATSBAIJ, 1, true));
    }
    PetscCall(only_a_new_pattern_is_analysed(PETSC_ILU, BATON_ILU));
    PetscCall(only_a_new_pattern_is_analysed(PETSC_ICC, BATON_IC));
    // Without this option, and in 3.24 even with it, PCILU discards its factors with each new Mat.
    if (PETSC_VERSION_LT(3, 19, 0)) {
        PetscCall(only_a_new_pattern_is_analysed(PETSC_ILU " -sub_pc_factor_reuse_ordering",
                                                 BATON_IN_ILU " -sub_pc_factor_reuse_ordering"));
    }
    PetscCall(PetscFinalize());
    return 0;
}
