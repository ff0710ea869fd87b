// The library's settings and its log.
#pragma once

#include "support/harness.h"

// Until the scope ends.
void set_environment(const char *name, const char *value);

// What the library logs between the two calls. Nothing may fail a test in between.
void begin_log(void);
const char *end_log(void);
