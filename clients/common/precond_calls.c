#include "common/precond_calls.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool is_option_word(const char *operand)
{
    const size_t name = strspn(operand, "abcdefghijklmnopqrstuvwxyz_");
    return name > 0 && operand[name] == '=' && access(operand, F_OK) != 0;
}

bool add_words(option_words *words, const char *text, failure *why)
{
    const size_t used = strlen(words->text);
    const size_t room = sizeof words->text - used;
    return (size_t)snprintf(words->text + used, room, used > 0 ? " %s" : "%s", text) < room ||
           FAIL(why, "the preconditioner's options are too long");
}

static bool refuses(const char *text)
{
    baton_precond *empty = NULL;
    const int status = baton_precond_create(&empty, &(baton_matrix){0}, text, NULL);
    baton_precond_destroy(empty);
    return status == BATON_INVALID_INPUT;
}

// What it refuses even without words is an environment variable, which the run will name.
bool check_words(const char *text, failure *why)
{
    return text[0] == '\0' || refuses("") || !refuses(text) || FAIL(why, "%s", baton_last_error());
}

bool precond_succeeded(int status, failure *why)
{
    return status == BATON_SUCCESS || FAIL(why, "%s", baton_last_error());
}

baton_matrix precond_matrix(const device_matrix *a)
{
    static const baton_type types[TYPE_COUNT] = {BATON_FLOAT, BATON_DOUBLE, BATON_FLOAT_COMPLEX,
                                                 BATON_DOUBLE_COMPLEX};
    return (baton_matrix){.rows = a->rows,
                          .row_starts = a->row_ptr,
                          .columns = a->col_ind,
                          .values = a->values,
                          .type = types[a->type],
                          .block_size = a->block,
                          .column_major_blocks = a->column_major};
}
