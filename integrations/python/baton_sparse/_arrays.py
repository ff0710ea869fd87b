"""The few things that Baton needs from NumPy's, CuPy's and PyTorch's dense arrays."""

import sys
from typing import Any, Protocol, TypeAlias

import numpy as np

from ._device import HOST, Device

Array: TypeAlias = Any  # CuPy and PyTorch are optional, so their types cannot be named
DType: TypeAlias = np.dtype[Any]


class Arrays(Protocol):
    name: str

    def device(self, array: Array) -> Device: ...

    def dtype(self, array: Array) -> DType: ...

    def pointer(self, array: Array) -> int: ...

    def stream(self, device: Device) -> int:
        """The caller's current one."""

    def right_hand_side(self, b: object) -> Array:
        """`b` as a dense array."""

    def packed(self, array: Array, dtype: DType, by_columns: bool = False) -> Array:
        """Contiguous and of that type; the array itself if it is so already."""

    def empty_like(self, array: Array) -> Array:
        """With the same layout."""

    def copy(self, array: Array) -> Array: ...

    def beside(self, array: Array, other: Array) -> Array:
        """A NumPy array, or one of this library's, in the memory of `other`."""


class NumpyArrays:
    name = "NumPy"

    def device(self, array: Array) -> Device:
        return HOST

    def dtype(self, array: Array) -> DType:
        dtype: DType = array.dtype
        return dtype

    def pointer(self, array: Array) -> int:
        return int(array.ctypes.data)

    def stream(self, device: Device) -> int:
        return 0

    def right_hand_side(self, b: object) -> Array:
        return np.asarray(b)

    def packed(self, array: Array, dtype: DType, by_columns: bool = False) -> Array:
        array = np.asarray(array, dtype, "F" if by_columns else "C")
        return array if array.flags.aligned else array.copy("K")

    def empty_like(self, array: Array) -> Array:
        return np.empty_like(array)

    def copy(self, array: Array) -> Array:
        return array.copy()

    def beside(self, array: Array, other: Array) -> Array:
        return array


class CupyArrays(NumpyArrays):
    name = "CuPy"

    def __init__(self) -> None:
        self._cupy = sys.modules["cupy"]
        self._backend = "hip" if self._cupy.cuda.runtime.is_hip else "cuda"

    def device(self, array: Array) -> Device:
        device = Device(self._backend, array.device.id)
        # CuPy allocates and launches on the current device, wherever the operands lie.
        current = self._cupy.cuda.runtime.getDevice()
        if array.size == 0:
            return Device(self._backend, current)
        if device.number != current:
            raise ValueError(f"a CuPy array is on {device}, but device {current} is current")
        return device

    def pointer(self, array: Array) -> int:
        return int(array.data.ptr)

    def stream(self, device: Device) -> int:
        return int(self._cupy.cuda.get_current_stream().ptr)

    def right_hand_side(self, b: object) -> Array:
        return b

    def packed(self, array: Array, dtype: DType, by_columns: bool = False) -> Array:
        return array.astype(dtype, order="F" if by_columns else "C", copy=False)

    def empty_like(self, array: Array) -> Array:
        return self._cupy.empty(array.shape, array.dtype, "F")

    def beside(self, array: Array, other: Array) -> Array:
        return self._cupy.asarray(array)


class TorchArrays:
    name = "PyTorch"

    def __init__(self) -> None:
        self._torch = sys.modules["torch"]
        self._backend = "hip" if self._torch.version.hip else "cuda"
        names = "bool uint8 int8 int16 int32 int64 float16 float32 float64 complex64 complex128"
        self._to_torch = {np.dtype(name): getattr(self._torch, name) for name in names.split()}
        self._to_numpy = {theirs: ours for ours, theirs in self._to_torch.items()}

    def device(self, array: Array) -> Device:
        if array.is_cuda:
            return Device(self._backend, array.get_device())
        if not array.is_cpu:
            raise ValueError(f"Baton has no back end for a tensor on {array.device}")
        return HOST

    def dtype(self, array: Array) -> DType:
        if array.dtype not in self._to_numpy:
            raise ValueError(f"Baton takes no values of type {array.dtype}")
        return self._to_numpy[array.dtype]

    def pointer(self, array: Array) -> int:
        return int(array.data_ptr())

    def stream(self, device: Device) -> int:
        if device == HOST:
            return 0
        # As Triton does: torch.cuda.current_stream takes as long as a launch.
        return int(self._torch._C._cuda_getCurrentRawStream(device.number))

    def right_hand_side(self, b: Array) -> Array:
        if b.layout != self._torch.strided:
            raise ValueError(f"b must be dense, but its layout is {b.layout}")
        if b.requires_grad and self._torch.is_grad_enabled():
            raise ValueError("b requires a gradient: detach it, or use baton_sparse.torch")
        return b

    def packed(self, array: Array, dtype: DType, by_columns: bool = False) -> Array:
        if array.dtype != self._to_torch[dtype]:
            array = array.to(self._to_torch[dtype])
        # Such a view has not changed its memory yet.
        if array.is_conj() or array.is_neg():
            array = array.resolve_conj().resolve_neg()
        return array.T.contiguous().T if by_columns and array.ndim == 2 else array.contiguous()

    def empty_like(self, array: Array) -> Array:
        return self._torch.empty_like(array)

    def copy(self, array: Array) -> Array:
        return array.clone()

    def beside(self, array: Array, other: Array) -> Array:
        array = array.copy() if isinstance(array, np.ndarray) else array  # for negative strides
        return self._torch.as_tensor(array, device=other.device)


NUMPY = NumpyArrays()
_BY_TYPE: dict[type, Arrays] = {np.ndarray: NUMPY}


def _comes_from(array: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(array, getattr(sys.modules[module], name, ()))


def arrays_of(array: object) -> Arrays:
    """Never imports a library: one that is not loaded has made no array."""
    kind = type(array)
    if kind not in _BY_TYPE:
        if _comes_from(array, "torch", "Tensor"):
            _BY_TYPE[kind] = TorchArrays()
        elif _comes_from(array, "cupy", "ndarray"):
            _BY_TYPE[kind] = CupyArrays()
        else:
            return NUMPY
    return _BY_TYPE[kind]


def is_array(thing: object) -> bool:
    return isinstance(thing, np.ndarray) or arrays_of(thing) is not NUMPY
