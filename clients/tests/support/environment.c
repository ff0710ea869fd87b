#include "support/environment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *name;
    char *value;
} variable;

static void restore_variable(void *resource)
{
    const variable *old = resource;
    EXPECT((old->value != NULL ? setenv(old->name, old->value, true) : unsetenv(old->name)) == 0);
}

void set_environment(const char *name, const char *value)
{
    variable *old = host_alloc(1, sizeof *old);
    const char *before = getenv(name);
    old->name = name;
    if (before != NULL) {
        old->value = memcpy(host_alloc(strlen(before) + 1, 1), before, strlen(before));
    }
    defer(restore_variable, old);
    EXPECT(setenv(name, value, true) == 0);
}

static void remove_file(void *path)
{
    EXPECT(unlink(path) == 0);
}

void set_costs(const char *lines)
{
    static const char form[] = "/tmp/baton-costs-XXXXXX";
    char *path = memcpy(host_alloc(sizeof form, 1), form, sizeof form);
    const int file = mkstemp(path);
    EXPECT(file >= 0);
    defer(remove_file, path);
    const bool written = write(file, lines, strlen(lines)) == (ssize_t)strlen(lines);
    EXPECT(close(file) == 0 && written);
    set_environment("BATON_COSTS", path);
}

static FILE *log_file;
static int standard_error = -1;

static void restore_standard_error(void *unused)
{
    (void)unused;
    if (standard_error >= 0) {
        (void)dup2(standard_error, STDERR_FILENO);
        (void)close(standard_error);
        standard_error = -1;
    }
}

static void close_file(void *file)
{
    (void)fclose(file);
}

void begin_log(void)
{
    set_environment("BATON_LOG", "1");
    log_file = tmpfile();
    EXPECT(log_file != NULL);
    defer(close_file, log_file);
    defer(restore_standard_error, NULL);
    standard_error = dup(STDERR_FILENO);
    EXPECT(standard_error >= 0 && dup2(fileno(log_file), STDERR_FILENO) >= 0);
}

const char *end_log(void)
{
    enum { MOST_BYTES = 2000 };
    restore_standard_error(NULL);
    set_environment("BATON_LOG", "0");
    char *text = host_alloc(MOST_BYTES + 1, 1);
    EXPECT(pread(fileno(log_file), text, MOST_BYTES, 0) >= 0);
    return text;
}
