#include "common/input.h"

#include "common/generators.h"
#include "common/matrix_market.h"
#include "common/numbers.h"
#include "common/progress.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool load_input(const char *name, sparse_matrix *a, failure *why)
{
    if (is_generator(name)) {
        show_progress("generating");
        return generate_pattern(name, a, why);
    }
    if (!read_matrix_market(name, a, why)) {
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

const char *input_path(const char *name)
{
    return is_generator(name) ? NULL : name;
}

static bool append(input_list *list, const char *folder, const char *name, failure *why)
{
    char **names = (char **)realloc((void *)list->names, (list->count + 1) * sizeof *names);
    if (!names) {
        return FAIL(why, "out of host memory");
    }
    list->names = names;
    const size_t length = strlen(folder);
    const size_t size = length + strlen(name) + 2;
    char *path = allocate(size, 1, why);
    if (!path) {
        return false;
    }
    snprintf(path, size, "%s%s%s", folder, length > 0 && folder[length - 1] != '/' ? "/" : "",
             name);
    names[list->count++] = path;
    return true;
}

static int is_matrix_file(const struct dirent *entry)
{
    return entry->d_name[0] != '.' &&
           (ends_with(entry->d_name, ".mtx") || ends_with(entry->d_name, ".mtx.gz"));
}

bool input_list_add(input_list *list, const char *name, failure *why)
{
    bool added = true;
    if (strcmp(name, "generated") == 0) {
        for (const char *const *member = generated_set; *member; member++) {
            added = added && append(list, "", *member, why);
        }
        return added;
    }
    struct dirent **files = NULL;
    const int count = scandir(name, &files, is_matrix_file, alphasort);
    if (count < 0) {
        return append(list, "", name, why);
    }
    for (int k = 0; k < count; k++) {
        added = added && append(list, name, files[k]->d_name, why);
        free(files[k]);
    }
    free((void *)files);
    return count > 0 ? added : FAIL(why, "the folder %s has no .mtx or .mtx.gz file", name);
}

void input_list_destroy(input_list *list)
{
    for (size_t k = 0; k < list->count; k++) {
        free(list->names[k]);
    }
    free((void *)list->names);
    *list = (input_list){0};
}
