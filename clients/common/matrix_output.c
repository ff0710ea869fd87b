#include "common/matrix_output.h"

#include "common/output_file.h"
#include "common/progress.h"

static bool begin(output_file *file, const char *path, const char *format, bool is_complex,
                  failure *why)
{
    show_progress("writing %s", path);
    if (!output_file_open(file, path, why)) {
        return false;
    }
    gzprintf(file->stream, "%%%%MatrixMarket matrix %s %s general\n", format,
             is_complex ? "complex" : "real");
    return true;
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

static bool is_in_part(matrix_part part, int row, int col)
{
    return row == col || (part != PART_DIAGONAL && (part == PART_UPPER) == (col > row));
}

static void write_part(gzFile file, const sparse_matrix *a, matrix_part part)
{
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
}

bool write_matrix_parts(const sparse_matrix *a, const part_file *parts, int count, failure *why)
{
    output_file files[MOST_PARTS] = {0};
    bool written = true;
    for (int k = 0; k < count && written; k++) {
        written = begin(&files[k], parts[k].path, "coordinate", a->is_complex, why);
        if (written) {
            write_part(files[k].stream, a, parts[k].part);
            written = output_file_finish(&files[k], why);
        }
    }
    for (int k = 0; k < count; k++) {
        written = written && output_file_commit(&files[k], why);
        output_file_destroy(&files[k]);
    }
    return written;
}

bool write_vector(const char *path, const double *x, int length, bool is_complex, failure *why)
{
    output_file file;
    bool written = begin(&file, path, "array", is_complex, why);
    if (written) {
        gzprintf(file.stream, "%d 1\n", length);
        for (size_t k = 0; k < (size_t)length; k++) {
            write_value(file.stream, load_scalar(is_complex ? TYPE_Z : TYPE_D, x, k), is_complex);
        }
        written = output_file_finish(&file, why) && output_file_commit(&file, why);
    }
    output_file_destroy(&file);
    return written;
}
