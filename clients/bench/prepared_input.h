// An input on the host, as the routines take it.
#pragma once

#include "common/matrix.h"

typedef struct {
    const char *name;
    sparse_matrix pattern; // with a full diagonal
    int added_diagonals;
    int *degrees;         // NULL if the input is unusable
    failure why;          // for that cause
    sparse_matrix valued; // if it was asked for: the same pattern, with own values or a Laplacian's
    bool has_own_values;
} prepared_input;

// Any thread may do this.
void prepare_input(const char *name, bool keeps_values, prepared_input *input);
void prepared_input_destroy(prepared_input *input);
