"""Times PyTorch and CuPy with and without the overlay, and checks their answers.

Needs a GPU, with both packages and SciPy. Each matrix lends its pattern, to which a dominant
diagonal is added; in BSR each entry is a 3 x 3 block. A ratio is the time without the overlay over
the time with it, for the first call on a matrix and for the median of the later ones.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias

BLOCK = 3
LEAST_CALLS = 9
LEAST_SECONDS = 0.015
TOLERANCE = 1e-12

# The packages are imported by name, so that this file can be checked without them.
Matrix: TypeAlias = Any


@dataclass
class Case:
    solve: Callable[[], Any]
    wait: Callable[[], None]
    residual: Callable[[Any], Any]
    values: Any  # on the device


def dominant(pattern: Matrix) -> Matrix:
    numpy, sparse = import_module("numpy"), import_module("scipy.sparse")
    matrix = sparse.csr_matrix(pattern)
    values = numpy.random.default_rng(1).uniform(-1, 1, matrix.nnz)
    matrix = sparse.csr_matrix((values, matrix.indices, matrix.indptr), matrix.shape)
    return (matrix + sparse.diags(2 + abs(matrix) @ numpy.ones(matrix.shape[0]))).tocsr()


def torch_case(lower: Matrix, make: str) -> Case:
    torch = import_module("torch")
    indices = (torch.tensor(a, dtype=torch.int64) for a in (lower.indptr, lower.indices))
    a = getattr(torch, make)(*indices, torch.tensor(lower.data), lower.shape).cuda()
    b = torch.ones(lower.shape[0], 1, dtype=torch.float64).cuda()
    return Case(
        lambda: torch.triangular_solve(b, a, upper=False).solution,
        torch.cuda.synchronize,
        lambda x: lower @ x.cpu().numpy() - 1,
        a.values(),
    )


def torch_csr(matrix: Matrix) -> Case:
    return torch_case(import_module("scipy.sparse").tril(matrix, format="csr"), "sparse_csr_tensor")


def torch_bsr(matrix: Matrix) -> Case:
    numpy, sparse = import_module("numpy"), import_module("scipy.sparse")
    lower = sparse.tril(matrix, format="csr")
    block = numpy.eye(BLOCK) + numpy.tri(BLOCK, k=-1) / 8
    blocks = sparse.bsr_matrix((lower.data[:, None, None] * block, lower.indices, lower.indptr))
    return torch_case(blocks, "sparse_bsr_tensor")


def cupy_triangular(matrix: Matrix) -> Case:
    cupy, linalg = import_module("cupy"), import_module("cupyx.scipy.sparse.linalg")
    lower = import_module("scipy.sparse").tril(matrix, format="csr")
    a = import_module("cupyx.scipy.sparse").csr_matrix(lower)
    a.sum_duplicates()  # or the first solve would
    b = cupy.ones(lower.shape[0])
    return Case(
        lambda: linalg.spsolve_triangular(a, b),
        cupy.cuda.runtime.deviceSynchronize,
        lambda x: lower @ x.get() - 1,
        a.data,
    )


def cupy_spilu(matrix: Matrix) -> Case:
    cupy, linalg = import_module("cupy"), import_module("cupyx.scipy.sparse.linalg")
    factors = linalg.spilu(import_module("cupyx.scipy.sparse").csr_matrix(matrix), fill_factor=1)
    factors.L.sum_duplicates()
    factors.U.sum_duplicates()
    b = cupy.ones(matrix.shape[0])
    lower, upper = factors.L.get(), factors.U.get()
    return Case(
        lambda: factors.solve(b),
        cupy.cuda.runtime.deviceSynchronize,
        lambda x: lower @ (upper @ x.get()) - 1,
        factors.U.data,
    )


CLIENTS = {make.__name__: make for make in (torch_csr, torch_bsr, cupy_triangular, cupy_spilu)}


def measure(case: Case) -> dict[str, float]:
    times: list[float] = []
    errors = []
    while len(times) <= LEAST_CALLS or sum(times[1:]) < LEAST_SECONDS:
        case.wait()
        start = time.perf_counter()
        x = case.solve()
        case.wait()
        times.append(time.perf_counter() - start)
        if len(times) <= 2:
            errors.append(float(abs(case.residual(x)).max()))
    case.values *= 2  # which a reused plan must see
    errors.append(float(abs(case.residual(2 * case.solve())).max()))
    return {"first": times[0], "later": statistics.median(times[1:]), "error": sum(errors)}


def work(client: str, files: list[Path]) -> None:
    """Prepares every case, and then measures one for each line of input."""
    warnings.simplefilter("ignore")
    read = import_module("scipy.io").mmread
    cases = [CLIENTS[client](dominant(read(file))) for file in files]
    measure(CLIENTS[client](dominant(import_module("numpy").tri(50))))
    print("{}", flush=True)
    for case, _ in zip(cases, sys.stdin, strict=False):
        print(json.dumps(measure(case)), flush=True)


class Worker:
    def __init__(self, client: str, preload: str) -> None:
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115 - finish closes it
        self.process = subprocess.Popen(
            [sys.executable, *sys.argv, "--worker", client],
            env=os.environ | {"LD_PRELOAD": preload, "BATON_LOG": "1", "OMP_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
            text=True,
        )

    def answer(self) -> dict[str, float]:
        assert self.process.stdout
        return dict(json.loads(self.process.stdout.readline() or sys.exit(self.finish())))

    def measure_next(self) -> dict[str, float]:
        print(file=self.process.stdin, flush=True)
        return self.answer()

    def finish(self) -> str:
        self.process.communicate()
        with self.log:
            self.log.seek(0)
            return "".join(dict.fromkeys(self.log))


def compare(client: str, plain: Worker, overlaid: Worker, files: list[Path]) -> bool:
    print(f"{client:24}{'first call, µs':>20}{'ratio':>7}{'later calls, µs':>20}{'ratio':>7}")
    ratios: dict[str, list[float]] = {"first": [], "later": []}
    right = True
    for file in files:
        without, within = plain.measure_next(), overlaid.measure_next()
        line = f"{file.name.split('.')[0]:24}"
        for call, found in ratios.items():
            found.append(without[call] / within[call])
            line += f"{without[call] * 1e6:10.0f}{within[call] * 1e6:10.0f}{found[-1]:7.2f}"
        if not within["error"] <= TOLERANCE + 10 * without["error"]:
            right = False
            line += f"  WRONG: residual {within['error']:.1e}, not {without['error']:.1e}"
        print(line, flush=True)
    for call, found in ratios.items():
        print(f"{client}, {call}: {statistics.geometric_mean(found):.2f} ({min(found):.2f})")
    plain.finish()
    log = overlaid.finish()
    print(log, flush=True)
    counts = re.search(r"served (\d+) solves and passed on (\d+)", log)
    return right and counts is not None and int(counts[1]) > 0 and int(counts[2]) == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("overlay", type=Path, help="libbaton-cusparse.so")
    parser.add_argument("files", type=Path, nargs="+", help="Matrix Market files")
    parser.add_argument("--worker", choices=CLIENTS, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.worker:
        work(given.worker, given.files)
        return
    # All prepare side by side, and then take turns on the GPU.
    pairs = {
        name: (Worker(name, ""), Worker(name, str(given.overlay.resolve()))) for name in CLIENTS
    }
    for pair in pairs.values():
        for worker in pair:
            worker.answer()
    failed = [name for name, pair in pairs.items() if not compare(name, *pair, given.files)]
    if failed:
        sys.exit(f"wrong, or not all served by the overlay: {', '.join(failed)}")


if __name__ == "__main__":
    main()
