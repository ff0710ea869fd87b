#include "matrix_file.h"

#include "pair.h"

#include <stdlib.h>
#include <zlib.h>

// Every rank reads all of it, and sets its own rows.
static PetscErrorCode read_entries(matrix_file in, gzFile file, Mat mat)
{
    char line[1024] = "";
    PetscInt first = 0, end = 0;
    PetscFunctionBeginUser;
    PetscCall(MatGetOwnershipRange(mat, &first, &end));
    EXPECT(gzrewind(file) == 0 && gzgets(file, line, sizeof line) != NULL, "The file is empty");
    EXPECT(strstr(line, "coordinate real") != NULL && strstr(line, "skew") == NULL,
           "%s is not a real coordinate file, general or symmetric", in.path);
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
    PetscCall(MatSetOption(mat, MAT_SYMMETRIC, (PetscBool)(copies == 2 && in.rotation == 0)));
    PetscFunctionReturn(0);
}

PetscErrorCode matrix_file_read(matrix_file in, Mat *mat)
{
    enum { LONG_ROW = 128 };
    char line[1024] = "%";
    PetscFunctionBeginUser;
    gzFile file = gzopen(in.path, "r");
    EXPECT(file != NULL, "Cannot open %s", in.path);
    while (line[0] == '%' && gzgets(file, line, sizeof line) != NULL) {
    }
    const PetscInt rows = (PetscInt)strtol(line, NULL, 10);
    if (in.block_size > 1) {
        PetscCall(MatCreateBAIJ(PETSC_COMM_WORLD, in.block_size, PETSC_DECIDE, PETSC_DECIDE, rows,
                                rows, LONG_ROW, NULL, LONG_ROW, NULL, mat));
    } else {
        PetscCall(MatCreateAIJ(PETSC_COMM_WORLD, PETSC_DECIDE, PETSC_DECIDE, rows, rows, LONG_ROW,
                               NULL, LONG_ROW, NULL, mat));
    }
    PetscCall(MatSetOption(*mat, MAT_NEW_NONZERO_ALLOCATION_ERR, PETSC_FALSE));
    PetscCall(read_entries(in, file, *mat));
    EXPECT(gzclose(file) == Z_OK, "Cannot read %s", in.path);
    PetscFunctionReturn(0);
}
