// A matrix as the command line names it.
#pragma once

#include "common/matrix.h"

// Takes a generator's name or a Matrix Market file's path. The matrix must be square and not empty.
bool load_input(const char *name, sparse_matrix *a, failure *why);

// The file that the input is read from, or NULL.
const char *input_path(const char *name);

typedef struct {
    char **names;
    size_t count;
} input_list;

// Adds the name itself; for "generated", the generated set; for a folder, the *.mtx and *.mtx.gz
// files directly in it, sorted.
bool input_list_add(input_list *list, const char *name, failure *why);
void input_list_destroy(input_list *list);
