// A matrix as the command line names it: a generator's name or a Matrix Market file's path, which
// is its source, after any number of modifiers such as "squared:".
#pragma once

#include "common/generators.h"

#define INPUT_HELP                                                                                 \
    GENERATOR_HELP                                                                                 \
    "Modifiers, which add zeros to any input:\n"                                                   \
    "  squared:INPUT       the pattern squared\n"                                                  \
    "  lu:INPUT            the pattern of the complete factors, in minimum-degree order\n"         \
    "Sets: 'generated' is ten patterns, and 'large' six stencils and meshes with values.\n"

// The matrix must be square and not empty. A failure leaves a zeroed one.
bool load_input(const char *name, sparse_matrix *a, failure *why);

// The two steps of load_input, for a caller that gives values in between.
bool load_source(const char *name, sparse_matrix *a, failure *why);
bool apply_modifiers(const char *name, sparse_matrix *a, failure *why);

// The file that the input is read from, or NULL for a generator.
const char *input_path(const char *name);

bool input_is_renumbered(const char *name);

typedef struct {
    char text[256];
} input_label;

// The name without the folders of its path.
input_label label_input(const char *name);

typedef struct {
    char **names;
    size_t count;
} input_list;

// Adds the name itself; for a set, its members; for a folder, the *.mtx and *.mtx.gz files directly
// in it, sorted. Each gets the name's modifiers.
bool input_list_add(input_list *list, const char *name, failure *why);
void input_list_destroy(input_list *list);

// Reading and generating are sequential, and take longer than a GPU's runs. So the tools load a few
// inputs at once, one by each thread, while nothing is timed. This many, from `first` on.
enum { MOST_INPUTS_AT_ONCE = 8 };
size_t inputs_at_once(const input_list *list, size_t first);
