// Triangular solves and incomplete factorizations.
//
// An analysis reads the pattern only, and blocks. Solves and factorizations are asynchronous on the
// handle's stream, read the values when they run, and can be captured in a graph. They succeed
// whatever the pivots are: ask for those separately. A buffer is scratch, and carries nothing from
// one call to the next.
#pragma once

#include <rocsparse/rocsparse-companions.h>
#include <rocsparse/rocsparse-factorizations.h>
#include <rocsparse/rocsparse-generic.h>
#include <rocsparse/rocsparse-iterative.h>
#include <rocsparse/rocsparse-solves.h>
#include <rocsparse/rocsparse-structure.h>
