// The preconditioner type "baton": PETSc's options for factorizations, over a factored Mat.
#include "factor_matrix.h"
#include "plug_in.h"

#include <petsc/private/pcimpl.h>

#if PETSC_VERSION_GE(3, 23, 0)
typedef PetscOptionItems option_items;
#else
typedef PetscOptionItems *option_items;
#endif

static const char *const type_names[TYPE_COUNT] = {"auto", "ilu0", "ic0"};

typedef struct {
    request asked;
    Mat factored; // NULL before the first set-up
} context;

static request *request_of(PC pc)
{
    return &((context *)pc->data)->asked;
}

static Mat factored_of(PC pc)
{
    return ((context *)pc->data)->factored;
}

static PetscErrorCode reset(PC pc)
{
    return MatDestroy(&((context *)pc->data)->factored);
}

// PETSc would otherwise keep the factors until the matrix changes.
static PetscErrorCode note_request(PC pc)
{
    Mat factored = factored_of(pc);
    PetscFunctionBegin;
    if (factored != NULL &&
        !request_equals(request_of(pc), &factor_matrix_factors(factored)->asked)) {
        PetscCall(reset(pc));
        pc->setupcalled = PETSC_FALSE;
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode set_up(PC pc)
{
    context *c = pc->data;
    MPI_Comm comm = PetscObjectComm((PetscObject)pc);
    PetscMPIInt ranks = 0;
    Mat mat = NULL;
    MatFactorError error = MAT_FACTOR_NOERROR;
    PetscFunctionBegin;
    pc->failedreason = PC_NOERROR;
    PetscCallMPI(MPI_Comm_size(comm, &ranks));
    PetscCheck(ranks == 1, comm, PETSC_ERR_SUP,
               "PC baton is sequential: use -pc_type bjacobi (or asm) -sub_pc_type baton");
    PetscCall(MatGetDiagonalBlock(pc->pmat, &mat));
    PetscCall(MatSetErrorIfFailure(mat, pc->erroriffailure));
    if (c->factored == NULL) {
        PetscCall(MatSetOptionsPrefixFactor(mat, ((PetscObject)pc)->prefix));
        PetscCall(factor_matrix_create(mat, MAT_FACTOR_ILU, &c->factored));
    }
    PetscCall(factors_configure(factor_matrix_factors(c->factored), &c->asked, NULL));
    PetscCall(factor_matrix_compute(c->factored, mat));
    PetscCall(MatFactorGetError(c->factored, &error));
    pc->failedreason = (PCFailedReason)error;
    PetscFunctionReturn(0);
}

static PetscErrorCode apply(PC pc, Vec r, Vec z)
{
    return MatSolve(factored_of(pc), r, z);
}

static PetscErrorCode apply_transposed(PC pc, Vec r, Vec z)
{
    return MatSolveTranspose(factored_of(pc), r, z);
}

static PetscErrorCode apply_left(PC pc, Vec r, Vec z)
{
    return MatForwardSolve(factored_of(pc), r, z);
}

static PetscErrorCode apply_right(PC pc, Vec r, Vec z)
{
    return MatBackwardSolve(factored_of(pc), r, z);
}

static PetscErrorCode apply_many(PC pc, Mat r, Mat z)
{
    return MatMatSolve(factored_of(pc), r, z);
}

static PetscErrorCode get_factored_matrix(PC pc, Mat *factored)
{
    PetscFunctionBegin;
    *factored = factored_of(pc);
    PetscCheck(*factored != NULL, PETSC_COMM_SELF, PETSC_ERR_ORDER, "Call PCSetUp() first");
    PetscFunctionReturn(0);
}

static PetscErrorCode set_levels(PC pc, PetscInt levels)
{
    request_of(pc)->levels = levels;
    return note_request(pc);
}

static PetscErrorCode set_ordering(PC pc, MatOrderingType name)
{
    request *asked = request_of(pc);
    PetscFunctionBegin;
    PetscCall(PetscStrncpy(asked->ordering, name, sizeof asked->ordering));
    PetscCall(note_request(pc));
    PetscFunctionReturn(0);
}

static PetscErrorCode set_shift_type(PC pc, MatFactorShiftType type)
{
    request_of(pc)->shift_type = (int)type == PETSC_DECIDE ? SHIFT_BY_TYPE : (PetscInt)type;
    return note_request(pc);
}

static PetscErrorCode set_shift_amount(PC pc, PetscReal amount)
{
    request_of(pc)->shift_amount = amount == PETSC_DECIDE ? USUAL_TOLERANCE : amount;
    return note_request(pc);
}

static PetscErrorCode set_zero_pivot(PC pc, PetscReal tolerance)
{
    request_of(pc)->zero_pivot = tolerance;
    return note_request(pc);
}

static PetscErrorCode refuse_pivoting(PC pc, PetscReal tolerance)
{
    (void)tolerance;
    SETERRQ(PetscObjectComm((PetscObject)pc), PETSC_ERR_SUP,
            "Baton has no such pivoting; try -pc_baton_options matching=on");
}

static PetscErrorCode refuse_dropping(PC pc, PetscReal tolerance, PetscReal pivot, PetscInt count)
{
    (void)tolerance, (void)pivot, (void)count;
    SETERRQ(PetscObjectComm((PetscObject)pc), PETSC_ERR_SUP, "Baton has no drop tolerance");
}

// PETSc's PCFactor functions would do nothing, in silence, for a type that lacks them.
static PetscErrorCode offer_functions(PC pc, bool offered)
{
    PetscObject object = (PetscObject)pc;
    PetscFunctionBegin;
#define OFFER(name, function)                                                                      \
    PetscCall(PetscObjectComposeFunction(object, name "_C", (offered ? (function) : NULL)))
    OFFER("PCFactorSetLevels", set_levels);
    OFFER("PCFactorSetMatOrderingType", set_ordering);
    OFFER("PCFactorSetShiftType", set_shift_type);
    OFFER("PCFactorSetShiftAmount", set_shift_amount);
    OFFER("PCFactorSetZeroPivot", set_zero_pivot);
    OFFER("PCFactorSetColumnPivot", refuse_pivoting);
    OFFER("PCFactorReorderForNonzeroDiagonal", refuse_pivoting);
    OFFER("PCFactorSetDropTolerance", refuse_dropping);
#undef OFFER
    PetscFunctionReturn(0);
}

// The options that only PCILU and PCICC carry out themselves.
static PetscErrorCode refuse_others(PetscOptions options, const char *prefix)
{
    char solver[64] = BATON_NAME;
    PetscBool reuses = PETSC_FALSE;
    PetscFunctionBegin;
    PetscCall(PetscOptionsGetString(options, prefix, "-pc_factor_mat_solver_type", solver,
                                    sizeof solver, NULL));
    PetscCheck(strcmp(solver, BATON_NAME) == 0, PETSC_COMM_SELF, PETSC_ERR_SUP,
               "PC baton cannot use -pc_factor_mat_solver_type %s", solver);
    PetscCall(PetscOptionsGetBool(options, prefix, "-pc_factor_reuse_ordering", &reuses, NULL));
    PetscCheck(!reuses, PETSC_COMM_SELF, PETSC_ERR_SUP,
               "-pc_factor_reuse_ordering needs -pc_type ilu -pc_factor_mat_solver_type baton");
    PetscFunctionReturn(0);
}

// PETSc's option macros need the second parameter to have this name.
static PetscErrorCode set_from_options(PC pc, option_items PetscOptionsObject)
{
    request *asked = request_of(pc);
    PetscOptions options = ((PetscObject)pc)->options;
    const char *prefix = ((PetscObject)pc)->prefix;
    PetscEnum shift_type = (PetscEnum)PetscMax(asked->shift_type, 0);
    PetscBool has_shift_type = PETSC_FALSE;
    char ordering[sizeof asked->ordering] = "";
    PetscBool has_ordering = PETSC_FALSE;
    PetscFunctionBegin;
    PetscOptionsHeadBegin(PetscOptionsObject, "Baton options; see also -pc_baton_options");
    PetscCall(PetscOptionsEList("-pc_baton_type", "Factorization; auto is ic0 for SBAIJ, else ilu0",
                                NULL, type_names, TYPE_COUNT, type_names[asked->type], &asked->type,
                                NULL));
    PetscCall(PetscOptionsInt("-pc_factor_levels", "Levels of fill", "PCFactorSetLevels",
                              asked->levels, &asked->levels, NULL));
    PetscCall(PetscOptionsString("-pc_factor_mat_ordering_type", "One of PETSc's orderings",
                                 "PCFactorSetMatOrderingType", asked->ordering, ordering,
                                 sizeof ordering, &has_ordering));
    PetscCall(PetscOptionsEnum("-pc_factor_shift_type", "For ic0, positive_definite by default",
                               "PCFactorSetShiftType", MatFactorShiftTypes, shift_type, &shift_type,
                               &has_shift_type));
    PetscCall(PetscOptionsReal("-pc_factor_shift_amount", "What a zero pivot becomes",
                               "PCFactorSetShiftAmount", asked->shift_amount, &asked->shift_amount,
                               NULL));
    PetscCall(PetscOptionsReal("-pc_factor_zeropivot", "The largest pivot that counts as zero",
                               "PCFactorSetZeroPivot", asked->zero_pivot, &asked->zero_pivot,
                               NULL));
    PetscOptionsHeadEnd();
    if (has_ordering) {
        PetscCall(set_ordering(pc, ordering));
    }
    asked->shift_type = has_shift_type ? (PetscInt)shift_type : asked->shift_type;
    PetscCall(request_read_words(options, prefix, asked));
    PetscCall(request_refuse_unsupported(options, prefix));
    PetscCall(refuse_others(options, prefix));
    PetscCall(note_request(pc));
    PetscFunctionReturn(0);
}

static PetscErrorCode view(PC pc, PetscViewer viewer)
{
    const request *asked = request_of(pc);
    PetscBool is_text = PETSC_FALSE;
    PetscFunctionBegin;
    PetscCall(PetscObjectTypeCompare((PetscObject)viewer, PETSCVIEWERASCII, &is_text));
    if (is_text && factored_of(pc) != NULL) {
        PetscCall(factors_view(factor_matrix_factors(factored_of(pc)), viewer));
    } else if (is_text) {
        PetscCall(PetscViewerASCIIPrintf(viewer, "  Baton %s, %s back end: %s\n", BATON_VERSION,
                                         baton_precond_backend(), type_names[asked->type]));
    }
    if (is_text && asked->ordering[0] != '\0') {
        PetscCall(PetscViewerASCIIPrintf(viewer, "  matrix ordering: %s\n", asked->ordering));
    }
    PetscFunctionReturn(0);
}

static PetscErrorCode destroy(PC pc)
{
    PetscFunctionBegin;
    PetscCall(reset(pc));
    PetscCall(offer_functions(pc, false));
    PetscCall(PetscFree(pc->data));
    PetscFunctionReturn(0);
}

PetscErrorCode pc_create(PC pc)
{
    context *c = NULL;
    PetscFunctionBegin;
    PetscCall(PetscNew(&c));
    c->asked = (request){.shift_type = SHIFT_BY_TYPE,
                         .shift_amount = USUAL_TOLERANCE,
                         .zero_pivot = USUAL_TOLERANCE};
    pc->data = c;
    pc->ops->setup = set_up;
    pc->ops->apply = apply;
    pc->ops->applytranspose = apply_transposed;
    pc->ops->applysymmetricleft = apply_left;
    pc->ops->applysymmetricright = apply_right;
    pc->ops->matapply = apply_many;
    pc->ops->getfactoredmatrix = get_factored_matrix;
    pc->ops->setfromoptions = set_from_options;
    pc->ops->view = view;
    pc->ops->reset = reset;
    pc->ops->destroy = destroy;
    PetscCall(offer_functions(pc, true));
    PetscFunctionReturn(0);
}
