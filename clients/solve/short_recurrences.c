// CG and BiCGStab. A cycle starts with their vectors at zero, and rho at the residual's square.
#include "solve/methods.h"

bool queue_cg_step(krylov_solver *s, int step)
{
    (void)step;
    const double *jacobi = s->problem.m->inverse_diagonal;
    double *p = own_vector(s, 0); // the search direction
    double *v = own_vector(s, 1); // A p
    return precondition(s, s->r) &&
           sweep(s, (vector_pass){PASS_DOT, GIVES_CG_BETA, .r = s->r, .z = s->z,
                                  .inverse_diagonal = jacobi}) &&
           sweep(s, (vector_pass){PASS_TURN, .direction = p, .other = s->z}) &&
           sweep(s, (vector_pass){PASS_PRODUCT, GIVES_ALPHA, .direction = p, .image = v,
                                  .other = p}) &&
           sweep(s, (vector_pass){PASS_STEP, GIVES_RESIDUAL, .x = s->x, .r = s->r, .direction = p,
                                  .image = v});
}

// Preconditioned from the right, so that r is the residual of the system itself.
bool queue_bicgstab_step(krylov_solver *s, int step)
{
    const double *jacobi = s->problem.m->inverse_diagonal;
    double *p = own_vector(s, 0); // the search direction
    double *v = own_vector(s, 1); // the first half's image
    double *t = own_vector(s, 2); // the second half's
    if (step % 2 == 0) {
        return sweep(s, (vector_pass){PASS_TURN, .z = s->z, .direction = p, .image = v,
                                      .other = s->r, .inverse_diagonal = jacobi}) &&
               precondition(s, p) &&
               sweep(s, (vector_pass){PASS_PRODUCT, GIVES_ALPHA, .direction = s->z, .image = v,
                                      .other = shadow_vector(s)}) &&
               sweep(s, (vector_pass){PASS_STEP, GIVES_RESIDUAL, .x = s->x, .r = s->r, .z = s->z,
                                      .direction = s->z, .image = v, .inverse_diagonal = jacobi});
    }
    return precondition(s, s->r) &&
           sweep(s, (vector_pass){PASS_PRODUCT, GIVES_OMEGA, .direction = s->z, .image = t,
                                  .other = s->r}) &&
           sweep(s, (vector_pass){PASS_STEP, GIVES_BICGSTAB_BETA, .x = s->x, .r = s->r,
                                  .direction = s->z, .image = t, .other = shadow_vector(s)});
}
