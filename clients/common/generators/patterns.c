#include "common/generators/patterns.h"

#include "common/random.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static bool check_size(double rows, double entries, failure *why)
{
    if (entries >= INT_MAX) {
        return FAIL(why, "too large for 32-bit indices (about %.3g entries)", entries);
    }
    return fits_in_memory((rows + entries) * sizeof(int), why);
}

// Returns the row's length, and writes its columns unless `columns` is NULL.
static int grid_row(const grid *g, int row, int *columns)
{
    const int x = row % g->size[0];
    const int y = row / g->size[0] % g->size[1];
    const int z = row / g->size[0] / g->size[1];
    int length = 0;
    for (int line = 0; line < 9; line++) {
        const int other_y = y + line % 3 - 1;
        const int other_z = z + line / 3 - 1;
        const int axes = (other_y != y) + (other_z != z);
        if (other_y < 0 || other_y >= g->size[1] || other_z < 0 || other_z >= g->size[2] ||
            (axes == 2 && !g->corners)) {
            continue;
        }
        const int reach = axes == 0 || g->corners ? g->reach : 0;
        const int first = x > reach ? x - reach : 0;
        const int last = g->size[0] - 1 - x > reach ? x + reach : g->size[0] - 1;
        for (int other_x = first; columns && other_x <= last; other_x++) {
            columns[length + other_x - first] =
                (other_z * g->size[1] + other_y) * g->size[0] + other_x;
        }
        length += last - first + 1;
    }
    return length;
}

bool generate_grid(grid g, double row_length, sparse_matrix *a, failure *why)
{
    const double rows = (double)g.size[0] * g.size[1] * g.size[2];
    const double most_entries = rows * fmin(rows, row_length);
    if (!check_size(rows, most_entries, why) ||
        !matrix_create((int64_t)rows, (int64_t)rows, (int64_t)most_entries, false, a, why)) {
        return false;
    }
#pragma omp parallel for
    for (int row = 0; row < a->rows; row++) {
        a->row_ptr[row + 1] = grid_row(&g, row, NULL);
    }
    matrix_sum_row_lengths(a);
#pragma omp parallel for
    for (int row = 0; row < a->rows; row++) {
        grid_row(&g, row, a->col_ind + a->row_ptr[row]);
    }
    return true;
}

bool generate_star(int dimension, int side, sparse_matrix *a, failure *why)
{
    const grid g = {{side, side, dimension == 3 ? side : 1}, 1, false};
    return generate_grid(g, 2 * dimension + 1, a, why);
}

enum { DEPENDENCIES = 4 };

// Distinct rows of the level before, ascending. Returns how many.
static int pick_dependencies(int width, int row, int picked[DEPENDENCIES])
{
    if (row < width) {
        return 0;
    }
    const int count = width < DEPENDENCIES ? width : DEPENDENCIES;
    for (int k = 0; k < count; k++) {
        const uint64_t bits = random_bits((uint64_t)row * DEPENDENCIES + (uint64_t)k);
        int choice = (row / width - 1) * width + (int)(bits % (uint64_t)(width - k));
        int place = 0;
        for (; place < k && picked[place] <= choice; place++) {
            choice++; // the draw counts only rows that are still free
        }
        memmove(picked + place + 1, picked + place, (size_t)(k - place) * sizeof(int));
        picked[place] = choice;
    }
    return count;
}

// Adds the row's lower half and its mirror image: counts them, or with `next` writes them.
static void add_level_row(sparse_matrix *a, int width, int row, int *next)
{
    int picked[DEPENDENCIES + 1];
    const int count = pick_dependencies(width, row, picked);
    picked[count] = row;
    if (next) {
        memcpy(a->col_ind + a->row_ptr[row], picked, (size_t)(count + 1) * sizeof(int));
        next[row] = a->row_ptr[row] + count + 1;
    } else {
        a->row_ptr[row + 1] += count + 1;
    }
    for (int k = 0; k < count; k++) {
        if (next) {
            a->col_ind[next[picked[k]]++] = row;
        } else {
            a->row_ptr[picked[k] + 1]++;
        }
    }
}

bool generate_levels(int width, int depth, sparse_matrix *a, failure *why)
{
    const int64_t rows = (int64_t)width * depth;
    if (!check_size((double)rows, (double)rows * (2 * DEPENDENCIES + 1), why) ||
        !matrix_create(rows, rows, rows * (2 * DEPENDENCIES + 1), false, a, why)) {
        return false;
    }
    int *next = allocate((size_t)rows, sizeof(int), why);
    if (!next) {
        matrix_destroy(a);
        return false;
    }
    for (int row = 0; row < a->rows; row++) {
        add_level_row(a, width, row, NULL);
    }
    matrix_sum_row_lengths(a);
    for (int row = 0; row < a->rows; row++) {
        add_level_row(a, width, row, next);
    }
    free(next);
    return true;
}
