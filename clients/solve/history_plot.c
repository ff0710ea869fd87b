#include "solve/history_plot.h"

#include <math.h>

enum { WIDTH = 720, HEIGHT = 420, LEFT = 70, RIGHT = 690, TOP = 40, BOTTOM = 370, MOST_TICKS = 10 };

static const char recurred_colour[] = "#1f5fa8";
static const char true_colour[] = "#c8372d";
static const char scaled_colour[] = "#2a7f3f";

typedef struct {
    int lowest; // powers of ten
    int highest;
    double last_iteration;
} axes;

static void include_residual(axes *a, double residual)
{
    if (residual > 0 && isfinite(residual)) {
        a->lowest = (int)fmin(a->lowest, floor(log10(residual)));
        a->highest = (int)fmax(a->highest, ceil(log10(residual)));
    }
}

static double x_of(const axes *a, double iteration)
{
    return LEFT + (RIGHT - LEFT) * iteration / a->last_iteration;
}

// Zero lies on the lower edge, and infinity on the upper.
static double y_of(const axes *a, double residual)
{
    const double power = fmin(fmax(log10(residual), a->lowest), a->highest);
    return BOTTOM - (BOTTOM - TOP) * (power - a->lowest) / (a->highest - a->lowest);
}

// 1, 2 or 5 times a power of ten.
static double tick_spacing(double range)
{
    double spacing = 1;
    for (int k = 0; range > MOST_TICKS * spacing; k++) {
        spacing *= k % 3 == 1 ? 2.5 : 2;
    }
    return spacing;
}

static void draw_axes(gzFile file, const axes *a)
{
    const int decades = (int)tick_spacing(a->highest - a->lowest);
    for (int power = a->highest; power >= a->lowest; power -= decades) {
        const double y = y_of(a, pow(10, power));
        gzprintf(file, "<path d='M%d %.1fH%d' stroke='#ddd'/>", LEFT, y, RIGHT);
        gzprintf(file, "<text x='%d' y='%.1f' text-anchor='end'>1e%d</text>\n", LEFT - 6, y + 4,
                 power);
    }
    const double spacing = tick_spacing(a->last_iteration);
    for (int tick = 0; tick * spacing <= a->last_iteration; tick++) {
        const double x = x_of(a, tick * spacing);
        gzprintf(file, "<path d='M%.1f %dV%d' stroke='#ddd'/>", x, TOP, BOTTOM);
        gzprintf(file, "<text x='%.1f' y='%d' text-anchor='middle'>%.0f</text>\n", x, BOTTOM + 18,
                 tick * spacing);
    }
    gzprintf(file, "<text x='%d' y='%d' text-anchor='middle'>iteration</text>\n",
             (LEFT + RIGHT) / 2, HEIGHT - 12);
    gzprintf(file,
             "<text x='%d' y='24'>Residual over b's: <tspan fill='%s'>recurred (line)</tspan>, "
             "<tspan fill='%s'>true (dots)</tspan>, <tspan fill='%s'>row-scaled (rings)</tspan>; "
             "the tolerance is dashed</text>\n",
             LEFT, recurred_colour, true_colour, scaled_colour);
}

static void draw_residuals(gzFile file, const axes *a, const residual_history *h)
{
    gzprintf(file, "<polyline fill='none' stroke='%s' stroke-width='1.5' points='",
             recurred_colour);
    for (size_t k = 0; k < h->count; k++) {
        if (!isnan(h->rows[k].recurred)) {
            gzprintf(file, "%.1f,%.1f ", x_of(a, (double)k), y_of(a, h->rows[k].recurred));
        }
    }
    gzprintf(file, "'/>\n");
    for (size_t k = 0; k < h->count; k++) {
        const history_row *row = &h->rows[k];
        if (!isnan(row->true_residual)) {
            gzprintf(file, "<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>\n", x_of(a, (double)k),
                     y_of(a, row->true_residual), true_colour);
        }
        if (!isnan(row->row_scaled)) {
            gzprintf(file, "<circle cx='%.1f' cy='%.1f' r='5' fill='none' stroke='%s'/>\n",
                     x_of(a, (double)k), y_of(a, row->row_scaled), scaled_colour);
        }
    }
}

void plot_history(gzFile file, const residual_history *h, double tolerance)
{
    axes a = {-1, 0, fmax((double)h->count - 1, 1)};
    include_residual(&a, tolerance);
    for (size_t k = 0; k < h->count; k++) {
        include_residual(&a, h->rows[k].recurred);
        include_residual(&a, h->rows[k].true_residual);
        include_residual(&a, h->rows[k].row_scaled);
    }
    gzprintf(file,
             "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
             "font-family='sans-serif' font-size='13'>\n"
             "<rect width='100%%' height='100%%' fill='white'/>\n",
             WIDTH, HEIGHT);
    draw_axes(file, &a);
    gzprintf(file, "<path d='M%d %.1fH%d' stroke='black' stroke-dasharray='4'/>\n", LEFT,
             y_of(&a, tolerance), RIGHT);
    draw_residuals(file, &a, h);
    gzprintf(file, "</svg>\n");
}
