#include "common/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_PATH = 4096 };

// The number after `key` at the start of a line. Infinite where there is none, as in "max".
static double read_number(const char *path, const char *key)
{
    double value = INFINITY;
    FILE *file = fopen(path, "r");
    if (!file) {
        return value;
    }
    for (char line[128]; fgets(line, sizeof line, file);) {
        if (strncmp(line, key, strlen(key)) == 0) {
            char *end = NULL;
            const double found = (double)strtoull(line + strlen(key), &end, 10);
            value = end == line + strlen(key) ? value : found;
        }
    }
    fclose(file);
    return value;
}

// A group is bound by those above it too. Shortens `group`.
static double least_limit(const char *root, const char *hierarchy, char *group, const char *name)
{
    double least = INFINITY;
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
        char path[2 * LONGEST_PATH];
        *end = '\0';
        snprintf(path, sizeof path, "%s/sys/fs/cgroup%s%s/%s", root, hierarchy, group, name);
        least = fmin(least, read_number(path, ""));
    }
    return least;
}

static double group_limit(const char *root)
{
    char line[LONGEST_PATH];
    double limit = INFINITY;
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "r");
    if (!file) {
        return limit;
    }
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        char *version_1 = strstr(line, ":memory:");
        if (version_1) {
            limit = fmin(limit, least_limit(root, "/memory", strchr(version_1 + 1, ':') + 1,
                                            "memory.limit_in_bytes"));
        } else if (strncmp(line, "0::", 3) == 0) {
            limit = fmin(limit, least_limit(root, "", line + 3, "memory.max"));
        }
    }
    fclose(file);
    return limit;
}

double available_memory(const char *root)
{
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s/proc/meminfo", root);
    const double all = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    const double available = 1024 * read_number(path, "MemAvailable:");
    snprintf(path, sizeof path, "%s/proc/self/status", root);
    const double resident = 1024 * read_number(path, "VmRSS:");
    const double allowed = group_limit(root) - (isfinite(resident) ? resident : 0);
    return fmax(0, fmin(isfinite(available) ? available : all, allowed));
}
