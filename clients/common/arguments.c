#include "common/arguments.h"

#include "common/numbers.h"

#include <math.h>
#include <string.h>

bool parse_arguments(int argc, char **argv, const struct option *options, argument_handler handle,
                     void *settings, failure *why)
{
    opterr = 0;
    while (true) {
        int index = 0;
        const char *word = argv[optind];
        // '-' keeps the order of operands, which come as 1; ':' tells a missing value apart.
        const int option = getopt_long(argc, argv, "-:", options, &index);
        if (option == -1) {
            break;
        }
        if (option == '?' || option == ':') {
            return FAIL(why, option == ':' ? "%s needs a value" : "unknown option %s", word);
        }
        if (!handle(settings, option == 1 ? 0 : option, optarg, why)) {
            return option != 1 && FAIL(why, "--%s: %s", options[index].name, why->text);
        }
    }
    for (int k = optind; k < argc; k++) { // after "--"
        if (!handle(settings, 0, argv[k], why)) {
            return false;
        }
    }
    return true;
}

bool parse_count(const char *text, int least, int most, int *count, failure *why)
{
    int64_t value = 0;
    if (!parse_integer(text, &value) || value < least || value > most) {
        return FAIL(why, "'%s' is not a whole number from %d to %d", text, least, most);
    }
    *count = (int)value;
    return true;
}

bool parse_amount(const char *text, double *amount, failure *why)
{
    return (parse_real(text, amount) && isfinite(*amount) && *amount >= 0) ||
           FAIL(why, "'%s' is not a number of 0 or more", text);
}

bool parse_choice(const char *text, const char *const *names, int *choice, failure *why)
{
    for (int k = 0; names[k]; k++) {
        if (spells(text, names[k])) {
            *choice = k;
            return true;
        }
    }
    describe_failure(why, "'%s' is not one of", text);
    for (int k = 0; names[k]; k++) {
        describe_failure(why, "%s%s %s", why->text, k > 0 ? "," : "", names[k]);
    }
    return false;
}
