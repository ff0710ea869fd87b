"""baton/precond.h, for ctypes."""

from ctypes import POINTER, Structure, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p
from typing import Any

import numpy as np

INVALID_INPUT, BREAKDOWN, OUT_OF_MEMORY, NOT_AVAILABLE = 1, 2, 3, 4
VALUE_TYPES = tuple(np.dtype(name) for name in ("float64", "float32", "complex128", "complex64"))
PARTS = {"both": 0, "lower": 1, "upper": 2}
OPERATIONS = {"N": 0, "T": 1, "H": 2}


class CMatrix(Structure):
    _fields_ = (
        ("rows", c_int64),
        ("row_starts", c_void_p),
        ("columns", c_void_p),
        ("values", c_void_p),
        ("type", c_int),
        ("index_bits", c_int),
        ("base", c_int),
        ("block_size", c_int),
        ("column_major_blocks", c_int),
        ("stored", c_int),
        ("by_columns", c_int),
        ("on_host", c_int),
        ("permutation", c_void_p),
        ("reserved", c_int64 * 12),
    )


class CFactors(Structure):
    _fields_ = (
        ("lower", POINTER(CMatrix)),
        ("upper", POINTER(CMatrix)),
        ("factorization", c_int),
        ("unit_lower", c_int),
        ("unit_upper", c_int),
        ("row_permutation", c_void_p),
        ("column_permutation", c_void_p),
        ("reserved", c_int64 * 8),
    )


class CInfo(Structure):
    _fields_ = (
        ("summary", c_char_p),
        ("kind", c_char_p),
        ("ordering", c_char_p),
        ("reason", c_char_p),
        ("kernel", c_char_p),
        ("fallback", c_char_p),
        ("rows", c_int64),
        ("entries", c_int64),
        ("levels", c_int64),
        ("steps", c_int64),
        ("bytes", c_size_t),
        ("fill", c_int),
        ("matched", c_int),
        ("compact", c_int),
        ("shift", c_double),
        ("smallest_pivot", c_double),
        ("negative_pivots", c_int64),
    )


_VECTORS = [c_void_p, c_int64]
ARGUMENT_TYPES: dict[str, list[Any]] = {
    "baton_precond_create": [POINTER(c_void_p), POINTER(CMatrix), c_char_p, c_void_p],
    "baton_precond_create_from_factors": [POINTER(c_void_p), POINTER(CFactors), c_char_p, c_void_p],
    "baton_precond_solve": [c_void_p, c_int, c_int, c_int64, *_VECTORS, *_VECTORS, c_void_p],
    "baton_precond_update": [c_void_p, c_void_p, c_void_p],
    "baton_precond_get_info": [c_void_p, POINTER(POINTER(CInfo)), c_void_p],
    "baton_precond_get_factor": [c_void_p, c_int, POINTER(CMatrix), c_void_p],
    "baton_precond_destroy": [c_void_p],
}
