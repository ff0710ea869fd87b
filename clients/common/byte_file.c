// This calls inflate, because gzread does not always tell a cut file from a whole one.
#include "common/byte_file.h"

#include <errno.h>
#include <string.h>

// Whether any input is left.
static bool load(byte_file *file)
{
    z_stream *z = &file->inflater;
    if (z->avail_in == 0) {
        z->next_in = file->stored;
        z->avail_in = (uInt)fread(file->stored, 1, sizeof file->stored, file->stream);
    }
    return z->avail_in > 0;
}

// No text starts with this control character. inflate checks the rest of the header.
static bool gzip_follows(byte_file *file)
{
    return load(file) && file->inflater.next_in[0] == 0x1f;
}

bool byte_file_open(byte_file *file, const char *path, failure *why)
{
    enum { GZIP_FORMAT = 16 };
    *file = (byte_file){.stream = fopen(path, "rb")};
    if (!file->stream) {
        return FAIL(why, "cannot open: %s", strerror(errno));
    }
    if (inflateInit2(&file->inflater, MAX_WBITS + GZIP_FORMAT) != Z_OK) {
        fclose(file->stream);
        return FAIL(why, "out of host memory");
    }
    file->state = gzip_follows(file) ? BYTES_IN_GZIP : BYTES_PLAIN;
    return true;
}

void byte_file_close(byte_file *file)
{
    inflateEnd(&file->inflater);
    fclose(file->stream);
}

static void copy(byte_file *file)
{
    z_stream *z = &file->inflater;
    while (z->avail_out > 0 && load(file)) {
        const uInt count = z->avail_in < z->avail_out ? z->avail_in : z->avail_out;
        memcpy(z->next_out, z->next_in, count);
        z->next_in += count;
        z->avail_in -= count;
        z->next_out += count;
        z->avail_out -= count;
    }
}

// Like gzip itself, this joins streams that follow one another, and ignores padding after them.
static bool decompress(byte_file *file, failure *why)
{
    z_stream *z = &file->inflater;
    while (z->avail_out > 0 && file->state == BYTES_IN_GZIP) {
        load(file);
        const int code = inflate(z, Z_NO_FLUSH);
        if (code == Z_STREAM_END) {
            file->state = gzip_follows(file) ? BYTES_IN_GZIP : BYTES_AFTER_GZIP;
            inflateReset(z);
        } else if (code == Z_BUF_ERROR) {
            return FAIL(why, "damaged gzip data: unexpected end of file");
        } else if (code != Z_OK) {
            return FAIL(why, "damaged gzip data: %s", z->msg ? z->msg : zError(code));
        }
    }
    return true;
}

bool byte_file_read(byte_file *file, void *bytes, size_t room, size_t *count, failure *why)
{
    file->inflater.next_out = bytes;
    file->inflater.avail_out = (uInt)room;
    if (file->state == BYTES_PLAIN) {
        copy(file);
    }
    const bool sound = decompress(file, why);
    *count = room - file->inflater.avail_out;
    return ferror(file->stream) ? FAIL(why, "cannot read: %s", strerror(errno)) : sound;
}
