#include "common/numbers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_sign(const char *text)
{
    return text + (*text == '+' || *text == '-');
}

static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9') {
        count++;
    }
    return count;
}

bool spells(const char *text, const char *lower_case)
{
    for (; *text && *lower_case; text++, lower_case++) {
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower_case) {
            return false;
        }
    }
    return *text == *lower_case;
}

bool ends_with(const char *text, const char *lower_case)
{
    const size_t length = strlen(lower_case);
    return strlen(text) > length && spells(text + strlen(text) - length, lower_case);
}

bool parse_integer(const char *word, int64_t *value)
{
    const char *digits = skip_sign(word);
    const size_t count = count_digits(digits);
    if (count == 0 || digits[count] != '\0') {
        return false;
    }
    *value = strtoll(word, NULL, 10);
    return true;
}

static bool parse_exponent(const char *text, bool after_point, int64_t *exponent)
{
    *exponent = 0;
    if (*text == '\0') {
        return true;
    }
    if (strchr("eEdDqQ", *text)) {
        return parse_integer(text + 1, exponent);
    }
    // Fortran drops the letter to make room for a third digit.
    return after_point && strlen(text) == 4 && parse_integer(text, exponent);
}

static bool parse_special(const char *word, double *value)
{
    const char *name = skip_sign(word);
    const bool infinite = spells(name, "inf") || spells(name, "infinity");
    *value = copysign(infinite ? INFINITY : NAN, *word == '-' ? -1 : 1);
    return infinite || spells(name, "nan");
}

bool parse_real(const char *word, double *value)
{
    enum { MOST_DIGITS = 1024, FAR_OUT_OF_RANGE = 100000 };
    const char *whole = skip_sign(word);
    const size_t whole_count = count_digits(whole);
    const bool has_point = whole[whole_count] == '.';
    const char *fraction = whole + whole_count + has_point;
    const size_t fraction_count = count_digits(fraction);
    if (whole_count + fraction_count == 0) {
        return parse_special(word, value);
    }
    int64_t exponent = 0;
    if (whole_count + fraction_count > MOST_DIGITS ||
        !parse_exponent(fraction + fraction_count, has_point, &exponent)) {
        return false;
    }
    exponent = (int64_t)fmax(-FAR_OUT_OF_RANGE, fmin(FAR_OUT_OF_RANGE, (double)exponent));

    // Only the decimal point depends on the locale, so strtod gets the number without one.
    char plain[MOST_DIGITS + 16];
    const size_t head = (size_t)(whole - word) + whole_count;
    memcpy(plain, word, head);
    memcpy(plain + head, fraction, fraction_count);
    snprintf(plain + head + fraction_count, sizeof plain - head - fraction_count, "e%d",
             (int)exponent - (int)fraction_count);
    *value = strtod(plain, NULL);
    return isfinite(*value);
}
