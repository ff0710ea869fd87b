#include "solve/outputs.h"

#include "common/matrix_output.h"
#include "common/output_file.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char text[PATH_MAX + 1]; // one that is cut short is still too long to open
} factor_path;

// An output is compared with the files before it.
enum { MATRIX_FILE, RHS_FILE, COSTS_FILE, SOLUTION_FILE, HISTORY_FILE, FACTOR_FILE, COPY_FILE };

static bool check_output(const solve_settings *s, const char *path, int which, failure *why)
{
    static const char *const roles[] = {"the matrix", "--rhs",     "BATON_COSTS",   "--solution",
                                        "--history",  "--factors", "--write-matrix"};
    const char *const paths[] = {input_path(s->inputs.names[0]),
                                 s->solver.rhs,
                                 getenv("BATON_COSTS"),
                                 s->solution,
                                 s->history,
                                 NULL};
    for (int k = 0; path && k < which; k++) {
        if (paths[k] && is_same_file(path, paths[k])) {
            return FAIL(why, "%s: %s is also the file of %s; choose another name", roles[which],
                        path, roles[k]);
        }
    }
    return !path || can_write(path, why) || FAIL(why, "%s: %s", roles[which], why->text);
}

static bool name_factors(const solve_settings *s, const char *letters, factor_path *paths,
                         failure *why)
{
    for (int k = 0; letters[k]; k++) {
        snprintf(paths[k].text, sizeof paths[k].text, "%s-%c.mtx", s->solver.factors, letters[k]);
        if (!check_output(s, paths[k].text, FACTOR_FILE, why)) {
            return false;
        }
    }
    return true;
}

bool check_outputs(const solve_settings *s, failure *why)
{
    const preconditioner_kind kind = s->solver.preconditioner;
    const char *letters = kind == PRECONDITIONER_ILU0     ? "LU"
                          : kind == PRECONDITIONER_ILDLT0 ? "LD"
                                                          : "L";
    factor_path paths[MOST_EXPORTS];
    return check_output(s, s->solution, SOLUTION_FILE, why) &&
           check_output(s, s->history, HISTORY_FILE, why) &&
           check_output(s, s->matrix_copy, COPY_FILE, why) &&
           (!s->solver.factors || name_factors(s, letters, paths, why));
}

bool write_factors(const solve_settings *s, const exported_factors *factors, failure *why)
{
    _Static_assert((int)MOST_EXPORTS <= (int)MOST_MATRIX_FILES, "they are replaced together");
    factor_path paths[MOST_EXPORTS];
    matrix_file files[MOST_EXPORTS];
    int count = 0;
    for (; factors->letters[count]; count++) {
        files[count] = (matrix_file){paths[count].text, &factors->matrices[count]};
    }
    return name_factors(s, factors->letters, paths, why) &&
           (write_matrices(files, count, why) || FAIL(why, "--factors: %s", why->text));
}
