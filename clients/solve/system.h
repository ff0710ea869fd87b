// A matrix and its incomplete factors on the device, as two linear maps that one library computes.
#pragma once

#include "bench/contender.h"
#include "solve/blocks.h"
#include "solve/station.h"

typedef enum {
    PRECONDITIONER_IC0,
    PRECONDITIONER_ILU0,
    PRECONDITIONER_ILDLT0,
    PRECONDITIONER_AUTO
} preconditioner_kind;

typedef struct {
    const contender *contender;
    void *state; // from its `start`
    int factor_policy;
    int solve_policy;
} library;

enum { MOST_SOLVES = 3 };

typedef struct {
    // The caller sets these, and zeroes the rest.
    station *station;
    const library *library;
    const sparse_matrix *host;
    preconditioner_kind kind;
    int block; // 0 for CSR
    double boost;

    block_matrix grouped; // for BSR
    device_matrix a;      // its row pointers start the one allocation
    void *factors;
    void *vectors[2];
    void *factorization;
    void *solves[MOST_SOLVES];
    void *product;
} device_system;

// What policies apply to.
job factorization_job(preconditioner_kind kind, int block, double boost);

// The steps, in this order. The solves come last, because a library may copy the factors when it
// analyses them. Destroy the system after a failure too.
bool system_upload(device_system *s, failure *why);
bool system_analyse_factorization(device_system *s, failure *why);

// Factorizes A + shift diag(A). It may be repeated with a shift above zero.
bool system_factorize(device_system *s, double shift, pivot_rows *pivots, failure *why);

bool system_analyse_maps(device_system *s, failure *why);
void system_destroy(device_system *s);

// The factors as the library stores them, in scalar rows and without padding.
bool system_download_factors(const device_system *s, sparse_matrix *factors, failure *why);

bool system_multiply(void *system, double *x, double *y, failure *why);
bool system_precondition(void *system, double *x, double *y, failure *why);
