#include "solves.h"

#include "factors.h"
#include "plug_in.h"

// A GPU's arrays are asked for only if Baton can read them. Otherwise PETSc brings them over.
#if SHARES_PETSC_DEVICE
#define VEC_GET(access, v, array, memory) VecGetArray##access##AndMemType(v, array, memory)
#define VEC_RESTORE(access, v, array) VecRestoreArray##access##AndMemType(v, array)
#else
#define VEC_GET(access, v, array, memory) VecGetArray##access(v, array)
#define VEC_RESTORE(access, v, array) VecRestoreArray##access(v, array)
#endif
#if SHARES_PETSC_DEVICE && SOLVES_DENSE_IN_PLACE
#define DENSE_GET(access, m, array, memory) MatDenseGetArray##access##AndMemType(m, array, memory)
#define DENSE_RESTORE(access, m, array) MatDenseRestoreArray##access##AndMemType(m, array)
#else
#define DENSE_GET(access, m, array, memory) MatDenseGetArray##access(m, array)
#define DENSE_RESTORE(access, m, array) MatDenseRestoreArray##access(m, array)
#endif

typedef struct {
    PetscInt rows, count;
    const PetscScalar *r;
    PetscScalar *z;
    PetscInt r_stride, z_stride;
    PetscMemType r_memory, z_memory;
} arrays;

static PetscErrorCode solve_through_staging(solver s, const arrays *a, void *stream)
{
    const size_t bytes = (size_t)a->rows * sizeof(PetscScalar);
    const bool stages_r = !device_reads(a->r_memory);
    const bool stages_z = !device_reads(a->z_memory);
    PetscFunctionBegin;
    PetscCall(device_reserve(s.staging, bytes));
    for (size_t k = 0; k < (size_t)a->count; k++) {
        const PetscScalar *r = a->r + (k * a->r_stride);
        PetscScalar *z = a->z + (k * a->z_stride);
        if (stages_r) {
            PetscCall(device_upload(s.staging, r, bytes, stream));
        }
        PetscCall(check_baton(baton_precond_solve(s.object, s.part, s.operation, 1,
                                                  stages_r ? s.staging->data : r, 0,
                                                  stages_z ? s.staging->data : z, 0, stream)));
        if (stages_z) {
            PetscCall(device_download(z, s.staging, bytes, stream));
        }
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode solve_arrays(solver s, const arrays *a)
{
    void *stream = NULL;
    PetscFunctionBegin;
    PetscCall(device_get_stream(&stream));
    PetscCall(PetscLogEventBegin(solve_event, 0, 0, 0, 0));
    if (device_reads(a->r_memory) && device_reads(a->z_memory)) {
        PetscCall(check_baton(baton_precond_solve(s.object, s.part, s.operation, a->count, a->r,
                                                  a->r_stride, a->z, a->z_stride, stream)));
    } else {
        PetscCall(solve_through_staging(s, a, stream));
    }
    PetscCall(PetscLogFlops(s.flops * a->count));
    PetscCall(PetscLogEventEnd(solve_event, 0, 0, 0, 0));
    PetscFunctionReturn(0);
}

static PetscErrorCode fill_with_infinity(Vec z)
{
    PetscInt rows = 0;
    PetscScalar *values = NULL;
    PetscFunctionBegin;
    PetscCall(VecGetLocalSize(z, &rows));
    PetscCall(VecGetArrayWrite(z, &values));
    for (PetscInt row = 0; row < rows; row++) {
        values[row] = INFINITY;
    }
    PetscCall(VecRestoreArrayWrite(z, &values));
    PetscFunctionReturn(0);
}

PetscErrorCode solve_vector(solver s, Vec r, Vec z)
{
    arrays a = {.count = 1, .r_memory = PETSC_MEMTYPE_HOST, .z_memory = PETSC_MEMTYPE_HOST};
    PetscFunctionBegin;
    if (s.object == NULL) {
        PetscCall(fill_with_infinity(z));
        PetscFunctionReturn(0);
    }
    PetscCall(VecGetLocalSize(r, &a.rows));
    PetscCall(VEC_GET(Read, r, &a.r, &a.r_memory));
    PetscCall(VEC_GET(Write, z, &a.z, &a.z_memory));
    PetscCall(solve_arrays(s, &a));
    PetscCall(VEC_RESTORE(Write, z, &a.z));
    PetscCall(VEC_RESTORE(Read, r, &a.r));
    PetscFunctionReturn(0);
}

PetscErrorCode solve_columns(solver s, Mat r, Mat z)
{
    arrays a = {.r_memory = PETSC_MEMTYPE_HOST, .z_memory = PETSC_MEMTYPE_HOST};
    PetscFunctionBegin;
    PetscCall(MatGetSize(r, &a.rows, &a.count));
    if (s.object == NULL) {
        for (PetscInt k = 0; k < a.count; k++) {
            Vec column = NULL;
            PetscCall(MatDenseGetColumnVecWrite(z, k, &column));
            PetscCall(fill_with_infinity(column));
            PetscCall(MatDenseRestoreColumnVecWrite(z, k, &column));
        }
        PetscFunctionReturn(0);
    }
    PetscCall(MatDenseGetLDA(r, &a.r_stride));
    PetscCall(MatDenseGetLDA(z, &a.z_stride));
    PetscCall(DENSE_GET(Read, r, &a.r, &a.r_memory));
    PetscCall(DENSE_GET(Write, z, &a.z, &a.z_memory));
    PetscCall(solve_arrays(s, &a));
    PetscCall(DENSE_RESTORE(Write, z, &a.z));
    PetscCall(DENSE_RESTORE(Read, r, &a.r));
    PetscFunctionReturn(0);
}
