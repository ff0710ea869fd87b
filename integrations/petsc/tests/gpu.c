// With PETSc's matrices and vectors on a GPU, the results are those of its own factorizations on
// the host, and nothing is copied. Needs -dll_append, and a GPU.
#include "pair.h"

#include <petscdevice.h>

#if defined(PETSC_HAVE_CUDA) || defined(PETSC_HAVE_HIP)
#define DEVICE_AIJ (PetscDefined(HAVE_CUDA) ? "aijcusparse" : "aijhipsparse")
#define DEVICE_DENSE (PetscDefined(HAVE_CUDA) ? "densecuda" : "densehip")

static PetscLogDouble bytes_copied(void)
{
    return petsc_ctog_sz + petsc_gtoc_sz;
}
#else
// The same steps, on the host.
#define DEVICE_AIJ MATAIJ
#define DEVICE_DENSE MATDENSE

static PetscLogDouble bytes_copied(void)
{
    return 0;
}
#endif

enum { SIDE = 12, COLUMNS = 3 };

static PetscErrorCode expect_copies(PetscLogDouble earlier, size_t most_bytes, const char *step)
{
    const PetscLogDouble bytes = bytes_copied() - earlier;
    PetscFunctionBeginUser;
    PetscCall(PetscPrintf(PETSC_COMM_SELF, " [%s: %g bytes]", step, bytes));
    EXPECT(bytes <= (PetscLogDouble)most_bytes, "The %s copied %g bytes", step, bytes);
    PetscFunctionReturn(0);
}

// The first calls bring the vectors over, which also shows that copies are counted.
static PetscErrorCode expect_all_on_device(KSP ksp, Mat mat)
{
    Vec b = NULL, x = NULL;
    Mat many = NULL, results = NULL;
    PC pc = NULL;
    PetscInt rows = 0;
    PetscFunctionBeginUser;
    PetscCall(KSPGetPC(ksp, &pc));
    PetscCall(right_hand_side_create(mat, &b));
    PetscCall(VecDuplicate(b, &x));
    PetscCall(VecGetLocalSize(b, &rows));
    PetscCall(MatCreate(PETSC_COMM_SELF, &many));
    PetscCall(MatSetSizes(many, rows, COLUMNS, rows, COLUMNS));
    PetscCall(MatSetType(many, DEVICE_DENSE));
    PetscCall(MatSetUp(many));
    PetscCall(MatSetRandom(many, NULL));
    PetscCall(MatDuplicate(many, MAT_DO_NOT_COPY_VALUES, &results));
    const PetscLogDouble at_first = bytes_copied();
    PetscCall(KSPSolve(ksp, b, x));
    PetscCall(PCMatApply(pc, many, results));
    EXPECT(bytes_copied() > at_first || strcmp(DEVICE_AIJ, MATAIJ) == 0, "PETSc counts no copies");

    PetscCall(MatScale(mat, 2));
    const PetscLogDouble earlier = bytes_copied();
    PetscCall(forget_work());
    PetscCall(PCSetUp(pc));
    PetscCall(expect_work(0, 1));
    PetscCall(expect_copies(earlier, 0, "update"));
    PetscCall(PCApply(pc, b, x));
    PetscCall(PCApplyTranspose(pc, b, x));
    PetscCall(PCApplySymmetricLeft(pc, b, x));
    PetscCall(PCMatApply(pc, many, results));
    PetscCall(expect_copies(earlier, 0, "applications"));
    PetscCall(KSPSolve(ksp, b, x));
    // PETSc may count the results of its dot products, which are far less than a vector.
    PetscCall(expect_copies(earlier, rows * sizeof(PetscScalar) / 2, "solve"));

    Vec r = NULL, z = NULL;
    PetscCall(MatDenseGetColumnVecRead(many, COLUMNS - 1, &r));
    PetscCall(MatDenseGetColumnVecRead(results, COLUMNS - 1, &z));
    PetscCall(PCApply(pc, r, x));
    PetscCall(expect_close(x, z));
    PetscCall(MatDenseRestoreColumnVecRead(results, COLUMNS - 1, &z));
    PetscCall(MatDenseRestoreColumnVecRead(many, COLUMNS - 1, &r));
    PetscCall(MatDestroy(&many));
    PetscCall(MatDestroy(&results));
    PetscCall(VecDestroy(&b));
    PetscCall(VecDestroy(&x));
    PetscFunctionReturn(0);
}

static PetscErrorCode compare_with_host(problem p, method m)
{
    Mat on_host = NULL, on_device = NULL;
    pair reference, tested;
    PetscFunctionBeginUser;
    p.type = MATAIJ;
    PetscCall(problem_create(&p, &on_host));
    PetscCall(MatConvert(on_host, DEVICE_AIJ, MAT_INITIAL_MATRIX, &on_device));
    PetscCall(pair_create(m, on_host, &reference));
    PetscCall(expect_same_application(&reference));
    PetscCall(pair_create((method){NULL, m.baton, m.both}, on_device, &tested));
    const pair across = {.petsc = reference.petsc, .baton = tested.baton};
    PetscCall(expect_same_application(&across));
    PetscCall(expect_all_on_device(tested.baton, on_device));
    PetscCall(MatScale(on_host, 2));
    PetscCall(expect_same_iterations(&across));
    PetscCall(expect_same_application(&across));
    PetscCall(expect_same_result(&across, PCApplyTranspose, PCApplyTranspose));
    PetscCall(pair_destroy(&tested));
    PetscCall(pair_destroy(&reference));
    PetscCall(MatDestroy(&on_host));
    PetscCall(MatDestroy(&on_device));
    PetscFunctionReturn(0);
}

int main(int argc, char **argv)
{
    const problem symmetric = {.side = SIDE, .block_dim = 1, .symmetric = true};
    const problem general = {.side = SIDE, .block_dim = 1, .diagonal_neighbours = true};
    PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
    PetscCall(PetscLogDefaultBegin());
#if defined(PETSC_HAVE_CUDA) || defined(PETSC_HAVE_HIP)
    // Now, since a pair would hide -root_device_context_stream_type.
    PetscCall(PetscDeviceContextGetCurrentContext(&(PetscDeviceContext){NULL}));
#endif
    PetscCall(compare_with_host(
        symmetric, (method){"-pc_type icc", "-pc_type baton -pc_baton_type ic0", "-ksp_type cg"}));
    PetscCall(
        compare_with_host(general, (method){"-pc_type ilu", "-pc_type baton", "-ksp_type bcgs"}));
    PetscCall(compare_with_host(
        general, (method){"-pc_type ilu", "-pc_type ilu -pc_factor_mat_solver_type baton",
                          "-ksp_type bcgs -pc_factor_levels 1 -pc_factor_mat_ordering_type rcm"}));
    PetscCall(PetscFinalize());
    return 0;
}
