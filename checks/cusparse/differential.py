"""Runs seeded call sequences with and without the overlay, and compares their traces.

Statuses and pivots must be equal, and numbers close. An infinity and a NaN count as equal.
"""

import argparse
import cmath
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

TOLERANCES = {"single": 1e-4, "double": 1e-12}
MOST_REPORTS = 8
SKIPPED = 77


class Tally(NamedTuple):
    solves: int
    passed_solves: int
    factorizations: int
    passed_factorizations: int
    made: int
    reused: int


@dataclass
class Run:
    sequence: str
    seeds: int
    # What the overlay must have served, given the number of seeds.
    expected: Callable[[Tally, int], bool]
    cache: str = ""


def serves_client(solves: int, later_factorizations: int) -> Callable[[Tally, int], bool]:
    return lambda t, n: (
        (t.solves, t.passed_solves) == (solves * n, 0)
        and t.factorizations >= later_factorizations * n
    )


RUNS = [
    Run("generic_good", 40, lambda t, n: (t.solves, t.passed_solves) == (6 * n, 0)),
    Run("generic_bad", 20, lambda t, n: t.solves >= n // 2),
    Run("generic_singular", 20, lambda t, n: t.solves >= n and t.passed_solves > 0),
    Run("classic_good", 30, lambda t, n: t.passed_solves == 0 and t.passed_factorizations <= n),
    Run("classic_bad", 24, lambda t, n: t.solves + t.factorizations >= 2 * n),
    Run("classic_singular", 20, lambda t, n: t.solves + t.factorizations >= n),
    Run("classic_boosted", 4, lambda t, n: t.factorizations >= 2 * n),
    Run("petsc", 2, serves_client(12, 2)),
    Run("hypre", 2, serves_client(6, 1)),
    Run("opm", 2, serves_client(12, 2)),
    Run("ginkgo", 2, lambda t, n: (t.solves, t.passed_solves) == (3 * n, 0)),
    Run("analysis_for_each_solve", 1, lambda t, n: (t.made, t.reused) == (2 * n, 6 * n)),
    Run("analysis_for_each_solve", 1, lambda t, n: (t.made, t.reused) == (8 * n, 0), cache="0"),
    Run("analysis_for_each_solve", 1, lambda t, n: t.passed_solves == 8 * n, cache="much"),
    Run("more_patterns_than_the_cache_holds", 1, lambda t, n: (t.made, t.reused) == (34 * n, 0)),
    Run("plan_passes_to_another_stream", 1, lambda t, n: (t.made, t.reused) == (n, n)),
    Run("threads_share_a_handle", 2, lambda t, n: (t.solves, t.passed_solves) == (80 * n, 0)),
    Run("graph_outlives_descriptor", 2, lambda t, n: t.solves == n, cache="0"),
    Run("graph_outlives_analysis", 3, lambda t, n: (t.solves, t.made) == (n, n)),
    Run("factorization_in_graphs", 2, lambda t, n: t.factorizations >= 2 * n),
    Run("descriptor_ends_during_a_capture", 1, lambda t, n: t.solves == n, cache="0"),
    Run("descriptor_outlives_handle", 4, lambda t, n: t.solves >= n and t.passed_solves == 0),
]


def is_close(one: complex, other: complex, tolerance: float) -> bool:
    if cmath.isfinite(one) and cmath.isfinite(other):
        return abs(one - other) <= tolerance * max(1, abs(one))
    return cmath.isfinite(one) == cmath.isfinite(other)


def difference(plain: str, overlaid: str) -> str | None:
    one, other = plain.split(), overlaid.split()
    if one[0] not in TOLERANCES or one[:2] != other[:2] or len(one) != len(other):
        return None if one == other else f"'{overlaid[:40]}', not '{plain[:40]}'"
    for i, (wanted, found) in enumerate(zip(one[2:], other[2:], strict=True)):
        if not is_close(complex(wanted), complex(found), TOLERANCES[one[0]]):
            return f"{one[1]}[{i}] is {found}, not {wanted}"
    return None


def compare(plain: str, overlaid: str) -> Iterator[str]:
    """The first difference of each case, after what led to it."""
    for case, twin in zip(plain.split("case ")[1:], overlaid.split("case ")[1:], strict=False):
        story: list[str] = []
        for line, other in zip(case.splitlines(), twin.splitlines(), strict=False):
            if found := difference(line, other):
                yield f"{', '.join(story)}: {found}"
                break
            if not line.startswith(tuple(TOLERANCES)):
                story.append(line.removeprefix("status "))


def check(run: Run, given: argparse.Namespace) -> list[str]:
    seeds = run.seeds * given.effort

    def trace(program: str, *flags: str, **variables: str) -> subprocess.CompletedProcess[str]:
        command = [program, run.sequence, str(seeds), *flags]
        environment = os.environ | variables
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    plain = trace(given.program)
    overlaid = trace(
        given.linked or given.program,
        "--overlaid",
        LD_PRELOAD=given.preload or "",
        BATON_LOG="1",
        BATON_CUSPARSE_CACHE=run.cache,
    )
    faults = list(compare(plain.stdout, overlaid.stdout))
    faults[MOST_REPORTS:] = [f"{len(faults)} cases differ"] if faults else []
    for name, done in (("without", plain), ("with", overlaid)):
        if done.returncode != 0:
            last_case = done.stdout.rpartition("case ")[2][:200]
            faults.append(f"exit {done.returncode} {name} it: {last_case}\n{done.stderr[-2000:]}")
    line = re.search(r"^baton: (served .*)", overlaid.stderr, re.MULTILINE)
    summary = line[1] if line else "no count of calls"
    if not line or not run.expected(Tally(*map(int, re.findall(r"\d+", summary))), seeds):
        faults.append("the overlay should have served other calls")
    print("\n  ".join([f"{run.sequence}, {seeds} seeds: {summary}", *faults]), flush=True)
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="baton-cusparse-sequences")
    way = parser.add_mutually_exclusive_group(required=True)
    way.add_argument("--preload", help="the overlay")
    way.add_argument("--linked", help="the same program, linked with the overlay first")
    parser.add_argument("--effort", type=int, default=1, help="multiplies the number of seeds")
    given = parser.parse_args()
    if subprocess.run([given.program], capture_output=True, check=False).returncode == SKIPPED:
        print("there is no GPU")
        return SKIPPED
    # More processes would only wait for their turns on the GPU.
    with ThreadPoolExecutor(2) as pool:
        failed = sum(map(bool, pool.map(lambda run: check(run, given), RUNS)))
    print(f"differential: {len(RUNS) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
