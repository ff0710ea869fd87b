"""The faults to put into the kernels, and the test that must notice each."""

from dataclasses import dataclass

# What a failing test must print, as regular expressions.
WRONG_RESULT = r"\[\d+\] is \S+, not \S+ within"


def deadlock_in(kernel: str, symptom: str) -> str:
    return rf"(?s){symptom}.*baton emulator: deadlock in {kernel}"


@dataclass(frozen=True)
class Trial:
    """A test of baton-tests under one hand-off, and the one kernel file that is rebuilt for it."""

    kernels: str
    group: str
    test: str
    handoff: str
    plan: str = "slices"


@dataclass(frozen=True)
class Mutation:
    """Replaces `old`, which must occur exactly once in `file`. Paths start at library/src."""

    name: str
    file: str
    old: str
    new: str
    trial: Trial
    symptom: str


HANDOFF = "common/gpu/handoff.h"
LEVELS = "schedule/gpu/levels.hip"
BORDERS = "precond/gpu/bordered/factor_typed.hip"
CELL_STEPS = "schedule/gpu/cell_steps.h"
FLOW = "precond/gpu/entrywise/factor_typed.hip"
SLICES = "level2/gpu/solve_slices_typed.hip"


def one_column(handoff: str, kernels: str = SLICES) -> Trial:
    return Trial(kernels, "csrsv", "results_pass_between_workgroups", handoff)


def many_columns(handoff: str) -> Trial:
    return Trial("level2/gpu/solve_blocks_typed.hip", "csrsm", "several_waves_store_a_row", handoff)


def cells(test: str) -> Trial:
    kernels = "level2/gpu/solve_cells_typed.hip"
    return Trial(kernels, "csrsv", test, "value", "bands")


def factors(handoff: str) -> Trial:
    kernels = "precond/gpu/rowwise/factor_typed.hip"
    return Trial(kernels, "csrilu0", "factors_pass_between_workgroups", handoff)


MUTATIONS = (
    Mutation(
        "no-store-wait",
        HANDOFF,
        "wait_for_stores(); } else if (whole_group) {",
        "} else if (whole_group) {",
        one_column("flag"),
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
        "store_device(to.values + at,",
        "store_plain(to.values + at,",
        one_column("flag"),
        WRONG_RESULT,
    ),
    Mutation(
        "plain-store-of-value",
        HANDOFF,
        "store_device(to.values + at,",
        "store_plain(to.values + at,",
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
        Trial(SLICES, "csrsv", "workgroups_outnumber_the_resident", "value"),
        deadlock_in("solve_slices", "waiting rows"),
    ),
    Mutation(
        "spin-on-own-wave",
        LEVELS,
        "if (waiting && drain(walk, board, level)) {",
        "while (waiting && !drain(walk, board, level)) {} if (waiting) {",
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
        "int passed = -1;",
        "int passed = -1; for (auto &lane : const_cast<bt_cell_lane(&)[ROUNDS]>(lanes)) {"
        " lane.duty.barriers = lane.duty.barrier_turns[0] = lane.duty.barrier_turns[1] = 0; }"
        " const_cast<bt_task &>(task).barriers = 0;",
        cells("results_pass_between_cells"),
        WRONG_RESULT,
    ),
    Mutation(
        "flow-leaves-its-nodes-to-the-panels",
        FLOW,
        "static_cast<uint32_t *>(work.scratch.results)[word] = UINT32_MAX;",
        "",
        Trial(FLOW, "csrilu0", "a_late_zero_pivot_ends_a_flow_for_one_call", "value"),
        WRONG_RESULT,
    ),
    Mutation(
        "prefetch-drops-a-ticket",
        SLICES,
        "int64_t ticket = take_ticket(counter);",
        "take_ticket(counter); int64_t ticket = take_ticket(counter);",
        Trial(SLICES, "csrsv", "results_pass_between_cells", "value"),
        deadlock_in("solve_slices_ahead", "waiting rows"),
    ),
    Mutation(
        "no-barrier-after-clearing",
        HANDOFF,
        "group_barrier(); // or a wave could take",
        "// or a wave could take",
        Trial(BORDERS, "bsrilu0", "results_pass_over_the_board", "value", "auto"),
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
