"""A compressed matrix whose arrays are safe to give to C."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ._arrays import Array, Arrays, DType, arrays_of
from ._device import HOST, Device
from ._header import VALUE_TYPES, CMatrix


def value_type(*dtypes: DType) -> DType:
    """The one of s, d, c and z that holds all of these."""
    for dtype in dtypes:
        if dtype.kind not in "biufc" or np.result_type(dtype, np.float32) not in VALUE_TYPES:
            raise ValueError(f"Baton takes no values of type {dtype}")
    return np.result_type(np.float32, *dtypes)


@dataclass(frozen=True, eq=False)
class Pattern:
    """The contiguous index arrays of CSR, CSC, BSR or BSC, both of one type."""

    starts: Array
    indices: Array
    block_size: int
    by_columns: bool

    @property
    def arrays(self) -> Arrays:
        return arrays_of(self.starts)

    @property
    def device(self) -> Device:
        return self.arrays.device(self.starts)

    @property
    def rows(self) -> int:
        return (len(self.starts) - 1) * self.block_size

    def copy(self) -> Self:
        copy = self.arrays.copy
        return replace(self, starts=copy(self.starts), indices=copy(self.indices))

    def _describe(self) -> str:
        blocks = f" in blocks of {self.block_size}" if self.block_size > 1 else ""
        return (
            f"{self.rows} rows and {len(self.indices)} entries{blocks}, stored by "
            f"{'columns' if self.by_columns else 'rows'} in {self.arrays.name} on {self.device}"
        )

    def require_same(self, new: "Pattern") -> None:
        if new._describe() != self._describe():
            raise ValueError(f"the pattern had {self._describe()}, but now has {new._describe()}")
        if not ((new.starts == self.starts).all() & (new.indices == self.indices).all()):
            raise ValueError("the pattern has changed: the entries are in other places")

    def permutation(self, order: object) -> Array:
        """`order` stored like the indices. C checks that it is a permutation."""
        source = arrays_of(order)
        array = source.right_hand_side(order)
        count = len(self.starts) - 1
        if source.dtype(array).kind not in "iu" or tuple(array.shape) != (count,):
            raise ValueError(f"a permutation must be a vector of {count} integers")
        if source.name not in ("NumPy", self.arrays.name):
            raise ValueError(f"the permutation is {source.name}'s, unlike the matrix")
        # A narrower type would wrap such a number into range.
        if count > 0 and (array.min() < 0 or array.max() >= count):
            raise ValueError(f"the permutation has an element outside 0 to {count - 1}")
        index_type = self.arrays.dtype(self.starts)
        array = self.arrays.beside(source.packed(array, index_type), self.starts)
        return self.arrays.packed(array, index_type)


@dataclass(frozen=True, eq=False)
class Matrix:
    pattern: Pattern
    values: Array

    @property
    def dtype(self) -> DType:
        return self.pattern.arrays.dtype(self.values)

    def astype(self, dtype: DType) -> "Matrix":
        if self.dtype.kind == "c" and dtype.kind != "c":
            raise ValueError(f"the values are {self.dtype}, but the factors are {dtype}")
        return Matrix(self.pattern, self.pattern.arrays.packed(self.values, dtype))

    def for_c(self) -> CMatrix:
        """Valid for as long as this matrix lives."""
        pattern, arrays = self.pattern, self.pattern.arrays
        return CMatrix(
            rows=len(pattern.starts) - 1,
            row_starts=arrays.pointer(pattern.starts),
            columns=arrays.pointer(pattern.indices),
            values=arrays.pointer(self.values),
            type=VALUE_TYPES.index(self.dtype),
            index_bits=8 * arrays.dtype(pattern.starts).itemsize,
            block_size=pattern.block_size,
            by_columns=pattern.by_columns,
            on_host=pattern.device == HOST,
        )


def compressed(rows: int, starts: Array, indices: Array, values: Array, by_columns: bool) -> Matrix:
    """Checks what C cannot see: the arrays' lengths, types and places."""
    arrays = arrays_of(starts)
    has_blocks = values.ndim == 3 and values.shape[1] == values.shape[2] > 0
    if (values.ndim != 1 and not has_blocks) or starts.ndim != 1 or indices.ndim != 1:
        raise ValueError("the matrix's arrays are neither vectors nor square blocks")
    block_size = values.shape[1] if has_blocks else 1
    if (len(starts) - 1) * block_size != rows:
        raise ValueError(f"the matrix has {rows} rows, but {len(starts)} index pointers")
    entries, stored = int(starts[-1]), min(len(indices), len(values))
    if not 0 <= entries <= stored:
        raise ValueError(f"the index pointers count {entries} entries, but there are {stored}")
    for array in (indices, values):
        if arrays_of(array).name != arrays.name or (
            entries > 0 and arrays.device(array) != arrays.device(starts)
        ):
            raise ValueError("the matrix's arrays are not all on one device")
    index_type = np.result_type(np.int32, arrays.dtype(starts), arrays.dtype(indices))
    if index_type.kind != "i":
        raise ValueError("the matrix's indices are not signed integers")
    pattern = Pattern(
        arrays.packed(starts, index_type),
        arrays.packed(indices[:entries], index_type),
        block_size,
        by_columns,
    )
    return Matrix(pattern, arrays.packed(values[:entries], value_type(arrays.dtype(values))))
