#include "common/matrix_output.h"

#include "common/numbers.h"
#include "common/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

static bool cannot_write(const char *path, failure *why)
{
    return FAIL(why, "cannot write %s: %s", path, strerror(errno));
}

static gzFile begin(const char *path, const char *format, bool is_complex)
{
    show_progress("writing %s", path);
    gzFile file = gzopen(path, ends_with(path, ".gz") ? "wb" : "wbT");
    if (file) {
        gzprintf(file, "%%%%MatrixMarket matrix %s %s general\n", format,
                 is_complex ? "complex" : "real");
    }
    return file;
}

// The tools never leave the C locale, so the point is a point.
static void write_value(gzFile file, number value, bool is_complex)
{
    if (is_complex) {
        gzprintf(file, "%.17g %.17g\n", creal(value), cimag(value));
    } else {
        gzprintf(file, "%.17g\n", creal(value));
    }
}

static bool end(gzFile file, const char *path, failure *why)
{
    int earlier = Z_OK;
    gzerror(file, &earlier);
    return (gzclose(file) == Z_OK && earlier == Z_OK) || cannot_write(path, why);
}

static bool is_in_part(matrix_part part, int row, int col)
{
    return row == col || (part != PART_DIAGONAL && (part == PART_UPPER) == (col > row));
}

bool write_matrix_part(const char *path, const sparse_matrix *a, matrix_part part, failure *why)
{
    gzFile file = begin(path, "coordinate", a->is_complex);
    if (!file) {
        return cannot_write(path, why);
    }
    int count = 0;
    for (int row = 0; row < a->rows; row++) {
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            count += is_in_part(part, row, a->col_ind[at]);
        }
    }
    gzprintf(file, "%d %d %d\n", a->rows, a->cols, count);
    for (int row = 0; row < a->rows; row++) {
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            const int col = a->col_ind[at];
            if (is_in_part(part, row, col)) {
                gzprintf(file, "%d %d ", row + 1, col + 1);
                write_value(file, part == PART_UNIT_LOWER && row == col ? 1 : a->values[at],
                            a->is_complex);
            }
        }
    }
    return end(file, path, why);
}

bool write_vector(const char *path, const double *x, int length, bool is_complex, failure *why)
{
    gzFile file = begin(path, "array", is_complex);
    if (!file) {
        return cannot_write(path, why);
    }
    gzprintf(file, "%d 1\n", length);
    for (size_t k = 0; k < (size_t)length; k++) {
        write_value(file, load_scalar(is_complex ? TYPE_Z : TYPE_D, x, k), is_complex);
    }
    return end(file, path, why);
}

bool can_write(const char *path, failure *why)
{
    const int created = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (created < 0) {
        return (errno == EEXIST && access(path, W_OK) == 0) || cannot_write(path, why);
    }
    close(created);
    unlink(path);
    return true;
}
