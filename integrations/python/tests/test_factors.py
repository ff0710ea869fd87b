import numpy as np
import pytest
import scipy.sparse
import scipy.sparse.linalg

import baton_sparse
from support import TYPES, assert_close, general, hermitian, poisson, random


def test_options_reach_the_library_and_repr_tells(side):
    a = side.matrix(poisson(8))
    m = baton_sparse.ilu(a, fill=1, ordering="rcm", shift=1e-05, matching=False)
    info = m.info
    assert (info.kind, info.fill, info.ordering, info.shift) == ("ilu", 1, "rcm", 1e-05)
    assert (info.rows, info.matched, info.negative_pivots) == (64, False, 0)
    assert "ilu(1), shift 1e-05, ordering rcm" in repr(m)
    assert baton_sparse.preconditioner(a).info.kind == "ic"


@pytest.mark.parametrize("kind", ["ilu", "ic"])
def test_factors_match_the_permuted_matrix_on_its_pattern(side, kind):
    a = general("complex128") if kind == "ilu" else hermitian("complex128")
    order = np.random.default_rng(1).permutation(36)
    m = getattr(baton_sparse, kind)(side.matrix(a), permutation=order, fill=0)
    lower, upper, p, q = m.factors()
    permuted, product = (p @ a @ q).toarray(), (lower @ upper).toarray()
    assert np.array_equal(permuted, a.toarray()[order][:, order])
    assert_close(product * (permuted != 0), permuted)
    assert scipy.sparse.triu(lower, 1).nnz == scipy.sparse.tril(upper, -1).nnz == 0
    assert not np.allclose(product, permuted)


def test_matched_rows_have_their_own_permutation():
    a = general()[np.roll(np.arange(36), 11)]
    m = baton_sparse.ilu(a, fill="complete")
    lower, upper, p, q = m.factors()
    assert m.info.matched
    assert_close((lower @ upper).toarray(), (p @ a @ q).toarray())


@pytest.mark.parametrize("dtype", TYPES)
def test_superlu(side, dtype):
    a, b = general(dtype)[np.roll(np.arange(36), 11)], random((36, 3), dtype)
    lu = scipy.sparse.linalg.splu(a.tocsc())
    assert not np.array_equal(lu.perm_r, lu.perm_c)
    ours = baton_sparse.from_superlu(lu, side.device)
    for trans in "NTH":
        assert_close(side.host(ours.solve(side.array(b), trans)), lu.solve(b, trans))


def test_incomplete_superlu():
    lu, b = scipy.sparse.linalg.spilu(poisson(12).tocsc(), drop_tol=0.05), random(144)
    assert_close(baton_sparse.from_superlu(lu).solve(b), lu.solve(b))


@pytest.mark.parametrize("lower", [True, False])
@pytest.mark.parametrize("unit_diagonal", [True, False])
def test_spsolve_triangular_agrees_with_scipy(side, lower, unit_diagonal):
    a, b = general(), random((36, 2))
    triangle = (scipy.sparse.tril if lower else scipy.sparse.triu)(a, format="csr")
    arguments = (lower, False, False, unit_diagonal)
    expected = scipy.sparse.linalg.spsolve_triangular(triangle, b, *arguments)
    for given in (triangle, a.tocsc()):
        x = baton_sparse.spsolve_triangular(side.matrix(given), side.array(b), *arguments)
        assert_close(side.host(x), expected)


def test_spsolve_triangular_works_in_the_wider_type():
    a, b = scipy.sparse.tril(general("float32"), format="csr"), random(36, "complex128")
    assert_close(baton_sparse.spsolve_triangular(a, b), np.linalg.solve(a.toarray(), b))


def test_a_triangle_keeps_its_analysis_for_new_values(side):
    m, later, b = (
        baton_sparse.triangular(side.matrix(general()), False),
        general(seed=2),
        random(36),
    )
    m.update(side.matrix(later))
    upper = np.triu(later.toarray())
    assert_close(side.host(m @ side.array(b)), np.linalg.solve(upper, b))
    assert np.array_equal(m.factors().U.toarray(), upper)
    assert np.array_equal(m.factors().L.toarray(), np.eye(36))
