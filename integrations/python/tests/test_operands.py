"""Complete factors make a solve exact, so a dense solver can judge every kind of operand."""

import numpy as np
import pytest
import scipy.sparse

import baton_sparse
from support import TYPES, assert_close, general, hermitian, random


def exact(matrix):
    return baton_sparse.ilu(matrix, fill="complete")


def assert_solves(side, m, a, b=None):
    b = random(36, a.dtype) if b is None else b
    assert_close(side.host(m @ side.array(b)), np.linalg.solve(a.toarray(), b))


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("index_type", ["int32", "int64"])
def test_every_type_and_index_width(side, dtype, index_type):
    a = general(dtype)
    a.indptr, a.indices = a.indptr.astype(index_type), a.indices.astype(index_type)
    m = exact(side.matrix(a))
    assert m.dtype == dtype
    assert (m.device == "cpu") == (side.device == "cpu")
    assert_solves(side, m, a)


def test_every_format_and_its_update(side):
    for name in side.formats:
        a, later = (general(seed=seed).asformat(name) for seed in (1, 2))
        m = exact(side.matrix(a))
        assert_solves(side, m, a)
        m.update(side.matrix(later))
        assert_solves(side, m, later)


def test_a_dense_matrix(side):
    assert_solves(side, exact(side.array(general().toarray())), general())


@pytest.mark.parametrize("block", [(3, 3), (2, 3)])
def test_blocks(side, block):
    if "bsr" not in side.formats:
        pytest.skip("the library has no blocks")
    a = general().tobsr(block)
    a.sort_indices()
    assert_solves(side, exact(side.matrix(a)), a)


def test_blocks_by_columns(torch_side):
    a = general()
    blocks = torch_side.array(a.toarray()).to_sparse_bsc((3, 3))
    assert_solves(torch_side, exact(blocks), a)


def test_repeated_entries_are_summed(side):
    a = general().tocoo()
    twice = scipy.sparse.coo_array((np.tile(a.data, 2), (np.tile(a.row, 2), np.tile(a.col, 2))))
    assert_solves(side, exact(side.matrix(twice)), 2 * a)


def test_a_matrix_that_is_not_canonical_is_left_as_it_was():
    a = scipy.sparse.csr_matrix(([1, 2, 2, 5], [1, 0, 0, 1], [0, 3, 4]))
    assert_close(exact(a) @ np.array([6, 10]), np.array([1.0, 2.0]))
    assert (a.data.tolist(), a.indices.tolist()) == ([1, 2, 2, 5], [1, 0, 0, 1])


@pytest.mark.parametrize(
    "view",
    [
        np.s_[::2, 1],
        np.s_[:36, 0],
        np.s_[:36, :1],
        np.s_[:36],
        np.s_[::2, ::2],
        np.s_[:36, :0],
    ],
)
@pytest.mark.parametrize("order", "CF")
def test_strided_right_hand_sides(side, view, order):
    a, b = general(), np.asarray(random((72, 5)), order=order)
    given = side.array(b)
    x = exact(side.matrix(a)).solve(given[view])
    assert_close(side.host(x), np.linalg.solve(a.toarray(), b[view]))
    assert np.array_equal(side.host(given), b)


def test_numpy_oddities():
    a, b = general(), random(36)
    unaligned = np.frombuffer(b"x" + b.tobytes(), offset=1)
    for given in (b[::-1].copy()[::-1], b.astype(">f8"), unaligned, b.tolist()):
        assert_close(exact(a).solve(given), np.linalg.solve(a.toarray(), b))


def test_lazily_conjugated_tensors(torch_side):
    a, b = general("complex128"), random(36, "complex128")
    x = exact(torch_side.matrix(a)).solve(torch_side.array(b).conj())
    assert_close(torch_side.host(x), np.linalg.solve(a.toarray(), b.conj()))


@pytest.mark.parametrize(
    ("of_matrix", "of_b", "of_x"),
    [
        ("float32", "float64", "float64"),
        ("float64", "int32", "float64"),
        ("float64", "complex128", "complex128"),
        ("complex128", "float64", "complex128"),
    ],
)
def test_a_right_hand_side_of_another_type(side, of_matrix, of_b, of_x):
    a, b = general(of_matrix), (9 * random((36, 2), "D" if "complex" in of_b else "d")).astype(of_b)
    x = side.host(exact(side.matrix(a)).solve(side.array(b)))
    assert x.dtype == of_x
    assert_close(x, np.linalg.solve(a.toarray(), b), of_matrix)


def test_transposes_and_parts(side):
    a, b = general("complex128"), random(36, "complex128")
    m, dense, r = exact(side.matrix(a)), a.toarray(), side.array(b)
    assert_close(side.host(m.solve(r, "T")), np.linalg.solve(dense.T, b))
    assert_close(side.host(m.rmatvec(r)), np.linalg.solve(dense.conj().T, b))
    halfway = m.solve(r, part="lower")
    assert_close(side.host(m.solve(halfway, part="upper")), np.linalg.solve(dense, b))


@pytest.mark.parametrize("kind", ["ic", "ildlt"])
def test_hermitian_kinds(side, kind):
    a = hermitian("complex128")
    m = getattr(baton_sparse, kind)(side.matrix(a), fill="complete")
    assert m.info.kind == kind
    assert_solves(side, m, a)


def test_an_empty_matrix():
    m = baton_sparse.ilu(scipy.sparse.csr_array((0, 0)))
    assert (m @ np.empty(0)).shape == (0,)
    assert m.factors().L.shape == (0, 0)
