// What the command line asks for.
#pragma once

#include "common/input.h"
#include "common/operation.h"
#include "common/precond_calls.h"

// What a routine does with the preconditioner object.
typedef enum { NO_OBJECT, OBJECT_APPLY, OBJECT_FACTORS, OBJECT_UPDATE } object_use;

typedef struct {
    const char *name;
    job_kind kind;
    bool blocked;
    bool upper;
    object_use object;
} routine;

enum { LONGEST_LIST = 32 };

// Without repeats.
typedef struct {
    int items[LONGEST_LIST];
    int count;
} number_list;

typedef struct {
    input_list inputs;
    number_list routines; // places in `all_routines`
    number_list types;
    number_list blocks;
    number_list columns;
    option_words words; // for the object
    double budget;      // seconds for one measurement
    bool column_major;
    bool without_peer;
    bool json;
    bool floor;
    bool explain;
    bool svg;
    bool help;
} settings;

extern const routine all_routines[];
extern const char *const type_names[];
extern const char bench_help[];

bool uses_object(const settings *s);

// The caller destroys the inputs, after a failure too.
bool parse_settings(int argc, char **argv, settings *s, failure *why);
