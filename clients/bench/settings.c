#include "bench/settings.h"

#include "common/arguments.h"

#include <stdio.h>
#include <string.h>

const char bench_help[] =
    "Usage: baton-bench [OPTION]... [NAME=VALUE]... INPUT...\n"
    "       baton-bench --floor [--json]\n"
    "Times Baton's solves and factorizations and checks their results. The cuda build times\n"
    "cuSPARSE on the same data. The cpu build times a plain loop, and MKL if BATON_BENCH_MKL\n"
    "names its libmkl_rt.\n"
    "\n"
    "INPUT is a Matrix Market file (plain or gzip), a folder of them, a generator or a set. Each\n"
    "keeps only its pattern, and gets a full diagonal and dominant values.\n" INPUT_HELP "\n"
    "Options (a LIST is separated by commas):\n"
    "  --routines LIST  csrsv, csrilu0, csric0, ildlt0, csrsm, bsrsv, bsrilu0, bsric0, bsrsm, or\n"
    "                   all. A solve means both triangles; csrsv-lower and the like pick one.\n"
    "                   Default: csrsv,csrilu0,csric0; with --block their bsr forms; with --rhs\n"
    "                   csrsm or bsrsm\n"
    "                   For the preconditioner object, whose creation is the analysis:\n"
    "                   precond-apply    in natural order, against two solves\n"
    "                   precond-factors  with finished ILU0 factors, complete on an lu: input\n"
    "                   precond-update   with fill=1, against ILU0 on the same pattern\n"
    "                   The first two keep an input's values. precond means all three\n"
    "  NAME=VALUE       an option of that object, such as merge=off\n"
    "  --type LIST      s, d, c, z (default d)\n"
    "  --block LIST     for bsr routines, each entry becomes a dense B x B block (default 3)\n"
    "  --rhs LIST       right-hand sides of csrsm and bsrsm (default 16)\n"
    "  --column-major   store blocks by columns\n"
    "  --time MS        time to spend on a measurement, of at least 3 runs (default 30)\n"
    "  --no-peer        leave those out\n"
    "  --json           print one JSON object per line\n"
    "  --floor          measure the device's hand-offs, launch and bandwidth, in the form that\n"
    "                   BATON_COSTS reads, and give each time as a multiple of its floor too\n"
    "  --explain        time nothing; report csrsv's levels, critical path, plans and floor\n"
    "  --svg            with --explain and one input, print a drawing of the levels instead\n"
    "  --help           print this text\n"
    "\n"
    "Exit status: 0; 1 if an input is unreadable, or Baton fails or is wrong; 2 for bad options.\n";

const routine all_routines[] = {
    {"csrsv-lower", JOB_SOLVE, false, false, NO_OBJECT},
    {"csrsv-upper", JOB_SOLVE, false, true, NO_OBJECT},
    {"csrilu0", JOB_ILU0, false, false, NO_OBJECT},
    {"csric0", JOB_IC0, false, false, NO_OBJECT},
    {"ildlt0", JOB_ILDLT0, false, false, NO_OBJECT},
    {"csrsm-lower", JOB_MULTISOLVE, false, false, NO_OBJECT},
    {"csrsm-upper", JOB_MULTISOLVE, false, true, NO_OBJECT},
    {"bsrsv-lower", JOB_SOLVE, true, false, NO_OBJECT},
    {"bsrsv-upper", JOB_SOLVE, true, true, NO_OBJECT},
    {"bsrilu0", JOB_ILU0, true, false, NO_OBJECT},
    {"bsric0", JOB_IC0, true, false, NO_OBJECT},
    {"bsrsm-lower", JOB_MULTISOLVE, true, false, NO_OBJECT},
    {"bsrsm-upper", JOB_MULTISOLVE, true, true, NO_OBJECT},
    {"precond-apply", JOB_SOLVE, false, false, OBJECT_APPLY},
    {"precond-factors", JOB_SOLVE, false, false, OBJECT_FACTORS},
    {"precond-update", JOB_ILU0, false, false, OBJECT_UPDATE},
};

const char *const type_names[] = {"s", "d", "c", "z", NULL};

enum {
    ROUTINES = 2,
    TYPE,
    BLOCK,
    RHS,
    COLUMN_MAJOR,
    TIME,
    NO_PEER,
    JSON,
    FLOOR,
    EXPLAIN,
    SVG,
    HELP
};

static bool add_number(number_list *list, int item, failure *why)
{
    for (int k = 0; k < list->count; k++) {
        if (list->items[k] == item) {
            return true;
        }
    }
    if (list->count == LONGEST_LIST) {
        return FAIL(why, "more than %d items", LONGEST_LIST);
    }
    list->items[list->count++] = item;
    return true;
}

static bool add_routines(number_list *list, const char *word, failure *why)
{
    bool known = false;
    const size_t length = strlen(word);
    for (int k = 0; k < (int)(sizeof all_routines / sizeof *all_routines); k++) {
        const char *name = all_routines[k].name;
        if ((strcmp(word, "all") == 0 && all_routines[k].object == NO_OBJECT) ||
            (strncmp(word, name, length) == 0 && (name[length] == '\0' || name[length] == '-'))) {
            known = add_number(list, k, why);
        }
    }
    return known || FAIL(why, "unknown routine '%s'", word);
}

static bool add_item(settings *s, int option, const char *word, failure *why)
{
    enum { MOST_COLUMNS = 65536 };
    int item = 0;
    switch (option) {
    case ROUTINES:
        return add_routines(&s->routines, word, why);
    case TYPE:
        return parse_choice(word, type_names, &item, why) && add_number(&s->types, item, why);
    case BLOCK:
        return parse_count(word, 1, LARGEST_BLOCK, &item, why) && add_number(&s->blocks, item, why);
    default:
        return parse_count(word, 1, MOST_COLUMNS, &item, why) && add_number(&s->columns, item, why);
    }
}

static bool add_list(settings *s, int option, const char *text, failure *why)
{
    do {
        char word[64];
        const size_t length = strcspn(text, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        if (!add_item(s, option, word, why)) {
            return false;
        }
        text += length;
    } while (*text++ == ',');
    return true;
}

static bool handle_argument(void *context, int option, const char *text, failure *why)
{
    settings *s = context;
    s->column_major |= option == COLUMN_MAJOR;
    s->without_peer |= option == NO_PEER;
    s->json |= option == JSON;
    s->floor |= option == FLOOR;
    s->explain |= option == EXPLAIN;
    s->svg |= option == SVG;
    s->help |= option == HELP;
    if (option == 0) {
        return is_option_word(text) ? add_words(&s->words, text, why)
                                    : input_list_add(&s->inputs, text, why);
    }
    if (option == TIME) {
        const bool parsed = parse_amount(text, &s->budget, why);
        s->budget /= 1000;
        return parsed;
    }
    return option > RHS || add_list(s, option, text, why);
}

static bool fill_in_defaults(settings *s, failure *why)
{
    static const char *const routines[2][2] = {{"csrsv,csrilu0,csric0", "csrsm"},
                                               {"bsrsv,bsrilu0,bsric0", "bsrsm"}};
    const char *usual = s->explain ? "csrsv" : routines[s->blocks.count > 0][s->columns.count > 0];
    return (s->routines.count > 0 || add_list(s, ROUTINES, usual, why)) &&
           (s->types.count > 0 || add_list(s, TYPE, "d", why)) &&
           (s->blocks.count > 0 || add_list(s, BLOCK, "3", why)) &&
           (s->columns.count > 0 || add_list(s, RHS, "16", why));
}

bool uses_object(const settings *s)
{
    bool uses = false;
    for (int k = 0; k < s->routines.count; k++) {
        uses |= all_routines[s->routines.items[k]].object != NO_OBJECT;
    }
    return uses;
}

static bool check_lists_are_used(const settings *s, failure *why)
{
    bool takes_blocks = s->routines.count == 0;
    bool takes_columns = s->routines.count == 0;
    for (int k = 0; k < s->routines.count; k++) {
        takes_blocks |= all_routines[s->routines.items[k]].blocked;
        takes_columns |= all_routines[s->routines.items[k]].kind == JOB_MULTISOLVE;
    }
    if (s->words.text[0] && !uses_object(s)) {
        return FAIL(why, "'%s' needs a precond routine in --routines", s->words.text);
    }
    if (s->blocks.count > 0 && !takes_blocks) {
        return FAIL(why, "--block needs a bsr routine in --routines");
    }
    return s->columns.count == 0 || takes_columns ||
           FAIL(why, "--rhs needs csrsm or bsrsm in --routines");
}

static bool check_explain(const settings *s, failure *why)
{
    if (!s->explain) {
        return !s->svg || FAIL(why, "--svg needs --explain");
    }
    if (s->floor) {
        return FAIL(why, "--explain times nothing; for a report with this device's floor, save the "
                         "output of --floor and name it in BATON_COSTS");
    }
    bool plain = s->types.count == 0 && s->blocks.count == 0 && s->columns.count == 0;
    for (int k = 0; k < s->routines.count; k++) {
        const routine *r = &all_routines[s->routines.items[k]];
        plain &= r->kind == JOB_SOLVE && !r->blocked && r->object == NO_OBJECT;
    }
    if (!plain) {
        return FAIL(why,
                    "--explain is for csrsv in double: no other routine, --type, --block or --rhs");
    }
    return !s->svg || (s->inputs.count <= 1 && !s->json) ||
           FAIL(why, "--svg takes one input, and no --json");
}

bool parse_settings(int argc, char **argv, settings *s, failure *why)
{
    static const struct option options[] = {{"routines", required_argument, NULL, ROUTINES},
                                            {"type", required_argument, NULL, TYPE},
                                            {"block", required_argument, NULL, BLOCK},
                                            {"rhs", required_argument, NULL, RHS},
                                            {"column-major", no_argument, NULL, COLUMN_MAJOR},
                                            {"time", required_argument, NULL, TIME},
                                            {"no-peer", no_argument, NULL, NO_PEER},
                                            {"json", no_argument, NULL, JSON},
                                            {"floor", no_argument, NULL, FLOOR},
                                            {"explain", no_argument, NULL, EXPLAIN},
                                            {"svg", no_argument, NULL, SVG},
                                            {"help", no_argument, NULL, HELP},
                                            {0}};
    *s = (settings){.budget = 0.03};
    if (!parse_arguments(argc, argv, options, handle_argument, s, why)) {
        return false;
    }
    if (s->inputs.count == 0 && !s->help && !s->floor) {
        return FAIL(why,
                    "no input; name a file, a folder, a generator such as s7:64, or 'generated'");
    }
    return check_explain(s, why) && check_lists_are_used(s, why) &&
           check_words(s->words.text, why) && fill_in_defaults(s, why);
}
