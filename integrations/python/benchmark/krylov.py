"""Times SciPy's and CuPy's solvers to a relative residual of 1e-8."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import scipy.sparse.linalg

import baton_sparse
from inputs import System
from table import print_head, print_mean, print_row, rounded

TOLERANCE = 1e-8
SHORT_SECONDS = 0.5  # a peer always gets this long, and shorter runs are repeated

Array: TypeAlias = Any
Apply: TypeAlias = Callable[[Array], Array]


class Limits(NamedTuple):
    clock: Callable[[], float]
    seconds: float
    patience: float


class Run(NamedTuple):
    end: Literal["converged", "stopped", "fails"]
    set_up: float = 0
    solve: float = 0
    applies: int = 0

    def __str__(self) -> str:
        if self.end == "fails":
            return "fails"
        bound = ">" if self.end == "stopped" else ""
        set_up, solve = rounded(1e3 * self.set_up), rounded(1e3 * self.solve)
        return f"{set_up} + {bound}{solve} ({bound}{self.applies})"


class OutOfTime(Exception):
    pass


class Prepared(NamedTuple):
    apply: Apply | None  # None after a breakdown
    seconds: float


def prepare(make: Callable[[], Apply], clock: Callable[[], float]) -> Prepared:
    start = clock()
    try:
        apply = make()
    except (ValueError, RuntimeError, np.linalg.LinAlgError):
        return Prepared(None, 0)
    return Prepared(apply, clock() - start)


@dataclass
class Contest:
    linalg: Any  # SciPy's or CuPy's
    method: str
    a: Array
    b: Array
    clock: Callable[[], float]

    def run_once(self, apply: Apply, seconds: float) -> Run:
        applies, start = 0, self.clock()

        def counted(r: Array) -> Array:
            nonlocal applies
            applies += 1
            if self.clock() - start > seconds:
                raise OutOfTime(r)
            return apply(r)

        m = self.linalg.LinearOperator(self.a.shape, matvec=counted, dtype=self.a.dtype)
        try:
            x, _ = getattr(self.linalg, self.method)(self.a, self.b, rtol=TOLERANCE, M=m)
        except OutOfTime as stop:
            is_finite = np.isfinite(float(stop.args[0].sum()))
            return Run("stopped" if is_finite else "fails", 0, self.clock() - start, applies)
        except np.linalg.LinAlgError:
            return Run("fails")
        # Both solvers have just waited for their residual, so a GPU has finished.
        taken = self.clock() - start
        residual = float(((self.b - self.a @ x) ** 2).sum() / (self.b**2).sum()) ** 0.5
        return Run("converged" if residual <= 10 * TOLERANCE else "fails", 0, taken, applies)

    def run(self, prepared: Prepared, seconds: float) -> Run:
        if prepared.apply is None:
            return Run("fails")
        runs = [self.run_once(prepared.apply, seconds)]
        while runs[-1].end == "converged" and len(runs) < 5:
            if sum(run.solve for run in runs) > SHORT_SECONDS:
                break
            runs.append(self.run_once(prepared.apply, seconds))
        return min(runs, key=lambda run: run.solve)._replace(set_up=prepared.seconds)


def compare(peer: Run, ours: Run, with_set_up: bool, ratios: list[float]) -> str:
    """A peer that was stopped counts with the time that it had."""
    if ours.end != "converged" or peer.end == "fails":
        return "-"
    ratios.append(
        (peer.solve + with_set_up * peer.set_up) / (ours.solve + with_set_up * ours.set_up)
    )
    return (">" if peer.end == "stopped" else "") + rounded(ratios[-1])


def peer_seconds(ours: Run, limits: Limits) -> float:
    if ours.end != "converged":
        return limits.seconds
    return max(SHORT_SECONDS, limits.patience * (ours.set_up + ours.solve))


def baton(factorize: Callable[[Array], baton_sparse.Factorization], a: Array) -> Apply:
    return factorize(a).solve


def unpreconditioned(a: Array) -> Apply:
    return lambda r: r


def jacobi(a: Array) -> Apply:
    return partial(np.multiply, 1 / a.diagonal())


def ilupp_ic0(a: Array) -> Apply:
    import ilupp

    apply: Apply = ilupp.IChol0Preconditioner(a)._matvec  # without LinearOperator's checks
    return apply


def cupy_ilu0(a: Array) -> Apply:
    from cupyx.scipy.sparse.linalg import spilu

    apply: Apply = spilu(a, fill_factor=1).solve
    return apply


def compare_on_cpu(systems: Iterable[System], limits: Limits) -> None:
    import ilupp  # noqa: F401 (so that its import is not timed)

    print("Milliseconds of set-up + solver (applies). The ratios are ilupp's time over Baton's.\n")
    print_head("matrix", "ic", "none", "Jacobi", "ilupp", "ratio", "without set-up")
    whole: list[float] = []
    solver_alone: list[float] = []
    for name, a, b in filter(System.suits_cg, systems):
        contest = Contest(scipy.sparse.linalg, "cg", a, b, limits.clock)
        made = prepare(partial(baton, baton_sparse.ic, a), limits.clock)
        ours = contest.run(made, limits.seconds)
        peers = [
            contest.run(prepare(partial(make, a), limits.clock), peer_seconds(ours, limits))
            for make in (unpreconditioned, jacobi, ilupp_ic0)
        ]
        ratios = (
            compare(peers[-1], ours, True, whole),
            compare(peers[-1], ours, False, solver_alone),
        )
        print_row(name, ours, *peers, *ratios)
    print()
    print_mean("with set-up", whole)
    print_mean("without", solver_alone)


def warm_up_gpu(limits: Limits) -> None:
    """CuPy compiles its kernels, and every library loads its own, at their first use."""
    import cupy
    import cupyx.scipy.sparse.linalg

    for side in (15, 21, 31, 50):  # it has other kernels for short arrays
        line = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (side, side))
        a = cupyx.scipy.sparse.csr_matrix(scipy.sparse.kronsum(line, line, "csr"))
        baton_sparse.ilu(a)
    for method in ("cg", "gmres"):
        contest = Contest(cupyx.scipy.sparse.linalg, method, a, cupy.ones(2500), limits.clock)
        for apply in (baton(baton_sparse.ilu, a), cupy_ilu0(a)):
            contest.run_once(apply, 60)


def compare_on_gpu(systems: Iterable[System], limits: Limits) -> None:
    import cupy
    import cupyx.scipy.sparse.linalg

    warm_up_gpu(limits)
    print("Milliseconds of set-up + solver (applies). The ratios are spilu's time over Baton's.\n")
    print_head("matrix", "method", "ilu", "spilu", "ratio", "without set-up")
    whole: dict[str, list[float]] = {"cg": [], "gmres": []}
    solver_alone: dict[str, list[float]] = {"cg": [], "gmres": []}
    for system in systems:
        a, b = cupyx.scipy.sparse.csr_matrix(system.a), cupy.asarray(system.b)
        ours_made = prepare(partial(baton, baton_sparse.ilu, a), limits.clock)
        peer_made = prepare(partial(cupy_ilu0, a), limits.clock)
        for method in ("cg", "gmres") if system.suits_cg() else ("gmres",):
            contest = Contest(cupyx.scipy.sparse.linalg, method, a, b, limits.clock)
            ours = contest.run(ours_made, limits.seconds)
            peer = contest.run(peer_made, peer_seconds(ours, limits))
            with_set_up = compare(peer, ours, True, whole[method])
            without = compare(peer, ours, False, solver_alone[method])
            print_row(system.name, method, ours, peer, with_set_up, without)
    print()
    for method in whole:
        print_mean(f"{method} with set-up", whole[method])
        print_mean(f"{method} without", solver_alone[method])
