#include "common/matrix_market.h"

#include "common/numbers.h"
#include "common/progress.h"
#include "common/text_file.h"
#include "common/triplets.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { COORDINATE, ARRAY };
enum { PATTERN, INTEGER, UNSIGNED_INTEGER, REAL, DOUBLE, COMPLEX };
enum { GENERAL, SYMMETRIC, SKEW_SYMMETRIC, HERMITIAN };

static const char *const objects[] = {"matrix", NULL};
static const char *const formats[] = {"coordinate", "array", NULL};
static const char *const fields[] = {"pattern", "integer", "unsigned-integer", "real", "double",
                                     "complex", NULL};
static const char *const symmetries[] = {"general", "symmetric", "skew-symmetric", "hermitian",
                                         NULL};

typedef struct {
    text_file file;
    int format;
    int field;
    int symmetry;
    int64_t rows;
    int64_t cols;
    int64_t declared; // lines of entries
    triplet_list entries;
    failure *why;
} reader;

#define FAIL_AT_LINE(r, ...)                                                                       \
    (describe_failure((r)->why, __VA_ARGS__),                                                      \
     FAIL((r)->why, "line %lld: %s", (r)->file.line, (r)->why->text))

static bool read_keyword(reader *r, int word, const char *what, const char *const *names,
                         int *choice)
{
    for (*choice = 0; names[*choice]; ++*choice) {
        if (spells(r->file.words[word], names[*choice])) {
            return true;
        }
    }
    return FAIL_AT_LINE(r, "unknown %s '%.40s' in the banner", what, r->file.words[word]);
}

static bool begins_with_banner(const text_file *file)
{
    return file->word_count > 0 &&
           (spells(file->words[0], "%%matrixmarket") || spells(file->words[0], "%matrixmarket"));
}

static bool read_banner(reader *r)
{
    const bool has_line = text_file_next(&r->file, false, r->why);
    if (!has_line && (r->file.damaged || begins_with_banner(&r->file))) {
        return false;
    }
    if (r->file.word_count == 0) {
        return FAIL_AT_LINE(r, "the file is empty");
    }
    if (!begins_with_banner(&r->file)) {
        return FAIL_AT_LINE(r,
                            "expected the banner '%%%%MatrixMarket', found '%.40s'; the file must "
                            "be Matrix Market text in " ACCEPTED_TEXT,
                            r->file.words[0]);
    }
    if (r->file.word_count != 5) {
        return FAIL_AT_LINE(r,
                            "the banner must be '%%%%MatrixMarket matrix FORMAT FIELD SYMMETRY'; "
                            "it has too %s words",
                            r->file.word_count < 5 ? "few" : "many");
    }
    int object = 0;
    if (!read_keyword(r, 1, "object", objects, &object) ||
        !read_keyword(r, 2, "format", formats, &r->format) ||
        !read_keyword(r, 3, "field", fields, &r->field) ||
        !read_keyword(r, 4, "symmetry", symmetries, &r->symmetry)) {
        return false;
    }
    if (r->format == ARRAY && r->field == PATTERN) {
        return FAIL_AT_LINE(r, "an array cannot have the field 'pattern'");
    }
    return true;
}

// Programs that write a table of doubles give indices as 7.0 or 7.0e+00. But 7.000 may be
// thousands.
static bool parse_whole_real(const char *text, int64_t *count)
{
    const char *point = strchr(text, '.');
    const bool ambiguous = point && strlen(point) == 4 && strspn(point + 1, "0123456789") == 3;
    double value = 0;
    if (ambiguous || !parse_real(text, &value) || value != floor(value)) {
        return false;
    }
    *count = (int64_t)fmax(-1, fmin(value, INT_MAX));
    return true;
}

static bool read_count(reader *r, int word, const char *what, int64_t least, int64_t most,
                       int64_t *count)
{
    const char *text = r->file.words[word];
    if (!parse_integer(text, count) && !parse_whole_real(text, count)) {
        return FAIL_AT_LINE(r, "%s '%.40s' is not a whole number in plain digits", what, text);
    }
    if (*count < least || *count > most) {
        return FAIL_AT_LINE(r, "%s %.40s is outside %lld..%lld%s", what, text, (long long)least,
                            (long long)most, *count == 0 ? "; indices count from 1" : "");
    }
    return true;
}

// The row at which an array's column starts.
static int64_t first_array_row(const reader *r, int64_t col)
{
    return r->symmetry == GENERAL ? 0 : col + (r->symmetry == SKEW_SYMMETRIC);
}

static int64_t array_entries(const reader *r)
{
    const int64_t longest = r->rows - first_array_row(r, 0);
    return r->symmetry == GENERAL ? r->rows * r->cols : longest * (longest + 1) / 2;
}

static bool read_size(reader *r)
{
    if (!text_file_next(&r->file, true, r->why)) {
        return false;
    }
    if (r->file.word_count == 0) {
        return FAIL_AT_LINE(r, "the file ends before the size line");
    }
    if (r->file.word_count != (r->format == ARRAY ? 2 : 3)) {
        return FAIL_AT_LINE(r, "the size line must be 'ROWS COLUMNS%s', separated by blanks",
                            r->format == ARRAY ? "" : " ENTRIES");
    }
    if (!read_count(r, 0, "row count", 0, INT_MAX - 1, &r->rows) ||
        !read_count(r, 1, "column count", 0, INT_MAX - 1, &r->cols)) {
        return false;
    }
    if (r->symmetry != GENERAL && r->rows != r->cols) {
        return FAIL_AT_LINE(r, "a %s matrix must be square, not %lld x %lld",
                            symmetries[r->symmetry], (long long)r->rows, (long long)r->cols);
    }
    if (r->format == ARRAY) {
        r->declared = array_entries(r);
    } else if (!read_count(r, 2, "entry count", 0, INT_MAX - 1, &r->declared)) {
        return false;
    }
    // Nothing is allocated on the header's word: the list grows with the lines that are there.
    // Rows count as the few vectors that any use of the matrix needs.
    enum { BYTES_PER_ENTRY = 2 * sizeof(triplet), BYTES_PER_ROW = 4 * sizeof(number) };
    const double entries = (double)r->declared * (r->symmetry == GENERAL ? 1 : 2);
    const double bytes = entries * BYTES_PER_ENTRY + (double)r->rows * BYTES_PER_ROW;
    return fits_in_memory(bytes, r->why) || FAIL_AT_LINE(r, "this size %s", r->why->text);
}

static bool read_part(reader *r, int word, double *part)
{
    const char *text = r->file.words[word];
    if (!parse_real(text, part)) {
        return FAIL_AT_LINE(r, "value '%.40s' is not a number that a double holds%s", text,
                            strchr(text, ',') ? "; write a decimal point, and no commas" : "");
    }
    if ((r->field == INTEGER || r->field == UNSIGNED_INTEGER) && *part != floor(*part)) {
        return FAIL_AT_LINE(r, "value '%.40s' is not an integer, as the banner says", text);
    }
    if (r->field == UNSIGNED_INTEGER && *part < 0) {
        return FAIL_AT_LINE(r, "value '%.40s' is not unsigned, as the banner says", text);
    }
    return true;
}

static bool append(reader *r, triplet entry)
{
    return triplets_append(&r->entries, entry, r->why) ||
           FAIL(r->why, "line %lld: %s", r->file.line, r->why->text);
}

static bool add_entry(reader *r, int row, int col, number value)
{
    if (r->symmetry == SKEW_SYMMETRIC && row == col && value != 0) {
        return FAIL_AT_LINE(r, "a skew-symmetric matrix has no diagonal entries");
    }
    if (r->format == ARRAY && value == 0) {
        return true;
    }
    if (!append(r, (triplet){row, col, r->file.line, value})) {
        return false;
    }
    if (r->symmetry == GENERAL || row == col) {
        return true;
    }
    number image = r->symmetry == SKEW_SYMMETRIC ? -value : value;
    image = r->symmetry == HERMITIAN ? conj(image) : image;
    return append(r, (triplet){col, row, -r->file.line, image});
}

// `row` and `col`, from 1, are the place of an array's entry; a coordinate entry names its own.
static bool read_entry(reader *r, int64_t row, int64_t col)
{
    const int indices = r->format == ARRAY ? 0 : 2;
    const int parts = (r->field != PATTERN) + (r->field == COMPLEX);
    if (r->file.word_count != indices + parts) {
        static const char *const shapes[] = {"", "VALUE", "REAL IMAGINARY"};
        return FAIL_AT_LINE(r, "too %s numbers; an entry is '%s%s%s', separated by blanks",
                            r->file.word_count < indices + parts ? "few" : "many",
                            indices ? "ROW COLUMN" : "", indices && parts ? " " : "",
                            shapes[parts]);
    }
    if (indices && (!read_count(r, 0, "row", 1, r->rows, &row) ||
                    !read_count(r, 1, "column", 1, r->cols, &col))) {
        return false;
    }
    double value[2] = {0, 0};
    for (int part = 0; part < parts; part++) {
        if (!read_part(r, indices + part, &value[part])) {
            return false;
        }
    }
    return add_entry(r, (int)row - 1, (int)col - 1, make_number(value[0], value[1]));
}

static bool read_entries(reader *r)
{
    int64_t col = 0;
    int64_t row = first_array_row(r, col);
    for (int64_t done = 0; done < r->declared; done++, row++) {
        if (done % 65536 == 0 && progress_is_due()) {
            show_progress("reading, %lld%%", (long long)(100 * done / r->declared));
        }
        if (!text_file_next(&r->file, true, r->why)) {
            return false;
        }
        if (r->file.word_count == 0) {
            return FAIL_AT_LINE(r, "the file ends after %lld of the %lld entries that it declares",
                                (long long)done, (long long)r->declared);
        }
        if (row == r->rows) {
            row = first_array_row(r, ++col);
        }
        if (!read_entry(r, row + 1, col + 1)) {
            return false;
        }
    }
    if (!text_file_next(&r->file, true, r->why)) {
        return false;
    }
    return r->file.word_count == 0 ||
           FAIL_AT_LINE(r, "more entries than the %lld declared", (long long)r->declared);
}

bool read_matrix_market(const char *path, sparse_matrix *a, failure *why)
{
    *a = (sparse_matrix){0};
    reader r = {.why = why};
    if (!text_file_open(&r.file, path, why)) {
        return false;
    }
    const bool done =
        read_banner(&r) && read_size(&r) && read_entries(&r) &&
        matrix_create(r.rows, r.cols, (int64_t)r.entries.count, r.field != PATTERN, a, why) &&
        triplets_assemble(&r.entries, a, why);
    a->is_complex = r.field == COMPLEX;
    if (!done) {
        matrix_destroy(a);
    }
    free(r.entries.items);
    text_file_close(&r.file);
    return done;
}
