#define _GNU_SOURCE // for strtod_l
#include "runtime/costs_file.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 64 * 1024 };

typedef struct {
    const char *path;
    bt_cost_taker *take;
    void *context;
    locale_t plain_locale;
    char *text; // MOST_BYTES + 1
} reader;

static rocsparse_status load(const reader *file, size_t *length)
{
    FILE *stream = fopen(file->path, "rbe");
    *length = stream != NULL ? fread(file->text, 1, MOST_BYTES + 1, stream) : 0;
    const int error = stream == NULL || ferror(stream) ? errno : 0;
    if (stream != NULL) {
        (void)fclose(stream);
    }
    if (error != 0 || *length > MOST_BYTES) {
        return bt_fail(rocsparse_status_invalid_value, "BATON_COSTS: %s: %s", file->path,
                       error != 0 ? strerror(error) : "longer than 64 KiB");
    }
    return rocsparse_status_success;
}

// With a decimal point, whatever locale the program has chosen.
static double number_in(const reader *file, const char *text)
{
    char *end = NULL;
    const double value = strtod_l(text, &end, file->plain_locale);
    return *end == '\0' ? value : NAN;
}

static rocsparse_status read_line(const reader *file, int number, char *line, size_t length)
{
    static const char blanks[] = " \t\r";
    if (strlen(line) < length) {
        return bt_fail(rocsparse_status_invalid_value,
                       "BATON_COSTS: %s: line %d is not ASCII or UTF-8 text", file->path, number);
    }
    line[strcspn(line, "#")] = '\0';
    char *rest = NULL;
    const char *name = strtok_r(line, blanks, &rest);
    if (name == NULL) {
        return rocsparse_status_success;
    }
    const char *text = strtok_r(NULL, blanks, &rest);
    const char *complaint = text == NULL || strtok_r(NULL, blanks, &rest) != NULL
                                ? "needs one value"
                                : file->take(file->context, name, text, number_in(file, text));
    return complaint == NULL
               ? rocsparse_status_success
               : bt_fail(rocsparse_status_invalid_value, "BATON_COSTS: %s: line %d: '%.40s' %s",
                         file->path, number, name, complaint);
}

static rocsparse_status read_lines(const reader *file)
{
    size_t length = 0;
    BT_TRY(load(file, &length));
    char *const end = file->text + length;
    char *line = file->text;
    if (length >= 3 && memcmp(line, "\xef\xbb\xbf", 3) == 0) { // a byte-order mark
        line += 3;
    }
    for (int number = 1; line < end; number++) {
        char *stop = memchr(line, '\n', (size_t)(end - line));
        stop = stop != NULL ? stop : end;
        *stop = '\0';
        BT_TRY(read_line(file, number, line, (size_t)(stop - line)));
        line = stop + 1;
    }
    return rocsparse_status_success;
}

rocsparse_status bt_read_costs_file(const char *path, bt_cost_taker *take, void *context)
{
    const reader file = {path, take, context, newlocale(LC_ALL_MASK, "C", (locale_t)0),
                         malloc(MOST_BYTES + 1)};
    const rocsparse_status status =
        file.plain_locale != (locale_t)0 && file.text != NULL
            ? read_lines(&file)
            : bt_fail(rocsparse_status_memory_error, "BATON_COSTS: no host memory to read it");
    if (file.plain_locale != (locale_t)0) {
        freelocale(file.plain_locale);
    }
    free(file.text);
    return status;
}
