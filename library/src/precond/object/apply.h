// Applying triangular factors, as every back end offers it. A plan keeps its own copy of their
// values, in whatever form it reads fastest.
#pragma once

#include "precond/object/pattern.h"

BT_BEGIN_C

typedef enum {
    BT_UNIT_DIAGONAL,
    BT_STORED_DIAGONAL,
    BT_DIAGONAL_FIRST, // the input is divided by the stored diagonal; the triangle's own is then 1
} bt_diagonal_use;

// The triangle is one of scalars: of a diagonal block, only that half counts. The pattern's other
// entries and its origins are ignored. The arrays outlast the plan.
typedef struct {
    bt_owned_pattern pattern;
    const void *values; // blocks are stored by rows
    bool upper;         // the stored triangle, before any transposition
    bool transposed;
    bool conjugate;
    bt_diagonal_use diagonal;
} bt_triangular_factor;

typedef enum { BT_CHOICE_AUTO, BT_CHOICE_OFF, BT_CHOICE_ON } bt_choice;

// With x[i] = r[input_rows[i]], solves with the first factor and then with any second, and puts the
// result's element i into z[output_rows[i]].
typedef struct {
    bt_type type;
    int block_dim;
    int count;
    bt_triangular_factor factors[2];
    // By scalar row, in device memory; NULL: the row itself. A refresh may find them changed.
    const int32_t *input_rows;
    const int32_t *output_rows;
    bt_choice compact; // auto: the factors are so rough that it may, where it pays
    bt_choice merge;
    size_t merge_bytes; // the most that merged levels may take
} bt_apply_spec;

typedef struct bt_apply_plan bt_apply_plan;

// Blocks. The factors must hold their values, which it takes.
rocsparse_status bt_apply_create(const bt_queue *queue, const bt_apply_spec *spec,
                                 bt_apply_plan **plan);

// Takes the factors' present values. Asynchronous; never allocates.
rocsparse_status bt_apply_refresh(const bt_queue *queue, const bt_apply_plan *plan);

// z may be r if each (block) row's input and output are the same elements, with both factors for
// blocks whose rows are permuted. Strides count values.
typedef struct {
    const void *r;
    void *z;
    int64_t r_stride;
    int64_t z_stride;
    int64_t count;
} bt_vectors;

// Asynchronous; never allocates. One plan runs one call at a time.
rocsparse_status bt_apply(const bt_queue *queue, const bt_apply_plan *plan, bt_vectors vectors);

typedef struct {
    const char *kernel;   // static, as is the next
    const char *fallback; // NULL: none
    int64_t levels;
    int64_t steps;
    size_t bytes;
    bool compact;
} bt_apply_facts;

// Blocks.
rocsparse_status bt_apply_describe(const bt_queue *queue, const bt_apply_plan *plan,
                                   bt_apply_facts *facts);

// Takes NULL. Safe while work is queued.
void bt_apply_destroy(bt_apply_plan *plan);

// In nanoseconds: one iteration of a Krylov method with both triangles of a matrix of scalars, each
// with this many levels, and that iteration's share of a factorization.
typedef double bt_iteration_model(const bt_queue *queue, bt_type type, int64_t rows,
                                  int64_t entries, int64_t levels);

// NULL where fewer levels do not make an apply faster.
extern bt_iteration_model *const bt_predict_iteration;

BT_END_C
