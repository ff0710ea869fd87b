// baton-solve --compare: the time to a solution with Baton's object and with its peers.
#pragma once

#include "solve/settings.h"

#include <stdio.h>

typedef struct {
    const solve_settings *settings;
    station *station;
    library peer; // without a contender if there is none
    FILE *out;
} comparison;

// Prints a table and geometric means. False if an input is unusable or Baton did not converge.
bool compare(const comparison *c);
