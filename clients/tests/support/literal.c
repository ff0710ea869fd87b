#include "support/literal.h"

#include <stdlib.h>
#include <string.h>

size_t set_numbers(number *numbers, const char *text)
{
    size_t count = 0;
    for (text += strspn(text, " .|"); *text != '\0'; text += strspn(text, " .|")) {
        char *end = NULL;
        const double value = strtod(text, &end);
        EXPECT(end != text);
        const bool imaginary = *end == 'i';
        numbers[count++] = imaginary ? make_number(0, value) : value;
        text = end + imaginary;
    }
    return count;
}

static pattern literal_pattern(const char *matrix)
{
    pattern_builder builder = {.rows = 1};
    for (const char *c = matrix; *c != '\0'; ++c) {
        builder.rows += *c == '|';
    }
    const char *word = matrix;
    for (int k = 0; k < builder.rows * builder.rows; ++k) {
        word += strspn(word, " |");
        if (*word != '.') {
            pattern_add(&builder, k / builder.rows, k % builder.rows);
        }
        word += strcspn(word, " |");
    }
    return pattern_finish(&builder, matrix);
}

job *literal_job(const options *o, const char *matrix)
{
    const pattern entries = literal_pattern(matrix);
    job *j = analysed_job(o, &entries);
    EXPECT_EQUAL(set_numbers(j->values, matrix), j->scalars.entries);
    j->alpha = 1;
    for (size_t k = 0; k < j->x.values.instances * j->x.values.count; ++k) {
        j->right_sides[k] = 1;
    }
    return j;
}

void expect_numbers(const job *j, const number *results, const char *text)
{
    number *expected = host_alloc(strlen(text), sizeof *expected);
    const size_t count = set_numbers(expected, text);
    for (size_t k = 0; k < count; ++k) {
        expect_near("result", k, results[k], expected[k],
                    8 * type_roundoff(j->options.type) * magnitude(expected[k]));
    }
}

void expect_solution(job *j, const char *right_sides, const char *solution)
{
    EXPECT_EQUAL(set_numbers(j->right_sides, right_sides),
                 j->x.values.instances * j->x.values.count);
    expect_numbers(j, job_run(j), solution);
}
