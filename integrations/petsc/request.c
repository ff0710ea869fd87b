#include "request.h"

#include <string.h>

#define REQUIRE(condition, ...) PetscCheck(condition, PETSC_COMM_SELF, PETSC_ERR_SUP, __VA_ARGS__)

bool request_equals(const request *a, const request *b)
{
    return a->type == b->type && a->levels == b->levels && strcmp(a->ordering, b->ordering) == 0 &&
           a->shift_type == b->shift_type && a->shift_amount == b->shift_amount &&
           a->zero_pivot == b->zero_pivot && strcmp(a->words, b->words) == 0;
}

PetscErrorCode request_read_words(PetscOptions options, const char *prefix, request *asked)
{
    char words[LONGEST_WORDS + 1] = "";
    PetscBool given = PETSC_FALSE;
    PetscFunctionBegin;
    PetscCall(
        PetscOptionsGetString(options, prefix, "-pc_baton_options", words, sizeof words, &given));
    REQUIRE(strlen(words) < LONGEST_WORDS, "-pc_baton_options is too long");
    if (given) {
        PetscCall(PetscStrncpy(asked->words, words, sizeof asked->words));
    }
    PetscFunctionReturn(0);
}

PetscErrorCode request_refuse_unsupported(PetscOptions options, const char *prefix)
{
    static const struct {
        const char *name, *advice;
    } lacking[] = {
        {"-pc_factor_drop_tolerance", "-pc_factor_levels 1"},
        {"-pc_factor_column_pivot", "-pc_baton_options matching=on"},
        {"-pc_factor_nonzeros_along_diagonal", "-pc_baton_options matching=on"},
    };
    static const struct {
        const char *name;
        PetscBool always;
    } fixed[] = {
        {"-pc_factor_in_place", PETSC_FALSE},
        {"-pc_factor_pivot_in_blocks", PETSC_TRUE},
        {"-pc_factor_diagonal_fill", PETSC_TRUE},
    };
    PetscFunctionBegin;
    for (size_t k = 0; k < PETSC_STATIC_ARRAY_LENGTH(lacking); k++) {
        PetscBool given = PETSC_FALSE;
        PetscCall(PetscOptionsHasName(options, prefix, lacking[k].name, &given));
        REQUIRE(!given, "Baton has no %s; try %s", lacking[k].name, lacking[k].advice);
    }
    for (size_t k = 0; k < PETSC_STATIC_ARRAY_LENGTH(fixed); k++) {
        PetscBool value = fixed[k].always;
        PetscCall(PetscOptionsGetBool(options, prefix, fixed[k].name, &value, NULL));
        REQUIRE(value == fixed[k].always, "With Baton, %s is always %s", fixed[k].name,
                PetscBools[fixed[k].always]);
    }
    PetscFunctionReturn(0);
}

static bool has_word(const request *asked, const char *start)
{
    for (const char *at = strstr(asked->words, start); at != NULL; at = strstr(at + 1, start)) {
        if (at == asked->words || strchr(" \t\r\n,;", at[-1]) != NULL) {
            return true;
        }
    }
    return false;
}

PetscErrorCode request_find_symmetry(const request *asked, Mat mat, symmetry *found)
{
    PetscBool has_one_triangle = PETSC_FALSE;
    PetscBool known = PETSC_FALSE;
    PetscBool holds = PETSC_FALSE;
    PetscFunctionBegin;
    PetscCall(PetscObjectBaseTypeCompare((PetscObject)mat, MATSEQSBAIJ, &has_one_triangle));
    REQUIRE(asked->type != TYPE_ILU || !has_one_triangle,
            "ILU needs both triangles, and SBAIJ has one: use -pc_baton_type ic0");
    if (asked->type != TYPE_IC && !has_one_triangle) {
        *found = UNSYMMETRIC;
        PetscFunctionReturn(0);
    }
    PetscCall(MatIsHermitianKnown(mat, &known, &holds));
    if (!PetscDefined(USE_COMPLEX) || (known && holds)) {
        *found = HERMITIAN;
        PetscFunctionReturn(0);
    }
    PetscCall(MatIsSymmetricKnown(mat, &known, &holds));
    *found = has_one_triangle || (known && holds) ? SYMMETRIC : EITHER_SYMMETRY;
    PetscFunctionReturn(0);
}

static bool replaces_zero_pivots(PetscInt shift_type)
{
    return shift_type == MAT_SHIFT_NONZERO || shift_type == MAT_SHIFT_INBLOCKS;
}

static PetscErrorCode check_together(const request *asked)
{
    const bool has_shift_type = asked->shift_type != SHIFT_BY_TYPE;
    const struct {
        const char *word, *option;
        bool given;
    } twins[] = {
        {"kind=", "-pc_baton_type, -pc_type ilu or icc", asked->type != TYPE_AUTO},
        {"fill=", "-pc_factor_levels", asked->levels != 0},
        {"shift=", "-pc_factor_shift_type", has_shift_type},
        {"boost=", "-pc_factor_shift_type", has_shift_type},
    };
    PetscFunctionBegin;
    for (size_t k = 0; k < PETSC_STATIC_ARRAY_LENGTH(twins); k++) {
        REQUIRE(!twins[k].given || !has_word(asked, twins[k].word),
                "Give either %s or -pc_baton_options %s, not both", twins[k].option, twins[k].word);
    }
    REQUIRE(asked->levels >= 0, "-pc_factor_levels is negative");
    REQUIRE(asked->shift_amount >= 0, "-pc_factor_shift_amount is negative");
    REQUIRE(replaces_zero_pivots(asked->shift_type) || asked->shift_amount == 0 ||
                asked->shift_amount == USUAL_TOLERANCE,
            "-pc_factor_shift_amount needs -pc_factor_shift_type nonzero or inblocks; for a fixed "
            "shift, try -pc_baton_options shift=NUMBER");
    PetscFunctionReturn(0);
}

PetscErrorCode request_translate(const request *asked, symmetry assumed, recipe *made)
{
    const bool names_kind = has_word(asked, "kind=");
    const bool by_type = asked->shift_type == SHIFT_BY_TYPE;
    const bool definite = asked->shift_type == MAT_SHIFT_POSITIVE_DEFINITE;
    const bool boosts = replaces_zero_pivots(asked->shift_type);
    const bool shifts = by_type ? assumed != UNSYMMETRIC || names_kind : definite;
    PetscFunctionBegin;
    PetscCall(check_together(asked));
    // PETSc's default tolerance is absolute, and alone must not fail a matrix of small entries.
    *made = (recipe){
        .boost = boosts ? asked->shift_amount : 0,
        .zero_pivot = boosts || asked->zero_pivot != USUAL_TOLERANCE ? asked->zero_pivot : 0,
        .needs_positive_pivots = definite,
    };
    if (assumed != UNSYMMETRIC && !shifts && !names_kind) {
        made->indefinite_kind = assumed == HERMITIAN ? "kind=ildlt" : "kind=ilu";
    }
    // Of two words with one name the later counts, so the user's come last.
    PetscCall(PetscSNPrintf(made->words, sizeof made->words,
                            "kind=%s fill=%" PetscInt_FMT " shift=%s matching=%s %s",
                            assumed == UNSYMMETRIC && !definite ? "ilu" : "auto", asked->levels,
                            shifts ? "auto" : "0", names_kind ? "auto" : "off", asked->words));
    PetscFunctionReturn(0);
}

PetscErrorCode request_check_orders(IS rows, IS columns)
{
    PetscBool same = PETSC_TRUE;
    PetscFunctionBegin;
    if (rows != NULL && columns != NULL) {
        PetscCall(ISEqualUnsorted(rows, columns, &same));
    }
    REQUIRE(same, "Baton orders rows and columns alike; try -pc_baton_options matching=on");
    PetscFunctionReturn(0);
}
