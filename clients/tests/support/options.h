// The ways to call a routine, and sweeps over them.
#pragma once

#include "support/routines.h"

enum { FORMAT_CSR, FORMAT_BSR, FORMAT_CSC, FORMAT_COO, FORMAT_ELL, FORMAT_COUNT };
enum { INDICES_32, INDICES_64, INDICES_64_32, INDICES_32_64 }; // bits of pointers and indices
enum { OP_NONE, OP_TRANSPOSE, OP_CONJUGATE, OP_COUNT };
enum { SHARE_NOTHING, SHARE_VALUES, SHARE_X }; // among the instances of a batch
enum { BOOST_OFF, BOOST_ON, BOOST_DOUBLE_TOLERANCE };

// All are ints, for the sweeps, and zero is the plain choice.
typedef struct {
    int routine;
    int type;

    int format;
    int block_dim;
    int column_major_blocks;
    int indices;
    int base;

    int upper;
    int unit;
    int triangular; // the matrix type
    int operation;
    int mode;

    int columns;
    int operation_x;
    int x_by_rows; // in memory, after the operation
    int y_by_rows;
    int in_place;
    int padding; // of leading dimensions and batch strides

    int batch;
    int share;
    int boost;
    int copy_diagonal;

    int reuse;
    int device_scalars;
    int stream;  // the null stream, then the two test streams
    int turn;    // counts repetitions, and changes nothing
    int shifted; // arrays have only the alignment of their parts, and the buffer has none
} options;

options options_for(void **state);

// Replaces what the routine, or another option, rules out.
options options_resolved(options o);
void describe_options(const options *o, const char *matrix, int rows);

enum { MOST_FACTORS = 32, MOST_LEVELS = 24 };

// Steps some ints through their values. It visits every combination of the crossed ones, and picks
// values for the mixed ones that bring new pairs of values together.
typedef struct {
    struct factor {
        int *variable;
        int values[MOST_LEVELS];
        int count;
        int level;
        bool crossed;
    } factors[MOST_FACTORS];
    int count;
    int steps;
    bool all_pairs; // goes on after the last combination, until each pair has met
    bool *met;
    size_t scope;
} sweep;

// A variable that is in the sweep already stays as it was added.
void cross(sweep *s, int *variable, int count);
void cross_values(sweep *s, int *variable, const int *values, int count);
void mix(sweep *s, int *variable, int count);
void mix_values(sweep *s, int *variable, const int *values, int count);
void hold(sweep *s, int *variable, int value);

// Crossed in the large size, and mixed in the small.
void cross_values_if_large(sweep *s, int *variable, const int *values, int count);
void cross_if_large(sweep *s, int *variable, int count);

// Each step is a scope.
bool sweep_next(sweep *s);

int format_count(int routine);

// Mixes in what leaves the mathematics alone: type, storage, policy, pointer mode and stream.
void mix_storage(sweep *s, options *o);

// Mixes in every option that the routine has, but for boost and `shifted`.
void mix_options(sweep *s, options *o);

// For tests that are not about the options: a few steps, with all of them mixed.
void mix_few_turns(sweep *s, options *o);
sweep few_turns(options *o);
