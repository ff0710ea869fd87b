// The bytes of a file, which are decompressed if it is gzip.
#pragma once

#include "common/failure.h"

#include <stdio.h>
#include <zlib.h>

typedef struct {
    FILE *stream;
    enum { BYTES_PLAIN, BYTES_IN_GZIP, BYTES_AFTER_GZIP } state;
    z_stream inflater; // its input is what is left of `stored`, in a plain file too
    unsigned char stored[1U << 14U];
} byte_file;

// The file must stay where it is. Close it only after a success.
bool byte_file_open(byte_file *file, const char *path, failure *why);
void byte_file_close(byte_file *file);

// Gives fewer bytes than there is room for only at the file's end, or with a failure.
bool byte_file_read(byte_file *file, void *bytes, size_t room, size_t *count, failure *why);
