// One sweep over vectors in device memory. A pass ends by turning its dot products into the Krylov
// method's scalars, which stay on the device, so the host need not wait between passes.
#pragma once

#include <stdbool.h>

// A complex number, in a form that C and the kernels share.
typedef struct {
    double re;
    double im;
} pair;

// After a halt, the passes of an iteration change nothing.
typedef enum {
    RUNNING,
    HALT_AT_GOAL,
    HALT_AT_ZERO_RHO,
    HALT_AT_ZERO,
    HALT_AT_NON_FINITE
} halt_cause;

// A step is one use of the preconditioner: an iteration of CG, or half of one of BiCGStab.
enum { LONGEST_BATCH = 16 };

typedef struct {
    pair length; // of the next step: alpha, or in BiCGStab's second half omega
    pair alpha;
    pair beta;
    pair rho;
    double goal;                   // for the residual's squared norm
    double squares[LONGEST_BATCH]; // that norm after step k, at k modulo the array's size
    int steps;
    halt_cause halt;
} krylov_scalars;

// A workgroup multiplies consecutive rows at once. A long row is a chunk of its own.
enum { CHUNK_DOUBLES = 2048, CHUNK_ROWS = 256, LONGEST_SHORT_ROW = 256 };

typedef struct {
    int row;
    int entry;
} chunk_start;

typedef struct {
    const int *row_ptr;
    const int *col_ind;
    const double *values;
    const chunk_start *chunks; // and the end of the last
    int chunk_count;
} chunked_matrix;

// The parts in brackets are left out where their first new operand is NULL. D is the inverse
// diagonal, so Jacobi costs no pass of its own.
typedef enum {
    PASS_PRODUCT, // image = A direction; sums other^H image and |image|^2
    PASS_DOT,     // [z = D r]; sums r^H z
    PASS_TURN,    // direction = other + beta (direction [- length image]); [z = D direction]
    PASS_STEP,    // [x += length direction]; r -= length image; [z = D r]; sums [other^H r], |r|^2
    PASS_COMBINE, // r = factor direction [+ other]
    PASS_INVERT   // z = 1 / A's diagonal
} pass_kind;

// What becomes of the sums.
typedef enum {
    GIVES_NOTHING,
    GIVES_CG_BETA,
    GIVES_ALPHA,
    GIVES_OMEGA,
    GIVES_RESIDUAL,
    GIVES_BICGSTAB_BETA, // and the residual
    GIVES_PROJECTION     // the dot product, or else the square, as the next length and for the host
} pass_result;

// Each element is read before any is written, so operands may coincide, except in a product.
typedef struct {
    pass_kind kind;
    pass_result result;
    double *x;
    double *r;
    double *z;
    double *direction;
    double *image;
    const double *other;
    const double *inverse_diagonal;
    const int *diagonals; // their positions in A
    pair factor;
    pair *projection; // in page-locked host memory
} vector_pass;

// What all passes over one system share.
typedef struct {
    chunked_matrix a;
    int rows;
    bool is_complex;
    krylov_scalars *scalars;
} pass_space;
