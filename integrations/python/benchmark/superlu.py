"""Times one solve with SuperLU's factors on a GPU."""

import time
from collections.abc import Iterable

import scipy.sparse.linalg

import baton_sparse
from inputs import System
from krylov import Apply, Array
from table import print_head, print_mean, print_row, rounded


def best_milliseconds(solve: Apply, b: Array, repeats: int) -> float:
    import cupy

    times = []
    for _ in range(repeats):
        cupy.cuda.Device().synchronize()
        start = time.perf_counter()
        solve(b)
        cupy.cuda.Device().synchronize()
        times.append(time.perf_counter() - start)
    return 1e3 * min(times)


def compare_superlu(systems: Iterable[System]) -> None:
    import cupy
    import cupyx.scipy.sparse.linalg

    print("Milliseconds. Both have the same factors, and the residuals are relative.\n")
    print_head("matrix", "entries", "from_superlu", "solve", "CuPy's solve", "ratio", "residuals")
    ratios = []
    for name, a, host_b in systems:
        lu, b = scipy.sparse.linalg.splu(a.tocsc()), cupy.asarray(host_b)
        peer = cupyx.scipy.sparse.linalg.SuperLU(lu)  # as CuPy's splu does
        start = time.perf_counter()
        ours = baton_sparse.from_superlu(lu, "cuda")
        set_up = 1e3 * (time.perf_counter() - start)
        misses = [abs(host_b - a @ solver.solve(b).get()).max() for solver in (ours, peer)]
        times = best_milliseconds(ours.solve, b, 10), best_milliseconds(peer.solve, b, 2)
        ratios.append(times[1] / times[0])
        residuals = ", ".join(f"{miss / abs(host_b).max():.0e}" for miss in misses)
        print_row(name, lu.nnz, *map(rounded, (set_up, *times, ratios[-1])), residuals)
    print()
    print_mean("ratio", ratios)
