#include "common/input.h"

#include "common/fill.h"
#include "common/matrix_market.h"
#include "common/numbers.h"
#include "common/progress.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _OPENMP
#include <omp.h>
#endif

typedef struct {
    const char *prefix;
    bool (*apply)(sparse_matrix *a, failure *why);
    bool renumbers;
} modifier;

// The one that the name starts with, or NULL.
static const modifier *find_modifier(const char *name)
{
    static const modifier modifiers[] = {{"squared:", fill_to_square, false},
                                         {"lu:", fill_to_complete_factors, true}};
    for (size_t k = 0; k < sizeof modifiers / sizeof *modifiers; k++) {
        if (strncmp(name, modifiers[k].prefix, strlen(modifiers[k].prefix)) == 0) {
            return &modifiers[k];
        }
    }
    return NULL;
}

static const char *source_of(const char *name)
{
    const modifier *first = find_modifier(name);
    return first ? source_of(name + strlen(first->prefix)) : name;
}

bool input_is_renumbered(const char *name)
{
    const modifier *first = find_modifier(name);
    return first && (first->renumbers || input_is_renumbered(name + strlen(first->prefix)));
}

bool apply_modifiers(const char *name, sparse_matrix *a, failure *why)
{
    const modifier *first = find_modifier(name);
    if (!first) {
        return true;
    }
    show_progress("filling");
    if (!apply_modifiers(name + strlen(first->prefix), a, why) || !first->apply(a, why)) {
        matrix_destroy(a);
        return false;
    }
    return true;
}

bool load_source(const char *name, sparse_matrix *a, failure *why)
{
    const char *source = source_of(name);
    if (is_generator(source)) {
        show_progress("generating");
        return generate_matrix(source, a, why);
    }
    if (!read_matrix_market(source, a, why)) {
        return false;
    }
    if (a->rows == a->cols && a->rows > 0) {
        return true;
    }
    describe_failure(why, "the matrix is %d x %d; it must be square and not empty", a->rows,
                     a->cols);
    matrix_destroy(a);
    return false;
}

bool load_input(const char *name, sparse_matrix *a, failure *why)
{
    return load_source(name, a, why) && apply_modifiers(name, a, why);
}

const char *input_path(const char *name)
{
    const char *source = source_of(name);
    return is_generator(source) ? NULL : source;
}

input_label label_input(const char *name)
{
    const char *source = source_of(name);
    const char *slash = strrchr(source, '/');
    input_label label;
    snprintf(label.text, sizeof label.text, "%.*s%s", (int)(source - name), name,
             slash ? slash + 1 : source);
    return label;
}

// Joins the first `length` characters of `head`, the separator and the tail.
static bool append(input_list *list, const char *head, size_t length, const char *separator,
                   const char *tail, failure *why)
{
    char **names = (char **)realloc((void *)list->names, (list->count + 1) * sizeof *names);
    if (!names) {
        return FAIL(why, "out of host memory");
    }
    list->names = names;
    const size_t size = length + strlen(separator) + strlen(tail) + 1;
    char *name = allocate(size, 1, why);
    if (!name) {
        return false;
    }
    snprintf(name, size, "%.*s%s%s", (int)length, head, separator, tail);
    names[list->count++] = name;
    return true;
}

static int is_matrix_file(const struct dirent *entry)
{
    return entry->d_name[0] != '.' &&
           (ends_with(entry->d_name, ".mtx") || ends_with(entry->d_name, ".mtx.gz"));
}

// A file or folder of the user's that is called "large" hides the set.
static const char *const *find_set(const char *source)
{
    if (strcmp(source, "generated") == 0) {
        return generated_set;
    }
    return strcmp(source, "large") == 0 && access(source, F_OK) != 0 ? large_set : NULL;
}

bool input_list_add(input_list *list, const char *name, failure *why)
{
    bool added = true;
    const char *source = source_of(name);
    const char *const *set = find_set(source);
    if (set) {
        for (; *set; set++) {
            added = added && append(list, name, (size_t)(source - name), "", *set, why);
        }
        return added;
    }
    const size_t length = strlen(name);
    struct dirent **files = NULL;
    const int count = scandir(source, &files, is_matrix_file, alphasort);
    if (count < 0) {
        return append(list, name, length, "", "", why);
    }
    const char *separator = name[length - 1] == '/' ? "" : "/";
    for (int k = 0; k < count; k++) {
        added = added && append(list, name, length, separator, files[k]->d_name, why);
        free(files[k]);
    }
    free((void *)files);
    return count > 0 ? added : FAIL(why, "the folder %s has no .mtx or .mtx.gz file", source);
}

void input_list_destroy(input_list *list)
{
    for (size_t k = 0; k < list->count; k++) {
        free(list->names[k]);
    }
    free((void *)list->names);
    *list = (input_list){0};
}

size_t inputs_at_once(const input_list *list, size_t first)
{
#ifdef _OPENMP
    const size_t threads = (size_t)omp_get_max_threads();
#else
    const size_t threads = 1;
#endif
    const size_t most = threads < MOST_INPUTS_AT_ONCE ? threads : MOST_INPUTS_AT_ONCE;
    return list->count - first < most ? list->count - first : most;
}
