// A stand-in for the real rocSPARSE. Its objects are laid out unlike Baton's, each call checks that
// it was given one of them, and a destroyed object's address goes to the next one made.
#pragma once

#include <rocsparse/rocsparse.h>

typedef struct {
    int live_objects;
    int products;        // calls of bsrmv
    int generic_solves;  // calls of spsv and spsm, which solve nothing
    int foreign_objects; // arguments that were not the stand-in's
} stand_in_counts;

ROCSPARSE_EXPORT stand_in_counts stand_in_count(void);

// What the stand-in's own spsv and spsm return.
#define STAND_IN_SOLVED rocsparse_status_continue

// Makes a matrix claim a format or an index type that Baton lacks.
ROCSPARSE_EXPORT void stand_in_disguise(rocsparse_spmat_descr descr, rocsparse_format format,
                                        rocsparse_indextype index_type);
