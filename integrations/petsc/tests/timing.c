// Times -sub_pc_type baton beside PETSc's own ILU and ICC, under block Jacobi.
// Needs -dll_append. -side sets the size of the scalar grid; the others have half of it. -matrix
// names a file instead, for which -block_size chooses BAIJ. -pc_factor options apply to both.
#include "matrix_file.h"
#include "problem.h"

#include <time.h>

enum { SET_UPS = 3, TURNS = 20, APPLICATIONS_A_TURN = 5 };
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

typedef struct {
    PC pc;
    double least[PHASES];
} contender;

static PetscErrorCode time_set_up(Mat block, bool cholesky, bool baton, contender *c)
{
    PetscFunctionBeginUser;
    PetscCall(PCDestroy(&c->pc));
    PetscCall(PCCreate(PETSC_COMM_SELF, &c->pc));
    PetscCall(PCSetOperators(c->pc, block, block));
    PetscCall(PetscOptionsSetValue(NULL, "-pc_baton_type", cholesky ? "ic0" : "ilu0"));
    PetscCall(PCSetType(c->pc, cholesky ? PCICC : PCILU));
    if (baton) {
        PetscCall(PCSetType(c->pc, "baton"));
    }
    PetscCall(PCSetFromOptions(c->pc));
    PetscCall(PCSetErrorIfFailure(c->pc, PETSC_TRUE)); // a failed one would be very fast
    for (int phase = FIRST_SET_UP; phase <= NEW_VALUES; phase++) {
        PetscCall(MatScale(block, phase == FIRST_SET_UP ? 2 : 0.5));
        const double start = cpu_milliseconds();
        PetscCall(PCSetUp(c->pc));
        PetscCall(keep_least(cpu_milliseconds() - start, &c->least[phase]));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode time_applications(Vec b, Vec x, contender *c)
{
    PetscFunctionBeginUser;
    for (int i = 0; i < APPLICATIONS_A_TURN; i++) {
        const double start = cpu_milliseconds();
        PetscCall(PCApply(c->pc, b, x));
        PetscCall(keep_least(cpu_milliseconds() - start, &c->least[APPLICATION]));
    }
    PetscFunctionReturn(0);
}

// On the rank's own block, so that no time is spent in waiting for another rank. The two take short
// turns, since a shared core's speed changes.
static PetscErrorCode time_both(Mat block, bool cholesky, contender *petsc, contender *baton)
{
    Vec b = NULL, x = NULL;
    PetscFunctionBeginUser;
    PetscCall(right_hand_side_create(block, &b));
    PetscCall(VecDuplicate(b, &x));
    *petsc = *baton = (contender){.least = {INFINITY, INFINITY, INFINITY}};
    for (int round = 0; round < SET_UPS; round++) {
        PetscCall(time_set_up(block, cholesky, false, petsc));
        PetscCall(time_set_up(block, cholesky, true, baton));
    }
    for (int turn = 0; turn < TURNS; turn++) {
        PetscCall(time_applications(b, x, petsc));
        PetscCall(time_applications(b, x, baton));
    }
    PetscCall(PCDestroy(&petsc->pc));
    PetscCall(PCDestroy(&baton->pc));
    PetscCall(VecDestroy(&b));
    PetscCall(VecDestroy(&x));
    PetscFunctionReturn(0);
}

// Destroys the matrix.
static PetscErrorCode time_matrix(const char *name, bool symmetric, Mat mat)
{
    Mat block = NULL;
    PetscFunctionBeginUser;
    PetscCall(MatGetDiagonalBlock(mat, &block));
    for (int cholesky = 0; cholesky <= symmetric; cholesky++) {
        contender petsc, baton;
        PetscCall(time_both(block, cholesky, &petsc, &baton));
        PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%-22s %-3s", name, cholesky ? "ic" : "ilu"));
        for (int phase = 0; phase < PHASES; phase++) {
            PetscCall(PetscPrintf(PETSC_COMM_WORLD, " %8.3f %7.3f", baton.least[phase],
                                  petsc.least[phase]));
        }
        PetscCall(PetscPrintf(PETSC_COMM_WORLD, " %8.2f\n",
                              petsc.least[APPLICATION] / baton.least[APPLICATION]));
    }
    PetscCall(MatDestroy(&mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode time_grids(void)
{
    PetscInt side = 64;
    PetscFunctionBeginUser;
    PetscCall(PetscOptionsGetInt(NULL, NULL, "-side", &side, NULL));
    const problem problems[] = {
        {.type = MATAIJ, .side = side, .block_dim = 1},
        {.type = MATAIJ, .side = side / 2, .block_dim = 1, .diagonal_neighbours = true},
        {.type = MATAIJ, .side = side / 2, .block_dim = 3},
        {.type = MATBAIJ, .side = side / 2, .block_dim = 2},
        {.type = MATBAIJ, .side = side / 2, .block_dim = 3},
        {.type = MATBAIJ, .side = side / 2, .block_dim = 4},
        {.type = MATBAIJ, .side = side / 2, .block_dim = 5},
    };
    for (size_t i = 0; i < PETSC_STATIC_ARRAY_LENGTH(problems); i++) {
        problem p = problems[i];
        char name[64];
        Mat mat = NULL;
        p.symmetric = true;
        PetscCall(PetscSNPrintf(name, sizeof name, "%-4s %d %2d-point %3d^3", p.type,
                                (int)p.block_dim, p.diagonal_neighbours ? 27 : 7, (int)p.side));
        PetscCall(problem_create(&p, &mat));
        PetscCall(time_matrix(name, true, mat));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode time_file(const char *path)
{
    matrix_file in = {.path = path, .block_size = 1};
    const char *slash = strrchr(path, '/');
    PetscBool known = PETSC_FALSE, symmetric = PETSC_FALSE;
    Mat mat = NULL;
    PetscFunctionBeginUser;
    PetscCall(PetscOptionsGetInt(NULL, NULL, "-block_size", &in.block_size, NULL));
    PetscCheck(in.block_size > 0, PETSC_COMM_WORLD, PETSC_ERR_USER_INPUT, "-block_size is below 1");
    PetscCall(matrix_file_read(in, &mat));
    PetscCall(MatIsSymmetricKnown(mat, &known, &symmetric));
    PetscCall(time_matrix(slash != NULL ? slash + 1 : path, known && symmetric, mat));
    PetscFunctionReturn(0);
}

int main(int argc, char **argv)
{
    char path[PETSC_MAX_PATH_LEN] = "";
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCall(PetscOptionsGetString(NULL, NULL, "-matrix", path, sizeof path, NULL));
    PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%-26s %16s %16s %16s %8s\n", "CPU ms: Baton, PETSc",
                          "first set-up", "new values", "application", "speed-up"));
    PetscCall(path[0] != '\0' ? time_file(path) : time_grids());
    PetscCall(PetscFinalize());
    return 0;
}
