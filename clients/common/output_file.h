// A file that replaces the one of its name only once it is whole. It is written in the same folder
// under a temporary name, then renamed. A device, a pipe or the standard output is written in
// place.
#pragma once

#include "common/failure.h"

#include <zlib.h>

typedef struct {
    const char *path;
    gzFile stream; // compresses if the path ends in .gz
    int descriptor;
    char *target;    // the path without symbolic links; NULL where the file is written in place
    char *temporary; // NULL unless that file exists
} output_file;

// Open, write to the stream, finish, commit. Destroy the file after any of these, failed or not.
bool output_file_open(output_file *file, const char *path, failure *why);
bool output_file_finish(output_file *file, failure *why);
bool output_file_commit(output_file *file, failure *why);
void output_file_destroy(output_file *file); // takes a zeroed one too

// Finds a bad path before long work does. Changes no file.
bool can_write(const char *path, failure *why);

// Whether the paths lead to one regular file, or would if it were created.
bool is_same_file(const char *path, const char *other);
