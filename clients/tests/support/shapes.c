#include "support/shapes.h"

#include <math.h>

static void add_run(pattern_builder *b, int row, int first, int last)
{
    for (int j = first; j <= last; ++j) {
        pattern_add(b, row, j);
    }
}

// Exactly `count` of the `window` columns from `first` on.
static void add_sample(pattern_builder *b, int row, int first, int window, int count)
{
    for (int k = 0; k < window; ++k) {
        if (random_below(window - k) < count) {
            pattern_add(b, row, first + k);
            --count;
        }
    }
}

static void diagonal_row(pattern_builder *b, int i)
{
    pattern_add(b, i, i);
}

static void chain_row(pattern_builder *b, int i)
{
    add_run(b, i, i - 1, i + 1);
}

static void add_grid_line(pattern_builder *b, int i, int side, int middle)
{
    add_run(b, i, middle - (i % side > 0), middle + (i % side < side - 1));
}

static void mesh_row(pattern_builder *b, int i)
{
    const int side = (int)sqrt(b->rows);
    add_grid_line(b, i, side, i);
    pattern_add(b, i, i - side);
    pattern_add(b, i, i + side);
}

static void cube_row(pattern_builder *b, int i)
{
    const int side = (int)cbrt(b->rows);
    const int y = i / side % side;
    for (int dz = -1; dz <= 1; ++dz) {
        for (int dy = -(y > 0); dy <= (y < side - 1); ++dy) {
            add_grid_line(b, i, side, i + (dz * side + dy) * side);
        }
    }
}

static void random_row(pattern_builder *b, int i)
{
    pattern_add(b, i, i);
    for (int k = random_below(9); k > 0; --k) {
        pattern_add(b, i, random_below(b->rows));
    }
}

static void lower_only_row(pattern_builder *b, int i)
{
    add_sample(b, i, i - 6, 6, random_below(6));
    pattern_add(b, i, i);
}

static void local_row(pattern_builder *b, int i)
{
    lower_only_row(b, i);
    add_sample(b, i, i + 1, 6, random_below(6));
}

static void holes_row(pattern_builder *b, int i)
{
    if (i % 13 == 7) {
        pattern_add(b, i, i - 2);
        pattern_add(b, i, i + 1);
    } else if (i % 11 != 4 && i != b->rows - 1) {
        local_row(b, i);
    }
}

// Every length occurs once as the number of entries left of the diagonal, then once as the number
// on both sides, and so on.
static void mixed_row(pattern_builder *b, int i)
{
    static const int lengths[] = {300, 0, 33, 1,  127, 8, 64, 2,   257, 16, 3,   130, 31,  4, 63, 9,
                                  256, 5, 65, 17, 128, 7, 32, 126, 15,  62, 255, 30,  129, 6, 520};
    const int turn = i - lengths[0];
    if (turn < 0 || (turn >= 2 * COUNT_OF(lengths) && turn % 4 != 0)) {
        local_row(b, i);
        return;
    }
    const int length = lengths[turn % COUNT_OF(lengths)];
    const int above = turn / COUNT_OF(lengths) % 2 == 1 ? length / 2 : 0;
    const int window = 2 * length < i ? 2 * length : i;
    add_sample(b, i, i - window, window, length - above);
    pattern_add(b, i, i);
    add_sample(b, i, i + 1, 2 * above, above);
}

static void hubs_row(pattern_builder *b, int i)
{
    const int hubs[] = {0, b->rows / 2, b->rows - 1};
    pattern_add(b, i, i);
    for (int k = 0; k < COUNT_OF(hubs); ++k) {
        pattern_add(b, i, hubs[k]);
        pattern_add(b, hubs[k], i);
    }
}

// ILU0 reads a pivot row's upper part, and IC0 its lower part.
static void long_pivots_row(pattern_builder *b, int i)
{
    const int pivots[] = {1, 2, b->rows - b->rows / 8};
    local_row(b, i);
    for (int k = 0; k < COUNT_OF(pivots); ++k) {
        pattern_add(b, pivots[k], i);
        if (random_below(3) == 0) {
            pattern_add(b, i, pivots[k]);
        }
    }
}

pattern shape_pattern(shape kind, int rows)
{
    static const struct {
        const char *name;
        void (*add_row)(pattern_builder *, int);
    } shapes[SHAPE_COUNT] = {
        {"diagonal", diagonal_row},
        {"chain", chain_row},
        {"mesh", mesh_row},
        {"cube", cube_row},
        {"random", random_row},
        {"local", local_row},
        {"lower only", lower_only_row},
        {"holes", holes_row},
        {"mixed", mixed_row},
        {"hubs", hubs_row},
        {"long pivots", long_pivots_row},
    };
    pattern_builder builder = {.rows = rows};
    for (int i = 0; i < rows; ++i) {
        shapes[kind].add_row(&builder, i);
    }
    return pattern_finish(&builder, shapes[kind].name);
}

pattern band_pattern(int rows, int below, int above)
{
    pattern_builder builder = {.rows = rows};
    for (int i = 0; i < rows; ++i) {
        add_run(&builder, i, i - below, i + above);
    }
    return pattern_finish(&builder, "band");
}

pattern wide_levels_pattern(int rows, int width)
{
    pattern_builder builder = {.rows = rows};
    for (int i = 0; i < rows; ++i) {
        pattern_add(&builder, i, i - width);
        pattern_add(&builder, i, i);
        pattern_add(&builder, i, i + width);
    }
    return pattern_finish(&builder, "wide levels");
}
