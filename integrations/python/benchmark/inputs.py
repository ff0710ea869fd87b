"""The systems to solve, which are those of baton-solve --pattern-values laplacian."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy.io
import scipy.sparse
from numpy.typing import NDArray

LARGE = (
    "poisson5:1024",
    "poisson7:128",
    "tetrahedra:500000:rcm",
    "tetrahedra:500000:morton",
    "triangles:1000000:rcm",
    "triangles:1000000:morton",
)


class System(NamedTuple):
    name: str
    a: scipy.sparse.csr_matrix
    b: NDArray[np.float64]

    def suits_cg(self) -> bool:
        return bool((self.a.diagonal() > 0).all() and (self.a != self.a.T).nnz == 0)


def members(name: str) -> list[str]:
    if Path(name).is_dir():
        return sorted(str(path) for path in Path(name).glob("*.mtx*"))
    return list(LARGE) if name == "large" else [name]


def read(name: str, baton_solve: str) -> scipy.sparse.csr_matrix:
    if Path(name).is_file() and scipy.io.mminfo(name)[4] != "pattern":
        return scipy.sparse.csr_matrix(scipy.io.mmread(name))
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/a.mtx"
        command = [baton_solve, name, "--pattern-values", "laplacian", "--write-matrix", path]
        subprocess.run(command, check=True)
        return scipy.sparse.csr_matrix(scipy.io.mmread(path))


def load_all(names: list[str], baton_solve: str) -> Iterator[System]:
    """Leaves out the complex ones."""
    for name in (member for given in names for member in members(given)):
        a = read(name, baton_solve)
        if a.dtype.kind != "c":
            x = np.random.default_rng(1).uniform(-1, 1, a.shape[0])
            yield System(Path(name).name.split(".mtx")[0], a.astype(np.float64), a @ x)
