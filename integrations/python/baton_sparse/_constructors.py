"""The functions that make a Factorization."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ._arrays import arrays_of
from ._device import HOST, parse_device
from ._factorization import Factorization, Origin, Vectors
from ._formats import AnyMatrix, read_matrix
from ._handle import Finished, Handle, Option
from ._matrix import Matrix, value_type


def _updatable(
    matrix: Matrix, create: Callable[[Matrix], Handle], options: Mapping[str, Option]
) -> Factorization:
    return Factorization(create(matrix), Origin(matrix.pattern.copy(), create), options)


def preconditioner(A: AnyMatrix, *, permutation: object = None, **options: Option) -> Factorization:
    """An incomplete factorization of the kind that suits `A`, on A's device.

    `A` is a square matrix of SciPy, CuPy or PyTorch, in any format. The options are the C object's:
    kind, ordering, cycle, fill, matching, shift, boost, negative_pivots, storage, merge and
    merge_memory. With a `permutation`, row (or block row) permutation[k] is eliminated k-th.
    """
    matrix, order = read_matrix(A), None
    if permutation is not None:
        order = matrix.pattern.arrays.copy(matrix.pattern.permutation(permutation))
    return _updatable(matrix, partial(Handle.factorize, order=order, options=options), options)


def _of_kind(
    kind: str, A: AnyMatrix, permutation: object, options: Mapping[str, Option]
) -> Factorization:
    if "kind" in options:
        raise ValueError(f"{kind}() has no option 'kind'; preconditioner() has")
    return preconditioner(A, permutation=permutation, kind=kind, **options)


def ilu(A: AnyMatrix, *, permutation: object = None, **options: Option) -> Factorization:
    """Incomplete LU. The arguments are those of `preconditioner`."""
    return _of_kind("ilu", A, permutation, options)


def ic(A: AnyMatrix, *, permutation: object = None, **options: Option) -> Factorization:
    """Incomplete Cholesky, from A's lower triangle. The arguments are those of `preconditioner`."""
    return _of_kind("ic", A, permutation, options)


def ildlt(A: AnyMatrix, *, permutation: object = None, **options: Option) -> Factorization:
    """Like `ic`, but L D L^H, so that a Hermitian `A` may be indefinite."""
    return _of_kind("ildlt", A, permutation, options)


def from_superlu(lu: Any, device: object = None, **options: Option) -> Factorization:  # noqa: ANN401
    """Prepares the result of SciPy's or CuPy's `splu` or `spilu` for many solves.

    `device` is "cpu", "cuda", "cuda:1", "hip", or a device of PyTorch or CuPy; by default, that of
    the factors. The options are storage, merge and merge_memory.
    """
    if not all(hasattr(lu, name) for name in ("perm_r", "perm_c", "L", "U")):
        raise ValueError(f"expected the result of splu or spilu, not {type(lu).__name__}")
    parts = {"lower": read_matrix(lu.L), "upper": read_matrix(lu.U)}
    pattern = parts["lower"].pattern
    target = pattern.device if device is None else parse_device(device)
    if any(factor.pattern.device not in (HOST, target) for factor in parts.values()):
        raise ValueError(f"factors that are on a GPU cannot be moved to {target}")
    if pattern.block_size != 1:
        raise ValueError("SuperLU's factors have no blocks")
    # SuperLU says where each row goes, and Baton where it comes from.
    orders = {
        part: pattern.permutation(pattern.permutation(places).argsort())
        for part, places in (("lower", lu.perm_r), ("upper", lu.perm_c))
        if places is not None
    }
    handle = Handle.adopt(Finished(parts, orders, unit_part="lower"), target, options)
    return Factorization(handle, None, options)


def _adopt_triangle(
    matrix: Matrix, lower: bool, unit_diagonal: bool, options: Mapping[str, Option]
) -> Handle:
    part = "lower" if lower else "upper"
    factors = Finished({part: matrix}, unit_part=part if unit_diagonal else None)
    return Handle.adopt(factors, matrix.pattern.device, options)


def triangular(
    A: AnyMatrix, lower: bool = True, unit_diagonal: bool = False, **options: Option
) -> Factorization:
    """Analyses one triangle of `A` for many solves. The other's entries are ignored.

    The options are storage, merge and merge_memory.
    """
    create = partial(_adopt_triangle, lower=lower, unit_diagonal=unit_diagonal, options=options)
    return _updatable(read_matrix(A), create, options)


def spsolve_triangular(
    A: AnyMatrix,
    b: Vectors,
    lower: bool = True,
    overwrite_A: bool = False,
    overwrite_b: bool = False,
    unit_diagonal: bool = False,
) -> Vectors:
    """Solves A x = b once, like SciPy's function. It never overwrites A or b.

    The analysis costs more than the solve; `triangular` keeps it.
    """
    matrix, arrays = read_matrix(A), arrays_of(b)
    matrix = matrix.astype(value_type(matrix.dtype, arrays.dtype(arrays.right_hand_side(b))))
    # One solve does not repay the merging of levels.
    handle = _adopt_triangle(matrix, lower, unit_diagonal, {"merge": "off"})
    return Factorization(handle, None, {}).solve(b)
