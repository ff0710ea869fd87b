#include "common/generators.h"

#include "common/arguments.h"
#include "common/generators/mesh.h"
#include "common/generators/patterns.h"
#include "common/generators/stencils.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

const char *const generated_set[] = {"chain:20000",  "band:20000:32", "lev:32:2000", "lev:1024:500",
                                     "lev:65536:32", "s5:1024",       "s7:64",       "s7:128",
                                     "s27:48",       "s27:96",        NULL};

const char *const large_set[] = {"poisson5:1024",
                                 "poisson7:128",
                                 "triangles:1000000:rcm",
                                 "triangles:1000000:morton",
                                 "tetrahedra:500000:rcm",
                                 "tetrahedra:500000:morton",
                                 NULL};

typedef enum { BAND, LEVELS, STAR, BOX, ANISOTROPIC, WIND, VORTEX, MESH } family;

// What follows the size.
typedef enum { NOTHING, COUNT, AMOUNT, NUMBERING } parameter_kind;

typedef struct {
    const char *usage;
    family family;
    int dimension;
    parameter_kind parameter;
} generator;

static const generator generators[] = {
    {"chain:N", BAND, 1, NOTHING},
    {"band:N:W", BAND, 1, COUNT},
    {"lev:W:D", LEVELS, 1, COUNT},
    {"s5:N", STAR, 2, NOTHING},
    {"s7:N", STAR, 3, NOTHING},
    {"s27:N", BOX, 3, NOTHING},
    {"poisson5:N", ANISOTROPIC, 2, NOTHING},
    {"poisson7:N", ANISOTROPIC, 3, NOTHING},
    {"aniso5:N:R", ANISOTROPIC, 2, AMOUNT},
    {"aniso7:N:R", ANISOTROPIC, 3, AMOUNT},
    {"wind5:N:P", WIND, 2, AMOUNT},
    {"wind7:N:P", WIND, 3, AMOUNT},
    {"vortex5:N:P", VORTEX, 2, AMOUNT},
    {"vortex7:N:P", VORTEX, 3, AMOUNT},
    {"triangles:N:ORDER", MESH, 2, NUMBERING},
    {"tetrahedra:N:ORDER", MESH, 3, NUMBERING},
};

typedef struct {
    int size;
    int count;
    double amount;
    int numbering;
} parameters;

static const generator *find_generator(const char *name)
{
    for (size_t k = 0; k < sizeof generators / sizeof *generators; k++) {
        const char *usage = generators[k].usage;
        if (strncmp(name, usage, strcspn(usage, ":") + 1) == 0) {
            return &generators[k];
        }
    }
    return NULL;
}

bool is_generator(const char *name)
{
    return find_generator(name) != NULL;
}

// `text` follows the name's first colon.
static bool parse_parameters(const generator *g, const char *text, parameters *p, failure *why)
{
    static const char *const numberings[] = {"rcm", "morton", NULL};
    const size_t length = g->parameter == NOTHING ? strlen(text) : strcspn(text, ":");
    const char *second = text + length + (text[length] == ':');
    char first[sizeof why->text];
    snprintf(first, sizeof first, "%.*s", (int)length, text);
    return parse_count(first, 1, INT_MAX - 1, &p->size, why) &&
           (g->parameter != COUNT || parse_count(second, 1, INT_MAX - 1, &p->count, why)) &&
           (g->parameter != AMOUNT || parse_amount(second, &p->amount, why)) &&
           (g->parameter != NUMBERING || parse_choice(second, numberings, &p->numbering, why));
}

static bool generate(const generator *g, parameters p, sparse_matrix *a, failure *why)
{
    const int n = p.size;
    switch (g->family) {
    case BAND:
        return generate_grid((grid){{n, 1, 1}, p.count, false}, 2.0 * p.count + 1, a, why);
    case LEVELS:
        return generate_levels(n, p.count, a, why);
    case STAR:
        return generate_star(g->dimension, n, a, why);
    case BOX:
        return generate_grid((grid){{n, n, n}, 1, true}, 27, a, why);
    case ANISOTROPIC:
        return generate_stencil(&(stencil){g->dimension, n, p.amount, 0, false}, a, why);
    case MESH:
        return generate_mesh(g->dimension, n, (mesh_numbering)p.numbering, a, why);
    default:
        return generate_stencil(&(stencil){g->dimension, n, 1, p.amount, g->family == VORTEX}, a,
                                why);
    }
}

bool generate_matrix(const char *name, sparse_matrix *a, failure *why)
{
    *a = (sparse_matrix){0};
    const generator *g = find_generator(name);
    if (!g) {
        return FAIL(why, "no such generator");
    }
    parameters p = {.count = 1, .amount = 1}; // for the names without a second parameter
    if (!parse_parameters(g, strchr(name, ':') + 1, &p, why)) {
        return FAIL(why, "expected %s, but %s", g->usage, why->text);
    }
    if (!generate(g, p, a, why)) {
        matrix_destroy(a);
        return false;
    }
    return true;
}
