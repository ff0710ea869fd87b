// What the passes compute, for the host's loops and the kernels alike. The includer defines
// PASS_FUNCTION as an inlined function's qualifiers, so that `is_complex` is a constant.
#pragma once

#include "solve/pass.h"

#include <stdint.h>

typedef struct {
    pair dot;
    double square;
} pass_sums;

PASS_FUNCTION pair pair_of(double re, double im)
{
    const pair a = {re, im};
    return a;
}

PASS_FUNCTION pair plus(pair a, pair b)
{
    return pair_of(a.re + b.re, a.im + b.im);
}

PASS_FUNCTION pair minus(pair a, pair b)
{
    return pair_of(a.re - b.re, a.im - b.im);
}

PASS_FUNCTION pair conjugate(pair a)
{
    return pair_of(a.re, -a.im);
}

PASS_FUNCTION pair times(pair a, pair b, bool is_complex)
{
    return is_complex ? pair_of(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re)
                      : pair_of(a.re * b.re, 0);
}

// Scaled, so that the denominator's square neither overflows nor vanishes.
PASS_FUNCTION pair divided(pair a, pair b, bool is_complex)
{
    if (!is_complex) {
        return pair_of(a.re / b.re, 0);
    }
    const double scale = (b.re < 0 ? -b.re : b.re) + (b.im < 0 ? -b.im : b.im);
    const pair unit = pair_of(b.re / scale, b.im / scale);
    const pair turned = times(a, conjugate(unit), true);
    const double size = b.re * unit.re + b.im * unit.im;
    return pair_of(turned.re / size, turned.im / size);
}

PASS_FUNCTION pair element(const double *vector, int64_t at, bool is_complex)
{
    return is_complex ? pair_of(vector[2 * at], vector[2 * at + 1]) : pair_of(vector[at], 0);
}

PASS_FUNCTION pair element_or_zero(const double *vector, int64_t at, bool is_complex)
{
    return vector ? element(vector, at, is_complex) : pair_of(0, 0);
}

PASS_FUNCTION void set_element(double *vector, int64_t at, bool is_complex, pair value)
{
    if (is_complex) {
        vector[2 * at] = value.re;
        vector[2 * at + 1] = value.im;
    } else {
        vector[at] = value.re;
    }
}

// Adds a term to each of other^H vector and |vector|^2.
PASS_FUNCTION void add_terms(pass_sums *sums, pair other, pair value, bool is_complex)
{
    sums->dot = plus(sums->dot, times(conjugate(other), value, is_complex));
    sums->square += times(conjugate(value), value, is_complex).re;
}

PASS_FUNCTION void dot_element(const vector_pass *p, int64_t at, bool is_complex, pass_sums *sums)
{
    const pair r = element(p->r, at, is_complex);
    pair z = element(p->inverse_diagonal ? p->inverse_diagonal : p->z, at, is_complex);
    if (p->inverse_diagonal) {
        z = times(z, r, is_complex);
        set_element(p->z, at, is_complex, z);
    }
    sums->dot = plus(sums->dot, times(conjugate(r), z, is_complex));
}

PASS_FUNCTION void turn_element(const vector_pass *p, pair beta, pair length, int64_t at,
                                bool is_complex)
{
    const pair other = element(p->other, at, is_complex);
    const pair old = element(p->direction, at, is_complex);
    const pair image = element_or_zero(p->image, at, is_complex);
    const pair inverse = element_or_zero(p->inverse_diagonal, at, is_complex);
    const pair direction =
        plus(other, times(beta, minus(old, times(length, image, is_complex)), is_complex));
    set_element(p->direction, at, is_complex, direction);
    if (p->inverse_diagonal) {
        set_element(p->z, at, is_complex, times(inverse, direction, is_complex));
    }
}

PASS_FUNCTION void step_element(const vector_pass *p, pair length, int64_t at, bool is_complex,
                                pass_sums *sums)
{
    const pair x = element_or_zero(p->x, at, is_complex);
    const pair direction = element_or_zero(p->direction, at, is_complex);
    const pair other = element_or_zero(p->other, at, is_complex);
    const pair inverse = element_or_zero(p->inverse_diagonal, at, is_complex);
    const pair r = minus(element(p->r, at, is_complex),
                         times(length, element(p->image, at, is_complex), is_complex));
    set_element(p->r, at, is_complex, r);
    if (p->x) {
        set_element(p->x, at, is_complex, plus(x, times(length, direction, is_complex)));
    }
    if (p->inverse_diagonal) {
        set_element(p->z, at, is_complex, times(inverse, r, is_complex));
    }
    add_terms(sums, other, r, is_complex);
}

// For every kind but the product.
PASS_FUNCTION void pass_element(pass_kind kind, const vector_pass *p, const pass_space *space,
                                pair beta, pair length, int64_t at, bool is_complex,
                                pass_sums *sums)
{
    if (kind == PASS_DOT) {
        dot_element(p, at, is_complex, sums);
    } else if (kind == PASS_TURN) {
        turn_element(p, beta, length, at, is_complex);
    } else if (kind == PASS_STEP) {
        step_element(p, length, at, is_complex, sums);
    } else if (kind == PASS_COMBINE) {
        const pair term = times(p->factor, element(p->direction, at, is_complex), is_complex);
        set_element(p->r, at, is_complex, plus(term, element_or_zero(p->other, at, is_complex)));
    } else {
        const pair diagonal = element(space->a.values, p->diagonals[at], is_complex);
        set_element(p->z, at, is_complex, divided(pair_of(1, 0), diagonal, is_complex));
    }
}

PASS_FUNCTION void set_length(krylov_scalars *s, pair length)
{
    s->length = length;
    if (!(length.re * 0 == 0 && length.im * 0 == 0)) {
        s->halt = HALT_AT_NON_FINITE;
    } else if (length.re == 0 && length.im == 0) {
        s->halt = HALT_AT_ZERO;
    }
}

PASS_FUNCTION void end_step(krylov_scalars *s, double square)
{
    s->squares[s->steps++ % LONGEST_BATCH] = square;
    if (square <= s->goal) {
        s->halt = HALT_AT_GOAL;
    }
}

// One thread runs this, after the whole pass.
PASS_FUNCTION void conclude_pass(const vector_pass *p, pass_sums sums, bool is_complex,
                                 krylov_scalars *s)
{
    switch (p->result) {
    case GIVES_CG_BETA:
        s->beta = s->steps == 0 ? pair_of(0, 0) : divided(sums.dot, s->rho, is_complex);
        s->rho = sums.dot;
        break;
    case GIVES_ALPHA:
        s->alpha = divided(s->rho, sums.dot, is_complex);
        set_length(s, s->alpha);
        break;
    case GIVES_OMEGA:
        set_length(s, pair_of(sums.dot.re / sums.square, -sums.dot.im / sums.square));
        break;
    case GIVES_RESIDUAL:
        end_step(s, sums.square);
        break;
    case GIVES_BICGSTAB_BETA:
        s->beta = times(divided(sums.dot, s->rho, is_complex),
                        divided(s->alpha, s->length, is_complex), is_complex);
        s->rho = sums.dot;
        s->halt = sums.dot.re == 0 && sums.dot.im == 0 ? HALT_AT_ZERO_RHO : RUNNING;
        end_step(s, sums.square);
        break;
    case GIVES_PROJECTION:
        s->length = p->other ? sums.dot : pair_of(sums.square, 0);
        *p->projection = s->length;
        break;
    default:
        break;
    }
}
