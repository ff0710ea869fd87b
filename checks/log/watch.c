#define _GNU_SOURCE
#include "watch.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// The first call may be one for an empty matrix, which needs few of its arguments.
enum { LAST_CALL_TRIED = 8192, SECONDS_FOR_A_CHILD = 60 };

static bool in_child;

void *find_original(const watched *function)
{
    return dlsym(RTLD_NEXT, function->name);
}

static void record(const watched *function, const char *outcome, int argument)
{
    (void)fprintf(stderr, "@ %s %s %s\n", function->name, outcome,
                  argument >= 0 ? function->arguments[argument] : "-");
}

// Some tests turn the log off, or send it to a file of their own.
static bool log_reaches_the_check(void)
{
    const char *setting = getenv("BATON_LOG");
    struct stat output;
    return setting != NULL && strcmp(setting, "1") == 0 && fstat(STDERR_FILENO, &output) == 0 &&
           S_ISFIFO(output.st_mode);
}

// A child would inherit the locks that other threads hold.
static bool has_one_thread(void)
{
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink == 3;
}

// Returns in the child too, with `in_child` set.
static bool child_succeeds(const watched *function, int argument)
{
    const pid_t child = fork();
    if (child == 0) {
        // The test runner's handlers would carry on with the next test.
        const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGALRM};
        for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
            (void)signal(faults[i], SIG_DFL);
        }
        alarm(SECONDS_FOR_A_CHILD);
        in_child = true;
        return false;
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status)) {
        record(function, "crashed", argument);
        return false;
    }
    return WEXITSTATUS(status) == 0;
}

int fork_trials(watched *function, int stage)
{
    if (in_child || stage < 0 || stage >= MOST_STAGES) {
        return IN_PARENT;
    }
    progress *done = &function->stages[stage];
    if (done->calls >= LAST_CALL_TRIED || !log_reaches_the_check() || !has_one_thread()) {
        return IN_PARENT;
    }
    const bool is_power_of_two = (done->calls & (done->calls - 1)) == 0;
    if (!is_power_of_two) {
        done->calls++;
        return IN_PARENT;
    }
    if (!child_succeeds(function, NO_ARGUMENT)) {
        return in_child ? NO_ARGUMENT : IN_PARENT;
    }
    if (done->calls++ == 0) {
        record(function, "tried", NO_ARGUMENT);
    }
    for (int argument = 0; function->arguments[argument] != NULL; argument++) {
        if ((done->refused >> argument & 1) == 0 && !child_succeeds(function, argument)) {
            if (in_child) {
                return argument;
            }
            done->refused |= 1U << argument;
        }
    }
    return IN_PARENT;
}

rocsparse_status finish(const watched *function, int spoiled, rocsparse_status status)
{
    if (status != rocsparse_status_success && log_reaches_the_check()) {
        record(function, "failed", spoiled);
    }
    if (spoiled != IN_PARENT) {
        _exit(status != rocsparse_status_success);
    }
    return status;
}
