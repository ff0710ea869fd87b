// The preconditioner object as both tools call it.
#pragma once

#include "common/device.h"

#include <baton/precond.h>

// The object's name=value words. Of two with one name, the later counts.
typedef struct {
    char text[400];
} option_words;

// Whether a command-line operand is such a word. A file of that name is not.
bool is_option_word(const char *operand);

bool add_words(option_words *words, const char *text, failure *why);

// Lets the library refuse a wrong word before any matrix is read.
bool check_words(const char *text, failure *why);

bool precond_succeeded(int status, failure *why);

// On cpu and emu the object has a runtime of its own, which knows none of the tool's streams.
static inline void *precond_stream(const device *d)
{
    return IS_GPU_BUILD ? d->stream : NULL;
}

baton_matrix precond_matrix(const device_matrix *a);
