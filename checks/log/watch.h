// The parts of a preloaded library that stands between a program and Baton. check.py writes one
// WATCHED for each function, and reads the lines that this adds to Baton's on standard error:
//
//     @ FUNCTION OUTCOME ARGUMENT
//
// OUTCOME is "failed", "crashed" or, once for a function, "tried". ARGUMENT is the spoiled one.
#pragma once

#include <baton.h>

#include <stdbool.h>
#include <stdint.h>

enum { NO_ARGUMENT = -1, IN_PARENT = -2, MOST_STAGES = 4 };

typedef struct {
    uint64_t calls;
    uint32_t refused; // a bit for each argument
} progress;

typedef struct {
    const char *name;
    const char *const *arguments; // ends with NULL
    progress stages[MOST_STAGES];
} watched;

void *find_original(const watched *function);

// Now and then, forks one child that makes the call as it is and, if that succeeds, one for each
// argument that has not been refused yet. Returns the argument that this process is to spoil.
int fork_trials(watched *function, int stage);

// Records a failure. Ends a child.
rocsparse_status finish(const watched *function, int spoiled, rocsparse_status status);

// NULL for a pointer, 1 for a count of bytes, and -1 for other numbers and enums.
#define BAD_VALUE(argument)                                                                        \
    (__builtin_classify_type(argument) == __builtin_classify_type((void *)0)                       \
         ? 0                                                                                       \
         : _Generic(argument, size_t: 1, default: -1))

#define SPOIL(number, argument)                                                                    \
    if (spoiled_ == (number)) {                                                                    \
        (argument) = (__typeof__(argument))(intptr_t)BAD_VALUE(argument);                          \
    }

#define WATCHED(function, parameters, values, stage, spoilers, ...)                                \
    rocsparse_status function parameters                                                           \
    {                                                                                              \
        static const char *const names_[] = {__VA_ARGS__, NULL};                                   \
        static watched watched_ = {.name = #function, .arguments = names_};                        \
        static _Thread_local __typeof__(function) *original_;                                      \
        if (original_ == NULL) {                                                                   \
            original_ = (__typeof__(function) *)find_original(&watched_);                          \
        }                                                                                          \
        const int spoiled_ = fork_trials(&watched_, stage);                                        \
        spoilers return finish(&watched_, spoiled_, original_ values);                             \
    }
