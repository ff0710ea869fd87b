// The command line of baton-tests, and the groups that the test files have added.
#include "support/harness.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_GROUPS = 64, MOST_TESTS = 128 };
enum { EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

typedef struct {
    const char *name;
    group_kind kind;
    int count;
    struct CMUnitTest tests[MOST_TESTS];
    bool named; // on the command line
} test_group;

typedef struct {
    const char *filter;
    bool some_named;
    bool left_out[2]; // by group_kind
    bool list;
} selection;

static test_group groups[MOST_GROUPS];
static int group_count;

static const char usage[] =
    "usage: baton-tests [OPTION]... [GROUP]...\n"
    "Runs the tests of the groups named, or of all. Names may hold * and ?.\n"
    "  --filter NAME  only the tests of that name\n"
    "  --waiting      only the groups whose kernels wait for one another\n"
    "  --plain        only the other groups\n"
    "  --list         print each test's group and name, and run nothing\n"
    "  --verbose      print each case as it starts\n"
    "BATON_TEST_SIZE=small|large|huge sets the sizes of matrices and the number of cases.\n"
    "BATON_TEST_SEED=N chooses other random cases for the tests of properties.\n";

static int release_resources(void **state)
{
    (void)state;
    end_test();
    return 0;
}

static test_group *find_group(const char *name, group_kind kind)
{
    for (int i = 0; i < group_count; ++i) {
        if (strcmp(groups[i].name, name) == 0 && groups[i].kind == kind) {
            return &groups[i];
        }
    }
    if (group_count == MOST_GROUPS) {
        return NULL;
    }
    groups[group_count].name = name;
    groups[group_count].kind = kind;
    return &groups[group_count++];
}

void add_test_group(const char *name, group_kind kind, const struct CMUnitTest *tests, int count,
                    const void *state)
{
    test_group *group = find_group(name, kind);
    if (group == NULL || group->count + count > MOST_TESTS) {
        (void)fprintf(stderr, "baton-tests: raise MOST_GROUPS or MOST_TESTS for %s\n", name);
        exit(EXIT_FAILURE);
    }
    for (int i = 0; i < count; ++i) {
        struct CMUnitTest test = tests[i];
        if (test.initial_state == NULL) {
            test.initial_state = (void *)state;
        }
        if (test.teardown_func == NULL) {
            test.teardown_func = release_resources;
        }
        group->tests[group->count++] = test;
    }
}

static bool name_groups(const char *pattern)
{
    bool found = false;
    for (int i = 0; i < group_count; ++i) {
        if (fnmatch(pattern, groups[i].name, 0) == 0) {
            groups[i].named = true;
            found = true;
        }
    }
    return found;
}

static bool parse(int argc, char **argv, selection *chosen)
{
    for (int i = 1; i < argc; ++i) {
        const char *word = argv[i];
        if (strcmp(word, "--filter") == 0 && i + 1 < argc) {
            chosen->filter = argv[++i];
        } else if (strcmp(word, "--waiting") == 0) {
            chosen->left_out[GROUP_PLAIN] = true;
        } else if (strcmp(word, "--plain") == 0) {
            chosen->left_out[GROUP_WAITS] = true;
        } else if (strcmp(word, "--list") == 0) {
            chosen->list = true;
        } else if (strcmp(word, "--verbose") == 0) {
            print_cases_as_they_start();
        } else if (name_groups(word)) {
            chosen->some_named = true;
        } else {
            (void)fprintf(stderr, "baton-tests: no group or complete option '%s'\n%s", word, usage);
            return false;
        }
    }
    const char *size = getenv("BATON_TEST_SIZE");
    if (size != NULL && strcmp(size, "small") != 0 && strcmp(size, "large") != 0 &&
        strcmp(size, "huge") != 0) {
        (void)fprintf(stderr, "baton-tests: BATON_TEST_SIZE is '%s', not small, large or huge\n",
                      size);
        return false;
    }
    return true;
}

// Returns how many tests are left.
static int keep_chosen(const selection *chosen)
{
    int total = 0;
    for (test_group *group = groups; group < groups + group_count; ++group) {
        const bool wanted = (group->named || !chosen->some_named) && !chosen->left_out[group->kind];
        int kept = 0;
        for (int i = 0; wanted && i < group->count; ++i) {
            if (fnmatch(chosen->filter, group->tests[i].name, 0) == 0) {
                group->tests[kept++] = group->tests[i];
            }
        }
        group->count = kept;
        total += kept;
    }
    return total;
}

static void list_tests(void)
{
    for (const test_group *group = groups; group < groups + group_count; ++group) {
        for (int i = 0; i < group->count; ++i) {
            printf("%s %s\n", group->name, group->tests[i].name);
        }
    }
}

// Returns how many tests failed.
static int run_tests_kept(void)
{
    int failed = 0;
    for (const test_group *group = groups; group < groups + group_count; ++group) {
        if (group->count > 0) {
            print_message("group %s\n", group->name);
            failed += _cmocka_run_group_tests(group->name, group->tests, (size_t)group->count, NULL,
                                              NULL);
            end_test();
        }
    }
    return failed;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        printf("%s", usage);
        return EXIT_SUCCESS;
    }
    selection chosen = {.filter = "*"};
    if (!parse(argc, argv, &chosen)) {
        return EXIT_USAGE;
    }
    const int total = keep_chosen(&chosen);
    if (total == 0) {
        (void)fprintf(stderr, "baton-tests: no test matches; --list names them all\n");
        return EXIT_USAGE;
    }
    if (chosen.list) {
        list_tests();
        return EXIT_SUCCESS;
    }
#if defined(BATON_BACKEND_CUDA) || defined(BATON_BACKEND_HIP)
    int devices = 0;
    if (hipGetDeviceCount(&devices) != hipSuccess || devices == 0) {
        printf("skipped: this build needs a GPU, and none was found\n");
        return EXIT_SKIPPED;
    }
#endif
    const int failed = run_tests_kept();
    const int skipped = skipped_test_count();
    printf("%d passed, %d failed, %d skipped\n", total - failed - skipped, failed, skipped);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
