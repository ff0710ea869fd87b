"""The operator as M in other libraries' solvers."""

import numpy as np
import pytest
import scipy.sparse.linalg

import baton_sparse
from support import assert_close, general, poisson, random


def iterations(solve, a, b, m, **arguments):
    steps = []
    x, status = solve(a, b, M=m, callback=steps.append, **arguments)
    assert status == 0
    assert float(abs(b - a @ x).max()) < 1e-5
    return len(steps)


def assert_saves_iterations(solve, a, b, **arguments):
    plain = iterations(solve, a, b, None, **arguments)
    for factorize in (baton_sparse.ic, baton_sparse.ilu):
        m = factorize(a, fill=0, ordering="natural")
        assert iterations(solve, a, b, m, **arguments) < plain / 2


@pytest.mark.parametrize("method", ["cg", "bicg", "bicgstab", "gmres"])
def test_scipy(method):
    more = {"callback_type": "pr_norm"} if method == "gmres" else {}
    solve = getattr(scipy.sparse.linalg, method)
    assert_saves_iterations(solve, poisson(30), random(900), rtol=1e-8, **more)


@pytest.mark.parametrize("method", ["cg", "fgmres"])
def test_pyamg(method):
    solve = getattr(pytest.importorskip("pyamg").krylov, method)
    assert_saves_iterations(solve, poisson(30), random(900), tol=1e-8, maxiter=300)


@pytest.mark.parametrize("method", ["cg", "gmres"])
def test_cupy(cupy_side, method):
    import cupyx.scipy.sparse.linalg

    a, b = cupy_side.matrix(poisson(30)), cupy_side.array(random(900))
    assert_saves_iterations(getattr(cupyx.scipy.sparse.linalg, method), a, b, rtol=1e-8)


def test_operator_algebra():
    a, b = general("complex128"), random((36, 2), "complex128")
    m = baton_sparse.ilu(a, fill="complete")
    assert_close((2 * m @ scipy.sparse.linalg.aslinearoperator(a)) @ b, 2 * b)
    assert_close(m.H @ (a.conj().T @ b), b)
    assert_close(m.T @ (a.T @ b[:, 0]), b[:, 0])
    assert_close(m(b), np.linalg.solve(a.toarray(), b))
