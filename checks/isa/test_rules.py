"""Shows that each rule can fail: each kernel of specimens.hip breaks just the rules listed here."""

import sys

from check import missing_kinds, parse_arguments
from kernels import Kernel
from rules import MESSAGES, broken_rules
from targets import AMD_TARGETS, NVIDIA_LIMITS

AMD = set(AMD_TARGETS)
ALL = AMD | set(NVIDIA_LIMITS)
RELAXED = {"gfx942", "gfx950", "gfx9-4-generic"}
FENCED = AMD - RELAXED
SCOPED_STORES = RELAXED | {"gfx1201"}

# On the other targets by_flag means fences, so the relaxed specimens lack the acquire there. The
# release that they lack too is the same instruction as their store wait or their workgroup fence.
NOT_FENCED = {"acquire": FENCED}
NO_STORE_WAIT = {**NOT_FENCED, "store_wait": RELAXED, "release": {"gfx90a"}}

EXPECTED: dict[str, dict[str, set[str]]] = {
    "right_by_value": {},
    "nameless": {"named_protocol": AMD},
    "nameless_without_pause": {"named_protocol": AMD, "pause": AMD},
    "never_waits_by_value": {"named_protocol": AMD, "result_store_scope": AMD},
    "no_pause_by_value": {"pause": AMD},
    "plain_poll_by_value": {"poll_scope": AMD},
    "plain_result_store_by_value": {"result_store_scope": SCOPED_STORES},
    "relaxed_by_flag": NOT_FENCED,
    "plain_poll_by_flag": {**NOT_FENCED, "poll_scope": AMD},
    "plain_flag_by_flag": {**NOT_FENCED, "flag_scope": SCOPED_STORES},
    "plain_result_store_by_flag": {**NOT_FENCED, "result_store_scope": RELAXED},
    "plain_result_load_by_flag": {**NOT_FENCED, "result_load_scope": RELAXED},
    "no_store_wait_by_flag": NO_STORE_WAIT,
    "skippable_store_wait_by_flag": NO_STORE_WAIT,
    "far_skippable_store_wait_by_flag": NO_STORE_WAIT,
    "early_store_wait_by_flag": NO_STORE_WAIT,
    "device_scope_by_flag": {"no_cache_maintenance": RELAXED},
    "right_by_fence": {},
    "no_release_by_fence": {"release": AMD},
    "gfx9_wait_by_fence": {"release": AMD - {"gfx90a"}},
    "no_acquire_by_fence": {"acquire": AMD},
    "survey_right": {},
    "survey_no_lds": {"totals_through_lds": AMD},
    "survey_no_barrier": {"totals_through_lds": AMD},
    "survey_atomic_per_row": {"totals_through_lds": AMD, "totals_once": AMD},
    "survey_ticket_per_row": {"totals_once": AMD},
    "flat_by_value": {"global_handoff": AMD},
    "solve_cells_right": {},
    "solve_cells_no_dpp": {"sums_in_registers": AMD},
    "solve_cells_extra_trip": {"sums_in_registers": AMD},
    "solve_cells_reloading": {"arguments_held": AMD},
    "calls": {"no_calls": AMD},
    "spills": {"no_spills": ALL, "no_scratch": ALL},
    "scalar_spills": {"no_scalar_spills": AMD},
    "scratch": {"no_scratch": ALL},
}


def surprises(kernels: list[Kernel], target: str) -> list[str]:
    found = {kernel.name: broken_rules(kernel) for kernel in kernels if kernel.target == target}
    lines = [f"{name} is not listed" for name in found.keys() - EXPECTED.keys()]
    for name, rules in EXPECTED.items():
        expected = sorted(rule for rule, targets in rules.items() if target in targets)
        if name not in found:
            lines.append(f"{name} was not found")
        elif sorted(found[name]) != expected:
            lines.append(f"{name} breaks {found[name]}, not {expected}")
    if missing_kinds(kernels, target) or not missing_kinds([], target):
        lines.append("a missing kind of kernel is misjudged")
    return [f"FAILED {target}: {line}" for line in lines]


def main() -> int:
    kernels, targets = parse_arguments(__doc__)
    shown = {rule for rules in EXPECTED.values() for rule in rules}
    failures = [f"FAILED: no specimen breaks {rule}" for rule in MESSAGES.keys() - shown]
    failures += [line for target in targets for line in surprises(kernels, target)]
    print(*failures, f"specimens: {len(kernels)} checked, {len(failures)} surprises", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
