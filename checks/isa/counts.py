"""Rules that count what lengthens an AMD kernel's steps, in the form of those in rules.py."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import takewhile

from kernels import Kernel

SCALAR_WAITERS = ("solve_cells", "solve_slices", "factor_entrywise", "apply_sums")
# These read other lanes only to add up rows.
SUMMERS = (*SCALAR_WAITERS, "multiply_rows", "multiply_block_rows")
BLOCK_SOLVE = "solve_blocks"
SCALAR_BLOCK_SOLVE = rf"{BLOCK_SOLVE}<.*, 1, \d+, \w+>"
FAMILIES = (*SUMMERS, BLOCK_SOLVE)

# One for each round of a cell, or column of a wide slice.
MOST_RELOADS = 4


def count(kernel: Kernel, pattern: str) -> int:
    return sum(re.search(pattern, text) is not None for text in kernel.instructions)


def global_handoff(kernel: Kernel) -> bool:
    """waits, and has flat_* accesses, which also count as the LDS's"""
    return not count(kernel, r"^s_sleep") or not count(kernel, r"^flat_")


def sums_in_registers(kernel: Kernel) -> bool:
    """adds up lanes through the LDS where DPP could"""
    if not kernel.instructions or not kernel.name.startswith(FAMILIES):
        return True
    # Only gfx9 rotates. Each word that it has summed over a row of 16 has two trips left.
    trips_left = 2 * count(kernel, r"\brow_ror:8\b") if kernel.limits.wave_size == 64 else 0
    few_trips = kernel.name.startswith(BLOCK_SOLVE) or count(kernel, r"^ds_bpermute") <= trips_left
    return few_trips and count(kernel, r"^v_\w+_dpp") > 0


def reloads(kernel: Kernel) -> Counter[str]:
    """For each argument's offset, the masked branches that load it before they gather."""
    found: Counter[str] = Counter()
    for index, text in enumerate(kernel.instructions):
        if text.startswith("s_cbranch_execz"):
            rest = iter(kernel.instructions[index + 1 :])
            branch = takewhile(lambda later: not re.match(r"s_c?branch|s_\w+ exec", later), rest)
            if load := re.search(
                r"(?s)^s_load[^\n]* (\S+)$.*^global_load", "\n".join(branch), re.M
            ):
                found[load[1]] += 1
    return found


def arguments_held(kernel: Kernel) -> bool:
    """loads a kernel argument again for each entry that it gathers"""
    counted = kernel.name.startswith(SCALAR_WAITERS) or re.match(SCALAR_BLOCK_SOLVE, kernel.name)
    return not counted or max(reloads(kernel).values(), default=0) <= MOST_RELOADS


COUNT_RULES: list[Callable[[Kernel], bool]] = [global_handoff, sums_in_registers, arguments_held]
