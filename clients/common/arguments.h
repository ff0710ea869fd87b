// Pieces of command-line parsing that both tools use.
#pragma once

#include "common/failure.h"

#include <getopt.h>

enum { EXIT_USAGE = 2, LARGEST_BLOCK = 1024 };

// Receives an option's `val` and its argument, or 0 and an operand.
typedef bool (*argument_handler)(void *settings, int option, const char *text, failure *why);

// Takes long options only, before or after the operands. Every `val` is 2 or more. A failure names
// the option.
bool parse_arguments(int argc, char **argv, const struct option *options, argument_handler handle,
                     void *settings, failure *why);

bool parse_count(const char *text, int least, int most, int *count, failure *why);
bool parse_amount(const char *text, double *amount, failure *why); // finite, not negative

// `names` ends with NULL.
bool parse_choice(const char *text, const char *const *names, int *choice, failure *why);
