// The library's settings and its log.
#pragma once

#include "support/harness.h"

// Until the scope ends.
void set_environment(const char *name, const char *value);

// Makes these lines the file that BATON_COSTS names, until the scope ends.
void set_costs(const char *lines);

// What the library logs between the two calls. Nothing may fail a test in between.
void begin_log(void);
const char *end_log(void);
