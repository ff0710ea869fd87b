// One sweep over vectors in device memory: up to two updates, then up to two dot products of the
// results. A dot product stays on the device, in a numbered slot, where later passes can use it.
#pragma once

enum { PASS_STEPS = 2, SLOT_ONE = 0 }; // that slot holds 1, and is never written

// out = base + factor * quotient * vector. No `out`, no update; no `base`, zero. Any of the vectors
// may be the same.
typedef struct {
    double *out;
    const double *base;
    double factor[2]; // real and imaginary part
    const double *vector;
} vector_update;

// x^H y. No `x`, no product.
typedef struct {
    int slot;
    const double *x;
    const double *y;
} vector_dot;

typedef struct {
    // The slots of the quotient, which this pass must not write. If it is not finite, the updates
    // are left out.
    int numerator;
    int denominator;
    vector_update updates[PASS_STEPS];
    vector_dot dots[PASS_STEPS];
} vector_pass;
