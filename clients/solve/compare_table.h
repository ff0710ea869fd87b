// Prints a comparison as Markdown, a row at a time.
#pragma once

#include "solve/race.h"
#include "solve/settings.h"

#include <stdio.h>

enum {
    JACOBI,
    PEER_AS_GIVEN,
    PEER_COLOURED,
    BATON,
    FIRST_TRY,
    MOST_COLUMNS = FIRST_TRY + MOST_TRIES
};

typedef struct {
    const char *input;
    int rows;
    krylov_method method;
    race_result results[MOST_COLUMNS];
    char ordering[32]; // Baton's, with any fill; empty if it has no factors
    double create_seconds;
} table_row;

// A mean of so many figures, kept as the sum of their logarithms.
typedef struct {
    int count;
    double logarithms;
} geometric_mean;

typedef struct {
    int inputs;
    geometric_mean seconds;
    geometric_mean create_seconds;
    geometric_mean over_best;
    geometric_mean over_jacobi;
    double lowest;
    int slower;
    int missed; // those that a peer solved and this column did not
} tally;

// Set the first three members, and zero the rest.
typedef struct {
    FILE *out;
    const solve_settings *settings;
    const char *peer;               // its name, or NULL
    tally tallies[2][MOST_COLUMNS]; // for generators and files, and for Baton's columns
} table;

// The fastest peer that converged, or NULL.
const race_result *best_peer(const table_row *row);

void table_begin(const table *t);
void table_add(table *t, const table_row *row);
void table_end(const table *t);
