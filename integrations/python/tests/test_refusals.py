from types import SimpleNamespace

import numpy as np
import pytest
import scipy.sparse
import scipy.sparse.linalg
from numpy.linalg import LinAlgError

import baton_sparse
from support import assert_close, general, poisson, random


@pytest.mark.parametrize(
    ("a", "cause"),
    [
        (None, "not NoneType"),
        ("a.mtx", "not str"),
        (np.ones(3), r"square, but its shape is \(3,\)"),
        (scipy.sparse.csr_array((3, 4)), r"square, but its shape is \(3, 4\)"),
        (np.array([["1"]]), "no values of type <U1"),
        (general().astype(np.longdouble), "no values of type"),
        (np.diag([1, np.nan]), "row 1 has a value that is not finite"),
    ],
)
def test_what_is_no_matrix(a, cause):
    with pytest.raises(ValueError, match=cause):
        baton_sparse.ilu(a)


@pytest.mark.parametrize(
    ("array", "place", "value", "cause"),
    [
        ("indptr", -1, 10**6, "count 1000000 entries"),
        ("indptr", 3, 10**6, "do not ascend"),
        ("indptr", 0, -5, "do not ascend"),
        ("indices", -1, 10**6, "row 35 has an index out of range"),
        ("indices", 0, -1, "row 0 has an index out of range"),
    ],
)
def test_broken_structure(array, place, value, cause):
    a = general()
    getattr(a, array)[place] = value
    with pytest.raises(ValueError, match=cause):
        baton_sparse.ilu(a)


@pytest.mark.parametrize("array", ["indptr", "indices", "data"])
def test_short_arrays(array):
    a = general()
    setattr(a, array, getattr(a, array)[:-1])
    with pytest.raises(ValueError, match="index pointers"):
        baton_sparse.ilu(a)


def test_values_of_another_shape():
    a = general()
    a.data = np.empty((a.nnz, 1, 0))
    with pytest.raises(ValueError, match="neither vectors nor square blocks"):
        baton_sparse.ilu(a)


def test_broken_coordinates():
    a = general().tocoo()
    a.row[3] = 10**6
    with pytest.raises(ValueError, match="out of range"):
        baton_sparse.ilu(a)


def test_broken_tensors():
    torch = pytest.importorskip("torch")
    for a, cause in [
        (torch.sparse_coo_tensor([[0, 99], [0, 1]], [1.0, 1.0], (2, 2)), "out of range"),
        (torch.sparse_csr_tensor([0, 1, 99], [0, 1], [1.0, 1.0], (2, 2)), "count 99 entries"),
        (torch.sparse_csr_tensor([0, 99, 2], [0, 1], [1.0, 1.0], (2, 2)), "ends before it starts"),
        (torch.eye(2, device="meta"), "no back end for a tensor on meta"),
        (torch.eye(2, dtype=torch.bfloat16), "no values of type torch.bfloat16"),
        (torch.eye(2).to_sparse(1), "dense dimensions"),
    ]:
        with pytest.raises(ValueError, match=cause):
            baton_sparse.ilu(a)
    with pytest.raises(ValueError, match="requires a gradient"):
        baton_sparse.ilu(torch.eye(2)).solve(torch.ones(2, requires_grad=True))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"filling": 1}, "'filling' is not an option"),
        ({"fill": -1}, "'fill' takes a whole number"),
        ({"ordering": "rcm fill=2"}, "neither one word nor one number"),
        ({"ordering": "rcm\0"}, "neither one word nor one number"),
        ({"kind": "ic"}, "has no option 'kind'"),
        ({"permutation": [0, 1]}, "vector of 36 integers"),
        ({"permutation": np.arange(36.0)}, "vector of 36 integers"),
        ({"permutation": np.arange(36) + 2**32}, "outside 0 to 35"),
        ({"permutation": [0] * 36}, "is repeated"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(ValueError, match=cause):
        baton_sparse.ilu(general(), **options)


def test_bad_right_hand_sides(side):
    m = baton_sparse.ilu(side.matrix(general()))
    for b in [
        *(side.array(np.ones(shape)) for shape in (35, (1, 36), (36, 1, 1))),
        None,
        general(),
    ]:
        with pytest.raises(ValueError, match="dense array with 36 rows"):
            m.solve(b)
    with pytest.raises(ValueError, match="trans is 'C'"):
        m.solve(side.array(np.ones(36)), "C")
    with pytest.raises(ValueError, match="part is 'L'"):
        m.solve(side.array(np.ones(36)), part="L")


def test_a_right_hand_side_of_objects():
    with pytest.raises(ValueError, match="no values of type object"):
        baton_sparse.ilu(general()).solve([None] * 36)


def test_bad_updates(side):
    a = general()
    m = baton_sparse.ilu(side.matrix(a))
    for other, cause in [
        (poisson(5), "now has 25 rows"),
        (a.tocsc(), "now has .* stored by columns"),
        (a.T.tocsr(), "entries are in other places"),
        (general("complex128"), "values are complex128"),
    ]:
        with pytest.raises(ValueError, match=cause):
            m.update(side.matrix(other))


def test_a_pattern_that_was_changed_in_place():
    a = general()
    m = baton_sparse.ilu(a)
    a.indices[3] += 1
    with pytest.raises(ValueError, match="entries are in other places"):
        m.update(a)


def test_breakdowns_name_the_row_and_keep_the_factors(side):
    a, b = poisson(4), side.array(random(16))
    with pytest.raises(LinAlgError, match="row 0"):
        baton_sparse.ic(side.matrix(-a), shift=0, ordering="natural")
    m = baton_sparse.ic(side.matrix(a), shift=0, ordering="natural")
    before = side.host(m @ b)
    with pytest.raises(LinAlgError, match="row 0"):
        m.update(side.matrix(-a))
    assert "ic(0)" in repr(m)
    assert_close(side.host(m @ b), before)


def test_a_singular_triangle(side):
    a = scipy.sparse.csr_array(np.array([[1.0, 0], [1, 0]]))
    with pytest.raises(LinAlgError, match="row 1"):
        baton_sparse.spsolve_triangular(side.matrix(a), side.array(np.ones(2)))


def test_bad_uses_of_superlu():
    lu = scipy.sparse.linalg.splu(general().tocsc())
    with pytest.raises(ValueError, match="not csr_array"):
        baton_sparse.from_superlu(general())
    with pytest.raises(ValueError, match="differ in size"):
        baton_sparse.from_superlu(SimpleNamespace(L=lu.L, U=poisson(2), perm_r=None, perm_c=None))
    with pytest.raises(ValueError, match="'tpu' is not of the form"):
        baton_sparse.from_superlu(lu, "tpu")
    with pytest.raises(ValueError, match=r"no \w+ back end|cannot use that GPU"):
        baton_sparse.from_superlu(lu, "cuda:999")
    with pytest.raises(ValueError, match="does not apply to finished factors"):
        baton_sparse.from_superlu(lu, fill=1)
    with pytest.raises(ValueError, match="cannot be updated"):
        baton_sparse.from_superlu(lu).update(general())
