#include "factor_matrix.h"

#include "plug_in.h"
#include "solves.h"

#include <petsc/private/matimpl.h>

typedef struct {
    factors factors;
    device_buffer staging;
    PetscReal expected_fill;
} context;

factors *factor_matrix_factors(Mat factored)
{
    return &((context *)factored->data)->factors;
}

// PCILU and PCICC pass on their default shift, which must not count as the user's choice.
static PetscErrorCode find_shift_type(Mat factored, const MatFactorInfo *info, PetscInt *type)
{
    const struct _p_PetscObject *object = (PetscObject)factored;
    const MatFactorShiftType usual =
        factored->factortype == MAT_FACTOR_ICC ? MAT_SHIFT_POSITIVE_DEFINITE : MAT_SHIFT_NONE;
    PetscBool given = PETSC_FALSE;
    PetscFunctionBegin;
    PetscCall(
        PetscOptionsHasName(object->options, object->prefix, "-pc_factor_shift_type", &given));
    *type = given || (PetscInt)info->shifttype != (PetscInt)usual ? (PetscInt)info->shifttype
                                                                  : SHIFT_BY_TYPE;
    PetscFunctionReturn(0);
}

// A program may change these between two factorizations of one pattern.
static PetscErrorCode read_shift(Mat factored, const MatFactorInfo *info, request *asked)
{
    asked->shift_amount = info->shiftamount;
    asked->zero_pivot = info->zeropivot;
    return find_shift_type(factored, info, &asked->shift_type);
}

// Baton needs the values to make its choices, so the work waits for the numeric stage.
static PetscErrorCode begin(Mat factored, Mat mat, IS order, const MatFactorInfo *info)
{
    context *c = factored->data;
    const struct _p_PetscObject *object = (PetscObject)factored;
    request asked = {.type = factored->factortype == MAT_FACTOR_ICC ? TYPE_IC : TYPE_ILU,
                     .levels = (PetscInt)info->levels};
    (void)mat;
    PetscFunctionBegin;
    PetscCheck(info->usedt == 0 && info->dtcol <= 0, PETSC_COMM_SELF, PETSC_ERR_SUP,
               "Baton has neither a drop tolerance nor column pivots");
    PetscCall(request_read_words(object->options, object->prefix, &asked));
    PetscCall(read_shift(factored, info, &asked));
    PetscCall(factors_configure(&c->factors, &asked, order));
    PetscCall(MatFactorClearError(factored));
    c->expected_fill = info->fill;
    PetscFunctionReturn(0);
}

static PetscErrorCode begin_ilu(Mat factored, Mat mat, IS rows, IS columns,
                                const MatFactorInfo *info)
{
    PetscFunctionBegin;
    PetscCall(request_check_orders(rows, columns));
    PetscCall(begin(factored, mat, rows, info));
    PetscFunctionReturn(0);
}

PetscErrorCode factor_matrix_compute(Mat factored, Mat mat)
{
    factors *f = factor_matrix_factors(factored);
    PetscFunctionBegin;
    PetscCall(factors_compute(f, mat));
    factored->assembled = PETSC_TRUE;
    factored->factorerrortype = f->failure.error;
    factored->factorerror_zeropivot_value = 0;
    factored->factorerror_zeropivot_row =
        f->failure.block_row < 0 ? -1 : f->failure.block_row * f->pattern.block_size;
    if (f->failure.error != MAT_FACTOR_NOERROR) {
        PetscCall(PetscInfo(mat, "Baton: %s\n", f->failure.cause));
        PetscCheck(!mat->erroriffailure, PETSC_COMM_SELF, PETSC_ERR_MAT_LU_ZRPVT, "Baton: %s",
                   f->failure.cause);
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode factorize(Mat factored, Mat mat, const MatFactorInfo *info)
{
    factors *f = factor_matrix_factors(factored);
    request asked = f->asked;
    PetscFunctionBegin;
    PetscCall(read_shift(factored, info, &asked));
    PetscCall(factors_configure(f, &asked, f->order));
    PetscCall(factor_matrix_compute(factored, mat));
    PetscFunctionReturn(0);
}

static solver solver_for(Mat factored, baton_part part, baton_operation operation)
{
    context *c = factored->data;
    const baton_precond_info *info = c->factors.info;
    solver s = {.part = part, .operation = operation, .staging = &c->staging};
    if (info != NULL) {
        // Hermitian factors are stored once, and read twice.
        const int passes = strcmp(info->kind, "ilu") == 0 ? 1 : 2;
        s.object = c->factors.object;
        s.flops = (PetscLogDouble)info->entries * passes * (part == BATON_BOTH_PARTS ? 2 : 1);
    }
    return s;
}

static PetscErrorCode solve(Mat factored, Vec r, Vec z)
{
    return solve_vector(solver_for(factored, BATON_BOTH_PARTS, BATON_AS_IS), r, z);
}

static PetscErrorCode solve_transposed(Mat factored, Vec r, Vec z)
{
    return solve_vector(solver_for(factored, BATON_BOTH_PARTS, BATON_TRANSPOSE), r, z);
}

static PetscErrorCode solve_lower(Mat factored, Vec r, Vec z)
{
    return solve_vector(solver_for(factored, BATON_LOWER_PART, BATON_AS_IS), r, z);
}

static PetscErrorCode solve_upper(Mat factored, Vec r, Vec z)
{
    return solve_vector(solver_for(factored, BATON_UPPER_PART, BATON_AS_IS), r, z);
}

static PetscErrorCode solve_many(Mat factored, Mat r, Mat z)
{
    return solve_columns(solver_for(factored, BATON_BOTH_PARTS, BATON_AS_IS), r, z);
}

static PetscErrorCode solve_many_transposed(Mat factored, Mat r, Mat z)
{
    return solve_columns(solver_for(factored, BATON_BOTH_PARTS, BATON_TRANSPOSE), r, z);
}

static PetscErrorCode get_info(Mat factored, MatInfoType scope, MatInfo *info)
{
    const context *c = factored->data;
    const factors *f = &c->factors;
    (void)scope;
    *info = (MatInfo){.block_size = 1, .fill_ratio_given = c->expected_fill};
    if (f->info != NULL && f->info->rows > 0) {
        const local_pattern *p = &f->pattern;
        info->block_size = p->block_size;
        info->nz_used = info->nz_allocated = (PetscLogDouble)f->info->entries;
        info->memory = (PetscLogDouble)f->info->bytes;
        info->fill_ratio_needed = info->nz_used / p->block_size / p->block_size /
                                  PetscMax(p->row_starts[p->block_rows], 1);
    }
    return 0;
}

static PetscErrorCode view(Mat factored, PetscViewer viewer)
{
    return factors_view(factor_matrix_factors(factored), viewer);
}

static PetscErrorCode get_solver_type(Mat factored, MatSolverType *type)
{
    (void)factored;
    *type = BATON_NAME;
    return 0;
}

static PetscErrorCode destroy(Mat factored)
{
    context *c = factored->data;
    PetscFunctionBegin;
    PetscCall(factors_clear(&c->factors));
    PetscCall(device_release(&c->staging));
    PetscCall(PetscFree(factored->data));
    PetscCall(PetscObjectComposeFunction((PetscObject)factored, "MatFactorGetSolverType_C", NULL));
    PetscFunctionReturn(0);
}

static void set_operations(Mat factored)
{
    factored->ops->ilufactorsymbolic = begin_ilu;
    factored->ops->iccfactorsymbolic = begin;
    factored->ops->lufactornumeric = factorize;
    factored->ops->choleskyfactornumeric = factorize;
    factored->ops->solve = solve;
    factored->ops->solvetranspose = solve_transposed;
    factored->ops->forwardsolve = solve_lower;
    factored->ops->backwardsolve = solve_upper;
    if (SOLVES_DENSE_IN_PLACE) { // or else PETSc goes column by column
        factored->ops->matsolve = solve_many;
        factored->ops->matsolvetranspose = solve_many_transposed;
    }
    factored->ops->getinfo = get_info;
    factored->ops->view = view;
    factored->ops->destroy = destroy;
}

PetscErrorCode factor_matrix_create(Mat mat, MatFactorType type, Mat *created)
{
    PetscOptions options = ((PetscObject)mat)->options;
    context *c = NULL;
    PetscFunctionBegin;
    // Here, because with -pc_factor_in_place PCILU would not call Baton again.
    PetscCall(request_refuse_unsupported(options, mat->factorprefix));
    PetscCall(MatCreate(PetscObjectComm((PetscObject)mat), created));
    Mat factored = *created;
    PetscCall(PetscObjectSetOptions((PetscObject)factored, options));
    PetscCall(MatSetSizes(factored, mat->rmap->n, mat->cmap->n, mat->rmap->n, mat->cmap->n));
    PetscCall(PetscObjectChangeTypeName((PetscObject)factored, BATON_NAME));
    PetscCall(MatSetUp(factored));
    PetscCall(PetscNew(&c));
    factored->data = c;
    set_operations(factored);
    factored->factortype = type;
    factored->canuseordering = PETSC_TRUE;
    PetscCall(PetscStrallocpy(MATORDERINGNATURAL, (char **)&factored->preferredordering[type]));
    PetscCall(PetscFree(factored->solvertype));
    PetscCall(PetscStrallocpy(BATON_NAME, &factored->solvertype));
    PetscCall(PetscObjectComposeFunction((PetscObject)factored, "MatFactorGetSolverType_C",
                                         get_solver_type));
    PetscFunctionReturn(0);
}
