// baton-convergence-test FOLDER: each matrix with values must converge with the default options, or
// with the first option that the failure names.
#include "common/input.h"
#include "solve/settings.h"
#include "solve/solver.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_SKIPPED = 77, MOST_WORDS = 8 };

typedef enum { ONLY_A_PATTERN, FAILED, SOLVED } ending;

static bool solve_loaded(station *where, linear_system *system, const solver_options *options,
                         failure *why)
{
    stopwatch watch = {0};
    solver s;
    krylov_progress progress;
    const bool solved = solver_set_up(&s, where, system, options, &watch, why) &&
                        solver_run(&s, system, &watch, NULL, &progress, why) &&
                        progress.end == END_CONVERGED;
    if (solved) {
        const baton_precond_info *info = s.m.info;
        printf("%-8s %5d iterations, residual %.1e, row-scaled %.1e, error %.1e; %s%s, %s%s, shift "
               "%g\n",
               method_name(s.options.method), progress.iterations, progress.residual,
               progress.row_scaled, error_in_solution(system, options->seed), info->kind,
               info->fill == INT32_MAX ? " complete" : "", info->ordering,
               info->matched ? ", matched" : "", info->shift);
    }
    solver_destroy(&s);
    return solved;
}

// `options` are words of the command line.
static ending solve_with(station *where, char *input, char *options, failure *why)
{
    char *words[MOST_WORDS + 1] = {"baton-solve", input};
    int count = 2;
    printf("%-28s %-16s", label_input(input).text, options);
    for (char *word = strtok(options, " "); word && count < MOST_WORDS; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    solve_settings settings;
    linear_system system = {0};
    ending end = FAILED;
    optind = 1;
    if (parse_solve_settings(count, words, &settings, why) &&
        linear_system_load(&system, input, &settings.solver, why)) {
        end = system.values_supplied                                ? ONLY_A_PATTERN
              : solve_loaded(where, &system, &settings.solver, why) ? SOLVED
                                                                    : FAILED;
    }
    if (end != SOLVED) {
        printf("%s\n", end == FAILED ? why->text : "only a pattern");
    }
    fflush(stdout);
    linear_system_destroy(&system);
    input_list_destroy(&settings.inputs);
    return end;
}

static ending follow_advice(station *where, char *input)
{
    static const char lead[] = "try ";
    char options[64] = "";
    failure why;
    const ending first = solve_with(where, input, options, &why);
    const char *advice = first == FAILED ? strstr(why.text, lead) : NULL;
    if (!advice) {
        return first;
    }
    advice += strlen(lead);
    snprintf(options, sizeof options, "%.*s", (int)strcspn(advice, ",;"), advice);
    char *alternative = strstr(options, " or ");
    if (alternative) {
        *alternative = '\0';
    }
    return solve_with(where, input, options, &why);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "Usage: baton-convergence-test FOLDER\n");
        return EXIT_FAILURE;
    }
    failure why = {"the folder is not there"};
    station where = {0};
    input_list inputs = {0};
    int status = EXIT_SKIPPED;
    if (access(argv[1], R_OK) != 0 || !station_open(&where, &why)) {
        printf("Skipped %s: %s\n", argv[1], why.text);
    } else if (!input_list_add(&inputs, argv[1], &why)) {
        printf("%s\n", why.text);
        status = EXIT_FAILURE;
    } else {
        int counts[SOLVED + 1] = {0};
        for (size_t k = 0; k < inputs.count; k++) {
            counts[follow_advice(&where, inputs.names[k])]++;
        }
        printf("%d solved, %d failed\n", counts[SOLVED], counts[FAILED]);
        status = counts[SOLVED] > 0 && counts[FAILED] == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    input_list_destroy(&inputs);
    station_close(&where);
    return status;
}
