#include "common/text_file.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

enum { END_OF_FILE = -1, DOS_END_OF_FILE = 0x1a };
enum { NO_BREAK_SPACE_LEAD = 0xc2, NO_BREAK_SPACE = 0xa0 }; // its two bytes in UTF-8

// Converts the next block. Half of a surrogate pair at its end waits for the block after it.
static bool convert_utf16(text_file *file, failure *why)
{
    size_t count = 0;
    const bool read = byte_file_read(&file->bytes, file->utf16 + file->utf16_count,
                                     sizeof file->utf16 - file->utf16_count, &count, why);
    file->utf16_count += count;
    char *from = file->utf16;
    char *to = file->text;
    size_t room = sizeof file->text;
    iconv(file->from_utf16, &from, &file->utf16_count, &to, &room);
    memmove(file->utf16, from, file->utf16_count);
    file->end = sizeof file->text - room;
    const bool stuck = file->end == 0 && file->utf16_count > 0;
    return read && (!stuck || FAIL(why, "damaged UTF-16 text"));
}

static int peek_byte(text_file *file)
{
    if (file->next == file->end && !file->damaged) {
        file->next = 0;
        file->damaged = file->is_utf16
                            ? !convert_utf16(file, &file->damage)
                            : !byte_file_read(&file->bytes, file->text, sizeof file->text,
                                              &file->end, &file->damage);
    }
    return file->next < file->end ? (unsigned char)file->text[file->next] : END_OF_FILE;
}

static int read_byte(text_file *file)
{
    const int byte = peek_byte(file);
    file->next += byte != END_OF_FILE;
    return byte;
}

static bool starts_with(const text_file *file, const char *mark)
{
    return file->end >= strlen(mark) && memcmp(file->text, mark, strlen(mark)) == 0;
}

static bool read_byte_order_mark(text_file *file, failure *why)
{
    static const char utf8_mark[] = "\xef\xbb\xbf";
    file->damaged =
        !byte_file_read(&file->bytes, file->text, sizeof file->utf16, &file->end, &file->damage);
    file->next = starts_with(file, utf8_mark) ? strlen(utf8_mark) : 0;
    file->is_utf16 = starts_with(file, "\xff\xfe") || starts_with(file, "\xfe\xff");
    if (!file->is_utf16) {
        return true;
    }
    memcpy(file->utf16, file->text, file->end);
    file->utf16_count = file->end;
    file->end = 0;
    file->from_utf16 = iconv_open("UTF-8", "UTF-16");
    return (intptr_t)file->from_utf16 != -1 ||
           FAIL(why, "cannot convert UTF-16: %s", strerror(errno));
}

bool text_file_open(text_file *file, const char *path, failure *why)
{
    *file = (text_file){0};
    if (!byte_file_open(&file->bytes, path, why)) {
        return false;
    }
    if (!read_byte_order_mark(file, why)) {
        byte_file_close(&file->bytes);
        return false;
    }
    return true;
}

void text_file_close(text_file *file)
{
    if (file->is_utf16) {
        iconv_close(file->from_utf16);
    }
    byte_file_close(&file->bytes);
}

// Every kind of line end comes back as '\n', and every kind of blank as ' '.
static int read_character(text_file *file)
{
    int c = read_byte(file);
    if ((c == '\r' && peek_byte(file) == '\n') ||
        (c == NO_BREAK_SPACE_LEAD && peek_byte(file) == NO_BREAK_SPACE)) {
        c = read_byte(file);
    }
    if (c == '\t' || c == '\f' || c == '\v' || c == DOS_END_OF_FILE || c == NO_BREAK_SPACE) {
        return ' ';
    }
    return c == '\r' ? '\n' : c;
}

// `c` is the word's first character, and then the one after the word.
static bool read_word(text_file *file, int *c, failure *why)
{
    file->word_count += file->word_count < MOST_WORDS;
    char *word = file->words[file->word_count - 1];
    int length = 0;
    while (*c != ' ' && *c != '\n' && *c != END_OF_FILE) {
        if (length == LONGEST_WORD) {
            word[length] = '\0';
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
            return !file->damaged || FAIL(why, "line %lld: %s", file->line, file->damage.text);
        }
    }
    return true;
}
