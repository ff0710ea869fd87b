// One line on standard error that says what a tool is doing, if that is a terminal.
#pragma once

#include <stdbool.h>

// Replaces the line's detail, which follows its subject.
void show_progress(const char *format, ...) __attribute__((format(printf, 1, 2)));

// What the following details are about. The text must last while they do; NULL for nothing.
void set_progress_subject(const char *subject);

// For loops: whether the line has stood long enough to be replaced.
bool progress_is_due(void);

// Call it before printing anything else.
void clear_progress(void);
