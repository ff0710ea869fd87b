"""Owns one baton_precond."""

import ctypes
import os
import re
import weakref
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self, TypeAlias

import numpy as np
import scipy.sparse

from ._arrays import Array, DType
from ._device import HOST, Device
from ._header import PARTS, CFactors, CInfo, CMatrix
from ._library import Library, load
from ._locks import fork_safe_lock
from ._matrix import Matrix

Option: TypeAlias = str | int | float


@dataclass(frozen=True)
class Info:
    """What was chosen: the members of baton_precond_info."""

    summary: str
    kind: str
    ordering: str
    reason: str
    kernel: str
    fallback: str | None
    rows: int
    entries: int
    levels: int
    steps: int
    bytes: int
    fill: int
    matched: bool
    compact: bool
    shift: float
    smallest_pivot: float
    negative_pivots: int


@dataclass(frozen=True, eq=False)
class Finished:
    """Factors of one type, by their part, with permutations that are stored like the first."""

    parts: Mapping[str, Matrix]
    orders: Mapping[str, Array] = field(default_factory=dict)
    unit_part: str | None = None


def _words(options: Mapping[str, Option]) -> bytes:
    words = []
    for name, value in options.items():
        word = f"{name}={('off', 'on')[value] if isinstance(value, bool) else value}"
        if not re.fullmatch(r"\w+=[\w.+-]+", word):
            raise ValueError(f"the option {name}={value!r} is neither one word nor one number")
        words.append(word)
    return " ".join(words).encode()


def _destroy(library: Library, device: Device, address: int | None, creator: int) -> None:
    # A forked child cannot use its parent's GPU.
    if device == HOST or os.getpid() == creator:
        library.call(device.number, library.c.baton_precond_destroy, address)


def _copy_from_c(address: int | None, count: int, dtype: DType) -> Array:
    array = np.empty(count, dtype)
    if address is not None:
        ctypes.memmove(array.ctypes.data, address, array.nbytes)
    return array


class Handle:
    def __init__(
        self,
        function: str,
        argument: CMatrix | CFactors,
        first: Matrix,
        device: Device,
        options: Mapping[str, Option],
    ) -> None:
        self.device, self.rows, self.dtype = device, first.pattern.rows, first.dtype
        self.parts: tuple[str, ...] = ("lower", "upper")
        self.lock = fork_safe_lock()
        self._library = library = load(device.backend)
        stream = first.pattern.arrays.stream(device)
        made = ctypes.c_void_p()
        create = getattr(library.c, function)
        library.call(device.number, create, made, argument, _words(options), stream)
        self._address = made.value
        finalizer: Any = weakref.finalize(self, _destroy, library, device, made.value, os.getpid())
        # Not at exit, when a daemon thread may be inside a call and the GPU's runtime may be gone.
        finalizer.atexit = False

    @classmethod
    def factorize(cls, matrix: Matrix, order: Array | None, options: Mapping[str, Option]) -> Self:
        argument = matrix.for_c()
        if order is not None:
            argument.permutation = matrix.pattern.arrays.pointer(order)
        return cls("baton_precond_create", argument, matrix, matrix.pattern.device, options)

    @classmethod
    def adopt(cls, factors: Finished, device: Device, options: Mapping[str, Option]) -> Self:
        first = next(iter(factors.parts.values()))
        argument = CFactors()
        for part, matrix in factors.parts.items():
            setattr(argument, part, ctypes.pointer(matrix.for_c()))
            setattr(argument, f"unit_{part}", part == factors.unit_part)
        for part, order in factors.orders.items():
            member = "row_permutation" if part == "lower" else "column_permutation"
            setattr(argument, member, first.pattern.arrays.pointer(order))
        handle = cls("baton_precond_create_from_factors", argument, first, device, options)
        handle.parts = tuple(factors.parts)
        return handle

    def solve(self, part: int, operation: int, count: int, r: int, z: int, stream: int) -> None:
        library, rows = self._library, self.rows
        arguments = (self._address, part, operation, count, r, rows, z, rows, stream)
        with self.lock:
            library.call(self.device.number, library.c.baton_precond_solve, *arguments)

    def _call(self, function: str, *arguments: object) -> None:
        call = getattr(self._library.c, function)
        with self.lock:
            self._library.call(self.device.number, call, self._address, *arguments)

    def update(self, matrix: Matrix) -> None:
        arrays = matrix.pattern.arrays
        values = arrays.pointer(matrix.values)
        self._call("baton_precond_update", values, arrays.stream(self.device))

    def info(self) -> Info:
        found = ctypes.POINTER(CInfo)()
        members: dict[str, Any] = {}
        with self.lock:
            try:
                self._call("baton_precond_get_info", found, None)
            except (ValueError, np.linalg.LinAlgError):
                # It repeats the failure of the latest update, which has been raised.
                if not found:
                    raise
            for member in fields(Info):
                value = getattr(found.contents, member.name)
                value = value.decode() if isinstance(value, bytes) else value
                members[member.name] = bool(value) if member.type is bool else value
        return Info(**members)

    def export(self, part: str) -> tuple[scipy.sparse.csr_array, Array]:
        """A factor on the host, and the order of its rows or columns."""
        factor, index_type = CMatrix(), np.dtype(np.int32)
        with self.lock:
            self._call("baton_precond_get_factor", PARTS[part], factor, None)
            starts = _copy_from_c(factor.row_starts, self.rows + 1, index_type)
            columns = _copy_from_c(factor.columns, starts[-1], index_type)
            values = _copy_from_c(factor.values, starts[-1], self.dtype)
            order = _copy_from_c(factor.permutation, self.rows, index_type)
        return scipy.sparse.csr_array((values, columns, starts), (self.rows, self.rows)), order
