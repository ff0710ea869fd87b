"""Faults that switch off or break a fast path. A fall-back hides most of them from the results."""

from mutation import WRONG_RESULT, Backend, Mutation, Trial

SOLVE = "level2/gpu/solve.c"
BLOCK_SOLVE = "level2/gpu/solve_blocks.c"
ENTRYWISE_PLAN = "precond/gpu/entrywise/plan.c"
DISPATCH = "schedule/cpu/dispatch.c"
DEFAULTS = "last-kernel the_defaults_choose_the_fast_kernels"


def ran_on_another(kernel: str) -> str:
    return rf"ran on .*, not on '{kernel}[a-z ]*' \(no fall-back\)"


def never(
    kernel: str, file: str, change: tuple[str, str], test: str, backend: Backend = "emu"
) -> Mutation:
    """A change to a C file after which `kernel` is not chosen. `test` starts with its group."""
    group, name = test.split()
    suffix = "-by-default" if test == DEFAULTS else ""
    trial = Trial(file, group, name, backend=backend)
    return Mutation(
        f"never-{kernel.replace(' ', '-')}{suffix}", file, *change, trial, ran_on_another(kernel)
    )


def false(condition: str) -> tuple[str, str]:
    return condition, f"false && {condition}"


PATH_MUTATIONS = (
    never(
        "cells",
        SOLVE,
        false("work->cells.task_count > 0 ? choose_cells"),
        "csrsv results_pass_between_cells",
    ),
    never("one cell", SOLVE, false("work->tickets == 1"), "csrsv one_cell_holds_a_small_solve"),
    never(
        "one cell",
        "schedule/gpu/planner.c",
        ("rules.forced ? INFINITY : best.prediction.time", "rules.forced ? INFINITY : 0"),
        DEFAULTS,
    ),
    never(
        "supernodes",
        "schedule/gpu/planner.c",
        false("client->takes_supernodes &&"),
        "report a_dense_triangle_gets_supernodes",
    ),
    Mutation(
        "never-cells-for-columns",
        SOLVE,
        *false("takes_columns_apart(queue, plan, args)) { make"),
        Trial(SOLVE, "csrsm", "columns_take_the_kernel_for_one"),
        ran_on_another("cells"),
    ),
    Mutation(
        "never-cells-for-blocks",
        SOLVE,
        *false("values->block_dim == plan->cell_block_dim"),
        Trial(SOLVE, "bsrsv", "cells_of_blocks_take_turns_with_slices"),
        ran_on_another("cells"),
    ),
    never(
        "prefetching slices",
        SOLVE,
        false("work->batch == 1 &&"),
        "csrsv slices_with_and_without_prefetching",
    ),
    never(
        "block bands",
        BLOCK_SOLVE,
        false("by_value && work->block.strips == 1"),
        "bsrsv results_pass_through_the_shared_channel",
    ),
    never("block bands", BLOCK_SOLVE, false("(double)(rows_per_band("), DEFAULTS),
    never(
        "wide slices",
        BLOCK_SOLVE,
        false("by_value && is_wide("),
        "csrsm wide_slices_give_a_lane_several_columns",
    ),
    never(
        "transposing passes",
        SOLVE,
        false("bt_transposing_pays("),
        "csrsm transposing_passes_take_matrices_stored_by_columns",
    ),
    never(
        "entrywise",
        ENTRYWISE_PLAN,
        false("block_dim == 1 &&"),
        "csrilu0 entrywise_under_every_plan",
    ),
    never(
        "entrywise cells",
        ENTRYWISE_PLAN,
        false("fits_cells ?"),
        "csrilu0 a_late_zero_pivot_ends_entrywise_for_one_call",
    ),
    Mutation(
        "entrywise-always-gives-up",
        "precond/gpu/entrywise/node.h",
        "return sum;",
        "return add_product(T{}, sum, number<T>(NAN));",
        Trial("precond/gpu/entrywise/factor_typed.hip", "csrilu0", "entrywise_under_every_plan"),
        r"ran on '[a-z ]*rowwise' \(a value is not finite",
    ),
    Mutation(
        "entrywise-drops-late-terms",
        "precond/gpu/entrywise/slice.h",
        "HAS_LATE_TERMS && wave_any",
        "false && wave_any",
        Trial(
            "precond/gpu/entrywise/factor_typed.hip",
            "csrilu0",
            "entrywise_slices_add_late_terms_last",
        ),
        WRONG_RESULT,
    ),
    never(
        "bordered",
        "precond/gpu/bordered/plan.c",
        false("block_dim > 1 &&"),
        "bsrilu0 bordered_takes_symmetric_patterns",
    ),
    never(
        "bordered bands",
        "precond/gpu/bordered/plan.c",
        false("queue->options.plan != BT_PLAN_SLICES"),
        "bsrilu0 results_pass_through_the_shared_channel",
    ),
    Mutation(
        "never-short-rowwise",
        "precond/gpu/rowwise/launch.h",
        *false("block_dim == 1 &&"),
        Trial("precond/gpu/factor.c", "csrilu0", "short_rowwise_takes_up_to_four_pivots"),
        ran_on_another("short rowwise"),
    ),
    # Staggering changes only the order of the slices, so no test can see it switched off. Losing
    # the staggered slices shows at least that the test gets there.
    Mutation(
        "staggering-loses-slices",
        "schedule/gpu/slices.hip",
        "low_bits(work.sorted_part_keys[index], work.slice_bits)",
        "0",
        Trial("schedule/gpu/slices.hip", "bsrilu0", "parts_of_long_rows_are_staggered"),
        WRONG_RESULT,
    ),
    never(
        "packed loop",
        "level2/cpu/packed_rows.c",
        false("plan->rows.positions == NULL &&"),
        "csrsv packed_rows_need_no_stored_diagonal",
        "cpu",
    ),
    never(
        "packed threads",
        DISPATCH,
        ("choose_method(work, threads);", "PLAIN_LOOP;"),
        "csrsv threads_share_packed_rows",
        "cpu",
    ),
    never(
        "threads",
        DISPATCH,
        ("choose_method(work, threads);", "PLAIN_LOOP;"),
        "csrilu0 the_loop_and_threads_serve_every_routine",
        "cpu",
    ),
)
