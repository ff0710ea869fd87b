// Real matrices from the folder that -matrices names, at any number of ranks. Needs -dll_append.
#include "pair.h"

#include <stdlib.h>
#include <zlib.h>

static char folder[PETSC_MAX_PATH_LEN];

typedef struct {
    const char *name;
    PetscInt block_size; // above 1, the matrix is BAIJ
    PetscInt rotation;   // of each block's equations
} input;

// Only real coordinate files. Every rank reads all of it, and sets its own rows.
static PetscErrorCode read_entries(input in, gzFile file, Mat mat)
{
    char line[1024] = "";
    PetscInt first = 0, end = 0;
    PetscFunctionBeginUser;
    PetscCall(MatGetOwnershipRange(mat, &first, &end));
    EXPECT(gzrewind(file) == 0 && gzgets(file, line, sizeof line) != NULL, "The file is empty");
    const int copies = strstr(line, "symmetric") != NULL ? 2 : 1;
    while (line[0] == '%' && gzgets(file, line, sizeof line) != NULL) {
    }
    while (gzgets(file, line, sizeof line) != NULL) {
        char *rest = line;
        PetscInt at[2];
        at[0] = (PetscInt)strtol(rest, &rest, 10) - 1;
        at[1] = (PetscInt)strtol(rest, &rest, 10) - 1;
        const PetscReal value = strtod(rest, NULL);
        for (int k = 0; k < copies; k++) {
            const PetscInt row =
                at[k] - (at[k] % in.block_size) + ((at[k] + in.rotation) % in.block_size);
            if (row >= first && row < end) {
                PetscCall(MatSetValue(mat, row, at[1 - k], value, INSERT_VALUES));
            }
        }
    }
    PetscCall(MatAssemblyBegin(mat, MAT_FINAL_ASSEMBLY));
    PetscCall(MatAssemblyEnd(mat, MAT_FINAL_ASSEMBLY));
    PetscFunctionReturn(0);
}

static PetscErrorCode read_matrix(input in, Mat *mat)
{
    enum { LONGEST_ROW = 64 };
    char path[2 * PETSC_MAX_PATH_LEN], line[1024] = "%";
    PetscFunctionBeginUser;
    PetscCall(PetscSNPrintf(path, sizeof path, "%s/%s.mtx.gz", folder, in.name));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%s\n", in.name));
    gzFile file = gzopen(path, "r");
    EXPECT(file != NULL, "Cannot open %s", path);
    while (line[0] == '%' && gzgets(file, line, sizeof line) != NULL) {
    }
    const PetscInt rows = (PetscInt)strtol(line, NULL, 10);
    if (in.block_size > 1) {
        PetscCall(MatCreateBAIJ(PETSC_COMM_WORLD, in.block_size, PETSC_DECIDE, PETSC_DECIDE, rows,
                                rows, LONGEST_ROW, NULL, LONGEST_ROW, NULL, mat));
    } else {
        PetscCall(MatCreateAIJ(PETSC_COMM_WORLD, PETSC_DECIDE, PETSC_DECIDE, rows, rows,
                               LONGEST_ROW, NULL, LONGEST_ROW, NULL, mat));
    }
    PetscCall(read_entries(in, file, *mat));
    EXPECT(gzclose(file) == Z_OK, "Cannot read %s", path);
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
