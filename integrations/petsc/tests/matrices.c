// Real matrices from the folder that -matrices names, at any number of ranks. Needs -dll_append.
#include "matrix_file.h"
#include "pair.h"

static char folder[PETSC_MAX_PATH_LEN];

typedef struct {
    const char *name;
    PetscInt block_size, rotation;
} input;

static PetscErrorCode read_matrix(input in, Mat *mat)
{
    char path[2 * PETSC_MAX_PATH_LEN];
    PetscFunctionBeginUser;
    PetscCall(PetscSNPrintf(path, sizeof path, "%s/%s.mtx.gz", folder, in.name));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%s\n", in.name));
    PetscCall(matrix_file_read((matrix_file){path, in.block_size, in.rotation}, mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode compare_iterations(Mat mat, method m)
{
    pair both;
    PetscFunctionBeginUser;
    PetscCall(pair_create(m, mat, &both));
    PetscCall(expect_same_iterations(&both));
    PetscCall(pair_destroy(&both));
    PetscFunctionReturn(0);
}

static PetscErrorCode with_any_fill(input in, method m)
{
    const MatOrderingType orderings[] = {MATORDERINGNATURAL, MATORDERINGRCM};
    char options[256];
    Mat mat = NULL;
    PetscFunctionBeginUser;
    PetscCall(read_matrix(in, &mat));
    for (int k = 0; k < 6; k++) {
        PetscCall(PetscSNPrintf(options, sizeof options,
                                "%s -sub_pc_factor_levels %d -sub_pc_factor_mat_ordering_type %s",
                                m.both, k / 2, orderings[k % 2]));
        PetscCall(compare_iterations(mat, (method){m.petsc, m.baton, options}));
    }
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode needs_a_shift(const char *name, PetscInt most_iterations)
{
    const char *const routes[] = {BATON_IC, BATON_IN_ICC};
    Mat mat = NULL;
    PetscFunctionBeginUser;
    PetscCall(read_matrix((input){name, 1, 0}, &mat));
    for (size_t i = 0; i < PETSC_STATIC_ARRAY_LENGTH(routes); i++) {
        pair both;
        PetscCall(pair_create((method){NULL, routes[i], "-ksp_type cg"}, mat, &both));
        PetscCall(expect_convergence(both.baton, most_iterations));
        PetscCall(pair_destroy(&both));
    }
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

int main(int argc, char **argv)
{
    const method ilu = {PETSC_ILU, BATON_ILU, "-ksp_gmres_restart 100"};
    const method ic = {PETSC_ICC, BATON_IC, "-ksp_type cg"};
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCall(PetscLogDefaultBegin());
    PetscCall(PetscOptionsGetString(NULL, NULL, "-matrices", folder, sizeof folder, NULL));
    PetscCall(needs_a_shift("nos1", 1000));
    PetscCall(needs_a_shift("bcsstk18", 1000));
    PetscCall(with_any_fill((input){"opm_spe9", 3, 1}, ilu));
    PetscCall(with_any_fill((input){"2dcyl1", 1, 0}, ilu));
    PetscCall(with_any_fill((input){"minsurfo", 1, 0}, ic));
    PetscCall(PetscFinalize());
    return 0;
}
