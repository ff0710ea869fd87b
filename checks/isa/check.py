"""Checks every kernel of a build, and prints its registers and occupancy."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

from counts import FAMILIES
from kernels import Kernel, read_kernels
from rules import MESSAGES, PROTOCOLS, broken_rules, gathers_totals, protocol_of
from targets import AMD_TARGETS


def parse_arguments(description: str | None) -> tuple[list[Kernel], list[str]]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("files", nargs="+", type=Path, help="hip binaries or .ptxas reports")
    parser.add_argument("--targets", nargs="+", required=True, help="those the files must hold")
    arguments = parser.parse_args()
    return read_kernels(arguments.files, arguments.targets), arguments.targets


def print_resources(kernels: list[Kernel], targets: list[str]) -> None:
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for kernel in kernels:
        share = 100 * kernel.occupancy // kernel.limits.waves
        rows[kernel.name][kernel.target] = f"{kernel.registers:3} {share:3}%"
    widths = {target: max(len(target), 8) for target in targets}
    print(*(target.rjust(widths[target]) for target in targets), "registers, occupancy", sep="  ")
    for name, cells in sorted(rows.items()):
        print(*(cells.get(target, "-").rjust(widths[target]) for target in targets), name, sep="  ")


def missing_kinds(kernels: list[Kernel], target: str) -> list[str]:
    """Rules that meet no kernel would pass, so a renaming must not go unseen."""
    own = [kernel for kernel in kernels if kernel.target == target]
    protocols = {protocol_of(kernel) for kernel in own}
    expected = PROTOCOLS if target in AMD_TARGETS else ("fence", "by_value")
    missing = [f"with {name} in its name" for name in expected if name not in protocols]
    return missing if any(map(gathers_totals, own)) else [*missing, "that gathers totals"]


def missing_families(kernels: list[Kernel], target: str) -> list[str]:
    names = [kernel.name for kernel in kernels if kernel.target == target]
    return [f"named {f}" for f in FAMILIES if not any(name.startswith(f) for name in names)]


def print_broken_rules(kernels: list[Kernel]) -> int:
    """Returns how many kernels break one."""
    where: dict[tuple[str, str], list[str]] = defaultdict(list)
    failed = 0
    for kernel in kernels:
        broken = broken_rules(kernel)
        failed += bool(broken)
        for rule in broken:
            count = f" ({kernel.scalar_spills})" if rule == "no_scalar_spills" else ""
            where[rule, kernel.name].append(kernel.target + count)
    for (rule, name), targets in sorted(where.items()):
        print(f"FAILED {rule}: {name} {MESSAGES[rule]}, on {', '.join(targets)}")
    return failed


def main() -> int:
    kernels, targets = parse_arguments(__doc__)
    print_resources(kernels, targets)
    failed = print_broken_rules(kernels)
    passed = len(kernels) - failed
    for target in targets:
        for kind in missing_kinds(kernels, target) + missing_families(kernels, target):
            print(f"FAILED: {target} has no kernel {kind}")
            failed += 1
    print(f"instructions: {passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
