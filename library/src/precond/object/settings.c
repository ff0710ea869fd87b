#define _GNU_SOURCE // for strtod_l
#include "precond/object/settings.h"

#include "schedule/colour_rule.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const kinds[] = {"auto", "ilu", "ic", "ildlt", NULL, "given"};
static const char *const orderings[] = {"auto", "natural", "colour", "cyclic",
                                        "rcm",  "amd",     NULL,     "given"};
static const char *const choices[] = {"auto", "off", "on", NULL};
static const char *const storages[] = {"auto", "full", "compact", NULL};
static const char *const negative_pivots[] = {"refuse", "mirror", NULL};

const char *bt_kind_name(bt_precond_kind kind)
{
    return kinds[kind == BT_KIND_GIVEN ? kind + 1 : kind];
}

const char *bt_ordering_name(bt_ordering ordering)
{
    return orderings[ordering == BT_ORDER_GIVEN ? ordering + 1 : ordering];
}

typedef enum { WORD, WHOLE_NUMBER, FILL_LEVEL, NUMBER, NUMBER_OR_AUTO } value_form;

typedef struct {
    const char *name;
    size_t place;
    value_form form;
    const char *const *words;
    double least;
    double most;
    const char *expected;
    bool concerns_solves;
} option;

#define PLACE(member) offsetof(bt_settings, member)

static const option options[] = {
    {"kind", PLACE(kind), WORD, kinds, .expected = "auto, ilu, ic or ildlt"},
    {"ordering", PLACE(ordering), WORD, orderings,
     .expected = "auto, natural, colour, cyclic, rcm or amd"},
    {"cycle", PLACE(cycle), WHOLE_NUMBER, .least = 2, BT_LONGEST_CYCLE,
     "a whole number from 2 to 64"},
    {"fill", PLACE(fill), FILL_LEVEL, .least = 0, INT32_MAX,
     "a whole number from 0, strong, complete or auto"},
    {"matching", PLACE(matching), WORD, choices, .expected = "auto, on or off"},
    {"shift", PLACE(shift), NUMBER_OR_AUTO, .least = 0, 1e30, "auto, or a number from 0"},
    {"boost", PLACE(boost), NUMBER, .least = 0, 1e30, "a number from 0"},
    {"negative_pivots", PLACE(mirrors_pivots), WORD, negative_pivots,
     .expected = "refuse or mirror"},
    {"storage", PLACE(compact), WORD, storages, .expected = "auto, full or compact", true},
    {"merge", PLACE(merge), WORD, choices, .expected = "auto, on or off", true},
    {"merge_memory", PLACE(merge_megabytes), NUMBER, .least = 0, 1e9, "megabytes, from 0", true},
};

enum { OPTION_COUNT = sizeof options / sizeof *options, SHOWN = 60 };

// A piece of the caller's text.
typedef struct {
    const char *start;
    size_t length;
} word;

static bool is_word(word text, const char *expected)
{
    return strlen(expected) == text.length && strncmp(text.start, expected, text.length) == 0;
}

static int shown_length(word text)
{
    return text.length < SHOWN ? (int)text.length : SHOWN;
}

static bool read_word(const option *wanted, word text, int *choice)
{
    if (wanted->words == orderings && is_word(text, "color")) {
        text = (word){"colour", strlen("colour")};
    }
    for (*choice = 0; wanted->words[*choice] != NULL; ++*choice) {
        if (is_word(text, wanted->words[*choice])) {
            return true;
        }
    }
    return false;
}

static bool read_named_fill(word text, int *fill)
{
    *fill = is_word(text, "auto")       ? BT_AUTO_FILL
            : is_word(text, "strong")   ? BT_STRONG_FILL
            : is_word(text, "complete") ? BT_COMPLETE_FILL
                                        : 0;
    return *fill != 0;
}

static bool read_value(const option *wanted, word text, locale_t plain, void *place)
{
    if (wanted->form == WORD) {
        return read_word(wanted, text, place);
    }
    if (wanted->form == NUMBER_OR_AUTO && is_word(text, "auto")) {
        *(double *)place = BT_AUTO_SHIFT;
        return true;
    }
    if (wanted->form == FILL_LEVEL && read_named_fill(text, place)) {
        return true;
    }
    char *end = NULL;
    const double number = strtod_l(text.start, &end, plain);
    if (text.length == 0 || end != text.start + text.length ||
        !(number >= wanted->least && number <= wanted->most)) {
        return false;
    }
    if (wanted->form == WHOLE_NUMBER || wanted->form == FILL_LEVEL) {
        *(int *)place = (int)number;
        return number == floor(number);
    }
    *(double *)place = number;
    return true;
}

static rocsparse_status read_option(word text, bool for_given_factors, locale_t plain,
                                    bt_settings *settings)
{
    const char *equals = memchr(text.start, '=', text.length);
    if (equals == NULL) {
        return bt_fail(rocsparse_status_invalid_value,
                       "the option '%.*s' is not of the form name=value", shown_length(text),
                       text.start);
    }
    const word name = {text.start, (size_t)(equals - text.start)};
    const word value = {equals + 1, text.length - name.length - 1};
    for (const option *known = options; known < options + OPTION_COUNT; known++) {
        if (!is_word(name, known->name)) {
            continue;
        }
        if (for_given_factors && !known->concerns_solves) {
            return bt_fail(rocsparse_status_invalid_value,
                           "the option '%s' does not apply to finished factors", known->name);
        }
        if (!read_value(known, value, plain, (char *)settings + known->place)) {
            return bt_fail(rocsparse_status_invalid_value, "the option '%s' takes %s, not '%.*s'",
                           known->name, known->expected, shown_length(value), value.start);
        }
        return rocsparse_status_success;
    }
    return bt_fail(
        rocsparse_status_invalid_value,
        "'%.*s' is not an option; they are kind, ordering, cycle, fill, matching, shift, "
        "boost, negative_pivots, storage, merge and merge_memory",
        shown_length(name), name.start);
}

static rocsparse_status check_together(const bt_settings *settings)
{
    const bool hermitian = settings->kind == BT_KIND_IC || settings->kind == BT_KIND_ILDLT;
    const char *clash = NULL;
    if (hermitian && settings->matching == BT_CHOICE_ON) {
        clash = "matching=on permutes the rows alone, so it needs kind=ilu";
    } else if (settings->kind == BT_KIND_IC && settings->boost > 0) {
        clash = "boost needs kind=ilu or kind=ildlt; kind=ic has shift";
    } else if (settings->cycle > 0 && settings->ordering != BT_ORDER_CYCLIC) {
        clash = "cycle needs ordering=cyclic";
    } else if (settings->fill == BT_STRONG_FILL && settings->ordering != BT_ORDER_COLOUR &&
               settings->ordering != BT_ORDER_CYCLIC) {
        clash = "fill=strong needs ordering=colour or ordering=cyclic";
    }
    return clash == NULL ? rocsparse_status_success
                         : bt_fail(rocsparse_status_invalid_value, "%s", clash);
}

rocsparse_status bt_read_settings(const char *text, bool for_given_factors, bt_settings *settings)
{
    static const char separators[] = " \t\r\n,;";
    *settings = (bt_settings){.fill = for_given_factors ? 0 : BT_AUTO_FILL,
                              .shift = BT_AUTO_SHIFT,
                              .merge_megabytes = 1024};
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (plain == (locale_t)0) {
        return bt_no_host_memory();
    }
    rocsparse_status status = rocsparse_status_success;
    for (word next = {text != NULL ? text : "", 0}; status == rocsparse_status_success;) {
        next.start += next.length + strspn(next.start + next.length, separators);
        next.length = strcspn(next.start, separators);
        if (next.length == 0) {
            break;
        }
        status = read_option(next, for_given_factors, plain, settings);
    }
    freelocale(plain);
    BT_TRY(status);
    return check_together(settings);
}
