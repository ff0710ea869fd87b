#include "solve/compare_table.h"

#include <baton.h>
#include <string.h>

enum { NAME_WIDTH = 24, TIME_WIDTH = 14 };

const race_result *best_peer(const table_row *row)
{
    const race_result *best = &row->results[JACOBI];
    for (int column = PEER_AS_GIVEN; column < BATON; column++) {
        best = is_better(&row->results[column], best) ? &row->results[column] : best;
    }
    return best->outcome == RACE_SOLVED ? best : NULL;
}

static int column_count(const table *t)
{
    return FIRST_TRY + t->settings->try_count;
}

static bool is_shown(const table *t, int column)
{
    return t->peer || (column != PEER_AS_GIVEN && column != PEER_COLOURED);
}

static const char *heading_of(const table *t, int column)
{
    const char *const headings[] = {"Jacobi", t->peer, "coloured", "Baton"};
    return column < FIRST_TRY ? headings[column] : t->settings->tries[column - FIRST_TRY];
}

void table_begin(const table *t)
{
    fprintf(t->out,
            "Baton %s, %s back end. Milliseconds for one update and the iterations to %g, with the "
            "iterations in brackets.\nThe last two columns are a peer's time over Baton's.\n\n",
            baton_get_version(), baton_get_backend(), t->settings->solver.tolerance);
    fprintf(t->out, "| %-*s |    rows | method   |", NAME_WIDTH, "matrix");
    for (int column = 0; column < column_count(t); column++) {
        if (is_shown(t, column)) {
            fprintf(t->out, " %*s |", TIME_WIDTH, heading_of(t, column));
        }
    }
    fprintf(t->out, " ordering      |  create | best peer | Jacobi |\n| --- | --: | --- |");
    for (int column = 0; column < column_count(t); column++) {
        fputs(is_shown(t, column) ? " --: |" : "", t->out);
    }
    fprintf(t->out, " --- | --: | --: | --: |\n");
    fflush(t->out);
}

// For three significant digits, without an exponent.
static int decimals_for(double figure)
{
    return figure >= 99.95 ? 0 : figure >= 9.995 ? 1 : figure >= 0.9995 ? 2 : 3;
}

static void print_time(FILE *out, const race_result *r)
{
    const double time = r->seconds * 1e3;
    char text[64] = "-";
    if (r->outcome == RACE_SOLVED) {
        snprintf(text, sizeof text, "%.*f (%d)", decimals_for(time), time, r->progress.iterations);
    } else if (r->outcome == RACE_STOPPED) {
        snprintf(text, sizeof text, "> %.*f", decimals_for(time), time);
    } else if (r->outcome == RACE_FAILED) {
        strcpy(text, "fails");
    }
    fprintf(out, " %*s |", TIME_WIDTH, text);
}

static void print_figure(FILE *out, int width, int decimals, double figure)
{
    if (isnan(figure)) {
        fprintf(out, " %*s |", width, "-");
    } else {
        fprintf(out, " %*.*f |", width, decimals, figure);
    }
}

// NaN unless both converged.
static double ratio_of(const race_result *peer, const race_result *own)
{
    return peer && peer->outcome == RACE_SOLVED && own->outcome == RACE_SOLVED
               ? peer->seconds / own->seconds
               : NAN;
}

static void add_to_mean(geometric_mean *mean, double figure)
{
    if (!isnan(figure)) {
        mean->count++;
        mean->logarithms += log(figure);
    }
}

static double value_of(geometric_mean mean)
{
    return exp(mean.logarithms / mean.count);
}

static void add_to_tally(tally *t, const table_row *row, int column)
{
    const race_result *own = &row->results[column];
    const bool solved = own->outcome == RACE_SOLVED;
    const double ratio = ratio_of(best_peer(row), own);
    t->inputs++;
    t->lowest = t->over_best.count == 0 ? ratio : fmin(t->lowest, ratio);
    t->slower += ratio < 1;
    t->missed += !solved && best_peer(row) != NULL;
    add_to_mean(&t->seconds, solved ? own->seconds : NAN);
    add_to_mean(&t->create_seconds, solved && column == BATON ? row->create_seconds : NAN);
    add_to_mean(&t->over_best, ratio);
    add_to_mean(&t->over_jacobi, ratio_of(&row->results[JACOBI], own));
}

void table_add(table *t, const table_row *row)
{
    input_label label = label_input(row->input);
    char *suffix = strstr(label.text, ".mtx");
    if (suffix) {
        *suffix = '\0';
    }
    fprintf(t->out, "| %-*s | %7d | %-8s |", NAME_WIDTH, label.text, row->rows,
            method_name(row->method));
    for (int column = 0; column < column_count(t); column++) {
        if (is_shown(t, column)) {
            print_time(t->out, &row->results[column]);
        }
        if (column >= BATON) {
            add_to_tally(&t->tallies[input_path(row->input) != NULL][column], row, column);
        }
    }
    const double create = row->ordering[0] ? row->create_seconds * 1e3 : NAN;
    fprintf(t->out, " %-13s |", row->ordering[0] ? row->ordering : "-");
    print_figure(t->out, 7, decimals_for(create), create);
    print_figure(t->out, 9, 2, ratio_of(best_peer(row), &row->results[BATON]));
    print_figure(t->out, 6, 2, ratio_of(&row->results[JACOBI], &row->results[BATON]));
    fputc('\n', t->out);
    fflush(t->out);
}

static void print_tally(FILE *out, const tally *t)
{
    fprintf(out, " solved %d of %d", t->seconds.count, t->inputs);
    if (t->seconds.count > 0) {
        const double time = value_of(t->seconds) * 1e3;
        fprintf(out, ", in %.*f ms", decimals_for(time), time);
    }
    if (t->create_seconds.count > 0) {
        const double time = value_of(t->create_seconds) * 1e3;
        fprintf(out, " after a create of %.*f ms", decimals_for(time), time);
    }
    if (t->over_best.count > 0) {
        fprintf(out, "; %.2fx the best peer (lowest %.2fx), slower on %d of %d",
                value_of(t->over_best), t->lowest, t->slower, t->over_best.count);
    }
    if (t->over_jacobi.count > 0) {
        fprintf(out, "; %.2fx Jacobi on the %d that both solved", value_of(t->over_jacobi),
                t->over_jacobi.count);
    }
    if (t->missed > 0) {
        fprintf(out, "; failed on %d that a peer solved", t->missed);
    }
    fputc('\n', out);
}

void table_end(const table *t)
{
    static const char *const sets[] = {"generated", "files"};
    fprintf(t->out, "\nGeometric means:\n\n");
    for (int set = 0; set < 2; set++) {
        for (int column = BATON; column < column_count(t); column++) {
            if (t->tallies[set][column].inputs > 0) {
                fprintf(t->out, "- %s: %s", sets[set], heading_of(t, column));
                print_tally(t->out, &t->tallies[set][column]);
            }
        }
    }
}
