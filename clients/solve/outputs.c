#include "solve/outputs.h"

#include "common/matrix_output.h"
#include "common/output_file.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int count;
    part_file files[MOST_PARTS];
    char paths[MOST_PARTS][PATH_MAX + 1]; // one that is cut short is still too long to open
} factor_files;

static void add_factor(factor_files *f, const char *prefix, char letter, matrix_part part)
{
    snprintf(f->paths[f->count], sizeof *f->paths, "%s-%c.mtx", prefix, letter);
    f->files[f->count] = (part_file){f->paths[f->count], part};
    f->count++;
}

static void list_factors(const char *prefix, preconditioner_kind kind, factor_files *f)
{
    f->count = 0;
    add_factor(f, prefix, 'L', kind == PRECONDITIONER_IC0 ? PART_LOWER : PART_UNIT_LOWER);
    if (kind == PRECONDITIONER_ILU0) {
        add_factor(f, prefix, 'U', PART_UPPER);
    } else if (kind == PRECONDITIONER_ILDLT0) {
        add_factor(f, prefix, 'D', PART_DIAGONAL);
    }
}

// `solution` is a path that this one must differ from too, or NULL.
static bool check_output(const solve_settings *s, const char *path, const char *solution,
                         failure *why)
{
    const struct {
        const char *path;
        const char *role;
    } others[] = {{input_path(s->inputs.names[0]), "the matrix"},
                  {s->solver.rhs, "--rhs"},
                  {getenv("BATON_COSTS"), "BATON_COSTS"},
                  {solution, "--solution"}};
    for (size_t k = 0; k < sizeof others / sizeof *others; k++) {
        if (others[k].path && is_same_file(path, others[k].path)) {
            return FAIL(why, "%s is also the file of %s; choose another name", path,
                        others[k].role);
        }
    }
    return can_write(path, why);
}

bool check_outputs(const solve_settings *s, failure *why)
{
    if (s->solution && !check_output(s, s->solution, NULL, why)) {
        return FAIL(why, "--solution: %s", why->text);
    }
    factor_files factors = {0};
    if (s->solver.factors) {
        list_factors(s->solver.factors, s->solver.preconditioner, &factors);
    }
    for (int k = 0; k < factors.count; k++) {
        if (!check_output(s, factors.paths[k], s->solution, why)) {
            return FAIL(why, "--factors: %s", why->text);
        }
    }
    return true;
}

bool write_factors(const device_system *s, const char *prefix, failure *why)
{
    factor_files list;
    list_factors(prefix, s->kind, &list);
    sparse_matrix factors;
    const bool written = system_download_factors(s, &factors, why) &&
                         write_matrix_parts(&factors, list.files, list.count, why);
    matrix_destroy(&factors);
    return written || FAIL(why, "--factors: %s", why->text);
}
