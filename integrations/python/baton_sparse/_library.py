"""Loads each back end's library, and turns its failures into exceptions."""

import ctypes
from collections.abc import Callable
from functools import cache
from pathlib import Path

from numpy.linalg import LinAlgError

from ._header import ARGUMENT_TYPES, BREAKDOWN, INVALID_INPUT, NOT_AVAILABLE, OUT_OF_MEMORY

BACKENDS = ("cpu", "cuda", "hip")
_EXCEPTIONS: dict[int, type[Exception]] = {
    INVALID_INPUT: ValueError,
    BREAKDOWN: LinAlgError,
    OUT_OF_MEMORY: MemoryError,
    NOT_AVAILABLE: ValueError,
}


def _path(backend: str) -> Path:
    return Path(__file__).parent / "lib" / f"libbaton-precond-{backend}.so"


def backends() -> tuple[str, ...]:
    """The back ends that this installation holds: "cpu", and perhaps "cuda" or "hip"."""
    return tuple(backend for backend in BACKENDS if _path(backend).exists())


class Library:
    """One back end's functions. ctypes releases the GIL around each."""

    def __init__(self, backend: str) -> None:
        self.c = ctypes.CDLL(str(_path(backend)), mode=ctypes.RTLD_LOCAL)
        self.c.baton_last_error.restype = ctypes.c_char_p
        for name, types in ARGUMENT_TYPES.items():
            getattr(self.c, name).argtypes = types

    def call(self, device: int, function: Callable[..., int], *arguments: object) -> None:
        status = function(*arguments)
        if status != 0:
            raise self.failure(status)

    def failure(self, status: int) -> Exception:
        cause = self.c.baton_last_error().decode(errors="replace")
        return _EXCEPTIONS.get(status, RuntimeError)(cause)


class GpuLibrary(Library):
    """Makes the object's device the current one for the length of a call."""

    def __init__(self, backend: str) -> None:
        super().__init__(backend)
        # These are found in the runtime that the library is linked with.
        self._get_device = getattr(self.c, f"{backend}GetDevice")
        self._set_device = getattr(self.c, f"{backend}SetDevice")
        self._clear_error = getattr(self.c, f"{backend}GetLastError")
        self._describe = getattr(self.c, f"{backend}GetErrorString")
        self._describe.restype = ctypes.c_char_p

    def _check_runtime(self, error: int) -> None:
        if error != 0:
            self._clear_error()
            raise ValueError(f"cannot use that GPU: {self._describe(error).decode()}")

    def current_device(self) -> int:
        device = ctypes.c_int()
        self._check_runtime(self._get_device(ctypes.byref(device)))
        return device.value

    def call(self, device: int, function: Callable[..., int], *arguments: object) -> None:
        current = self.current_device()
        if current != device:
            self._check_runtime(self._set_device(device))
        try:
            status = function(*arguments)
        finally:
            if current != device:
                self._set_device(current)
        if status != 0:
            raise self.failure(status)


@cache
def load_gpu(backend: str) -> GpuLibrary:
    if backend not in backends():
        raise ValueError(
            f"this baton-sparse has no {backend} back end, only {' and '.join(backends())}; "
            f"install it again where the {backend} toolchain is found"
        )
    return GpuLibrary(backend)


# Loaded at import, since it guards OpenMP only against forks that come afterwards.
_CPU = Library("cpu")


def load(backend: str) -> Library:
    return _CPU if backend == "cpu" else load_gpu(backend)
