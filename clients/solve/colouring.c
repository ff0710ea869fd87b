#include "solve/colouring.h"

#include "common/matrix_algebra.h"
#include "solve/vectors.h"

#include <stdlib.h>

// `last_takers` holds for each colour the last node, from 1, with a neighbour of that colour.
static void colour_greedily(const sparse_matrix *const halves[2], int block, int *colours,
                            int *last_takers)
{
    for (int node = 0; node < halves[0]->rows / block; node++) {
        for (int half = 0; half < 2; half++) {
            const sparse_matrix *a = halves[half];
            for (int at = a->row_ptr[node * block]; at < a->row_ptr[(node + 1) * block]; at++) {
                if (a->col_ind[at] / block < node) {
                    last_takers[colours[a->col_ind[at] / block]] = node + 1;
                }
            }
        }
        while (last_takers[colours[node]] == node + 1) {
            colours[node]++;
        }
    }
}

// `starts` is zeroed, and longer than the colours are many.
static void order_by_colour(const int *colours, int rows, int block, int *starts, int *order)
{
    for (int row = 0; row < rows; row++) {
        starts[colours[row / block] + 1]++;
    }
    for (int colour = 1; colour < rows; colour++) {
        starts[colour] += starts[colour - 1];
    }
    for (int row = 0; row < rows; row++) {
        order[starts[colours[row / block]]++] = row;
    }
}

static bool find_order(const sparse_matrix *a, int block, int *order, failure *why)
{
    const size_t room = (size_t)a->rows + 1;
    sparse_matrix pattern = *a;
    sparse_matrix transposed = {0};
    pattern.values = NULL;
    int *work = allocate(3 * room, sizeof(int), why);
    const bool found = work && matrix_transpose(&pattern, NULL, &transposed, why);
    if (found) {
        colour_greedily((const sparse_matrix *[]){a, &transposed}, block, work, work + room);
        order_by_colour(work, a->rows, block, work + 2 * room, order);
    }
    matrix_destroy(&transposed);
    free(work);
    return found;
}

bool colour_system(const linear_system *s, int block, linear_system *coloured, failure *why)
{
    const vector_space space = space_of(&s->a);
    const scalar_type type = space_type(space);
    *coloured = (linear_system){.b = allocate(space_doubles(space), sizeof(double), why),
                                .x = allocate(space_doubles(space), sizeof(double), why)};
    sparse_matrix transposed = {0};
    int *order = allocate((size_t)space.length, sizeof(int), why);
    const bool done = coloured->b && coloured->x && order &&
                      find_order(&s->a, block > 0 ? block : 1, order, why) &&
                      matrix_transpose(&s->a, order, &transposed, why) &&
                      matrix_transpose(&transposed, order, &coloured->a, why);
    for (int row = 0; done && row < space.length; row++) {
        store_scalar(type, coloured->b, (size_t)row, load_scalar(type, s->b, (size_t)order[row]));
    }
    matrix_destroy(&transposed);
    free(order);
    return done;
}
