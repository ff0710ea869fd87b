"""Faults in how the kernels pass results to each other, which the emulator must expose."""

from mutation import WRONG_RESULT, Mutation, Trial


def deadlock_in(kernel: str, symptom: str) -> str:
    return rf"(?s){symptom}.*baton emulator: deadlock in {kernel}"


HANDOFF = "common/gpu/handoff.h"
LEVELS = "schedule/gpu/levels.hip"
BORDERED = "precond/gpu/bordered/factor_typed.hip"
CELL_STEPS = "schedule/gpu/cell_steps.h"
ENTRYWISE = "precond/gpu/entrywise/factor_typed.hip"
SLICES = "level2/gpu/solve_slices_typed.hip"
SUPERNODES = "level2/gpu/solve_supernodes_typed.hip"


def race(source: str, group: str, test: str, handoff: str = "value") -> Trial:
    return Trial(source, group, test, handoff, is_race=True)


def one_column(handoff: str, source: str = SLICES) -> Trial:
    return race(source, "csrsv", "results_pass_between_workgroups", handoff)


def many_columns(handoff: str) -> Trial:
    return race("level2/gpu/solve_blocks_typed.hip", "csrsm", "several_waves_store_a_row", handoff)


def cells(test: str, group: str = "csrsv") -> Trial:
    source = "level2/gpu/solve_cells_typed.hip"
    return race(source, group, test)


def factors(handoff: str) -> Trial:
    source = "precond/gpu/rowwise/factor_typed.hip"
    return race(source, "csrilu0", "factors_pass_between_workgroups", handoff)


HANDOFF_MUTATIONS = (
    Mutation(
        "no-store-wait",
        HANDOFF,
        "wait_for_stores(); } else if (whole_group) {",
        "} else if (whole_group) {",
        one_column("flag"),
        WRONG_RESULT,
    ),
    Mutation(
        "vector-keeps-the-sentinel",
        HANDOFF,
        "BT_RETURN_EACH(unlike_sentinel(value.at[i]));",
        "return value;",
        cells("a_nan_passes_between_cells_of_blocks", "bsrsv"),
        deadlock_in("solve_cells", ""),
    ),
    Mutation(
        "vector-checks-one-word",
        HANDOFF,
        "return is_absent;",
        "return is_absent && is_sentinel(value.at[0]);",
        cells("cells_of_blocks_take_turns_with_slices", "bsrsv"),
        WRONG_RESULT,
    ),
    Mutation(
        "no-barrier-before-flag",
        HANDOFF,
        "if (whole_group) { group_barrier(); }",
        "if (whole_group) { wave_barrier(); }",
        many_columns("flag"),
        WRONG_RESULT,
    ),
    Mutation(
        "plain-load-of-result",
        HANDOFF,
        "is_fenced<Protocol>() ? load_plain(address)",
        "Protocol::has_flags ? load_plain(address)",
        one_column("flag"),
        WRONG_RESULT,
    ),
    Mutation(
        "plain-store-under-flag",
        HANDOFF,
        "store_device(to.values + at, Protocol::",
        "store_plain(to.values + at, Protocol::",
        one_column("flag"),
        WRONG_RESULT,
    ),
    Mutation(
        "plain-store-of-value",
        HANDOFF,
        "store_device(to.values + at, Protocol::",
        "store_plain(to.values + at, Protocol::",
        one_column("value"),
        deadlock_in("solve_slices", "waiting rows"),
    ),
    Mutation(
        "no-acquire",
        HANDOFF,
        "fence_acquire_device();",
        "fence_acquire_group();",
        one_column("fence"),
        WRONG_RESULT,
    ),
    Mutation(
        "no-release",
        HANDOFF,
        "if (is_fenced<Protocol>()) { fence_release_device(); }",
        "wait_for_stores();",
        one_column("fence"),
        WRONG_RESULT,
    ),
    Mutation(
        "no-release-before-barrier",
        HANDOFF,
        "} else if (whole_group) { fence_release_device();",
        "} else if (whole_group) { fence_release_group();",
        many_columns("fence"),
        WRONG_RESULT,
    ),
    Mutation(
        "work-by-group-index",
        HANDOFF,
        "for (int64_t item = 0; ((item) = take_wave_item(counter, count)) >= 0;)",
        "for (int64_t item = group_id() * waves_per_group() + wave_id(); item < count;"
        " item += group_count() * waves_per_group())",
        race(SLICES, "csrsv", "workgroups_outnumber_the_resident"),
        deadlock_in("solve_slices", "waiting rows"),
    ),
    Mutation(
        "spin-on-own-wave",
        LEVELS,
        "const bool moves_on = waiting && drain(walk, levels, cycle, met);",
        "while (waiting && !drain(walk, levels, cycle, met)) {} const bool moves_on = waiting;",
        one_column("value", LEVELS),
        deadlock_in("find_levels", "spins on loads"),
    ),
    Mutation(
        "no-barrier-after-imports",
        CELL_STEPS,
        "int passed = -1;",
        "int passed = 0;",
        cells("cells_and_slices_alternate"),
        WRONG_RESULT,
    ),
    Mutation(
        "no-barrier-between-levels",
        CELL_STEPS,
        "const bt_duty duty = items[round].duty;",
        "for (auto &item : const_cast<Item(&)[ROUNDS]>(items)) {"
        " item.duty.barriers = item.duty.barrier_turns[0] = item.duty.barrier_turns[1] = 0; }"
        " const_cast<bt_task &>(task).barriers = 0; const bt_duty duty = items[round].duty;",
        cells("results_pass_between_cells"),
        WRONG_RESULT,
    ),
    Mutation(
        "no-barrier-before-substitution",
        SUPERNODES,
        "group_barrier(); // the next ticket's",
        "// the next ticket's",
        race(SUPERNODES, "csrsv", "supernodes_take_rows_on_both_sides_of_each_round"),
        WRONG_RESULT,
    ),
    Mutation(
        "entrywise-leaves-its-nodes-to-rowwise",
        ENTRYWISE,
        "static_cast<uint32_t *>(scratch.results)[word] = UINT32_MAX;",
        "",
        race(ENTRYWISE, "csrilu0", "a_late_zero_pivot_ends_entrywise_for_one_call"),
        WRONG_RESULT,
    ),
    Mutation(
        "prefetch-drops-a-ticket",
        SLICES,
        "int64_t ticket = take_ticket(counter);",
        "take_ticket(counter); int64_t ticket = take_ticket(counter);",
        race(SLICES, "csrsv", "slices_with_and_without_prefetching"),
        deadlock_in("solve_slices", "waiting rows"),
    ),
    Mutation(
        "no-barrier-after-clearing",
        HANDOFF,
        "group_barrier(); // or a wave could take",
        "// or a wave could take",
        race(BORDERED, "bsrilu0", "results_pass_through_the_shared_channel"),
        WRONG_RESULT,
    ),
    Mutation(
        "plain-load-of-operand",
        HANDOFF,
        "is_fenced<Protocol>() ? load_plain(address)",
        "Protocol::has_flags ? load_plain(address)",
        factors("flag"),
        WRONG_RESULT,
    ),
)
