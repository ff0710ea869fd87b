#include "solve/linear_system.h"

#include "common/input.h"
#include "common/matrix_market.h"
#include "common/matrix_output.h"
#include "common/progress.h"
#include "common/timing_values.h"
#include "solve/blocks.h"
#include "solve/vectors.h"

#include <stdlib.h>

static bool find_largest_entry(const sparse_matrix *a, double *largest, failure *why)
{
    *largest = 0;
    for (int row = 0; row < a->rows; row++) {
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            const number value = a->values[at];
            if (!is_finite_number(value)) {
                return FAIL(why, "entry (%d, %d) is not finite", row + 1, a->col_ind[at] + 1);
            }
            const double size = a->is_complex ? cabs(value) : fabs(creal(value));
            *largest = size > *largest ? size : *largest;
        }
    }
    return true;
}

// --factors and --boost belong to the factorizations in the caller's order, so they name one.
static bool settle_options(const linear_system *s, solver_options *o, failure *why)
{
    if (o->preconditioner == PRECONDITIONER_AUTO && (o->factors || o->boost > 0)) {
        o->preconditioner =
            s->may_be_definite && o->boost == 0 ? PRECONDITIONER_IC0 : PRECONDITIONER_ILU0;
    }
    if (!s->hermitian &&
        (o->preconditioner == PRECONDITIONER_IC0 || o->preconditioner == PRECONDITIONER_ILDLT0)) {
        return FAIL(why, "the matrix is not Hermitian; use --preconditioner ilu0");
    }
    if (!s->hermitian && o->method == METHOD_CG) {
        return FAIL(why, "the matrix is not Hermitian; use --method bicgstab or gmres");
    }
    if (!s->may_be_definite && o->preconditioner == PRECONDITIONER_IC0) {
        return FAIL(why, "IC0 needs a positive diagonal; use --preconditioner ildlt0");
    }
    return true;
}

static bool allocate_vectors(linear_system *s, failure *why)
{
    const size_t size = space_doubles(space_of(&s->a));
    s->b = allocate(size, sizeof(double), why);
    s->x = allocate(size, sizeof(double), why);
    return s->b && s->x;
}

static size_t unpadded_doubles(const linear_system *s)
{
    return (size_t)s->rows << s->a.is_complex;
}

static double random_solution(int seed, size_t at)
{
    return creal(random_number((uint64_t)seed << 32U | at, false));
}

static bool make_right_hand_side(linear_system *s, int seed, failure *why)
{
    if (!allocate_vectors(s, why)) {
        return false;
    }
    for (size_t k = 0; k < unpadded_doubles(s); k++) {
        s->x[k] = random_solution(seed, k);
    }
    multiply_on_host(&s->a, s->x, s->b);
    return true;
}

// Takes a row too. A complex vector makes the system complex.
static bool take_right_hand_side(linear_system *s, const sparse_matrix *b, failure *why)
{
    if ((b->rows != 1 && b->cols != 1) || (int64_t)b->rows * b->cols != s->rows) {
        return FAIL(why, "it is %d x %d, and must be %d x 1", b->rows, b->cols, s->rows);
    }
    if (!b->values) {
        return FAIL(why, "it is a pattern, without values");
    }
    double largest = 0;
    s->a.is_complex = s->a.is_complex || b->is_complex;
    if (!find_largest_entry(b, &largest, why) || !allocate_vectors(s, why)) {
        return false;
    }
    for (int row = 0; row < b->rows; row++) {
        for (int at = b->row_ptr[row]; at < b->row_ptr[row + 1]; at++) {
            store_scalar(space_type(space_of(&s->a)), s->b, (size_t)row + (size_t)b->col_ind[at],
                         b->values[at]);
        }
    }
    return true;
}

static bool read_right_hand_side(linear_system *s, const char *path, failure *why)
{
    sparse_matrix b;
    const bool taken = read_matrix_market(path, &b, why) && take_right_hand_side(s, &b, why);
    matrix_destroy(&b);
    return taken || FAIL(why, "--rhs %s: %s", path, why->text);
}

// False if an element is not finite afterwards.
static bool scale(double *vector, size_t size, int exponent)
{
    bool finite = true;
    for (size_t k = 0; k < size; k++) {
        vector[k] = ldexp(vector[k], exponent);
        finite = finite && isfinite(vector[k]);
    }
    return finite;
}

static bool normalize_right_hand_side(linear_system *s, failure *why)
{
    const size_t size = space_doubles(space_of(&s->a));
    double largest = 0;
    for (size_t k = 0; k < size; k++) {
        largest = fmax(largest, fabs(s->b[k]));
    }
    (void)frexp(fmin(largest, DBL_MAX), &s->exponent);
    return scale(s->b, size, -s->exponent) ||
           FAIL(why,
                "the right-hand side overflows; scale the matrix down, or give one with --rhs");
}

static bool prepare_values(linear_system *s, const solver_options *options, failure *why)
{
    show_progress("preparing the system");
    s->values_supplied = !s->a.values || options->timing_values;
    if (!s->values_supplied) {
        return true;
    }
    s->a.is_complex = false;
    return options->pattern_values == VALUES_LAPLACIAN
               ? supply_laplacian(&s->a, &s->added_diagonals, why)
               : supply_values(&s->a, &s->added_diagonals, why);
}

// A pattern gets its values before it is filled, so that a modifier changes only the
// preconditioner.
static bool load_matrix(linear_system *s, const char *input, const solver_options *options,
                        failure *why)
{
    if (options->rhs && input_is_renumbered(input)) {
        return FAIL(why, "lu: renumbers the rows, so it does not go with --rhs");
    }
    if (!load_source(input, &s->a, why) || !prepare_values(s, options, why) ||
        !apply_modifiers(input, &s->a, why)) {
        return false;
    }
    s->hermitian = matrix_is_hermitian(&s->a);
    s->may_be_definite = s->hermitian && matrix_has_positive_diagonal(&s->a);
    s->rows = s->a.rows;
    s->entries = matrix_entries(&s->a);
    return find_largest_entry(&s->a, &s->largest_entry, why);
}

// The padding changes neither the matrix's scale nor the sign of a definite one.
static bool pad_matrix(linear_system *s, int block, failure *why)
{
    const int first = matrix_find(&s->a, 0, 0);
    const double sign = first >= 0 ? creal(s->a.values[first]) : 1;
    return block == 0 || pad_to_blocks(&s->a, block, copysign(s->largest_entry, sign), why);
}

bool linear_system_load(linear_system *s, const char *input, solver_options *options, failure *why)
{
    *s = (linear_system){0};
    return load_matrix(s, input, options, why) && settle_options(s, options, why) &&
           pad_matrix(s, options->block, why) &&
           (options->rhs ? read_right_hand_side(s, options->rhs, why)
                         : make_right_hand_side(s, options->seed, why)) &&
           normalize_right_hand_side(s, why);
}

void linear_system_destroy(linear_system *s)
{
    matrix_destroy(&s->a);
    free(s->b);
    free(s->x);
}

double error_in_solution(const linear_system *s, int seed)
{
    double error_square = 0;
    double square = 0;
    for (size_t k = 0; k < unpadded_doubles(s); k++) {
        const double wanted = random_solution(seed, k);
        const double error = ldexp(s->x[k], s->exponent) - wanted;
        error_square += error * error;
        square += wanted * wanted;
    }
    return sqrt(error_square / square);
}

bool write_solution(linear_system *s, const char *path, failure *why)
{
    if (!scale(s->x, space_doubles(space_of(&s->a)), s->exponent)) {
        return FAIL(why, "the solution overflows a double; scale the file of --rhs down");
    }
    return write_vector(path, s->x, s->rows, s->a.is_complex, why);
}
