#include "precond/object/gpu/groups.h"

#include <math.h>
#include <string.h>

typedef struct {
    const bt_sums *sums;
    int most_ancestors;
    bt_groups groups;
    int32_t *last_user;     // by node: the latest that has it for an ancestor
    int32_t *result_step;   // by node: in which its x is found
    int32_t *last_sum_step; // by node: in which the last t of its ancestors is
} cutting;

// Adds the ancestors of `need` to the `count` in `list`. Returns the new count, which is more than
// the most allowed if it gave up.
static int add_ancestors(cutting *cut, int32_t node, int32_t need, int32_t *list, int count)
{
    const int32_t *theirs = cut->groups.ancestors + cut->groups.ancestor_starts[need];
    const int length = cut->groups.ancestor_starts[need + 1] - cut->groups.ancestor_starts[need];
    int32_t added[BT_MOST_ANCESTORS];
    int fresh = 0;
    for (int k = 0; k < length; k++) {
        added[fresh] = theirs[k];
        fresh += cut->last_user[theirs[k]] != node;
        cut->last_user[theirs[k]] = node;
    }
    const int total = count + fresh;
    while (total < cut->most_ancestors && fresh > 0) { // merges from the back
        const bool takes_old = count > 0 && list[count - 1] > added[fresh - 1];
        list[count + fresh - 1] = takes_old ? list[count - 1] : added[fresh - 1];
        count -= takes_old;
        fresh -= !takes_old;
    }
    return total;
}

// A node joins the latest group that it needs, unless that gives it too many ancestors.
static void join_group(cutting *cut, int32_t node)
{
    const bt_sums *sums = cut->sums;
    bt_groups *groups = &cut->groups;
    const bt_node own = sums->graph.nodes[node];
    int32_t group = 0;
    for (int64_t term = own.first_term; term < own.first_term + own.terms; term++) {
        const int32_t theirs = sums->origins[term] != BT_FROM_FIRST_FACTOR
                                   ? groups->group_of[sums->graph.needs[term]]
                                   : 0;
        group = theirs > group ? theirs : group;
    }
    groups->group_of[node] = group;
    int32_t *list = groups->ancestors + groups->ancestor_starts[node];
    int count = 0;
    // The nearest needs first, since they bring most of the others along.
    for (int64_t term = own.first_term + own.terms - 1;
         term >= own.first_term && count < cut->most_ancestors; term--) {
        if (bt_is_inner(sums, groups, node, term) &&
            cut->last_user[sums->graph.needs[term]] != node) {
            count = add_ancestors(cut, node, sums->graph.needs[term], list, count);
        }
    }
    if (count >= cut->most_ancestors) {
        groups->group_of[node]++;
        count = 0;
    }
    list[count] = node;
    groups->ancestor_starts[node + 1] = groups->ancestor_starts[node] + count + 1;
}

static int32_t later_of(int32_t one, int32_t another)
{
    return one > another ? one : another;
}

// Counts what the node adds to the merged graph.
static void count_node(cutting *cut, int32_t node)
{
    const bt_sums *sums = cut->sums;
    bt_groups *groups = &cut->groups;
    const bt_node own = sums->graph.nodes[node];
    int32_t outer = 0;
    int32_t step = 0;
    int32_t step_if_split = 0;
    int32_t inner_step = 0;
    for (int64_t term = own.first_term + own.terms - 1; term >= own.first_term; term--) {
        const int32_t need = sums->graph.needs[term];
        if (bt_is_inner(sums, groups, node, term)) {
            inner_step = later_of(inner_step, cut->last_sum_step[need]);
        } else {
            step = later_of(step, cut->result_step[need] + 1);
            step_if_split =
                later_of(step_if_split, cut->result_step[need] + 1 + (outer >= BT_LATEST_TERMS));
            outer++;
        }
    }
    const int32_t partial_sums = bt_partial_sums(outer);
    const int32_t ancestors = groups->ancestor_starts[node + 1] - groups->ancestor_starts[node];
    cut->last_sum_step[node] = later_of(partial_sums > 0 ? step_if_split : step, inner_step);
    cut->result_step[node] = cut->last_sum_step[node] + (ancestors > 1);
    groups->steps = later_of((int32_t)groups->steps, cut->result_step[node] + 1);
    groups->inner_terms += own.terms - outer;
    groups->nodes += 1 + partial_sums + (ancestors > 1);
    groups->terms += outer + partial_sums + (ancestors > 1 ? ancestors : 0);
}

// Leaves the groups without nodes if they pass `most_terms`.
static rocsparse_status cut_groups(cutting *cut, int64_t most_terms)
{
    const int64_t nodes = cut->sums->graph.node_count;
    bt_groups *groups = &cut->groups;
    const int64_t all = nodes * cut->most_ancestors;
    const int64_t room = (all < most_terms + nodes ? all : most_terms + nodes) + BT_MOST_ANCESTORS;
    BT_TRY(BT_TAKE_ON_HOST(&groups->memory, BT_ARRAY(groups->group_of, nodes),
                           BT_ARRAY(groups->ancestor_starts, nodes + 1),
                           BT_ARRAY(cut->last_user, nodes), BT_ARRAY(cut->result_step, nodes),
                           BT_ARRAY(cut->last_sum_step, nodes), BT_ARRAY(groups->ancestors, room)));
    memset(cut->last_user, 0xff, nodes * sizeof *cut->last_user);
    groups->ancestor_starts[0] = 0;
    for (int32_t node = 0; node < nodes && groups->terms <= most_terms; node++) {
        join_group(cut, node);
        count_node(cut, node);
    }
    groups->nodes = groups->terms <= most_terms ? groups->nodes : 0;
    return rocsparse_status_success;
}

// The next try has four times the ancestors. At best, on a chain, that leaves a quarter of the
// steps, and it seldom gives fewer than twice the terms.
static bool is_worth_more_ancestors(const bt_costs *costs, const bt_groups *last, double best)
{
    const double steps = (double)last->steps;
    const double terms = (double)last->terms;
    return bt_merged_time(costs, steps / 4, 2 * terms) < bt_merged_time(costs, steps, terms) &&
           bt_merged_time(costs, 0, 2 * terms) < best;
}

rocsparse_status bt_choose_groups(const bt_costs *costs, const bt_sums *sums,
                                  bt_merge_limits limits, bt_groups *groups)
{
    // A merged term has a need, an origin, a coefficient, an ancestor and a weight.
    const size_t term_bytes = 3 * sizeof(int32_t) + 2 * limits.value_bytes;
    const double fitting = fmin((double)limits.most_bytes / (double)term_bytes, INT32_MAX / 4);
    double best = limits.time_to_beat;
    for (int most = BT_MOST_ANCESTORS / 16; most <= BT_MOST_ANCESTORS; most *= 4) {
        cutting cut = {.sums = sums, .most_ancestors = most};
        const rocsparse_status status =
            cut_groups(&cut, (int64_t)fmin(fitting, best / costs->merged_term));
        const double time =
            bt_merged_time(costs, (double)cut.groups.steps, (double)cut.groups.terms);
        const bool fits = status == rocsparse_status_success && cut.groups.nodes > 0;
        const bool goes_on = fits && is_worth_more_ancestors(costs, &cut.groups, best);
        if (fits && time < best) {
            best = time;
            bt_arena_free(&groups->memory);
            *groups = cut.groups;
        } else {
            bt_arena_free(&cut.groups.memory);
        }
        if (!goes_on) {
            return status;
        }
    }
    return rocsparse_status_success;
}
