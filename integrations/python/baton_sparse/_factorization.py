"""The operator that every constructor returns."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np
import scipy.sparse
from scipy.sparse.linalg import LinearOperator

from ._arrays import Array, Arrays, DType, arrays_of, is_array
from ._device import Device
from ._formats import AnyMatrix, read_matrix
from ._handle import Finished, Handle, Info, Option
from ._header import OPERATIONS, PARTS
from ._matrix import Matrix, Pattern, value_type

Vectors = TypeVar("Vectors")
Transposition: TypeAlias = Literal["N", "T", "H"]
Part: TypeAlias = Literal["both", "lower", "upper"]


class Factors(NamedTuple):
    """SciPy matrices for which P @ A @ Q is about L @ U."""

    L: scipy.sparse.csr_array
    U: scipy.sparse.csr_array
    P: scipy.sparse.csr_array
    Q: scipy.sparse.csr_array


class Origin(NamedTuple):
    """What an update must match, and how to start again from its matrix."""

    pattern: Pattern
    create: Callable[[Matrix], Handle]


class Factorization(LinearOperator):  # type: ignore[misc]
    """The inverse of a product of triangular factors, for use as `M` in a Krylov solver.

    `M @ b` is `M.solve(b)`. Threads may share one, and take turns. A pickled copy holds the
    finished factors, and analyses the matrix again at its first update.
    """

    shape: tuple[int, int]
    dtype: DType

    def __init__(
        self, handle: Handle, origin: Origin | None, options: Mapping[str, Option]
    ) -> None:
        super().__init__(handle.dtype, (handle.rows, handle.rows))
        self._handle = handle
        self._origin = origin
        self._options = options
        self._is_copy = False

    @property
    def device(self) -> str:
        """Where the factors are, and right-hand sides must be: "cpu", "cuda:0" and so on."""
        return str(self._handle.device)

    @property
    def info(self) -> Info:
        """What was chosen, and why. It waits for the device."""
        return self._handle.info()

    def __repr__(self) -> str:
        return f"<baton_sparse.Factorization of {self.dtype} on {self.device}: {self.info.summary}>"

    def solve(self, b: Vectors, trans: Transposition = "N", *, part: Part = "both") -> Vectors:
        """Returns a new array like `b`, which is a vector or has one in each column.

        `trans` is "N", "T" or "H", as for SuperLU. `part` picks one factor alone. The work is done
        in the factors' precision; on a GPU it is queued on the current stream of b's library.
        """
        if trans not in OPERATIONS:
            raise ValueError(f"trans is {trans!r}, not 'N', 'T' or 'H'")
        if part not in PARTS:
            raise ValueError(f"part is {part!r}, not 'both', 'lower' or 'upper'")
        handle, arrays = self._handle, arrays_of(b)
        r = arrays.right_hand_side(b)
        if not 1 <= r.ndim <= 2 or r.shape[0] != handle.rows:
            given = tuple(r.shape) or type(b).__name__
            raise ValueError(f"b must be a dense array with {handle.rows} rows, not {given}")
        if arrays.device(r) != handle.device:
            raise ValueError(f"b is on {arrays.device(r)}, but the factors are on {handle.device}")
        solve = self._solve if arrays.dtype(r) == handle.dtype else self._solve_other_type
        x: Vectors = solve(arrays, r, PARTS[part], OPERATIONS[trans])
        return x

    def _solve(self, arrays: Arrays, r: Array, part: int, operation: int) -> Array:
        handle = self._handle
        r = arrays.packed(r, handle.dtype, True)
        z = arrays.empty_like(r)
        count = r.shape[1] if r.ndim == 2 else 1
        stream = arrays.stream(handle.device)
        handle.solve(part, operation, count, arrays.pointer(r), arrays.pointer(z), stream)
        return z

    def _solve_other_type(self, arrays: Arrays, r: Array, part: int, operation: int) -> Array:
        result_type = value_type(self.dtype, arrays.dtype(r))
        if result_type.kind == self.dtype.kind:
            z = self._solve(arrays, r, part, operation)
        else:
            z = self._solve(arrays, r.real, part, operation)
            z = z + 1j * self._solve(arrays, r.imag, part, operation)
        return arrays.packed(z, result_type, True)

    def update(self, A: AnyMatrix) -> None:
        """Takes new values from a matrix with the first one's pattern, format and device.

        If it raises, solves that have been used before go on with the earlier factors.
        """
        if self._origin is None:
            raise ValueError("SuperLU's factors cannot be updated; factorize again")
        matrix = read_matrix(A)
        self._origin.pattern.require_same(matrix.pattern)
        matrix = matrix.astype(self.dtype)
        if self._is_copy:
            self._handle = self._origin.create(matrix)
            self._is_copy = False
        else:
            self._handle.update(matrix)

    def factors(self) -> Factors:
        """Copies the factors to the host. One that was not given is the identity."""
        rows = self.shape[0]
        identity = scipy.sparse.eye_array(rows, dtype=self.dtype, format="csr")
        exported = self._export()
        lower, row_order = exported.get("lower", (identity, np.arange(rows)))
        upper, column_order = exported.get("upper", (identity, np.arange(rows)))
        return Factors(lower, upper, identity[row_order], identity[column_order].T.tocsr())

    def _export(self) -> dict[str, tuple[scipy.sparse.csr_array, Array]]:
        handle = self._handle
        with handle.lock:
            return {part: handle.export(part) for part in handle.parts}

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._export(), self._handle.device, self._origin, self._options)

    # LinearOperator's own public methods would turn b into a NumPy array.
    def matvec(self, b: Vectors) -> Vectors:
        """The same as `solve(b)`."""
        return self.solve(b)

    def rmatvec(self, b: Vectors) -> Vectors:
        """The same as `solve(b, "H")`."""
        return self.solve(b, "H")

    matmat = _matvec = _matmat = matvec
    rmatmat = _rmatvec = _rmatmat = rmatvec

    def dot(self, other: Any) -> Any:  # noqa: ANN401
        """Solves with an array, or makes the product with a scalar or an operator."""
        return self.solve(other) if is_array(other) else super().dot(other)

    def __matmul__(self, other: Any) -> Any:  # noqa: ANN401
        return self.solve(other) if is_array(other) else super().__matmul__(other)


def _restore(
    exported: Mapping[str, tuple[scipy.sparse.csr_array, Array]],
    device: Device,
    origin: Origin | None,
    options: Mapping[str, Option],
) -> Factorization:
    parts = {part: read_matrix(factor) for part, (factor, _) in exported.items()}
    first = next(iter(parts.values())).pattern
    orders = {part: first.permutation(order) for part, (_, order) in exported.items()}
    of_solves = {k: v for k, v in options.items() if k in ("storage", "merge", "merge_memory")}
    copy = Factorization(Handle.adopt(Finished(parts, orders), device, of_solves), origin, options)
    copy._is_copy = True
    return copy
