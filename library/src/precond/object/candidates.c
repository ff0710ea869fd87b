#include "precond/object/candidates.h"

#include "precond/object/orderings.h"
#include "precond/object/strong_fill.h"

#include <math.h>

typedef struct {
    const int32_t *order;
    bt_ordering ordering;
    int cycle;
    int fill;
    bt_owned_pattern padded; // with BT_STRONG_FILL
    const char *reason;
} candidate;

static rocsparse_status build(const bt_queue *queue, bt_problem problem, candidate which,
                              bt_object *object)
{
    bt_object_free(object);
    *object = (bt_object){.settings = *problem.settings,
                          .reason = which.reason,
                          .matched = problem.source->matched_rows != NULL};
    object->settings.kind = (int)problem.kind;
    object->settings.ordering = (int)which.ordering;
    object->settings.cycle = which.cycle;
    object->settings.fill = which.fill;
    problem.settings = &object->settings;
    problem.padded = which.fill == BT_STRONG_FILL ? &which.padded : NULL;
    return bt_factorize(queue, &problem, which.order, &object->factors);
}

// The mean binary logarithm of M^-1 diag(A) or, `of_error`, of M^-1 A 1 - 1.
static rocsparse_status probe(bt_arena *arena, const bt_queue *queue, const bt_source *source,
                              bool of_error, bt_object *object, double *response)
{
    bt_order_work work = {.pattern = source->whole,
                          .given = source->given,
                          .outer_order = source->matched_rows,
                          .of_error = of_error};
    const int64_t rows = (int64_t)work.pattern.rows * work.given.block_dim;
    BT_TRY(BT_TAKE(arena, {(void *)&work.vector, rows * bt_type_bytes(work.given.type)},
                   BT_ARRAY(work.buckets, BT_BUCKETS)));
    BT_TRY(bt_fill_bytes(queue, work.buckets, 0, BT_BUCKETS * sizeof *work.buckets));
    BT_TRY(BT_RUN(queue, write_probe, rows, order, work));
    BT_TRY(bt_object_solve(queue, object, BT_BOTH_PARTS, BT_AS_IS,
                           (bt_vectors){.r = work.vector, .z = work.vector, .count = 1}));
    BT_TRY(BT_RUN(queue, sum_logarithms, rows, order, work));
    BT_TRY(bt_read_means(arena, work.buckets, 1, rows, response));
    *response -= BT_LOGARITHM_OFFSET;
    return rocsparse_status_success;
}

// Complete factors are found without pivoting, so they must prove that they solve the system.
static rocsparse_status try_complete_factors(bt_arena *arena, const bt_problem *problem,
                                             bt_object *object, bool *is_kept)
{
    const double largest_error = 1e-3;
    candidate complete = {.fill = BT_COMPLETE_FILL,
                          .reason = "its complete factors are nearly as small as the matrix"};
    int32_t *order = NULL;
    BT_TRY(bt_find_complete_order(arena, problem, &complete.ordering, &order));
    if (order == NULL) {
        return rocsparse_status_success;
    }
    complete.order = order;
    const rocsparse_status status = build(arena->queue, *problem, complete, object);
    if (status == rocsparse_status_zero_pivot || object->factors.arrays[0].work.shift > 0) {
        return status == rocsparse_status_zero_pivot ? rocsparse_status_success : status;
    }
    BT_TRY(status);
    double error = 0;
    BT_TRY(probe(arena, arena->queue, problem->source, true, object, &error));
    *is_kept = exp2(error) < largest_error;
    return rocsparse_status_success;
}

// On a stencil most strong fill lies within a colour, and the rest saves no iteration. Fill that
// doubles the matrix costs more than it saves.
static rocsparse_status consider_strong_fill(bt_arena *arena, const bt_problem *problem,
                                             bt_colours colours, candidate *coloured)
{
    const double least_share = 0.4;
    const int64_t entries = bt_factorized_pattern(problem)->entries;
    if (problem->settings->fill != BT_AUTO_FILL || problem->source->matched_rows != NULL ||
        (double)entries < arena->queue->options.costs.strong_entries) {
        return rocsparse_status_success;
    }
    bt_strong_counts counts;
    BT_TRY(bt_add_strong_fill(arena, problem, colours, &coloured->padded, &counts));
    const bool pays =
        (double)counts.entries > least_share * (double)(counts.entries + counts.in_a_colour) &&
        counts.entries < entries;
    coloured->fill = pays ? BT_STRONG_FILL : 0;
    return rocsparse_status_success;
}

// Factors that drop much fill are too stiff for smooth vectors, so M^-1 diag(A) shrinks, also where
// the dropped entries look harmless one by one. So this factorizes in both orders.
static rocsparse_status try_colouring(bt_arena *arena, const bt_problem *problem,
                                      const bt_colouring_choice *choice, bt_object *object,
                                      bool *is_kept)
{
    bt_queue once = *arena->queue; // for plans that are quick to make
    once.options.plan = BT_PLAN_SLICES;
    double natural_response = 0;
    BT_TRY(build(&once, *problem, (candidate){.ordering = BT_ORDER_NATURAL}, object));
    BT_TRY(probe(arena, &once, problem->source, false, object, &natural_response));

    candidate coloured = {
        .order = choice->order,
        .ordering = choice->colours.cycle == BT_GREEDY ? BT_ORDER_COLOUR : BT_ORDER_CYCLIC,
        .cycle = choice->colours.cycle,
        .reason = "its faster iterations are predicted to outweigh their greater number"};
    BT_TRY(consider_strong_fill(arena, problem, choice->colours, &coloured));
    const rocsparse_status status = build(arena->queue, *problem, coloured, object);
    if (status == rocsparse_status_zero_pivot) {
        return rocsparse_status_success;
    }
    BT_TRY(status);
    double coloured_response = 0;
    BT_TRY(probe(arena, arena->queue, problem->source, false, object, &coloured_response));
    const double exponent = 0.7; // fitted like those of the choice
    *is_kept = exp2(exponent * (natural_response - coloured_response)) < choice->gain;
    return rocsparse_status_success;
}

static const char *reason_not_to_colour(const bt_settings *settings)
{
    if (bt_predict_iteration == NULL) {
        return "on a CPU, colours only add iterations";
    }
    return settings->fill > 0 ? "fill would undo a colouring" : NULL;
}

static bool considers_complete_factors(const bt_queue *queue, const bt_settings *settings,
                                       int64_t entries)
{
    return settings->fill == BT_AUTO_FILL && settings->shift <= 0 && settings->boost == 0 &&
           (double)entries <= queue->options.costs.complete_entries;
}

bool bt_may_reorder(const bt_queue *queue, const bt_settings *settings, int64_t entries)
{
    if (settings->ordering != BT_ORDER_AUTO) {
        return settings->ordering != BT_ORDER_NATURAL;
    }
    return considers_complete_factors(queue, settings, entries) ||
           reason_not_to_colour(settings) == NULL;
}

static rocsparse_status build_in_best_order(bt_arena *arena, const bt_problem *problem,
                                            candidate natural, bt_object *object)
{
    const bt_settings *settings = problem->settings;
    bool is_kept = false;
    if (considers_complete_factors(arena->queue, settings,
                                   problem->source->input.pattern.entries)) {
        BT_TRY(try_complete_factors(arena, problem, object, &is_kept));
    }
    natural.reason = reason_not_to_colour(settings);
    if (!is_kept && natural.reason == NULL) {
        bt_colouring_choice choice;
        BT_TRY(bt_choose_colouring(arena, problem, &choice));
        natural.reason = choice.is_faster ? "a colouring would harm the factors more than it saves"
                                          : "a colouring is not predicted to be faster";
        if (choice.order != NULL) {
            BT_TRY(try_colouring(arena, problem, &choice, object, &is_kept));
        }
    }
    return is_kept ? rocsparse_status_success : build(arena->queue, *problem, natural, object);
}

rocsparse_status bt_build_in_order(bt_arena *arena, const bt_problem *problem, int32_t *given_order,
                                   bt_object *object)
{
    const bt_settings *settings = problem->settings;
    candidate asked = {.ordering = (bt_ordering)settings->ordering,
                       .cycle = settings->cycle,
                       .fill = settings->fill == BT_AUTO_FILL ? 0 : settings->fill};
    if (asked.ordering == BT_ORDER_AUTO) {
        asked.ordering = BT_ORDER_NATURAL;
        return build_in_best_order(arena, problem, asked, object);
    }
    bt_colours colours = {0};
    BT_TRY(bt_find_order(arena, problem, &given_order, &colours));
    if (asked.fill == BT_STRONG_FILL) {
        bt_strong_counts counts;
        BT_TRY(bt_add_strong_fill(arena, problem, colours, &asked.padded, &counts));
    }
    asked.order = given_order;
    asked.reason =
        asked.ordering == BT_ORDER_GIVEN ? "the matrix came with it" : "the options ask for it";
    return build(arena->queue, *problem, asked, object);
}
