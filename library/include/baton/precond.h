// Baton's preconditioner object: an incomplete factorization that Baton orders, stores and applies
// as it finds fastest. Link with baton-precond. docs/preconditioner.md has the options.
//
// Arrays are in the memory of the back end: the host's on cpu, and the current device's on a GPU.
// `stream` is a hipStream_t or cudaStream_t, or NULL; on cpu, pass NULL. An object runs one call
// at a time, in the order in which they are made, so a call on another stream than the one before
// first waits for the device. It cannot see the launch of a graph: order those yourself, since two
// applies of one object at once may never end. On hip, neither can it tell a new stream from a
// destroyed one with the same handle: wait for a stream before you destroy it.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define BATON_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define BATON_EXPORT __attribute__((visibility("default")))
#endif

// What every call returns.
enum {
    BATON_SUCCESS = 0,
    BATON_INVALID_INPUT = 1, // an argument, an option, or the matrix's structure or values
    BATON_BREAKDOWN = 2,     // a pivot that no allowed remedy gets past
    BATON_OUT_OF_MEMORY = 3,
    BATON_NOT_AVAILABLE = 4, // in this build
    BATON_DEVICE_FAILURE = 5
};

// The cause of this thread's latest failure, in words. It lasts until the thread's next one.
BATON_EXPORT const char *baton_last_error(void);

// "cpu", "cuda", "hip" or "emu".
BATON_EXPORT const char *baton_precond_backend(void);

// A complex number is its real part, then its imaginary part.
typedef enum { BATON_DOUBLE, BATON_FLOAT, BATON_DOUBLE_COMPLEX, BATON_FLOAT_COMPLEX } baton_type;

// With one triangle stored, any entries of the other are ignored. Triangles and the order within
// blocks are the matrix's own, also in CSC.
typedef enum {
    BATON_WHOLE,
    BATON_HERMITIAN_LOWER,
    BATON_HERMITIAN_UPPER,
    BATON_SYMMETRIC_LOWER, // for real values, the same as Hermitian
    BATON_SYMMETRIC_UPPER
} baton_stored;

// A square matrix in CSR or BSR form. Start from all zero, and set what differs. Rows need not be
// sorted, nor have a diagonal entry, but must not repeat a column.
typedef struct baton_matrix {
    int64_t rows;           // of blocks
    const void *row_starts; // rows + 1 of them
    const void *columns;
    const void *values;
    baton_type type;
    int index_bits; // 32 or 64, of all three index arrays; 0 means 32
    int base;       // of all indices: 0 or 1
    int block_size; // 0 means 1
    int column_major_blocks;
    baton_stored stored;
    int by_columns; // the arrays are CSC: `row_starts` start columns, and `columns` holds rows
    int on_host;    // the arrays, and later values, are in host memory even on a GPU; never r and z
    // NULL, or the caller's own ordering: row permutation[k] is eliminated k-th.
    const void *permutation;
    int64_t reserved[12]; // zero, so that later versions can add members
} baton_matrix;

typedef struct baton_precond baton_precond;

// Factorizes `matrix`, and keeps no pointer to its arrays. `options` are name=value words; NULL or
// "" gives the defaults. Blocks. On failure *precond is NULL.
BATON_EXPORT int baton_precond_create(baton_precond **precond, const baton_matrix *matrix,
                                      const char *options, void *stream);

// z = M^-1 r, in the caller's numbering. z may be r. Asynchronous, and can be captured in a graph.
BATON_EXPORT int baton_precond_apply(baton_precond *precond, const void *r, void *z, void *stream);

// Factorizes new values, which lie as the first did. It waits to learn of a breakdown. After one,
// solves that are prepared still use the earlier factors, and the others and the queries fail until
// an update succeeds. In a graph it cannot wait: it has the shift of the time of its capture,
// solves use its factors however bad, and baton_precond_get_info reports any breakdown. From
// its capture on, no further part or operation can be prepared.
BATON_EXPORT int baton_precond_update(baton_precond *precond, const void *values, void *stream);

// Waits for the object's work. Takes NULL.
BATON_EXPORT int baton_precond_destroy(baton_precond *precond);

// M is the product of its lower and its upper part. For kind=ic these are each other's conjugate
// transposes.
typedef enum { BATON_BOTH_PARTS, BATON_LOWER_PART, BATON_UPPER_PART } baton_part;
typedef enum { BATON_AS_IS, BATON_TRANSPOSE, BATON_CONJUGATE_TRANSPOSE } baton_operation;

// Z = op(part)^-1 R for `count` vectors, which start `r_stride` and `z_stride` values apart. Z may
// be R, with the same stride. The first call for each part and operation prepares it, so it blocks
// and allocates; a count of 0 does only that. Later calls are like baton_precond_apply. Between the
// two parts, element i of a vector belongs to column i.
BATON_EXPORT int baton_precond_solve(baton_precond *precond, baton_part part,
                                     baton_operation operation, int64_t count, const void *r,
                                     int64_t r_stride, void *z, int64_t z_stride, void *stream);

typedef enum {
    BATON_LU,   // L U, or the one of them that is given
    BATON_LLH,  // L L^H, from `lower` alone
    BATON_LDLH, // L D L^H, from `lower` alone, whose diagonal holds D; L's own is 1
} baton_factorization;

// Finished factors F of a matrix A: F(i, j) = A(row_permutation[i], column_permutation[j]). Start
// from all zero. Entries outside a factor's triangle are ignored, so `lower` and `upper` may be the
// same matrix.
typedef struct baton_factors {
    const baton_matrix *lower;
    const baton_matrix *upper;
    baton_factorization factorization;
    int unit_lower; // the diagonal is 1, whatever is stored
    int unit_upper;
    // NULL for none. They count scalar rows, and are stored like the indices of the first factor.
    // L L^H and L D L^H use the first for both.
    const void *row_permutation;
    const void *column_permutation;
    int64_t reserved[8];
} baton_factors;

// Prepares finished factors for many solves: M is then A itself. Otherwise like
// baton_precond_create. Of the options, only those of the solves apply.
BATON_EXPORT int baton_precond_create_from_factors(baton_precond **precond,
                                                   const baton_factors *factors,
                                                   const char *options, void *stream);

// New values for such an object; NULL for a factor that it was not given. With only one factor,
// baton_precond_update does the same.
BATON_EXPORT int baton_precond_update_factors(baton_precond *precond, const void *lower_values,
                                              const void *upper_values, void *stream);

// What was chosen. The object owns this, and later versions may add members at its end.
typedef struct baton_precond_info {
    const char *summary;  // all of it in a line, for people to read
    const char *kind;     // "ilu", "ic", "ildlt" or "given"
    const char *ordering; // as in the options, or "given"
    const char *reason;   // for the ordering
    const char *kernel;   // that applies M
    const char *fallback; // NULL, or why that is not the kernel that was planned
    int64_t rows;         // scalar ones
    int64_t entries;      // scalar ones, of the factors as they are stored
    int64_t levels;       // of both triangles together
    int64_t steps;        // the same after merging levels
    size_t bytes;         // of the back end's memory
    int fill;             // the level; -1: strong; INT32_MAX: complete
    int matched;          // whether rows were permuted to put large entries on the diagonal
    int compact;          // whether applies read only the upper half of each double
    double shift;
    double smallest_pivot;   // its modulus, to six digits
    int64_t negative_pivots; // those of real or Hermitian factors; mirrored ones do not count
} baton_precond_info;

// Blocks. *info lasts until the next such call. If the latest update's values or factors were bad,
// this fails as that did, but still sets *info.
BATON_EXPORT int baton_precond_get_info(baton_precond *precond, const baton_precond_info **info,
                                        void *stream);

// Copies L or U to the host, as sorted scalar CSR with its diagonal and with 32-bit indices from 0.
// Its `permutation` is that of the rows for L, and of the columns for U, as in baton_factors.
// Blocks. The arrays last until the next such call for the same part.
BATON_EXPORT int baton_precond_get_factor(baton_precond *precond, baton_part part,
                                          baton_matrix *factor, void *stream);
