// A matrix on the device, ready for vector passes.
#pragma once

#include "solve/passes.h"
#include "solve/station.h"

typedef struct {
    station *station;
    const sparse_matrix *host;
    device_matrix a;
    pass_runner runner; // its scalars start one allocation
} device_system;

// Destroy the system after a failure too.
bool system_upload(device_system *s, station *where, const sparse_matrix *a, failure *why);
void system_destroy(device_system *s);

// A copy of A for a preconditioner.
typedef struct {
    int block;    // 0 for CSR; otherwise it divides the rows
    int base;     // of the indices
    double shift; // the diagonal is multiplied by 1 + shift
} matrix_form;

// Release the copy with device_matrix_destroy, after a failure too.
bool upload_matrix(station *where, const sparse_matrix *a, matrix_form form, device_matrix *copy,
                   failure *why);
