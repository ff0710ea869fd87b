// A schedule report's levels, gathered into few enough groups to print or draw.
#pragma once

#include <baton.h>
#include <stdbool.h>

typedef struct {
    const char *input;
    const char *routine;
    const baton_report *report;
    size_t buffer_bytes;
} explained_solve;

// Consecutive levels.
typedef struct {
    int64_t begin;
    int64_t end;
    double width; // the mean of its levels, as is the next
    double critical_width;
    double slack; // the mean of its rows
} level_group;

static inline int count_groups(const baton_report *r, int most)
{
    return r->levels < most ? (int)r->levels : most;
}

level_group group_levels(const baton_report *r, int group, int groups);

// Prints one SVG image, with a panel for each solve.
void draw_profiles(const explained_solve *solves, int count);
