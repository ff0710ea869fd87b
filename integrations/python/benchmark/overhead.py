"""Times an apply from Python and from C, on a matrix so small that only the call counts."""

import ctypes
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from importlib.util import find_spec

import numpy as np
import scipy.sparse

import baton_sparse
from baton_sparse._arrays import arrays_of
from krylov import Array
from table import print_head, print_row, rounded

ROWS, CALLS, REPEATS = 8, 500, 20
LOOP_IN_C = """
int repeat(int (*apply)(void *, const void *, void *, void *), void *m, void *r, void *z, int calls)
{
    int status = 0;
    while (calls-- > 0) status |= apply(m, r, z, 0);
    return status;
}
"""


def compile_loop() -> Callable[..., int]:
    with tempfile.TemporaryDirectory() as folder:
        command = ["cc", "-O2", "-shared", "-fPIC", "-xc", "-", "-o", f"{folder}/loop.so"]
        subprocess.run(command, input=LOOP_IN_C, text=True, check=True)
        loop = ctypes.CDLL(f"{folder}/loop.so").repeat
    loop.argtypes = [*[ctypes.c_void_p] * 4, ctypes.c_int]
    return loop


def operands() -> Iterator[tuple[str, Array, Array]]:
    a, b = scipy.sparse.identity(ROWS, format="csr"), np.ones(ROWS)
    has_gpu = len(baton_sparse.backends()) > 1
    yield "NumPy", a, b
    if has_gpu and find_spec("cupy"):
        import cupy
        import cupyx.scipy.sparse

        yield "CuPy", cupyx.scipy.sparse.csr_matrix(a), cupy.asarray(b)
    if find_spec("torch"):
        import torch

        for device in ["cpu"] + ["cuda"] * (has_gpu and torch.cuda.is_available()):
            yield "PyTorch", torch.tensor(a.toarray()).to(device), torch.tensor(b).to(device)


def microseconds(
    m: baton_sparse.Factorization, b: Array, loop: Callable[..., int], clock: Callable[[], float]
) -> tuple[float, float]:
    z, pointer, handle = m.solve(b), arrays_of(b).pointer, m._handle
    apply = ctypes.cast(handle._library.c.baton_precond_apply, ctypes.c_void_p)
    from_python, from_c = [], []
    for _ in range(REPEATS):
        start = clock()
        for _ in range(CALLS):
            z = m.matvec(b)
        float(z[0])  # waits for a GPU
        middle = clock()
        if loop(apply, handle._address, pointer(b), pointer(z), CALLS) != 0:
            raise RuntimeError("an apply from C failed")
        float(z[0])
        from_c.append(clock() - middle)
        from_python.append(middle - start)
    return 1e6 * min(from_python) / CALLS, 1e6 * min(from_c) / CALLS


def measure_overhead(clock: Callable[[], float]) -> None:
    loop = compile_loop()
    print("Microseconds for one apply. Python's includes the new array.\n")
    print_head("arrays", "Python", "C", "difference")
    for library, a, b in operands():
        m = baton_sparse.ilu(a)
        from_python, from_c = microseconds(m, b, loop, clock)
        print_row(
            f"{library}, {m.device}", *map(rounded, (from_python, from_c, from_python - from_c))
        )
