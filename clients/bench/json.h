// Writes JSON objects to standard output, one a line.
#pragma once

// Starts a line's object with its "record" member.
void json_begin(const char *record);
void json_end(void);

// Starts a nested object with its first member.
void json_open(const char *key, const char *first_key, const char *first_text);
void json_close(void);

// NULL, and a number that is not finite, are written as null.
void json_text(const char *key, const char *text);
void json_number(const char *key, double number);
