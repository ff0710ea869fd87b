#include "habits.h"

enum {
    // On an H100, cuSPARSE's analysis and solve take 5 µs a level, in which time the host fetches
    // and compares this much.
    BYTES_PER_LEVEL = 32 << 10,
    MOST_LOSSES = 3, // a program may warm up with single solves
    MANY_SOLVES = 8,
};

// Different sizes may collide.
static uint64_t sizes_of(const bt_pattern *pattern, int block_dim, bt_plan_kind kind)
{
    return (uint64_t)pattern->entries << 40 ^ (uint64_t)pattern->rows << 16 ^
           (uint64_t)block_dim << 4 ^ kind;
}

static uint64_t sizes_in(const bt_call *call)
{
    return sizes_of(&call->matrix.pattern, call->matrix.values.block_dim, call->plan_kind);
}

static bt_habit *find(bt_habits *habits, uint64_t sizes)
{
    for (int i = 0; i < BT_HABITS; i++) {
        if (habits->latest[i].sizes == sizes) {
            return &habits->latest[i];
        }
    }
    return NULL;
}

static bt_habit *obtain(bt_habits *habits, uint64_t sizes)
{
    bt_habit *habit = find(habits, sizes);
    if (habit == NULL) {
        habit = &habits->latest[habits->next++ % BT_HABITS];
        *habit = (bt_habit){.sizes = sizes};
    }
    return habit;
}

bool bt_is_habitual(bt_habits *habits, const bt_call *call)
{
    const bool is_known = find(habits, sizes_in(call)) != NULL;
    (void)obtain(habits, sizes_in(call));
    return is_known;
}

// cuSPARSE's block solves are slower, by about the size of a block.
static bool is_shallow(const bt_kept_plan *plan)
{
    const double levels = (double)bt_plan_describe(plan->store.plans[plan->kind]->solve)->levels;
    return (double)bt_index_bytes(&plan->pattern) >
           levels * BYTES_PER_LEVEL * plan->block_dim * plan->block_dim;
}

void bt_note_end_of_use(bt_habits *habits, bt_kept_plan *plan)
{
    if (plan->solves > 0 && is_shallow(plan)) {
        bt_habit *habit = obtain(habits, sizes_of(&plan->pattern, plan->block_dim, plan->kind));
        habit->losses = plan->solves == 1 && !plan->captured ? habit->losses + 1 : 0;
    }
    plan->solves = 0;
}

bool bt_declines_analysis(bt_habits *habits, const bt_call *call)
{
    const bt_habit *habit = find(habits, sizes_in(call));
    if (habit == NULL || habit->losses < MOST_LOSSES) {
        return false;
    }
    habits->passed_solves = 0;
    return true;
}

// The program has begun to solve often with one analysis.
void bt_note_passed_solve(bt_habits *habits)
{
    if (++habits->passed_solves == MANY_SOLVES) {
        habits->passed_solves = 0;
        for (int i = 0; i < BT_HABITS; i++) {
            habits->latest[i].losses = 0;
        }
    }
}
