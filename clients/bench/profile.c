#include "bench/profile.h"

#include "common/input.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// In pixels.
enum { IMAGE_WIDTH = 820, PANEL_HEIGHT = 290, LEFT = 80, TOP = 60 };
enum { PLOT_WIDTH = 720, PLOT_HEIGHT = 180, BOTTOM = TOP + PLOT_HEIGHT };

static const char slack_colour[] = "#9ecae1";
static const char critical_colour[] = "#08519c";

level_group group_levels(const baton_report *r, int group, int groups)
{
    level_group sum = {.begin = r->levels * group / groups,
                       .end = r->levels * (group + 1) / groups};
    for (int64_t level = sum.begin; level < sum.end; level++) {
        sum.width += (double)r->widths[level];
        sum.critical_width += (double)r->critical_widths[level];
        sum.slack += r->mean_slack[level] * (double)r->widths[level];
    }
    const double levels = (double)(sum.end - sum.begin);
    return (level_group){sum.begin, sum.end, sum.width / levels, sum.critical_width / levels,
                         sum.slack / sum.width};
}

// A file's name may be in any encoding, and XML must be valid in one.
static void print_escaped(const char *text)
{
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '<' || *c == '>' || *c == '&') {
            printf("&#%d;", *c);
        } else {
            putchar(*c >= ' ' && *c <= '~' ? *c : '?');
        }
    }
}

// The axis is logarithmic, from half a row to 2^doublings.
static double y_of(double width, int doublings)
{
    return BOTTOM - PLOT_HEIGHT * (log2(width) + 1) / (doublings + 1);
}

static void draw_area(const baton_report *r, bool critical, int doublings)
{
    const int groups = count_groups(r, PLOT_WIDTH);
    printf("<path fill='%s' d='M%d %d", critical ? critical_colour : slack_colour, LEFT, BOTTOM);
    for (int k = 0; k < groups; k++) {
        const level_group group = group_levels(r, k, groups);
        printf("V%.1fH%.1f", y_of(critical ? group.critical_width : group.width, doublings),
               LEFT + PLOT_WIDTH * (double)group.end / (double)r->levels);
    }
    printf("V%dZ'/>\n", BOTTOM);
}

static void draw_axes(int64_t levels, int doublings)
{
    for (int power = 0; power <= doublings; power += 1 + doublings / 7) {
        const double y = y_of(exp2(power), doublings);
        printf("<path stroke='#cccccc' d='M%d %.1fh%d'/>\n", LEFT - 4, y, PLOT_WIDTH + 4);
        printf("<text x='%d' y='%.1f' text-anchor='end'>%.0f</text>\n", LEFT - 8, y + 4,
               exp2(power));
    }
    const int64_t ticks = levels < 5 ? levels : 5;
    for (int64_t tick = 0; tick < ticks; tick++) {
        const int64_t level = ticks > 1 ? (levels - 1) * tick / (ticks - 1) : 0;
        printf("<text x='%.1f' y='%d' text-anchor='middle'>%" PRId64 "</text>\n",
               LEFT + PLOT_WIDTH * ((double)level + 0.5) / (double)levels, BOTTOM + 16, level + 1);
    }
    printf("<text x='%d' y='%d' text-anchor='middle'>level</text>\n", LEFT + PLOT_WIDTH / 2,
           BOTTOM + 34);
    printf("<text x='%d' y='%d' text-anchor='end'>rows</text>\n", LEFT - 8, TOP - 14);
}

static void draw_key(int x, const char *colour, const char *text)
{
    printf("<rect x='%d' y='%d' width='10' height='10' fill='%s'/>\n", x, TOP - 24, colour);
    printf("<text x='%d' y='%d'>%s</text>\n", x + 15, TOP - 14, text);
}

static void draw_panel(const explained_solve *solve)
{
    const baton_report *r = solve->report;
    int doublings = 1;
    for (int64_t level = 0; level < r->levels; level++) {
        while (r->widths[level] > INT64_C(1) << doublings) {
            doublings++;
        }
    }
    printf("<text x='%d' y='22' font-size='14'>", LEFT);
    const input_label label = label_input(solve->input);
    print_escaped(label.text);
    printf(", %s: %" PRId64 " rows, %" PRId64 " levels, plan: %s</text>\n", solve->routine, r->rows,
           r->levels, r->candidates[0]->name);
    draw_key(LEFT + PLOT_WIDTH - 230, slack_colour, "all rows");
    draw_key(LEFT + PLOT_WIDTH - 140, critical_colour, "rows without slack");
    draw_axes(r->levels, doublings);
    draw_area(r, false, doublings);
    draw_area(r, true, doublings);
}

void draw_profiles(const explained_solve *solves, int count)
{
    const int height = count * PANEL_HEIGHT;
    printf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
           "font-family='sans-serif' font-size='12'>\n",
           IMAGE_WIDTH, height);
    printf("<rect width='%d' height='%d' fill='white'/>\n", IMAGE_WIDTH, height);
    for (int k = 0; k < count; k++) {
        printf("<g transform='translate(0 %d)'>\n", k * PANEL_HEIGHT);
        draw_panel(&solves[k]);
        printf("</g>\n");
    }
    printf("</svg>\n");
}
