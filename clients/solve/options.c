#include "solve/options.h"

#include <stdio.h>

static bool add_number(option_words *words, const char *name, double value, failure *why)
{
    char word[64];
    snprintf(word, sizeof word, "%s=%.17g", name, value);
    return add_words(words, word, why);
}

bool words_for_object(const solver_options *o, option_words *words, failure *why)
{
    static const char *const meanings[] = {
        [PRECONDITIONER_IC0] = "kind=ic ordering=natural matching=off",
        [PRECONDITIONER_ILU0] = "kind=ilu ordering=natural matching=off shift=0",
        [PRECONDITIONER_ILDLT0] = "kind=ildlt ordering=natural matching=off shift=0",
        [PRECONDITIONER_JACOBI] = "",
        [PRECONDITIONER_AUTO] = ""};
    *words = (option_words){0};
    return add_words(words, meanings[o->preconditioner], why) &&
           (!o->fixed_shift || (add_number(words, "shift", o->shift, why) &&
                                add_words(words, "negative_pivots=mirror", why))) &&
           (o->boost == 0 || add_number(words, "boost", o->boost, why)) &&
           (o->words.text[0] == '\0' || add_words(words, o->words.text, why));
}

const char *method_name(krylov_method method)
{
    static const char *const names[] = {"CG", "BiCGStab", "GMRES", "auto"};
    return names[method];
}
