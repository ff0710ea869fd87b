#define _XOPEN_SOURCE 700 // for realpath

#include "common/output_file.h"

#include "common/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const char *path, failure *why)
{
    return FAIL(why, "cannot write %s: %s", path, strerror(errno));
}

static const char *last_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// The path of `name` in the folder that holds `path`. The caller frees it.
static char *path_beside(const char *path, const char *name)
{
    const int folder_length = (int)(last_name(path) - path);
    const size_t size = (size_t)folder_length + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined) {
        snprintf(joined, size, "%.*s%s", folder_length, path, name);
    }
    return joined;
}

static bool is_same_node(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// Paths such as /dev/stdout and /dev/fd/3 can lead to a regular file that a rename would not reach.
static bool is_written_in_place(const char *path)
{
    struct stat file;
    struct stat standard_output;
    return stat(path, &file) == 0 &&
           (!S_ISREG(file.st_mode) || file.st_nlink == 0 ||
            (fstat(STDOUT_FILENO, &standard_output) == 0 && is_same_node(&file, &standard_output)));
}

static mode_t new_file_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666U & ~mask;
}

// Returns the descriptor, or -1. A file that is there keeps its permissions, and must allow
// writing.
static int create_temporary(output_file *file)
{
    struct stat old;
    const bool exists = lstat(file->path, &old) == 0;
    if (exists ? access(file->path, W_OK) != 0 || stat(file->path, &old) != 0
               : errno != ENOENT || *file->path == '\0') {
        return -1;
    }
    file->target = exists ? realpath(file->path, NULL) : strdup(file->path);
    char *name = file->target ? path_beside(file->target, ".baton-XXXXXX") : NULL;
    const int descriptor = name ? mkstemp(name) : -1;
    if (descriptor < 0) {
        free(name);
        return -1;
    }
    file->temporary = name;
    (void)fchmod(descriptor, exists ? old.st_mode & 0777U : new_file_mode()); // FAT has none
    return descriptor;
}

bool output_file_open(output_file *file, const char *path, failure *why)
{
    *file = (output_file){.path = path};
    file->descriptor =
        is_written_in_place(path) ? open(path, O_WRONLY | O_TRUNC) : create_temporary(file);
    if (file->descriptor < 0) {
        return cannot_write(path, why);
    }
    file->stream = gzdopen(file->descriptor, ends_with(path, ".gz") ? "wb" : "wbT");
    if (!file->stream) {
        close(file->descriptor);
        return FAIL(why, "out of host memory");
    }
    return true;
}

// Without the fsync, a crash of the machine after the rename could leave an empty file.
bool output_file_finish(output_file *file, failure *why)
{
    if (gzflush(file->stream, Z_FINISH) != Z_OK ||
        (file->temporary && fsync(file->descriptor) != 0)) {
        return cannot_write(file->path, why);
    }
    const int closed = gzclose(file->stream);
    file->stream = NULL;
    return closed == Z_OK || cannot_write(file->path, why);
}

bool output_file_commit(output_file *file, failure *why)
{
    if (file->temporary && rename(file->temporary, file->target) != 0) {
        return cannot_write(file->path, why);
    }
    free(file->temporary);
    file->temporary = NULL;
    return true;
}

void output_file_destroy(output_file *file)
{
    if (file->stream) {
        gzclose(file->stream);
    }
    if (file->temporary) {
        unlink(file->temporary);
    }
    free(file->temporary);
    free(file->target);
    *file = (output_file){0};
}

bool can_write(const char *path, failure *why)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return cannot_write(path, why);
    }
    if (is_written_in_place(path)) { // opening and closing a pipe would end its reader
        return access(path, W_OK) == 0 || cannot_write(path, why);
    }
    output_file file;
    const bool opened = output_file_open(&file, path, why);
    output_file_destroy(&file);
    return opened;
}

static bool stat_folder(const char *path, struct stat *status)
{
    char *folder = path_beside(path, ".");
    const bool found = folder && stat(folder, status) == 0;
    free(folder);
    return found;
}

bool is_same_file(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    if (stat(path, &a) == 0) {
        return S_ISREG(a.st_mode) && stat(other, &b) == 0 && is_same_node(&a, &b);
    }
    return strcmp(last_name(path), last_name(other)) == 0 && stat_folder(path, &a) &&
           stat_folder(other, &b) && is_same_node(&a, &b);
}
