"""A sparse triangular solve that PyTorch's autograd can differentiate."""

from typing import Any

import torch

from ._constructors import triangular
from ._formats import read_matrix
from ._handle import Option
from ._matrix import Matrix, Pattern

__all__ = ["TriangularSolver"]

_LAYOUTS = (torch.sparse_csr, torch.sparse_csc, torch.sparse_coo)


def _values_of(A: torch.Tensor) -> torch.Tensor:
    if not isinstance(A, torch.Tensor) or A.layout not in _LAYOUTS:
        raise ValueError("the matrix must be a sparse tensor in CSR, CSC or COO layout")
    return (A.coalesce() if A.layout == torch.sparse_coo else A).values()


class TriangularSolver:
    """Solves with any values on the pattern of `A`, which is analysed once.

        solver = TriangularSolver(L)
        x = solver(values, b)

    `A` is a CSR, CSC or COO tensor, and the other arguments are those of `triangular`. Entries
    that the solve ignores get a gradient of zero.
    """

    def __init__(
        self, A: torch.Tensor, lower: bool = True, unit_diagonal: bool = False, **options: Option
    ) -> None:
        if not isinstance(A, torch.Tensor):
            raise ValueError(f"the matrix must be a sparse tensor, not {type(A).__name__}")
        self._pattern = pattern = read_matrix(A).pattern.copy()
        self._dtype = _values_of(A.detach()).dtype
        if not (self._dtype.is_complex or self._dtype in (torch.float32, torch.float64)):
            raise ValueError(
                f"the matrix must be of float32, float64 or complex, not {self._dtype}"
            )
        self._arguments = (lower, unit_diagonal, options)
        self._triangle = triangular(A, lower, unit_diagonal, **options)
        self._loaded: object = None

        outer = torch.repeat_interleave(pattern.starts.diff().long())
        inner = pattern.indices.long()
        self._rows, self._columns = (inner, outer) if pattern.by_columns else (outer, inner)
        depth = self._rows - self._columns if lower else self._columns - self._rows
        self._is_read = depth > 0 if unit_diagonal else depth >= 0

    def __call__(self, values: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
        """Returns x, which is differentiable in both arguments, to any order.

        `values` lie like `A.values()`, after coalescing; or it is a sparse tensor with A's pattern.
        `b` is a vector, or has one in each column. Both have A's type and device.
        """
        for name, tensor in (("values", values), ("b", b)):
            if not isinstance(tensor, torch.Tensor) or tensor.dtype != self._dtype:
                raise ValueError(f"{name} must be a tensor of {self._dtype}")
            if tensor.device != self._rows.device:
                raise ValueError(f"{name} is on {tensor.device}, not on {self._rows.device}")
        if values.layout != torch.strided:
            self._pattern.require_same(read_matrix(values).pattern)
            values = _values_of(values)
        if values.shape != self._rows.shape:
            raise ValueError(f"expected {len(self._rows)} values, not {tuple(values.shape)}")
        return _Solve.apply(values, b, self, False, object())

    def __repr__(self) -> str:
        return f"<baton_sparse.torch.TriangularSolver: {self._triangle.info.summary}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._pattern, self._dtype, *self._arguments)

    def _solve(
        self, values: torch.Tensor, b: torch.Tensor, adjoint: bool, call: object
    ) -> torch.Tensor:
        handle = self._triangle._handle
        with handle.lock:
            # A backward pass finds its values still there, unless another call came in between.
            if self._loaded is not call:
                self._loaded = None
                handle.update(Matrix(self._pattern, values).astype(handle.dtype))
                self._loaded = call
            return self._triangle.solve(b, "H" if adjoint else "N")

    def _gradient(self, by_row: torch.Tensor, by_column: torch.Tensor) -> torch.Tensor:
        """The entries of -by_row @ by_column^H that the solve reads."""
        products = by_row[self._rows] * by_column[self._columns].conj()
        return torch.where(self._is_read, -(products.sum(1) if products.ndim == 2 else products), 0)


def _restore(
    pattern: Pattern,
    dtype: torch.dtype,
    lower: bool,
    unit_diagonal: bool,
    options: dict[str, Option],
) -> TriangularSolver:
    make = torch.sparse_csc_tensor if pattern.by_columns else torch.sparse_csr_tensor
    ones = torch.ones_like(pattern.indices, dtype=dtype)
    A = make(
        pattern.starts, pattern.indices, ones, (pattern.rows, pattern.rows), device=ones.device
    )
    return TriangularSolver(A, lower, unit_diagonal, **options)


class _Solve(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(
        context: torch.autograd.function.FunctionCtx,
        values: torch.Tensor,
        b: torch.Tensor,
        solver: TriangularSolver,
        adjoint: bool,
        call: object,
    ) -> torch.Tensor:
        x = solver._solve(values, b, adjoint, call)
        context.save_for_backward(values, x)
        context.arguments = (solver, adjoint, call)
        return x

    @staticmethod
    def backward(
        context: torch.autograd.function.FunctionCtx, x_gradient: torch.Tensor
    ) -> tuple[torch.Tensor | None, ...]:
        values, x = context.saved_tensors
        solver, adjoint, call = context.arguments
        b_gradient = _Solve.apply(values, x_gradient, solver, not adjoint, call)
        values_gradient = None
        if context.needs_input_grad[0]:
            sides = (x, b_gradient) if adjoint else (b_gradient, x)
            values_gradient = solver._gradient(*sides)
        return values_gradient, b_gradient, None, None, None
