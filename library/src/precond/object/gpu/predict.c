// What `ordering=auto` expects of an iteration on a GPU, before any plan is made.
#include "precond/object/gpu/merge.h"

#include <math.h>

static double predict_iteration(const bt_queue *queue, bt_type type, int64_t rows, int64_t entries,
                                int64_t levels)
{
    const bt_costs *costs = &queue->options.costs;
    const double n = (double)rows;
    const double terms = (double)entries;
    const double both = 2 * (double)levels;
    const double value_bytes = (double)bt_type_bytes(type);
    // The product, and a dozen passes over a vector.
    const double rest =
        costs->iteration +
        (terms * (value_bytes + sizeof(int32_t)) + 12 * n * value_bytes) / costs->bandwidth;

    const double slices = bt_packed_time(costs, both, terms);
    // A cell takes as many levels as it has room for, and about four steps' time for each.
    const double cells = costs->staging + both * 4 * costs->step + 4 * terms * costs->packed_term;
    const double plain = fmin(slices, cells);
    // A group has at least as many rows as a node has ancestors, and as a rule many levels.
    const double steps = 4 + fmin(4 * n / BT_MOST_ANCESTORS, both / 8);
    const double merged = bt_is_worth_merging(costs, plain, terms)
                              ? bt_merged_time(costs, steps, terms + n * fmin(64, (double)levels))
                              : plain;

    const double usual_iterations = 50;
    const double factorization = (double)levels * costs->slice_level + terms * costs->panel_entry;
    return rest + fmin(plain, merged) + factorization / usual_iterations;
}

bt_iteration_model *const bt_predict_iteration = predict_iteration;
