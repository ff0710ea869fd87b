// One cycle of GMRES, preconditioned from the right, with modified Gram-Schmidt.
#include "solve/methods.h"

#include <stdlib.h>

enum { REMAINDER = SLOT_ONE + 1, FIRST_PROJECTION };

_Static_assert(FIRST_PROJECTION + LONGEST_RESTART <= MOST_SUMS, "too few sums can be fetched");

// The least-squares problem for the basis's weights, kept triangular by rotations.
typedef struct {
    int size;
    int room;
    number *triangle; // by columns of `room`
    number *cosines;
    number *sines;   // real
    number *weights; // the rotated right-hand side, until it is solved for them
} projection;

// Makes vector `last` + 1 orthogonal to those before it, and fetches the coefficients.
static bool orthogonalize(krylov_state *s, int last)
{
    double *w = own_vector(s, last + 1);
    bool done = sweep(s, (vector_pass){.dots = {{FIRST_PROJECTION, own_vector(s, 0), w}}});
    for (int k = 0; k <= last && done; k++) {
        // The last of these is w's own square.
        const int next = k < last ? FIRST_PROJECTION + k + 1 : REMAINDER;
        done = sweep(s, (vector_pass){.numerator = FIRST_PROJECTION + k,
                                      .updates = {update_of(w, w, -1, own_vector(s, k))},
                                      .dots = {{next, own_vector(s, k + 1), w}}});
    }
    return done && fetch(s, FIRST_PROJECTION + last + 1);
}

static bool add_column(krylov_state *s, projection *h, double remainder)
{
    const int last = h->size;
    number *column = h->triangle + (size_t)last * (size_t)h->room;
    number carried = s->sums[FIRST_PROJECTION];
    for (int k = 0; k < last; k++) {
        const number below = s->sums[FIRST_PROJECTION + k + 1];
        column[k] = conj(h->cosines[k]) * carried + h->sines[k] * below;
        carried = h->cosines[k] * below - h->sines[k] * carried;
    }
    const double length = hypot(cabs(carried), remainder);
    if (!is_usable(s, length, "the new direction's image")) {
        return false;
    }
    column[last] = length;
    h->cosines[last] = carried / length;
    h->sines[last] = remainder / length;
    h->weights[last + 1] = -h->sines[last] * h->weights[last];
    h->weights[last] *= conj(h->cosines[last]);
    s->residual = cabs(h->weights[++h->size]);
    return true;
}

static bool build_basis(krylov_state *s, projection *h)
{
    const double *next = s->r;
    double length = s->residual;
    h->weights[0] = length;
    do {
        begin_iteration(s);
        double *v = own_vector(s, h->size);
        double *w = own_vector(s, h->size + 1);
        if (!sweep(s, (vector_pass){.updates = {update_of(v, NULL, 1 / length, next)}}) ||
            !precondition(s, v) || !multiply(s, s->z, w) || !orthogonalize(s, h->size)) {
            return false;
        }
        next = w;
        length = sqrt(creal(s->sums[REMAINDER])); // if it is zero, so is the residual
        if (!add_column(s, h, length)) {
            return false;
        }
    } while (h->size < h->room && may_go_on(s));
    return true;
}

// The weighted sum of the basis overwrites r, which the restart computes anew.
static bool improve_solution(krylov_state *s, projection *h)
{
    bool done = true;
    for (int k = h->size - 1; k >= 0 && done; k--) {
        const number *column = h->triangle + (size_t)k * (size_t)h->room;
        const number weight = h->weights[k] / column[k];
        for (int above = 0; above < k; above++) {
            h->weights[above] -= column[above] * weight;
        }
        const double *sum = k == h->size - 1 ? NULL : s->r;
        done = sweep(s, (vector_pass){.updates = {update_of(s->r, sum, weight, own_vector(s, k))}});
    }
    return done && precondition(s, s->r) &&
           sweep(s, (vector_pass){.updates = {update_of(s->x, s->x, 1, s->z)}});
}

bool run_gmres(krylov_state *s)
{
    const size_t room = (size_t)s->problem->restart;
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
