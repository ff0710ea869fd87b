// One cycle of GMRES, preconditioned from the right, with modified Gram-Schmidt.
#include "solve/methods.h"

#include <stdlib.h>

_Static_assert((LONGEST_RESTART + 1) * sizeof(pair) <= MAILBOX_BYTES, "a column does not fit");

// The least-squares problem for the basis's weights, kept triangular by rotations.
typedef struct {
    int size;
    int room;
    number *triangle; // by columns of `room`
    number *cosines;
    number *sines;   // real
    number *weights; // the rotated right-hand side, until it is solved for them
} projection;

static pair *coefficients(const krylov_solver *s)
{
    return s->problem.system->station->mailbox;
}

static number coefficient(const krylov_solver *s, int k)
{
    return make_number(coefficients(s)[k].re, coefficients(s)[k].im);
}

// out = factor vector + base
static bool combine(krylov_solver *s, double *out, number factor, double *vector,
                    const double *base)
{
    return sweep(s, (vector_pass){PASS_COMBINE, .r = out, .direction = vector, .other = base,
                                  .factor = {creal(factor), cimag(factor)}});
}

static bool precondition_alone(krylov_solver *s, double *r)
{
    const double *jacobi = s->problem.m->inverse_diagonal;
    return jacobi ? sweep(s, (vector_pass){PASS_DOT, .r = r, .z = s->z, .inverse_diagonal = jacobi})
                  : precondition(s, r);
}

// Makes vector `last` + 1 from A z, orthogonal to those before it. The coefficients end with its
// own square.
static bool orthogonalize(krylov_solver *s, int last)
{
    double *w = own_vector(s, last + 1);
    bool done =
        sweep(s, (vector_pass){PASS_PRODUCT, GIVES_PROJECTION, .direction = s->z, .image = w,
                               .other = own_vector(s, 0), .projection = coefficients(s)});
    for (int k = 0; k <= last && done; k++) {
        done =
            sweep(s, (vector_pass){PASS_STEP, GIVES_PROJECTION, .r = w, .image = own_vector(s, k),
                                   .other = k < last ? own_vector(s, k + 1) : NULL,
                                   .projection = coefficients(s) + k + 1});
    }
    return done && device_wait(device_of(s), s->why);
}

static bool add_column(krylov_solver *s, projection *h, double remainder)
{
    const int last = h->size;
    number *column = h->triangle + (size_t)last * (size_t)h->room;
    number carried = coefficient(s, 0);
    for (int k = 0; k < last; k++) {
        const number below = coefficient(s, k + 1);
        column[k] = conj(h->cosines[k]) * carried + h->sines[k] * below;
        carried = h->cosines[k] * below - h->sines[k] * carried;
    }
    const double length = hypot(cabs(carried), remainder);
    if (length == 0 || !isfinite(length)) {
        return break_down(s, s->progress->iterations, "the new direction's image", length == 0);
    }
    column[last] = length;
    h->cosines[last] = carried / length;
    h->sines[last] = remainder / length;
    h->weights[last + 1] = -h->sines[last] * h->weights[last];
    h->weights[last] *= conj(h->cosines[last]);
    return note_residual(s, cabs(h->weights[++h->size]));
}

static bool build_basis(krylov_solver *s, projection *h)
{
    double *next = s->r;
    double length = s->residual;
    h->weights[0] = length;
    do {
        if (is_out_of_time(s)) {
            return run_out_of_time(s);
        }
        s->progress->iterations++;
        s->progress->steps++;
        double *v = own_vector(s, h->size);
        double *w = own_vector(s, h->size + 1);
        if (!combine(s, v, 1 / length, next, NULL) || !precondition_alone(s, v) ||
            !orthogonalize(s, h->size)) {
            return false;
        }
        next = w;
        length = sqrt(coefficients(s)[h->size + 1].re); // if it is zero, so is the residual
        if (!add_column(s, h, length)) {
            return false;
        }
    } while (h->size < h->room && s->residual > s->goal &&
             s->progress->iterations < s->problem.most_iterations);
    return true;
}

// The weighted sum of the basis overwrites r, which the restart computes anew.
static bool improve_solution(krylov_solver *s, projection *h)
{
    bool done = true;
    for (int k = h->size - 1; k >= 0 && done; k--) {
        const number *column = h->triangle + (size_t)k * (size_t)h->room;
        const number weight = h->weights[k] / column[k];
        for (int above = 0; above < k; above++) {
            h->weights[above] -= column[above] * weight;
        }
        const double *sum = k == h->size - 1 ? NULL : s->r;
        done = combine(s, s->r, weight, own_vector(s, k), sum);
    }
    return done && precondition_alone(s, s->r) && combine(s, s->x, 1, s->z, NULL);
}

bool run_gmres(krylov_solver *s)
{
    const size_t room = (size_t)s->problem.restart;
    number *memory = allocate(room * room + 3 * room + 1, sizeof(number), s->why);
    if (!memory) {
        return false;
    }
    projection h = {.room = (int)room,
                    .cosines = memory,
                    .sines = memory + room,
                    .weights = memory + 2 * room,
                    .triangle = memory + 3 * room + 1};
    const bool ran = build_basis(s, &h) && improve_solution(s, &h);
    free(memory);
    return ran;
}
