#include "common/generators/cuthill_mckee.h"

#include <stdlib.h>

// Lists the rows breadth first from order[0], and a row's new neighbours by rising degree. A row
// has been listed if its `visits` equal this search's number.
static void search(const sparse_matrix *a, char this_search, char *visits, int *order)
{
    visits[order[0]] = this_search;
    for (int done = 0, count = 1; done < count; done++) {
        const int first_new = count;
        for (int at = a->row_ptr[order[done]]; at < a->row_ptr[order[done] + 1]; at++) {
            const int row = a->col_ind[at];
            if (visits[row] == this_search) {
                continue;
            }
            visits[row] = this_search;
            int place = count++;
            for (; place > first_new &&
                   matrix_row_length(a, order[place - 1]) > matrix_row_length(a, row);
                 place--) {
                order[place] = order[place - 1];
            }
            order[place] = row;
        }
    }
}

int *reverse_cuthill_mckee(const sparse_matrix *a, failure *why)
{
    int *order = allocate((size_t)a->rows, sizeof(int), why);
    char *visits = order ? allocate((size_t)a->rows, 1, why) : NULL;
    if (!visits) {
        free(order);
        return NULL;
    }
    // The first search only finds a row far out, from which the second has narrow fronts.
    search(a, 1, visits, order);
    order[0] = order[a->rows - 1];
    search(a, 2, visits, order);
    for (int low = 0, high = a->rows - 1; low < high; low++, high--) {
        const int row = order[low];
        order[low] = order[high];
        order[high] = row;
    }
    free(visits);
    return order;
}
