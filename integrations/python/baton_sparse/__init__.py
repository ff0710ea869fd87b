"""Incomplete factorizations and sparse triangular solves for SciPy, CuPy and PyTorch.

    x, info = scipy.sparse.linalg.cg(A, b, M=baton_sparse.ic(A))

The arrays' device picks the back end. Bad input raises ValueError, and a pivot that no allowed
remedy gets past raises numpy.linalg.LinAlgError. `baton_sparse.torch` has a differentiable solve.
"""

from ._constructors import (
    from_superlu,
    ic,
    ildlt,
    ilu,
    preconditioner,
    spsolve_triangular,
    triangular,
)
from ._factorization import Factorization, Factors
from ._handle import Info
from ._library import backends

__all__ = [
    "Factorization",
    "Factors",
    "Info",
    "backends",
    "from_superlu",
    "ic",
    "ildlt",
    "ilu",
    "preconditioner",
    "spsolve_triangular",
    "triangular",
]
