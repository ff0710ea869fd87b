// CG and BiCGStab.
#include "solve/methods.h"

enum { RESIDUAL = SLOT_ONE + 1, RHO, NEXT_RHO, CURVATURE, OVERLAP, IMAGE, SLOTS };

_Static_assert((int)SLOTS <= (int)SHORT_METHOD_SLOTS, "too few slots are allocated");

// Moves x along `direction`, whose product with the matrix is `image`, by the quotient of two
// slots.
static bool step(krylov_state *s, int numerator, int denominator, const double *direction,
                 const double *image, vector_dot also)
{
    const vector_pass pass = {
        numerator,
        denominator,
        {update_of(s->x, s->x, 1, direction), update_of(s->r, s->r, -1, image)},
        {{RESIDUAL, s->r, s->r}, also}};
    if (!sweep(s, pass) || !fetch(s, SLOTS)) {
        return false;
    }
    s->residual = sqrt(creal(s->sums[RESIDUAL]));
    return is_usable(s, s->sums[numerator] / s->sums[denominator], "a step's length");
}

bool run_cg(krylov_state *s)
{
    double *p = own_vector(s, 0); // the search direction
    double *v = own_vector(s, 1); // A p
    int previous = SLOT_ONE;
    do {
        begin_iteration(s);
        const int rho = previous == RHO ? NEXT_RHO : RHO;
        const vector_pass first = {.updates = {update_of(p, NULL, 1, s->z)}};
        const vector_pass turn = {rho, previous, .updates = {update_of(p, s->z, 1, p)}};
        if (!precondition(s, s->r) || !sweep(s, (vector_pass){.dots = {{rho, s->r, s->z}}}) ||
            !sweep(s, previous == SLOT_ONE ? first : turn) || !multiply(s, p, v) ||
            !sweep(s, (vector_pass){.dots = {{CURVATURE, p, v}}}) ||
            !step(s, rho, CURVATURE, p, v, (vector_dot){0})) {
            return false;
        }
        previous = rho;
    } while (may_go_on(s));
    return true;
}

// Preconditioned from the right, so that r is the residual of the system itself.
bool run_bicgstab(krylov_state *s)
{
    double *p = own_vector(s, 0);      // the search direction
    double *v = own_vector(s, 1);      // the first half's image
    double *t = own_vector(s, 2);      // the second half's
    double *shadow = own_vector(s, 3); // the residual at the start
    vector_pass turn = {.updates = {update_of(shadow, NULL, 1, s->r), update_of(p, NULL, 1, s->r)},
                        .dots = {{RHO, s->r, s->r}}};
    do {
        begin_iteration(s);
        if (!sweep(s, turn) || !precondition(s, p) || !multiply(s, s->z, v) ||
            !sweep(s, (vector_pass){.dots = {{CURVATURE, shadow, v}}}) ||
            !step(s, RHO, CURVATURE, s->z, v, (vector_dot){0})) {
            return false;
        }
        if (is_small(s)) {
            return true;
        }
        if (!precondition(s, s->r) || !multiply(s, s->z, t) ||
            !sweep(s, (vector_pass){.dots = {{OVERLAP, t, s->r}, {IMAGE, t, t}}}) ||
            !step(s, OVERLAP, IMAGE, s->z, t, (vector_dot){RHO, shadow, s->r})) {
            return false;
        }
        const number omega = s->sums[OVERLAP] / s->sums[IMAGE];
        const number beta = s->sums[RHO] / s->sums[CURVATURE] / omega;
        turn = (vector_pass){.updates = {update_of(p, p, -omega, v), update_of(p, s->r, beta, p)}};
        // With rho = 0 the shadow residual is used up, and a restart picks another.
    } while (s->sums[RHO] != 0 && may_go_on(s));
    return true;
}
