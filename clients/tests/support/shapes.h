// Generated patterns, each of which takes the kernels down another path.
#pragma once

#include "support/pattern.h"

typedef enum {
    SHAPE_DIAGONAL,
    SHAPE_CHAIN,
    SHAPE_MESH,        // 5-point stencil
    SHAPE_CUBE,        // 27-point stencil
    SHAPE_RANDOM,      // unsymmetric, in few wide levels
    SHAPE_LOCAL,       // unsymmetric, near the diagonal, so that most eliminations find a match
    SHAPE_LOWER_ONLY,  // likewise, with nothing above the diagonal
    SHAPE_HOLES,       // likewise, with empty rows and rows that lack only their diagonal
    SHAPE_MIXED,       // rows of each length at which a kernel could change; needs 340 rows
    SHAPE_HUBS,        // the first, middle and last rows and columns are full
    SHAPE_LONG_PIVOTS, // short rows that depend on a few full ones
    SHAPE_COUNT
} shape;

pattern shape_pattern(shape kind, int rows);
pattern band_pattern(int rows, int below, int above);

// Every row needs the one `width` before it, and is needed by the one `width` after it.
pattern wide_levels_pattern(int rows, int width);
