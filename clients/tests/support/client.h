// What the replays of real clients share: a matrix on the device, and checks of what the calls left
// there. Each check first waits for the device. Everything is freed with the scope.
#pragma once

#include "support/device.h"
#include "support/reference.h"
#include "support/shapes.h"

// Like TYPED, for the clients that have only real numbers.
#define REAL_TYPED(type, name, ...)                                                                \
    ((type) == TYPE_D ? rocsparse_d##name(__VA_ARGS__) : rocsparse_s##name(__VA_ARGS__))

#define PLAIN rocsparse_operation_none
#define TRANSPOSE rocsparse_operation_transpose
#define CONJUGATE rocsparse_operation_conjugate_transpose
#define REUSE rocsparse_analysis_policy_reuse
#define FORCE rocsparse_analysis_policy_force
#define AUTO rocsparse_solve_policy_auto

typedef struct {
    int type;
    int block_dim; // 0 stands for 1
    int base;
    bool column_blocks;
} client_format;

typedef struct {
    int type;
    int block_dim;
    int base;
    rocsparse_direction dir;
    int rows; // of blocks, as `entries` counts blocks
    int entries;
    int *row_ptr; // these three are on the device
    int *col_ind;
    void *val;
    pattern blocks;
    pattern scalars;
    number *values; // of `scalars`
} client_matrix;

// The values start as NaN, so an analysis that read them would show.
client_matrix client_matrix_of(pattern blocks, client_format format);

// A mesh, in which rows both wait for others and run beside them.
client_matrix client_mesh(client_format format);

// Random values that any factorization can take, on the host and on the device.
void client_new_values(client_matrix *a);
void client_upload_values(const client_matrix *a);

client_matrix client_csr_with_values(pattern p, int type, int base);

// The arguments that every classic call has in a row.
#define CSR_OF(a) (a)->val, (a)->row_ptr, (a)->col_ind
#define BSR_OF(a) CSR_OF(a), (a)->block_dim

enum { LOWER = 0, UPPER = 1, UNIT = 2 }; // a triangle is one of the first two, with or without UNIT

void client_set_triangle(rocsparse_mat_descr descr, int triangle);
rocsparse_mat_descr client_descr(const client_matrix *a, int triangle);
rocsparse_mat_info client_info(void);

rocsparse_spmat_descr client_spmat(const client_matrix *a, int triangle); // as CSR
rocsparse_dnvec_descr client_dnvec(const client_matrix *a, void *values);

// On a stream of its own.
rocsparse_handle client_handle(void);

void *client_one(int type); // on the host

// `columns` vectors of the matrix's height, one after another on the device.
void *client_random_vectors(const client_matrix *a, int columns);
void *client_blank_vectors(const client_matrix *a, int columns);
void *client_copy(const client_matrix *a, const void *vectors, int columns);
void *client_offset(const client_matrix *a, const void *device, int values);

// The device holds the factors of `a->values`, which then become those factors.
void expect_factors(client_matrix *a, factor_kind kind);

// op(T) y = x, where T is the triangle of `a`.
void expect_solved(const client_matrix *a, int triangle, rocsparse_operation op, const void *x,
                   const void *y);

// The same, for vectors whose elements lie `stride` apart.
void expect_solved_strided(const client_matrix *a, int triangle, rocsparse_operation op,
                           const void *x, const void *y, int stride);

// y = A x
void expect_product(const client_matrix *a, const void *x, const void *y);

// `query` is a *_zero_pivot call that writes to `position`; -1 is none.
#define EXPECT_PIVOT(query, position, expected)                                                    \
    do {                                                                                           \
        EXPECT_STATUS(query,                                                                       \
                      (expected) < 0 ? rocsparse_status_success : rocsparse_status_zero_pivot);    \
        EXPECT_EQUAL(position, expected);                                                          \
    } while (0)

// Runs replay(type) for each of the first `types` types, each in a scope of its own.
void for_each_type(int types, void (*replay)(int type));
