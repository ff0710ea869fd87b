// Strict parsing of whole words. The tools never leave the C locale, so a point is a point.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Decimal digits after an optional sign. A value beyond 64 bits comes back as the nearest limit.
bool parse_integer(const char *word, int64_t *value);

// A decimal number with a point, "inf" or "nan". The exponent may be Fortran's: 1D5, 1Q5, 1.0+105.
// Refuses a number that overflows a double.
bool parse_real(const char *word, double *value);

// Compares ASCII text with a lower-case word, ignoring case.
bool spells(const char *text, const char *lower_case);
bool ends_with(const char *text, const char *lower_case); // and has more before it
