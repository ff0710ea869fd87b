// The PETSc preconditioner type "baton", which registers itself when PETSc loads this library.
#include "factors.h"

#include <baton.h>
#include <petsc/private/pcimpl.h>

#if PETSC_VERSION_GE(3, 23, 0)
typedef PetscOptionItems option_items;
#else
typedef PetscOptionItems *option_items;
#endif

enum { AUTO, ILU0, IC0, TYPE_COUNT };
static const char *const type_names[TYPE_COUNT] = {"auto", "ilu0", "ic0"};

typedef struct {
    PetscInt type;
    local_matrix local;
    factors *factors; // NULL while there is no analysis, and for a matrix without rows
    breakdown first;
    int analyses, factorizations;
} context;

static PetscLogEvent analysis_event, factor_event, solve_event;

static PetscErrorCode reset(PC pc)
{
    context *c = pc->data;
    PetscFunctionBegin;
    PetscCall(factors_destroy(&c->factors));
    PetscCall(local_matrix_clear(&c->local));
    c->first.kind = rocsparse_singularity_none;
    PetscFunctionReturn(0);
}

static PetscErrorCode get_sequential_matrix(PC pc, Mat *mat)
{
    MPI_Comm comm = PetscObjectComm((PetscObject)pc);
    PetscMPIInt ranks = 0;
    PetscInt rows = 0;
    PetscInt columns = 0;
    PetscFunctionBegin;
    PetscCallMPI(MPI_Comm_size(comm, &ranks));
    PetscCheck(ranks == 1, comm, PETSC_ERR_SUP,
               "PC baton is sequential: use -pc_type bjacobi (or asm) -sub_pc_type baton");
    PetscCall(MatGetSize(pc->pmat, &rows, &columns));
    PetscCheck(rows == columns, comm, PETSC_ERR_ARG_SIZ, "PC baton needs a square matrix");
    PetscCall(MatGetDiagonalBlock(pc->pmat, mat));
    PetscFunctionReturn(0);
}

static PetscErrorCode analyse(context *c)
{
    PetscFunctionBegin;
    PetscCall(factors_destroy(&c->factors));
    PetscCall(PetscLogEventBegin(analysis_event, 0, 0, 0, 0));
    const PetscErrorCode error = factors_create(&c->local, &c->factors);
    PetscCall(PetscLogEventEnd(analysis_event, 0, 0, 0, 0));
    if (error != 0) {
        PetscCall(factors_destroy(&c->factors));
    }
    PetscCall(error);
    c->analyses++;
    PetscFunctionReturn(0);
}

static const char *pivot_fault(const breakdown *first)
{
    return first->kind == rocsparse_singularity_symbolic ? "missing" : "zero";
}

// As with PETSc's own factorizations, a bad pivot is an error only if the user has asked for that.
static PetscErrorCode report_breakdown(PC pc, const breakdown *first)
{
    PetscFunctionBegin;
    PetscCheck(!pc->erroriffailure, PETSC_COMM_SELF, PETSC_ERR_MAT_LU_ZRPVT,
               "The pivot of local (block) row %" PetscInt64_FMT " is %s",
               (PetscInt64)first->block_row, pivot_fault(first));
    pc->failedreason = first->kind == rocsparse_singularity_symbolic ? PC_FACTOR_STRUCT_ZEROPIVOT
                                                                     : PC_FACTOR_NUMERIC_ZEROPIVOT;
    PetscFunctionReturn(0);
}

static PetscErrorCode set_up(PC pc)
{
    context *c = pc->data;
    Mat mat = NULL;
    PetscBool has_one_triangle = PETSC_FALSE;
    bool changed = false;
    PetscFunctionBegin;
    pc->failedreason = PC_NOERROR;
    PetscCall(get_sequential_matrix(pc, &mat));
    PetscCall(PetscObjectBaseTypeCompare((PetscObject)mat, MATSEQSBAIJ, &has_one_triangle));
    const bool cholesky = c->type == IC0 || (c->type == AUTO && has_one_triangle);
    PetscCall(local_matrix_update(&c->local, mat, cholesky, &changed));
    if (c->local.block_rows == 0) {
        PetscCall(reset(pc));
        PetscFunctionReturn(0);
    }
    if (changed || c->factors == NULL) {
        PetscCall(analyse(c));
    }
    PetscCall(PetscLogEventBegin(factor_event, 0, 0, 0, 0));
    PetscCall(factors_compute(c->factors, &c->local, mat, &c->first));
    PetscCall(PetscLogEventEnd(factor_event, 0, 0, 0, 0));
    c->factorizations++;
    if (c->first.kind != rocsparse_singularity_none) {
        PetscCall(report_breakdown(pc, &c->first));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode solve(PC pc, bool transposed, Vec x, Vec y)
{
    const context *c = pc->data;
    const PetscScalar *from = NULL;
    PetscScalar *to = NULL;
    PetscFunctionBegin;
    PetscCall(PetscLogEventBegin(solve_event, 0, 0, 0, 0));
    PetscCall(VecGetArrayRead(x, &from));
    PetscCall(VecGetArrayWrite(y, &to));
    if (c->first.kind != rocsparse_singularity_none) {
        // The other ranks learn of the failure from their next norm or dot product.
        for (PetscInt i = 0; i < c->local.block_rows * c->local.block_dim; i++) {
            to[i] = INFINITY;
        }
    } else if (c->factors != NULL) {
        PetscCall(factors_apply(c->factors, transposed, from, to));
    }
    PetscCall(VecRestoreArrayWrite(y, &to));
    PetscCall(VecRestoreArrayRead(x, &from));
    PetscCall(PetscLogEventEnd(solve_event, 0, 0, 0, 0));
    PetscFunctionReturn(0);
}

static PetscErrorCode apply(PC pc, Vec x, Vec y)
{
    return solve(pc, false, x, y);
}

static PetscErrorCode apply_transpose(PC pc, Vec x, Vec y)
{
    return solve(pc, true, x, y);
}

// PETSc's option macros need the second parameter to have this name.
static PetscErrorCode set_from_options(PC pc, option_items PetscOptionsObject)
{
    context *c = pc->data;
    PetscFunctionBegin;
    PetscOptionsHeadBegin(PetscOptionsObject, "Baton options");
    PetscCall(PetscOptionsEList("-pc_baton_type", "Factorization; auto is ic0 for SBAIJ, else ilu0",
                                NULL, type_names, TYPE_COUNT, type_names[c->type], &c->type, NULL));
    PetscOptionsHeadEnd();
    PetscFunctionReturn(0);
}

static PetscErrorCode view(PC pc, PetscViewer viewer)
{
    const context *c = pc->data;
    PetscBool is_text = PETSC_FALSE;
    PetscFunctionBegin;
    PetscCall(PetscObjectTypeCompare((PetscObject)viewer, PETSCVIEWERASCII, &is_text));
    if (!is_text) {
        PetscFunctionReturn(0);
    }
    const PetscInt used = c->local.mirrored ? IC0 : ILU0;
    PetscCall(PetscViewerASCIIPrintf(
        viewer, "  Baton %s, %s back end: %s; analyses %d, factorizations %d\n",
        baton_get_version(), baton_get_backend(), type_names[c->factors != NULL ? used : c->type],
        c->analyses, c->factorizations));
    if (c->first.kind != rocsparse_singularity_none) {
        PetscCall(PetscViewerASCIIPrintf(
            viewer, "  the pivot of local (block) row %" PetscInt64_FMT " is %s\n",
            (PetscInt64)c->first.block_row, pivot_fault(&c->first)));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode destroy(PC pc)
{
    PetscFunctionBegin;
    PetscCall(reset(pc));
    PetscCall(PetscFree(pc->data));
    PetscFunctionReturn(0);
}

static PetscErrorCode create(PC pc)
{
    context *c = NULL;
    PetscFunctionBegin;
    PetscCall(PetscNew(&c));
    pc->data = c;
    pc->ops->setup = set_up;
    pc->ops->apply = apply;
    pc->ops->applytranspose = apply_transpose;
    pc->ops->setfromoptions = set_from_options;
    pc->ops->view = view;
    pc->ops->reset = reset;
    pc->ops->destroy = destroy;
    PetscFunctionReturn(0);
}

// PETSc derives this name from the library's file name.
__attribute__((visibility("default"))) PetscErrorCode PetscDLLibraryRegister_baton_petsc(void)
{
    PetscFunctionBegin;
    PetscCall(PCRegister("baton", create));
    PetscCall(PetscLogEventRegister("BatonAnalysis", PC_CLASSID, &analysis_event));
    PetscCall(PetscLogEventRegister("BatonFactor", PC_CLASSID, &factor_event));
    PetscCall(PetscLogEventRegister("BatonSolve", PC_CLASSID, &solve_event));
    PetscFunctionReturn(0);
}
