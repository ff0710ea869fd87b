#include "common/numbers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool spells(const char *text, const char *lower_case)
{
    return strcasecmp(text, lower_case) == 0;
}

bool ends_with(const char *text, const char *lower_case)
{
    const size_t length = strlen(lower_case);
    return strlen(text) > length && spells(text + strlen(text) - length, lower_case);
}

bool parse_integer(const char *word, int64_t *value)
{
    const char *digits = word + (*word == '+' || *word == '-');
    if (*digits == '\0' || digits[strspn(digits, "0123456789")] != '\0') {
        return false;
    }
    *value = strtoll(word, NULL, 10);
    return true;
}

// Fortran writes an exponent with D or Q, or drops the letter to make room for a third digit.
// `rest` is the part of the word at which strtod stopped.
static bool parse_fortran_real(const char *word, const char *rest, double *value)
{
    const bool has_letter = strchr("dDqQ", *rest) != NULL;
    if (!has_letter && !(strchr(word, '.') && strlen(rest) == 4)) {
        return false;
    }
    char respelled[2048];
    char *end = NULL;
    const int length = snprintf(respelled, sizeof respelled, "%.*se%s", (int)(rest - word), word,
                                rest + has_letter);
    *value = strtod(respelled, &end);
    return end == respelled + length && isfinite(*value);
}

bool parse_real(const char *word, double *value)
{
    char *rest = NULL;
    *value = strtod(word, &rest);
    // strtod also takes blanks, hexadecimal numbers and "nan(...)".
    if (rest == word || strpbrk(word, " \t\nxX(")) {
        return false;
    }
    if (*rest != '\0') {
        return parse_fortran_real(word, rest, value);
    }
    return isfinite(*value) || !strpbrk(word, "0123456789");
}
