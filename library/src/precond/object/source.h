// The caller's matrix while an object is being made.
#pragma once

#include "precond/object/steps/steps.h"
#include "precond/symbolic/symbolic.h"

// As the caller describes it, once the description is known to be well formed.
typedef struct {
    bt_pattern pattern; // without its entry count
    bt_given_values given;
    bool by_columns;
    bool on_host;
} bt_input;

// Its arrays are temporary, and in device memory.
typedef struct {
    bt_input input;
    size_t value_bytes;     // of the caller's array
    bt_given_values given;  // as the origins of `whole` see them: after expansion, scalars
    bt_owned_pattern whole; // in the caller's order, but for matching
    int32_t *matched_rows;  // the caller's scalar row for each of `whole`; NULL without matching
} bt_source;

// Blocks. Checks the row starts, and brings arrays on the host to the device.
rocsparse_status bt_source_open(bt_arena *arena, const bt_input *input, bt_source *source);

// What makes the whole matrix from the caller's arrays. Sets `source->given` to match it.
bt_recipe bt_source_recipe(bt_source *source, bool expanded);

// Blocks. Checks a permutation of `count` rows that is stored like the input's indices, and copies
// it into `memory`. NULL stays NULL.
rocsparse_status bt_read_permutation(bt_arena *arena, const bt_input *like, const char *name,
                                     const void *permutation, int64_t count, bt_arena *memory,
                                     int32_t **order);

// Blocks. Copies a pattern's starts and columns into the arena's host memory.
rocsparse_status bt_fetch_pattern(bt_arena *arena, const bt_owned_pattern *pattern,
                                  bt_host_pattern *copy);

// Asynchronous. The modulus of each entry, or of a block the largest, in the arena.
rocsparse_status bt_measure_values(bt_arena *arena, const bt_owned_pattern *pattern,
                                   const bt_given_values *given, double **sizes);
