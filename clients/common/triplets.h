// Entries in the order of a file, and their assembly into CSR.
#pragma once

#include "common/matrix.h"

typedef struct {
    int row;
    int col;
    long long line; // negated for the mirror image of a line's entry
    number value;
} triplet;

typedef struct {
    triplet *items;
    size_t count;
    size_t capacity;
} triplet_list;

bool triplets_append(triplet_list *list, triplet entry, failure *why);

// Fills a matrix that has room for the whole list. Repeated entries are summed in file order. An
// entry that meets a mirror image is refused: the sum would silently double it.
bool triplets_assemble(const triplet_list *list, sparse_matrix *a, failure *why);
