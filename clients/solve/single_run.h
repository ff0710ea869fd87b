// baton-solve without --compare: one system, with its files and its summary.
#pragma once

#include "solve/settings.h"

// Prints the cause of a failure. Loading may settle the settings' preconditioner.
bool solve_one(solve_settings *settings);
