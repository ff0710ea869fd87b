#include "solve/history.h"

#include "common/numbers.h"
#include "common/output_file.h"
#include "solve/history_plot.h"

#include <math.h>
#include <stdlib.h>

history_row *history_at(residual_history *h, int iteration, failure *why)
{
    if ((size_t)iteration >= h->room) {
        const size_t room = 2 * (size_t)iteration + 64;
        history_row *rows = realloc(h->rows, room * sizeof *rows);
        if (!rows) {
            describe_failure(why, "out of host memory for the residual's history");
            return NULL;
        }
        h->rows = rows;
        h->room = room;
    }
    while (h->count <= (size_t)iteration) {
        h->rows[h->count++] = (history_row){NAN, NAN, NAN};
    }
    return &h->rows[iteration];
}

static void write_cell(gzFile file, double residual)
{
    gzprintf(file, isnan(residual) ? "," : ",%.6e", residual);
}

static void write_table(gzFile file, const residual_history *h)
{
    gzprintf(file, "iteration,recurred_residual,true_residual,row_scaled_residual\n");
    for (size_t k = 0; k < h->count; k++) {
        gzprintf(file, "%zu", k);
        write_cell(file, h->rows[k].recurred);
        write_cell(file, h->rows[k].true_residual);
        write_cell(file, h->rows[k].row_scaled);
        gzprintf(file, "\n");
    }
}

bool write_history(const residual_history *h, const char *path, double tolerance, failure *why)
{
    output_file file;
    bool written = output_file_open(&file, path, why);
    if (written) {
        if (ends_with(path, ".svg") || ends_with(path, ".svg.gz")) {
            plot_history(file.stream, h, tolerance);
        } else {
            write_table(file.stream, h);
        }
        written = output_file_finish(&file, why) && output_file_commit(&file, why);
    }
    output_file_destroy(&file);
    return written;
}
