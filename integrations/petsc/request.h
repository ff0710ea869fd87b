// What PETSc's options ask for, and the same in the words of Baton's preconditioner object.
#pragma once

#include <petscmat.h>

#include <stdbool.h>

enum { TYPE_AUTO, TYPE_ILU, TYPE_IC, TYPE_COUNT };
enum { SHIFT_BY_TYPE = -1, LONGEST_WORDS = 256 };

// PETSc's default for the shift's amount, and for the tolerance of a zero pivot.
#define USUAL_TOLERANCE (100 * PETSC_MACHINE_EPSILON)

typedef struct {
    PetscInt type;
    PetscInt levels;
    char ordering[64];   // one of PETSc's; empty for the caller's order
    PetscInt shift_type; // a MatFactorShiftType, or SHIFT_BY_TYPE
    PetscReal shift_amount;
    PetscReal zero_pivot;
    char words[LONGEST_WORDS]; // of -pc_baton_options
} request;

typedef struct {
    char words[2 * LONGEST_WORDS];
    const char *indefinite_kind; // NULL, or the word that gets past a negative pivot with no shift
    PetscReal boost;             // what a zero pivot becomes; 0: it is a breakdown
    PetscReal zero_pivot;        // the largest modulus that counts as zero
    bool needs_positive_pivots;
} recipe;

typedef enum { UNSYMMETRIC, HERMITIAN, SYMMETRIC, EITHER_SYMMETRY } symmetry;

bool request_equals(const request *a, const request *b);

PetscErrorCode request_read_words(PetscOptions options, const char *prefix, request *asked);

// Refuses the -pc_factor options that Baton cannot honour.
PetscErrorCode request_refuse_unsupported(PetscOptions options, const char *prefix);

// What the factorization may assume. For complex values, PETSc's flags need not tell.
PetscErrorCode request_find_symmetry(const request *asked, Mat mat, symmetry *found);

// Refuses options that contradict each other.
PetscErrorCode request_translate(const request *asked, symmetry assumed, recipe *made);

// Refuses orderings of the rows and of the columns that differ. Either may be NULL.
PetscErrorCode request_check_orders(IS rows, IS columns);
