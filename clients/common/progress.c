#include "common/progress.h"

#include "common/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#ifdef _OPENMP
#include <omp.h>
#endif

static struct {
    enum { UNKNOWN, WANTED, UNWANTED } state;
    const char *subject;
    bool visible;
    double shown_at;
} line;

static bool is_wanted(void)
{
#ifdef _OPENMP
    if (omp_in_parallel()) { // threads would share the one line
        return false;
    }
#endif
    if (line.state == UNKNOWN) {
        const char *kind = getenv("TERM");
        const bool dumb = kind && strcmp(kind, "dumb") == 0;
        line.state = isatty(STDERR_FILENO) && !dumb ? WANTED : UNWANTED;
    }
    return line.state == WANTED;
}

// A line that wrapped could not be erased.
static int usable_columns(void)
{
    struct winsize size;
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return (known ? size.ws_col : 80) - 1;
}

void show_progress(const char *format, ...)
{
    if (!is_wanted()) {
        return;
    }
    char detail[128];
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    snprintf(text, sizeof text, "%.100s%s%s", line.subject ? line.subject : "",
             line.subject ? ": " : "", detail);
    fprintf(stderr, "\r\033[K%.*s", usable_columns(), text);
    line.visible = true;
    line.shown_at = wall_seconds();
}

void set_progress_subject(const char *subject)
{
    const char *slash = subject ? strrchr(subject, '/') : NULL;
    line.subject = slash ? slash + 1 : subject;
}

bool progress_is_due(void)
{
    const double interval = 0.1;
    return is_wanted() && wall_seconds() - line.shown_at >= interval;
}

void clear_progress(void)
{
    if (line.visible) {
        fputs("\r\033[K", stderr);
        line.visible = false;
    }
}
