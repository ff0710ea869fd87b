#include "support/options.h"

typedef struct factor factor;

enum { SLOTS = MOST_FACTORS * MOST_LEVELS };

static void add_factor(sweep *s, int *variable, const int *values, int count, bool crossed)
{
    for (int f = 0; f < s->count; ++f) {
        if (s->factors[f].variable == variable) {
            return;
        }
    }
    EXPECT(s->count < MOST_FACTORS && count > 0 && count <= MOST_LEVELS);
    factor *added = &s->factors[s->count++];
    *added = (factor){.variable = variable, .count = count, .crossed = crossed};
    for (int level = 0; level < count; ++level) {
        added->values[level] = values != NULL ? values[level] : level;
    }
    *variable = added->values[0];
}

void cross(sweep *s, int *variable, int count)
{
    add_factor(s, variable, NULL, count, true);
}

void cross_values(sweep *s, int *variable, const int *values, int count)
{
    add_factor(s, variable, values, count, true);
}

void mix(sweep *s, int *variable, int count)
{
    add_factor(s, variable, NULL, count, false);
}

void mix_values(sweep *s, int *variable, const int *values, int count)
{
    add_factor(s, variable, values, count, false);
}

void hold(sweep *s, int *variable, int value)
{
    cross_values(s, variable, &value, 1);
}

void cross_values_if_large(sweep *s, int *variable, const int *values, int count)
{
    add_factor(s, variable, values, count, by_size(false, true));
}

void cross_if_large(sweep *s, int *variable, int count)
{
    cross_values_if_large(s, variable, NULL, count);
}

static bool *met(const sweep *s, int f, int level, int g, int other_level)
{
    return &s->met[(f * MOST_LEVELS + level) * SLOTS + g * MOST_LEVELS + other_level];
}

// Sets the crossed factors from the step's number. False once that is past the last combination.
static bool start_combination(sweep *s)
{
    int rest = s->steps;
    for (factor *f = s->factors + s->count; f-- > s->factors;) {
        f->level = f->crossed ? rest % f->count : -1;
        rest /= f->crossed ? f->count : 1;
    }
    return rest == 0;
}

static bool start_with_unmet(sweep *s, int f, int g)
{
    for (int pair = 0; pair < s->factors[f].count * s->factors[g].count; ++pair) {
        const int level = pair / s->factors[g].count;
        const int other_level = pair % s->factors[g].count;
        if (!*met(s, f, level, g, other_level)) {
            s->factors[f].level = level;
            s->factors[g].level = other_level;
            return true;
        }
    }
    return false;
}

static bool start_pair(sweep *s)
{
    for (int f = 0; f < s->count; ++f) {
        s->factors[f].level = -1;
    }
    for (int f = 0; f < s->count; ++f) {
        for (int g = 0; g < f; ++g) {
            if (start_with_unmet(s, f, g)) {
                return true;
            }
        }
    }
    return false;
}

// The level that meets the most chosen levels for the first time.
static int best_level(const sweep *s, int f)
{
    const int count = s->factors[f].count;
    const int first = random_below(count);
    int best = first;
    int best_gain = 0;
    for (int k = 0; k < count; ++k) {
        const int level = (first + k) % count;
        int gain = 0;
        for (int g = 0; g < s->count; ++g) {
            gain += s->factors[g].level >= 0 && !*met(s, f, level, g, s->factors[g].level);
        }
        if (gain > best_gain) {
            best = level;
            best_gain = gain;
        }
    }
    return best;
}

bool sweep_next(sweep *s)
{
    if (s->met == NULL) {
        s->met = host_alloc((size_t)SLOTS * s->count * MOST_LEVELS, sizeof *s->met);
        s->scope = scope_open();
    }
    scope_close(s->scope);
    if (!start_combination(s) && !(s->all_pairs && start_pair(s))) {
        return false;
    }
    for (int f = 0; f < s->count; ++f) {
        if (s->factors[f].level < 0) {
            s->factors[f].level = best_level(s, f);
        }
    }
    for (int f = 0; f < s->count; ++f) {
        *s->factors[f].variable = s->factors[f].values[s->factors[f].level];
        for (int g = 0; g < s->count; ++g) {
            *met(s, f, s->factors[f].level, g, s->factors[g].level) = true;
        }
    }
    ++s->steps;
    return true;
}
