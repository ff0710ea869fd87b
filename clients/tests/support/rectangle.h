// Random rectangular matrices, for the products and the conversions. Freed with the scope.
#pragma once

#include "support/device.h"

// Sizes count blocks.
typedef struct {
    int rows;
    int columns;
    int mean_length;
    bool hubs; // a few rows, at both ends and in the middle, are from a quarter full to full
} rectangle_shape;

// CSR and COO at once, counted from zero, with sorted and distinct columns in each row.
typedef struct {
    int rows;
    int columns;
    int entries;
    int dim;
    int *row_ptr;
    int *row;
    int *column;
    number *values; // dim x dim for each entry
} rectangle;

rectangle random_rectangle(int type, rectangle_shape shape, int dim);
rectangle empty_rectangle(int rows, int columns, int entries, int dim);

// Moves the columns of each row about, and leaves the values where they are.
void shuffle_columns(rectangle *a);

// For blocks of one. Takes unsorted columns.
rectangle transposed_rectangle(const rectangle *a);

size_t rectangle_value_count(const rectangle *a);

// Where element (i, j) of an entry's block is in `values`.
size_t block_element(const rectangle *a, rocsparse_direction dir, int entry, int i, int j);

// Adds the base; int64_t if `wide`.
void *device_indices_from(const int *indices, int count, int base, bool wide);

typedef struct {
    rocsparse_mat_descr descr; // general, with the base
    int *row_ptr;
    int *col_ind;
    void *val;
} device_rectangle;

device_rectangle upload_rectangle(int type, const rectangle *a, int base);
rocsparse_mat_descr descr_with_base(int base);

// Captures what the test handle is given between the two calls. The replay has ended on return.
void begin_handle_capture(void);
hipGraphExec_t end_handle_capture(void);
void replay_on_handle(hipGraphExec_t graph);
