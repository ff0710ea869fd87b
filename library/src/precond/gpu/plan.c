// The analysis for factorizations: the rows, their updates, and then each algorithm's plan.
#include "precond/gpu/plan.h"

#include "precond/factor.h"
#include "precond/gpu/bordered/plan.h"
#include "precond/gpu/entrywise/plan.h"
#include "precond/gpu/rowwise/plan.h"

#include <stdlib.h>

// Adds whichever of the two faster algorithms suits the matrix, if any.
static rocsparse_status plan_fast_algorithm(bt_arena *arena, bt_updates *updates, int block_dim,
                                            bt_factor_plan *plan)
{
    const bt_options *options = &arena->queue->options;
    const bool entrywise = bt_entrywise_is_possible(options, &plan->facts, block_dim);
    if (!entrywise && !bt_bordered_is_possible(&updates->rows, &plan->facts, block_dim)) {
        return rocsparse_status_success;
    }
    BT_TRY(bt_count_updates(arena, updates));
    if (entrywise ? !bt_entrywise_pays(&options->costs, &plan->facts, updates)
                  : !bt_bordered_pays(&plan->facts, updates)) {
        return rocsparse_status_success;
    }
    BT_TRY(bt_list_updates(arena, updates));
    return entrywise
               ? bt_plan_entrywise(arena, updates, &plan->facts, &plan->memory, &plan->entrywise)
               : bt_plan_bordered(arena, updates, &plan->facts, block_dim, &plan->memory,
                                  &plan->bordered);
}

static rocsparse_status build(bt_arena *arena, bt_factor_rows *rows, int block_dim,
                              bt_factor_plan *plan)
{
    int64_t longest_row = 0;
    bt_updates updates;
    BT_TRY(bt_arena_open_for_plan(arena->queue, &plan->memory));
    BT_TRY(bt_check_factor_rows(arena, &plan->memory, rows, &plan->facts, &longest_row));
    BT_TRY(bt_check_rowwise_length(longest_row, block_dim));
    BT_TRY(bt_updates_open(arena, rows, &updates));
    BT_TRY(plan_fast_algorithm(arena, &updates, block_dim, plan));
    return bt_plan_rowwise(arena, &updates, &plan->facts, block_dim, &plan->memory, &plan->rowwise);
}

rocsparse_status bt_factor_plan_create(const bt_queue *queue, const bt_pattern *pattern,
                                       bool hermitian, int block_dim, bt_factor_plan **plan)
{
    bt_arena arena;
    BT_TRY(bt_arena_open(queue, &arena));
    bt_factor_plan *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return bt_no_host_memory();
    }
    bt_factor_rows rows = {.pattern = *pattern, .hermitian = hermitian};
    const rocsparse_status status = bt_arena_close(&arena, build(&arena, &rows, block_dim, made));
    if (status == rocsparse_status_success) {
        *plan = made;
    } else {
        bt_factor_plan_destroy(made);
    }
    return status;
}

uint32_t bt_factor_plan_missing_diagonal(const bt_factor_plan *plan)
{
    return plan->facts.missing_diagonal;
}

size_t bt_factor_plan_bytes(const bt_factor_plan *plan)
{
    return plan->memory.device_bytes;
}

void bt_factor_plan_destroy(bt_factor_plan *plan)
{
    if (plan != NULL) {
        bt_arena_free(&plan->memory);
        free(plan);
    }
}
