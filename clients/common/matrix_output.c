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

static void write_entries(gzFile file, const sparse_matrix *a)
{
    gzprintf(file, "%d %d %d\n", a->rows, a->cols, matrix_entries(a));
    for (int row = 0; row < a->rows; row++) {
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            gzprintf(file, "%d %d ", row + 1, a->col_ind[at] + 1);
            write_value(file, a->values[at], a->is_complex);
        }
    }
}

bool write_matrices(const matrix_file *matrices, int count, failure *why)
{
    output_file files[MOST_MATRIX_FILES] = {0};
    bool written = true;
    for (int k = 0; k < count && written; k++) {
        written = begin(&files[k], matrices[k].path, "coordinate", matrices[k].a->is_complex, why);
        if (written) {
            write_entries(files[k].stream, matrices[k].a);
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
