// A system renumbered by greedy colouring, as a user of another library would prepare it.
#pragma once

#include "solve/linear_system.h"

// Takes the rows in their order, and gives each the first colour that no neighbour has. With a
// `block` above 0, blocks stay whole. Of `coloured` it sets a, b and x; destroy it after a failure
// too.
bool colour_system(const linear_system *s, int block, linear_system *coloured, failure *why);
