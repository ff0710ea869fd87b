import copy

import numpy as np
import pytest
import scipy.sparse

from support import assert_close, general, random

torch = pytest.importorskip("torch")

from baton_sparse.torch import TriangularSolver  # noqa: E402


def small(dtype):
    return scipy.sparse.csr_array(general(dtype)[4:8, 4:8] + general(dtype, seed=2)[:4, :4].T)


@pytest.mark.parametrize(
    ("dtype", "layout", "lower", "unit_diagonal", "shape"),
    [
        ("float64", "csr", True, False, 4),
        ("float64", "coo", False, True, (4, 2)),
        ("complex128", "csc", True, True, 4),
        ("complex128", "csr", False, False, (4, 2)),
    ],
)
def test_two_derivatives_match_differences(torch_side, dtype, layout, lower, unit_diagonal, shape):
    a = small(dtype).asformat(layout)
    solver = TriangularSolver(torch_side.matrix(a), lower, unit_diagonal)
    inputs = [torch_side.array(x).requires_grad_() for x in (a.data, random(shape, dtype))]
    # A GPU sums the gradient of an indexed read in any order.
    assert torch.autograd.gradcheck(solver, inputs, nondet_tol=1e-12)
    assert torch.autograd.gradgradcheck(solver, inputs, nondet_tol=1e-12, fast_mode=True)


def test_chained_solves_each_go_back_with_their_own_values(torch_side):
    matrices = [general(seed=seed) for seed in (1, 2)]
    solver = TriangularSolver(torch_side.matrix(general(seed=3)))
    values = [torch_side.array(a.data).requires_grad_() for a in matrices]
    solver(values[1], solver(values[0], torch_side.array(random(36)))).square().sum().backward()

    dense = [torch.tensor(a.toarray(), requires_grad=True) for a in matrices]
    x = torch.tensor(random(36))[:, None]
    for triangle in dense:
        x = torch.linalg.solve_triangular(triangle, x, upper=False)
    x.square().sum().backward()
    for found, expected, a in zip(values, dense, matrices, strict=True):
        assert_close(torch_side.host(found.grad), expected.grad.numpy()[a.nonzero()])


@pytest.mark.parametrize("layout", ["csr", "coo"])
def test_a_sparse_tensor_gets_the_gradient_of_its_values(torch_side, layout):
    a, b = general().asformat(layout), torch_side.array(random(36))
    matrix, values = (
        torch_side.matrix(a).requires_grad_(),
        torch_side.array(a.data).requires_grad_(),
    )
    solver = TriangularSolver(matrix)
    solver(matrix, b).sum().backward()
    solver(values, b).sum().backward()
    assert_close(torch_side.host(matrix.grad.to_dense())[a.nonzero()], torch_side.host(values.grad))


def test_values_that_change_in_place_are_read_again_also_by_a_copy(torch_side):
    a, b = general(), random(36)
    solver, values = TriangularSolver(torch_side.matrix(a)), torch_side.array(a.data)
    solver(values, torch_side.array(b))
    values.data *= 2
    for each in (solver, copy.deepcopy(solver)):
        x = torch_side.host(each(values, torch_side.array(b)))
        assert_close(x, np.linalg.solve(2 * np.tril(a.toarray()), b))


def test_refusals_leave_the_solver_usable(torch_side):
    a = general()
    solver = TriangularSolver(torch_side.matrix(a))
    values, b = torch_side.array(a.data), torch_side.array(random(36))
    for arguments, cause in [
        ((values[:-1], b), f"expected {a.nnz} values"),
        ((values.float(), b), "values must be a tensor of torch.float64"),
        ((values, random(36)), "b must be a tensor"),
        ((values, b[:-1]), "36 rows"),
        ((values.to("meta"), b), "values is on meta"),
        ((torch_side.matrix(a.T.tocsr()), b), "other places"),
        ((0 * values, b), "row 0"),
    ]:
        with pytest.raises(ValueError, match=cause):
            solver(*arguments)
    assert_close(
        torch_side.host(solver(values, b)), np.linalg.solve(np.tril(a.toarray()), random(36))
    )
    with pytest.raises(ValueError, match="CSR, CSC or COO"):
        TriangularSolver(torch.eye(2))
