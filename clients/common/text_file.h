// Splits a text file, plain or gzip, into lines of words. Takes LF, CRLF and CR line ends, and
// UTF-8 or UTF-16.
#pragma once

#include "common/failure.h"

#include <zlib.h>

enum { MOST_WORDS = 6, LONGEST_WORD = 1023 };

typedef struct {
    gzFile stream;
    enum { ENCODING_BYTES, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } encoding;
    const char *other_kind; // what the first bytes suggest instead of text, and what to do; or NULL
    bool after_carriage_return;
    long long line; // of the words, from 1
    int word_count; // 0 at the end of the file; words beyond MOST_WORDS are dropped
    char words[MOST_WORDS][LONGEST_WORD + 1];
} text_file;

bool text_file_open(text_file *file, const char *path, failure *why);
void text_file_close(text_file *file);

// Reads the next line that has a word. A comment runs from a word that starts with '%'.
bool text_file_next(text_file *file, bool skip_comments, failure *why);
