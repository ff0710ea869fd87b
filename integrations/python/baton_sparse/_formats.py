"""Reads SciPy's, CuPy's and PyTorch's matrices. The caller's matrix is never changed."""

import sys
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse

from ._arrays import Array, arrays_of
from ._matrix import Matrix, compressed, value_type

AnyMatrix: TypeAlias = Any


def read_matrix(a: AnyMatrix) -> Matrix:
    """Uses the arrays of CSR, CSC and square blocks as they are, and converts anything else."""
    cupy_sparse = sys.modules.get("cupyx.scipy.sparse")
    if scipy.sparse.issparse(a) or (cupy_sparse is not None and cupy_sparse.issparse(a)):
        return _read_like_scipy(a)
    library = arrays_of(a).name
    if library == "PyTorch":
        return _read_torch(a.detach())
    if library == "CuPy":
        from cupyx.scipy.sparse import csr_matrix

        _rows_of(a)
        return _read_like_scipy(csr_matrix(a.astype(value_type(a.dtype))))
    dense = np.asarray(a)
    if dense.ndim == 0:
        raise ValueError(f"expected a matrix of SciPy, CuPy or PyTorch, not {type(a).__name__}")
    _rows_of(dense)
    return _read_like_scipy(scipy.sparse.csr_array(dense.astype(value_type(dense.dtype))))


def _rows_of(a: AnyMatrix) -> int:
    if len(a.shape) != 2 or a.shape[0] != a.shape[1]:
        raise ValueError(f"the matrix must be square, but its shape is {tuple(a.shape)}")
    return int(a.shape[0])


# The libraries' own conversions trust their input, so these two checks come first.
def _require_in_range(indices: Array, count: int) -> None:
    if 0 not in indices.shape and (indices.min() < 0 or indices.max() >= count):
        raise ValueError("the matrix has an index out of range")


def _require_ascending(starts: Array) -> None:
    if starts[0] != 0 or (starts[1:] < starts[:-1]).any():
        raise ValueError("the matrix's index pointers do not ascend from 0")


def _read_like_scipy(a: AnyMatrix) -> Matrix:
    rows = _rows_of(a)
    if a.format == "coo":
        _require_in_range(a.row, rows)
        _require_in_range(a.col, rows)
    if a.format not in ("csr", "csc", "bsr"):
        return _read_like_scipy(a.tocsr())
    if a.format == "bsr" and a.blocksize[0] != a.blocksize[1]:
        a = a.copy()
        a.check_format()
        return _read_like_scipy(a.tocsr())
    matrix = compressed(rows, a.indptr, a.indices, a.data, a.format == "csc")
    _require_ascending(a.indptr)
    if a.has_canonical_format:
        return matrix
    a = a.copy()
    a.sum_duplicates()
    return compressed(rows, a.indptr, a.indices, a.data, a.format == "csc")


def _read_torch(a: AnyMatrix) -> Matrix:
    torch = sys.modules["torch"]
    rows = _rows_of(a)
    arrays_of(a).device(a)
    arrays_of(a).dtype(a)
    if a.layout != torch.strided and a.dense_dim() > 0:
        raise ValueError("a sparse tensor with dense dimensions is not a matrix")
    if a.layout == torch.sparse_coo:
        _require_in_range(a._indices(), rows)
        a = a.coalesce()
    if a.layout in (torch.strided, torch.sparse_coo):
        a = a.to_sparse_csr()
    by_columns = a.layout in (torch.sparse_csc, torch.sparse_bsc)
    starts = a.ccol_indices() if by_columns else a.crow_indices()
    indices = a.row_indices() if by_columns else a.col_indices()
    values = a.values()
    if values.ndim == 3 and values.shape[1] != values.shape[2]:
        _require_ascending(starts)
        if starts[-1] != len(indices) or len(indices) != len(values):
            raise ValueError("the matrix's index pointers do not count its blocks")
        return _read_torch(a.to_sparse_coo())
    return compressed(rows, starts, indices, values, by_columns)
