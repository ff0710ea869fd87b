// Times -sub_pc_type baton beside PETSc's own ILU(0) and ICC(0), under block Jacobi.
// Needs -dll_append. -side sets the size of the scalar grid; the others have half of it.
#include "problem.h"

#include <time.h>

enum { ROUNDS = 7, APPLICATIONS = 5 };
enum { FIRST_SET_UP, NEW_VALUES, APPLICATION, PHASES };

// Of the calling thread, so other work on the machine adds little. Use one thread a rank.
static double cpu_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return ((double)now.tv_sec * 1e3) + ((double)now.tv_nsec * 1e-6);
}

// Keeps the slowest rank's time, if it is the least so far.
static PetscErrorCode keep_least(double time, double *least)
{
    PetscFunctionBeginUser;
    PetscCallMPI(MPI_Allreduce(MPI_IN_PLACE, &time, 1, MPI_DOUBLE, MPI_MAX, PETSC_COMM_WORLD));
    *least = PetscMin(*least, time);
    PetscFunctionReturn(0);
}

// On the rank's own block, so that no time is spent in waiting for another rank.
static PetscErrorCode time_round(Mat block, bool cholesky, bool baton, double *least)
{
    PC pc = NULL;
    Vec b = NULL, x = NULL;
    PetscFunctionBeginUser;
    PetscCall(right_hand_side_create(block, &b));
    PetscCall(VecDuplicate(b, &x));
    PetscCall(PCCreate(PETSC_COMM_SELF, &pc));
    PetscCall(PCSetOperators(pc, block, block));
    PetscCall(PetscOptionsSetValue(NULL, "-pc_baton_type", cholesky ? "ic0" : "ilu0"));
    PetscCall(PCSetType(pc, cholesky ? PCICC : PCILU));
    PetscCall(PCFactorSetShiftType(pc, MAT_SHIFT_NONE));
    if (baton) {
        PetscCall(PCSetType(pc, "baton"));
        PetscCall(PCSetFromOptions(pc));
    }
    for (int phase = FIRST_SET_UP; phase <= NEW_VALUES; phase++) {
        PetscCall(MatScale(block, phase == FIRST_SET_UP ? 2 : 0.5));
        const double start = cpu_milliseconds();
        PetscCall(PCSetUp(pc));
        PetscCall(keep_least(cpu_milliseconds() - start, &least[phase]));
    }
    for (int i = 0; i < APPLICATIONS; i++) {
        const double start = cpu_milliseconds();
        PetscCall(PCApply(pc, b, x));
        PetscCall(keep_least(cpu_milliseconds() - start, &least[APPLICATION]));
    }
    PetscCall(PCDestroy(&pc));
    PetscCall(VecDestroy(&b));
    PetscCall(VecDestroy(&x));
    PetscFunctionReturn(0);
}

static PetscErrorCode time_problem(const problem *p)
{
    Mat mat = NULL, block = NULL;
    PetscFunctionBeginUser;
    PetscCall(problem_create(p, &mat));
    PetscCall(MatGetDiagonalBlock(mat, &block));
    for (int cholesky = 0; cholesky < 2; cholesky++) {
        double petsc[PHASES] = {INFINITY, INFINITY, INFINITY};
        double baton[PHASES] = {INFINITY, INFINITY, INFINITY};
        for (int round = 0; round < ROUNDS; round++) {
            PetscCall(time_round(block, cholesky, false, petsc));
            PetscCall(time_round(block, cholesky, true, baton));
        }
        PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%-4s %d %2d-point %3d^3 %-4s", p->type,
                              (int)p->block_dim, p->diagonal_neighbours ? 27 : 7, (int)p->side,
                              cholesky ? "ic0" : "ilu0"));
        for (int phase = 0; phase < PHASES; phase++) {
            PetscCall(PetscPrintf(PETSC_COMM_WORLD, " %8.2f %7.2f", baton[phase], petsc[phase]));
        }
        PetscCall(
            PetscPrintf(PETSC_COMM_WORLD, " %8.2f\n", petsc[APPLICATION] / baton[APPLICATION]));
    }
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

int main(int argc, char **argv)
{
    PetscInt side = 64;
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCall(PetscOptionsGetInt(NULL, NULL, "-side", &side, NULL));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%-26s %16s %16s %16s %8s\n", "CPU ms: Baton, PETSc",
                          "first set-up", "new values", "application", "speed-up"));
    const problem problems[] = {
        {.type = MATAIJ, .side = side, .block_dim = 1, .symmetric = true},
        {.type = MATAIJ,
         .side = side / 2,
         .block_dim = 1,
         .diagonal_neighbours = true,
         .symmetric = true},
        {.type = MATBAIJ, .side = side / 2, .block_dim = 3, .symmetric = true},
        {.type = MATBAIJ, .side = side / 2, .block_dim = 5, .symmetric = true},
    };
    for (size_t i = 0; i < PETSC_STATIC_ARRAY_LENGTH(problems); i++) {
        PetscCall(time_problem(&problems[i]));
    }
    PetscCall(PetscFinalize());
    return 0;
}
