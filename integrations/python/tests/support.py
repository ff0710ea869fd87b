"""Test matrices, and the sides: each moves SciPy's data to a library and a device, and back."""

import numpy as np
import scipy.sparse

TYPES = ["float32", "float64", "complex64", "complex128"]


def poisson(side_length):
    line = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (side_length, side_length))
    return scipy.sparse.csr_array(scipy.sparse.kronsum(line, line, "csr"))


def random(shape, dtype="float64", seed=1):
    real, imaginary = np.random.default_rng(seed).uniform(-1, 1, (2, *np.atleast_1d(shape)))
    return (real + 1j * imaginary if np.dtype(dtype).kind == "c" else real).astype(dtype)


def general(dtype="float64", seed=1):
    """36 rows and a dominant diagonal. The seed changes only the values."""
    pattern = poisson(6).toarray() != 0
    pattern[0, 17] = pattern[30, 2] = True
    dense = random((36, 36), dtype, seed) * pattern + 8 * np.eye(36)
    return scipy.sparse.csr_array(dense.astype(dtype))


def hermitian(dtype="float64"):
    a = general(dtype)
    return scipy.sparse.csr_array(a + a.conj().T)


def assert_close(found, expected, dtype=None):
    assert found.shape == expected.shape
    tolerance = 1000 * np.finfo(dtype or found.dtype).eps * np.abs(expected).max(initial=0)
    np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance, equal_nan=False)


class ScipySide:
    device = "cpu"
    formats = ("csr", "csc", "coo", "bsr", "dia", "lil", "dok")

    def matrix(self, a):
        return a.copy()

    def array(self, x):
        return x.copy("K")

    def host(self, x):
        assert type(x) is np.ndarray
        return x


class CupySide:
    device = "cuda"
    formats = ("csr", "csc", "coo")

    def matrix(self, a):
        import cupyx.scipy.sparse

        return getattr(cupyx.scipy.sparse, f"{a.format}_matrix")(a)

    def array(self, x):
        import cupy

        return cupy.asarray(x)

    def host(self, x):
        return x.get()


class TorchSide:
    formats = ("csr", "csc", "coo", "bsr")

    def __init__(self, device):
        self.device = device

    def matrix(self, a):
        import torch

        if a.format == "coo":
            places = self.array(np.array([a.row, a.col], np.int64))
            return torch.sparse_coo_tensor(places, self.array(a.data), a.shape)
        arrays = map(self.array, (a.indptr, a.indices, a.data))
        return getattr(torch, f"sparse_{a.format}_tensor")(*arrays, a.shape, device=self.device)

    def array(self, x):
        import torch

        return torch.from_numpy(x.copy("K")).to(self.device)

    def host(self, x):
        assert x.device.type == self.device
        return x.detach().resolve_conj().cpu().numpy()
