// Splits a text file, plain or gzip, into lines of words. Takes LF, CRLF and CR line ends.
#pragma once

#include "common/byte_file.h"

#include <iconv.h>

#define ACCEPTED_TEXT "UTF-8, or UTF-16 with a byte-order mark, either plain or in gzip"

enum { MOST_WORDS = 6, LONGEST_WORD = 1023, TEXT_BLOCK = 4096 };

typedef struct {
    byte_file bytes;
    bool damaged; // the text ends early, for the cause in `damage`
    failure damage;
    bool is_utf16;
    iconv_t from_utf16;
    char utf16[TEXT_BLOCK / 2]; // read and not yet converted
    size_t utf16_count;
    char text[TEXT_BLOCK]; // UTF-8, of which [next, end) is not yet split
    size_t next;
    size_t end;
    long long line; // of the words, from 1
    int word_count; // 0 at the end of the file; words beyond MOST_WORDS are dropped
    char words[MOST_WORDS][LONGEST_WORD + 1];
} text_file;

// The file must stay where it is. Close it only after a success.
bool text_file_open(text_file *file, const char *path, failure *why);
void text_file_close(text_file *file);

// Reads the next line that has a word. A comment runs from a word that starts with '%'.
bool text_file_next(text_file *file, bool skip_comments, failure *why);
