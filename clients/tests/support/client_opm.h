// OPM Flow's block ILU0 preconditioner: one info and one buffer for the factorization and both
// solves, and new values with no new analysis.
#pragma once

#include "support/client.h"

enum { OPM_SYSTEMS = 2, OPM_ITERATIONS = 2 }; // each iteration has one bsrmv

void replay_opm_flow(int type, int block_dim);
