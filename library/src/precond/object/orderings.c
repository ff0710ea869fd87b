#include "precond/object/orderings.h"

#include "runtime/sort.h"
#include "schedule/colouring.h"

#include <inttypes.h>
#include <math.h>

// By colour, and within one in the caller's order.
static rocsparse_status order_by_colour(bt_arena *arena, const bt_owned_pattern *pattern,
                                        bt_colours colours, int32_t **order)
{
    const int cycle = colours.cycle;
    const int64_t rows = pattern->rows;
    bt_order_work work = {.pattern = *pattern,
                          .numbers = colours.numbers,
                          .cycles = {cycle},
                          .row_bits = bt_bits_for(rows)};
    uint64_t *sorted = NULL;
    BT_TRY(BT_TAKE(arena, BT_ARRAY(work.keys, rows), BT_ARRAY(sorted, rows),
                   BT_ARRAY(work.order, rows)));
    BT_TRY(BT_RUN(arena->queue, key_by_colour, rows, order, work));
    BT_TRY(bt_sort_in(arena, work.keys, sorted, rows, work.row_bits,
                      work.row_bits + bt_bits_for(cycle == BT_GREEDY ? rows : cycle)));
    work.keys = sorted;
    *order = work.order;
    return BT_RUN(arena->queue, order_by_key, rows, order, work);
}

static rocsparse_status upload_order(bt_arena *arena, const int32_t *on_host, int64_t rows,
                                     int32_t **order)
{
    BT_TRY(BT_TAKE(arena, BT_ARRAY(*order, rows)));
    return bt_start_upload(arena->queue, *order, on_host, rows * sizeof *on_host);
}

static rocsparse_status order_on_host(bt_arena *arena, const bt_owned_pattern *pattern,
                                      bt_ordering ordering, bt_host_pattern *copy, int32_t **order)
{
    BT_TRY(bt_fetch_pattern(arena, pattern, copy));
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(*order, pattern->rows)));
    return ordering == BT_ORDER_RCM ? bt_order_by_rcm(arena, copy, *order)
                                    : bt_order_by_amd(arena, copy, *order);
}

rocsparse_status bt_find_order(bt_arena *arena, const bt_problem *problem, int32_t **order,
                               bt_colours *colours)
{
    const bt_settings *settings = problem->settings;
    const bt_owned_pattern *pattern = &problem->symmetric;
    if (settings->ordering == BT_ORDER_COLOUR || settings->ordering == BT_ORDER_CYCLIC) {
        colours->cycle = settings->ordering == BT_ORDER_COLOUR ? BT_GREEDY : settings->cycle;
        int64_t levels = 0;
        const bt_pattern view = bt_view_of(pattern);
        BT_TRY(BT_TAKE(arena, BT_ARRAY(colours->numbers, pattern->rows)));
        BT_TRY(bt_colour(arena, &view, &colours->cycle, 1, colours->numbers, &levels));
        return order_by_colour(arena, pattern, *colours, order);
    }
    if (settings->ordering == BT_ORDER_RCM || settings->ordering == BT_ORDER_AMD) {
        bt_host_pattern copy;
        int32_t *on_host = NULL;
        BT_TRY(order_on_host(arena, pattern, (bt_ordering)settings->ordering, &copy, &on_host));
        return upload_order(arena, on_host, pattern->rows, order);
    }
    return rocsparse_status_success;
}

// Circuits, networks and thin structures have such an order. Meshes do not, and a large one is not
// worth the time that it takes to find that out.
rocsparse_status bt_find_complete_order(bt_arena *arena, const bt_problem *problem,
                                        bt_ordering *ordering, int32_t **order)
{
    const bt_costs *costs = &arena->queue->options.costs;
    const bt_owned_pattern *pattern = &problem->symmetric;
    const int64_t most_entries = 2 * (int64_t)pattern->entries;
    const int64_t most_products = 8 * (int64_t)pattern->entries;
    if (pattern->entries > costs->complete_entries) {
        return rocsparse_status_success;
    }
    bt_host_pattern copy;
    bt_complete_size size;
    int32_t *on_host = NULL;
    *ordering = bt_has_amd() ? BT_ORDER_AMD : BT_ORDER_RCM;
    BT_TRY(order_on_host(arena, pattern, *ordering, &copy, &on_host));
    BT_TRY(bt_count_complete_factors(arena, &copy, on_host, most_entries, &size));
    const bool is_cheap = size.entries <= most_entries && size.products <= most_products &&
                          (double)size.levels <= costs->complete_levels;
    return is_cheap ? upload_order(arena, on_host, pattern->rows, order) : rocsparse_status_success;
}

rocsparse_status bt_read_means(bt_arena *arena, const uint64_t *buckets, int count, int64_t items,
                               double *means)
{
    uint64_t *copy = NULL;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(copy, count * BT_BUCKETS)));
    BT_TRY(bt_copy_to_host(arena->queue, copy, buckets, count * BT_BUCKETS * sizeof *copy));
    for (int k = 0; k < count; k++) {
        means[k] = 0;
        for (int bucket = 0; bucket < BT_BUCKETS; bucket++) {
            means[k] += (double)copy[k * BT_BUCKETS + bucket] / BT_FIXED_POINT_ONE / (double)items;
        }
    }
    return rocsparse_status_success;
}

// The last has one colour, which leaves the caller's order.
static const int cycles[BT_MOST_RULES] = {BT_GREEDY, 8, 16, 32, 64, 1};
enum { COLOURINGS = BT_MOST_RULES - 1 };

typedef struct {
    int32_t *numbers;
    int64_t natural_levels;
    int64_t greedy_colours;
    double fill[BT_MOST_RULES];
} survey;

static rocsparse_status survey_colourings(bt_arena *arena, const bt_problem *problem, survey *found)
{
    const bt_queue *queue = arena->queue;
    const int64_t rows = problem->symmetric.rows;
    bt_order_work work = {.pattern = problem->symmetric};
    double *sizes = NULL;
    uint32_t complement = 0;
    BT_TRY(BT_TAKE(arena, BT_ARRAY(found->numbers, BT_MOST_RULES * rows),
                   BT_ARRAY(work.buckets, BT_MOST_RULES * BT_BUCKETS),
                   BT_ARRAY(work.least_complement, 1)));
    BT_TRY(bt_fill_bytes(queue, found->numbers + COLOURINGS * rows, 0, rows * sizeof(int32_t)));
    BT_TRY(bt_fill_bytes(queue, work.buckets, 0, BT_MOST_RULES * BT_BUCKETS * sizeof(uint64_t)));
    BT_TRY(bt_fill_bytes(queue, work.least_complement, 0xff, sizeof complement));
    BT_TRY(bt_measure_values(arena, &work.pattern, &problem->source->given, &sizes));
    const bt_pattern view = bt_view_of(&work.pattern);
    BT_TRY(bt_colour(arena, &view, cycles, COLOURINGS, found->numbers, &found->natural_levels));
    work.numbers = found->numbers;
    work.sizes = sizes;
    for (int k = 0; k < BT_MOST_RULES; k++) {
        work.cycles[k] = cycles[k];
    }
    BT_TRY(BT_RUN(queue, count_colours, rows, order, work));
    BT_TRY(BT_RUN(queue, estimate_fill, BT_MOST_RULES * rows, order, work));
    BT_TRY(bt_copy_to_host(queue, &complement, work.least_complement, sizeof complement));
    found->greedy_colours = (int64_t)~complement + 1;
    return bt_read_means(arena, work.buckets, BT_MOST_RULES, rows, found->fill);
}

static double iteration_time(const bt_queue *queue, const bt_problem *problem, int64_t levels)
{
    const bt_source *source = problem->source;
    const int64_t dim = source->given.block_dim;
    return bt_predict_iteration(queue, source->given.type, source->whole.rows * dim,
                                source->whole.entries * dim * dim, levels * dim);
}

// Iterations grow with the fill that is dropped. The exponents, and the fill that is too little to
// matter, are fitted to 129 diffusion, convection and structural problems.
static double expected_harm(const bt_problem *problem, double fill, double natural_fill)
{
    const double negligible = 1e-3;
    // One that needs matching is like none of them, and may fail in any other order.
    const double caution = problem->source->matched_rows != NULL ? 8 : 1;
    return caution * pow(fmax(1, (fill + negligible) / (natural_fill + negligible)),
                         problem->kind == BT_KIND_ILU ? 0.9 : 0.6);
}

rocsparse_status bt_choose_colouring(bt_arena *arena, const bt_problem *problem,
                                     bt_colouring_choice *choice)
{
    survey found;
    BT_TRY(survey_colourings(arena, problem, &found));
    const double natural_time = iteration_time(arena->queue, problem, found.natural_levels);
    *choice = (bt_colouring_choice){.harm = 1, .gain = 1};
    // A matched matrix's own order means nothing, so there is none of it for a cycle to keep.
    const int candidates = problem->source->matched_rows != NULL ? 1 : COLOURINGS;
    for (int k = 0; k < candidates; k++) {
        const int64_t levels = cycles[k] == BT_GREEDY ? found.greedy_colours : cycles[k];
        const double gain = natural_time / iteration_time(arena->queue, problem, levels);
        const double harm = expected_harm(problem, found.fill[k], found.fill[COLOURINGS]);
        if (levels < found.greedy_colours) { // too few to part all neighbours
            continue;
        }
        choice->is_faster |= gain > 1;
        if (gain / harm > choice->gain / choice->harm) {
            const bt_colours colours = {found.numbers + (int64_t)k * problem->symmetric.rows,
                                        cycles[k]};
            *choice = (bt_colouring_choice){NULL, colours, harm, gain, true};
        }
    }
    return choice->colours.numbers == NULL
               ? rocsparse_status_success
               : order_by_colour(arena, &problem->symmetric, choice->colours, &choice->order);
}

// The matching's scalings are not applied: without thresholds, an incomplete factorization of the
// scaled matrix is the same preconditioner.
rocsparse_status bt_match_source(bt_arena *arena, bt_source *source)
{
    const bt_queue *queue = arena->queue;
    bt_recipe recipe = bt_source_recipe(source, true);
    BT_TRY(bt_assemble(queue, &recipe, arena, &source->whole));
    const int32_t rows = source->whole.rows;
    bt_host_pattern copy;
    double *device_sizes = NULL;
    double *sizes = NULL;
    double *scales = NULL;
    int32_t *matched = NULL;
    int32_t unmatched = -1;
    BT_TRY(bt_measure_values(arena, &source->whole, &source->given, &device_sizes));
    BT_TRY(bt_fetch_pattern(arena, &source->whole, &copy));
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(sizes, source->whole.entries),
                           BT_ARRAY(scales, 2 * (int64_t)rows), BT_ARRAY(matched, rows)));
    BT_TRY(bt_copy_to_host(queue, sizes, device_sizes, source->whole.entries * sizeof *sizes));
    BT_TRY(bt_match_rows(arena, &copy, sizes, matched, scales, scales + rows, &unmatched));
    if (unmatched >= 0) {
        const int dim = source->input.given.block_dim;
        return bt_fail(rocsparse_status_zero_pivot,
                       "the matrix is singular: no order of its rows gives %srow %" PRId64
                       " a pivot that is not zero; boost=1e-4 factorizes it all the same",
                       dim > 1 ? "block " : "",
                       (int64_t)unmatched / dim + source->input.pattern.base);
    }
    bt_order_work inverse = {0};
    BT_TRY(upload_order(arena, matched, rows, &source->matched_rows));
    BT_TRY(BT_TAKE(arena, BT_ARRAY(inverse.places, rows)));
    inverse.order = source->matched_rows;
    BT_TRY(BT_RUN(queue, invert_order, rows, order, inverse));
    recipe.row_places = inverse.places;
    return bt_assemble(queue, &recipe, arena, &source->whole);
}
