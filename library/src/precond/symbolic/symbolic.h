// What a preconditioner works out on the host before it factorizes: orderings, fill and matchings.
// The results depend on the arguments alone. Work arrays may stay in `arena` until it is closed.
#pragma once

#include "runtime/arena.h"

#include <stdint.h>

BT_BEGIN_C

// In host memory. Square, zero-based and sorted, with no repeats and every diagonal entry present.
// It is the whole matrix, which may be unsymmetric, or only the lower triangle.
typedef struct {
    int32_t rows;
    int32_t *starts;
    int32_t *columns;
} bt_host_pattern;

// Reverse Cuthill-McKee and approximate minimum degree, both on the pattern of A + A^T. order[k] is
// the row that comes k-th. In a build without SuiteSparse, the second gives not_implemented.
rocsparse_status bt_order_by_rcm(bt_arena *arena, const bt_host_pattern *pattern, int32_t *order);
rocsparse_status bt_order_by_amd(bt_arena *arena, const bt_host_pattern *pattern, int32_t *order);

bool bt_has_amd(void);

// Of complete LU factors, together.
typedef struct {
    int64_t entries;
    int64_t products; // that it takes to compute them
    int64_t levels;   // of one
} bt_complete_size;

// For a whole symmetric pattern in this order. Stops counting once it is above `most_entries`.
rocsparse_status bt_count_complete_factors(bt_arena *arena, const bt_host_pattern *pattern,
                                           const int32_t *order, int64_t most_entries,
                                           bt_complete_size *size);

// The pattern of ILU(level), for level >= 0; with `hermitian`, from a lower triangle to that of
// IC(level). A's entries have level 0, and eliminating k offers (i, j) the level
// level(i, k) + level(k, j) + 1. origins[e] is the position in `pattern` of the filled pattern's
// entry e, or -1 for fill. Only these results stay in `arena`. Gives invalid_size if there would be
// 2^31 entries or more.
rocsparse_status bt_add_fill(bt_arena *arena, const bt_host_pattern *pattern, int level,
                             bool hermitian, bt_host_pattern *filled, int32_t **origins);

// Permutes the rows of a whole matrix so that the product of the diagonal's moduli is greatest.
// sizes[e] is the modulus of entry e; zero and NaN count as absent. row_for_column[j] is the row to
// put at place j.
//
// Multiplied by row_scales[i] * column_scales[j], with i and j as in `pattern`, matched entries
// have modulus 1 and none is larger, to within 1e-10. If the scales do not fit a double, as on a
// long bidiagonal matrix with a weak diagonal, they are all 1.
//
// *unmatched_row is -1, unless the matrix is structurally singular. Then as many rows as possible
// are matched, it is the first of the others, those take the places left, and the scales are all 1.
rocsparse_status bt_match_rows(bt_arena *arena, const bt_host_pattern *pattern, const double *sizes,
                               int32_t *row_for_column, double *row_scales, double *column_scales,
                               int32_t *unmatched_row);

BT_END_C
