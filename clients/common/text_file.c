#include "common/text_file.h"

#include <errno.h>
#include <string.h>

enum { END_OF_FILE = -1, DOS_END_OF_FILE = 0x1a, NO_BREAK_SPACE = 0xa0 };

enum { TAR_MARK_AT = 257, START_BYTES = 264 };

// Files that get mistaken for a matrix in text.
static const char *other_kind_of_file(const unsigned char *start)
{
    static const struct {
        int at;
        int length;
        const char *mark;
        const char *kind;
    } kinds[] = {
        {TAR_MARK_AT, 5, "ustar", "a tar archive; unpack it, and name the .mtx file in it"},
        {0, 4, "PK\3\4", "a zip archive; unpack it, and name the .mtx file in it"},
        {0, 3, "BZh", "compressed with bzip2; decompress it, or use gzip"},
        {0, 5, "\3757zXZ", "compressed with xz; decompress it, or use gzip"},
        {0, 4, "\x28\xb5\x2f\xfd", "compressed with zstd; decompress it, or use gzip"},
        {0, 2, "\x1f\x8b", "compressed twice; decompress it once"},
        {0, 7, "MATLAB ", "a MAT-file; export the matrix as Matrix Market"},
        {0, 4, "\xff\xfe\0\0", "in UTF-32; save it as UTF-8"},
        {0, 4, "\0\0\xfe\xff", "in UTF-32; save it as UTF-8"},
        {0, 23, "version https://git-lfs", "a Git LFS pointer; fetch the file with git lfs pull"},
    };
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        if (memcmp(start + kinds[k].at, kinds[k].mark, (size_t)kinds[k].length) == 0) {
            return kinds[k].kind;
        }
    }
    return NULL;
}

// Without a byte-order mark, UTF-16 shows by the zero half of its first character.
static void read_start(text_file *file)
{
    unsigned char start[START_BYTES];
    memset(start, ' ', sizeof start);
    int count = gzread(file->stream, start, sizeof start);
    int mark = memcmp(start, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (memcmp(start, "\xff\xfe", 2) == 0 || memcmp(start, "\xfe\xff", 2) == 0) {
        mark = 2;
        file->encoding = start[0] == 0xff ? ENCODING_UTF16_LITTLE : ENCODING_UTF16_BIG;
    } else if (memcmp(start, "%\0", 2) == 0 || memcmp(start, "\0%", 2) == 0) {
        file->encoding = start[0] == '%' ? ENCODING_UTF16_LITTLE : ENCODING_UTF16_BIG;
    }
    file->other_kind = other_kind_of_file(start);
    while (count > mark) {
        gzungetc(start[--count], file->stream);
    }
}

bool text_file_open(text_file *file, const char *path, failure *why)
{
    *file = (text_file){.stream = gzopen(path, "rb")};
    if (!file->stream) {
        return FAIL(why, "cannot open: %s", strerror(errno));
    }
    gzbuffer(file->stream, 1U << 17U);
    read_start(file);
    return true;
}

void text_file_close(text_file *file)
{
    gzclose(file->stream);
}

static int read_unit(text_file *file)
{
    const int first = gzgetc(file->stream);
    if (file->encoding == ENCODING_BYTES || first == END_OF_FILE) {
        return first;
    }
    const int second = gzgetc(file->stream);
    if (second == END_OF_FILE) {
        return '?';
    }
    return file->encoding == ENCODING_UTF16_LITTLE ? first + 256 * second : 256 * first + second;
}

// Every kind of line end comes back as '\n', and every kind of blank as ' '.
static int read_character(text_file *file)
{
    int c = read_unit(file);
    if (c == '\n' && file->after_carriage_return) {
        c = read_unit(file);
    }
    file->after_carriage_return = c == '\r';
    if (c == 0xc2 && file->encoding == ENCODING_BYTES) { // UTF-8's lead byte of a no-break space
        c = read_unit(file);
        if (c != NO_BREAK_SPACE) {
            gzungetc(c, file->stream);
            return '?';
        }
    }
    if (c == '\t' || c == '\f' || c == '\v' || c == DOS_END_OF_FILE || c == NO_BREAK_SPACE) {
        return ' ';
    }
    return c == '\r' ? '\n' : c;
}

static bool check_stream(text_file *file, failure *why)
{
    int code = Z_OK;
    const char *text = gzerror(file->stream, &code);
    if (code == Z_OK) {
        return true;
    }
    const char *cause = strrchr(text, ':'); // zlib puts the path first
    return FAIL(why, "line %lld: %s:%s", file->line,
                code == Z_ERRNO ? "cannot read" : "damaged gzip data", cause ? cause + 1 : text);
}

// `c` is the word's first character, and then the one after the word.
static bool read_word(text_file *file, int *c, failure *why)
{
    file->word_count += file->word_count < MOST_WORDS;
    char *word = file->words[file->word_count - 1];
    int length = 0;
    while (*c != ' ' && *c != '\n' && *c != END_OF_FILE) {
        if (length == LONGEST_WORD) {
            return FAIL(why, "line %lld: a word of more than %d characters", file->line, length);
        }
        word[length++] = (char)(*c > ' ' && *c <= '~' ? *c : '?'); // words end up in messages
        *c = read_character(file);
    }
    word[length] = '\0';
    return true;
}

bool text_file_next(text_file *file, bool skip_comments, failure *why)
{
    file->word_count = 0;
    while (file->word_count == 0) {
        bool in_comment = false;
        int c = read_character(file);
        file->line += c != END_OF_FILE || file->line == 0;
        while (c != '\n' && c != END_OF_FILE) {
            in_comment = in_comment || (skip_comments && c == '%');
            if (in_comment || c == ' ') {
                c = read_character(file);
            } else if (!read_word(file, &c, why)) {
                return false;
            }
        }
        if (c == END_OF_FILE) {
            return check_stream(file, why);
        }
    }
    return true;
}
