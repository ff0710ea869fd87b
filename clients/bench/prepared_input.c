#include "bench/prepared_input.h"

#include "common/input.h"
#include "common/timing_values.h"

#include <stdlib.h>
#include <string.h>

// A pattern gets its values before a modifier fills it, so that the fill is zeros.
static bool load_with_values(prepared_input *input, failure *why)
{
    sparse_matrix *a = &input->valued;
    sparse_matrix *pattern = &input->pattern;
    if (!load_source(input->name, a, why)) {
        return false;
    }
    input->has_own_values = a->values != NULL;
    if (!(a->values ? matrix_complete_diagonal : supply_laplacian)(a, &input->added_diagonals,
                                                                   why) ||
        !apply_modifiers(input->name, a, why) ||
        !matrix_create(a->rows, a->cols, matrix_entries(a), false, pattern, why)) {
        return false;
    }
    memcpy(pattern->row_ptr, a->row_ptr, ((size_t)a->rows + 1) * sizeof(int));
    memcpy(pattern->col_ind, a->col_ind, (size_t)matrix_entries(a) * sizeof(int));
    return true;
}

void prepare_input(const char *name, bool keeps_values, prepared_input *input)
{
    *input = (prepared_input){.name = name};
    failure *why = &input->why;
    if (keeps_values ? load_with_values(input, why)
                     : load_input(name, &input->pattern, why) &&
                           matrix_complete_pattern(&input->pattern, &input->added_diagonals, why)) {
        input->degrees = count_degrees(&input->pattern, why);
    }
}

void prepared_input_destroy(prepared_input *input)
{
    free(input->degrees);
    matrix_destroy(&input->pattern);
    matrix_destroy(&input->valued);
}
