"""Faults that switch off a fast path or a guard of the preconditioner object."""

from mutation import WRONG_RESULT, Backend, Mutation, Program, Trial
from paths import false, ran_on_another

OBJECT = "precond/object/object.c"
CANDIDATES = "precond/object/candidates.c"
PLAN = "precond/object/gpu/plan.c"
GROUPS = "precond/object/gpu/groups.c"
REFRESH = "precond/object/gpu/refresh_typed.hip"
ONE_LAUNCH = "apply-slices an_apply_is_one_launch_and_nothing_allocates"
REPEATS = "bits_repeat_whatever_came_before"
COMPACT_BY_DEFAULT = "gpu-plans only_large_coloured_factors_are_compact_by_default"
GROWTH = "gpu-plans weights_that_grow_at_an_update_rest_until_the_next"


def fault(
    name: str,
    file: str,
    change: tuple[str, str],
    test: str,
    symptom: str,
    *,
    sources: str = "",
    backend: Backend = "emu",
    program: Program = "precond/baton-precond-tests",
) -> Mutation:
    """`test` starts with its group. A header needs the `sources` that include it."""
    group, test_name = test.split()
    trial = Trial(sources or file, group, test_name, backend=backend, program=program)
    return Mutation(f"object-{name}", file, *change, trial, symptom)


PRECOND_MUTATIONS = (
    fault(
        "never-merges",
        PLAN,
        ("!(forced || promises)", "true"),
        f"apply-merged {REPEATS}",
        ran_on_another("merged slices"),
    ),
    fault(
        "never-merges-by-default",
        PLAN,
        false("queue->options.plan == BT_PLAN_AUTO"),
        "gpu-plans a_long_chain_is_merged_by_default",
        ran_on_another("merged slices"),
    ),
    fault(
        "never-uses-cells",
        PLAN,
        false("plan->cells.task_count > 0 ? BT_PACKED_CELLS"),
        "gpu-plans unmerged_narrow_levels_get_cells_by_default",
        ran_on_another("packed cells"),
    ),
    fault(
        "never-compact",
        PLAN,
        false("has_compact_form && ("),
        f"apply-compact {REPEATS}",
        ran_on_another("compact"),
    ),
    fault(
        "never-compact-by-default",
        PLAN,
        false("spec->compact == BT_CHOICE_AUTO"),
        COMPACT_BY_DEFAULT,
        ran_on_another("compact"),
    ),
    fault(
        "compacts-textbook-factors",
        OBJECT,
        false("!is_rough"),
        COMPACT_BY_DEFAULT,
        ran_on_another("packed slices"),
    ),
    fault(
        "never-has-partial-sums",
        "precond/object/gpu/groups.h",
        false("outer_terms > BT_MOST_OUTER_TERMS"),
        "gpu-plans a_long_row_gets_partial_sums",
        r"steps is \d+, not",
        sources=f"{GROUPS} precond/object/gpu/merge.c",
    ),
    fault(
        "merges-without-a-cap",
        GROUPS,
        ("(double)limits.most_bytes", "1e9"),
        "gpu-plans merging_keeps_to_its_memory",
        r"ran on 'merged slices'",
    ),
    fault("ignores-growth", REFRESH, ("device_min(work.may_merge, 0);", ""), GROWTH, WRONG_RESULT),
    fault(
        "sees-growth-everywhere",
        REFRESH,
        ("largest_part(list.weights[k]) > limit", "true"),
        GROWTH,
        ran_on_another("merged slices"),
    ),
    fault(
        "flips-the-parity-of-idle-vectors",
        "common/gpu/handoff.h",
        ("low_bits(UINT32_MAX, instances)", "(uint64_t)UINT32_MAX"),
        f"apply-slices {REPEATS}",
        WRONG_RESULT,
        sources="precond/object/gpu/apply_typed.hip",
    ),
    fault(
        "launches-for-each-vector",
        PLAN,
        ("MOST_INSTANCES = 32", "MOST_INSTANCES = 1"),
        ONE_LAUNCH,
        r"use\.launches is",
        program="faults/baton-fault-tests",
    ),
    fault(
        "copies-blocks-in-place",
        OBJECT,
        false("bt_some_array(factors)->pivoted_rows != NULL"),
        ONE_LAUNCH,
        r"use\.launches is",
        program="faults/baton-fault-tests",
    ),
    fault(
        "always-waits-for-the-device",
        "api/object/precond.c",
        ("!bt_is_same_stream(&now, &precond->queued_on)", "true"),
        "precond-streams only_a_change_of_streams_waits_for_the_device",
        r"is 1, not 0",
        program="faults/baton-fault-tests",
    ),
    fault(
        "never-copies-a-pattern",
        "precond/object/pattern.c",
        ("BT_TRY(try_copying(arena, work, memory));", ""),
        "precond-memory sorted_rows_are_copied_without_keys",
        r"saved >=",
        backend="cpu",
        program="faults/baton-fault-tests",
    ),
    fault(
        "never-shares-a-plan",
        OBJECT,
        ("operation = simplest(factors, part, operation);", ""),
        "solves operations_with_one_result_share_a_plan",
        r"bytes is \d+, not",
    ),
    fault(
        "never-colours",
        CANDIDATES,
        false("choice.order != NULL"),
        "choices a_large_isotropic_mesh_is_coloured",
        r"ordering is 'natural'",
    ),
    fault(
        "never-completes",
        CANDIDATES,
        false("settings->fill == BT_AUTO_FILL && settings->shift"),
        "choices a_ring_gets_complete_factors",
        r"fill is 0, not",
    ),
    fault(
        "never-adds-strong-fill",
        CANDIDATES,
        false("pays ? BT_STRONG_FILL"),
        "strong-fill auto_takes_it_but_not_for_a_stencil",
        r"fill is 0, not",
    ),
    fault(
        "never-uses-threads",
        "precond/object/cpu/plan.c",
        ("&arena->queue->options, schedule", "&(bt_options){.threads = BT_THREADS_OFF}, schedule"),
        f"apply-threads {REPEATS}",
        ran_on_another("packed threads"),
        backend="cpu",
    ),
)
