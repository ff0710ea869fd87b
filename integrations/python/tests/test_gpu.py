"""What only a GPU has. The other files' tests run on one too."""

import numpy as np
import pytest
import scipy.sparse.linalg

import baton_sparse
from support import assert_close, general, poisson, random


def test_both_back_ends_live_in_one_process_and_refuse_each_others_arrays(gpu_side):
    a, b = poisson(40), random(1600)
    on_cpu, on_gpu = (baton_sparse.ic(each, ordering="natural") for each in (a, gpu_side.matrix(a)))
    assert on_cpu.info.kernel != on_gpu.info.kernel
    assert_close(gpu_side.host(on_gpu @ gpu_side.array(b)), on_cpu @ b)
    with pytest.raises(ValueError, match="b is on cpu, but the factors are on"):
        on_gpu @ b
    with pytest.raises(ValueError, match="but the factors are on cpu"):
        on_cpu @ gpu_side.array(b)
    with pytest.raises(ValueError, match="now has .* NumPy on cpu"):
        on_gpu.update(a)


# A replay sees the new b only if the solve was queued on the capturing stream, and read b itself.
def test_cupy_solves_on_the_current_stream(cupy_side):
    import cupy

    a, b = general(), cupy_side.array(random(36))
    m = baton_sparse.ilu(cupy_side.matrix(a), fill="complete")
    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        m @ b  # leaves a free block in the stream's pool
        stream.begin_capture()
        x = m @ b
        graph = stream.end_capture()
        b.set(random(36, seed=2))
        stream.synchronize()
        graph.launch(stream)
        stream.synchronize()
    assert_close(x.get(), np.linalg.solve(a.toarray(), random(36, seed=2)))


def test_torch_solves_on_the_current_stream(torch_gpu_side):
    import torch

    a, b = general(), torch_gpu_side.array(random(36))
    m = baton_sparse.ilu(torch_gpu_side.matrix(a), fill="complete")
    m @ b
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        x = m @ b
    b.copy_(torch_gpu_side.array(random(36, seed=2)))
    graph.replay()
    assert_close(torch_gpu_side.host(x), np.linalg.solve(a.toarray(), random(36, seed=2)))


def test_cupys_own_factors(cupy_side):
    import cupy
    import cupyx.scipy.sparse.linalg as linalg

    a, b = general(), random(36)
    complete = linalg.splu(cupy_side.matrix(a))
    x = baton_sparse.from_superlu(complete, cupy.cuda.Device()) @ cupy_side.array(b)
    assert_close(x.get(), scipy.sparse.linalg.spsolve(a, b))
    x = baton_sparse.from_superlu(linalg.spilu(cupy_side.matrix(a), fill_factor=1)) @ cupy.asarray(
        b
    )
    assert_close(x.get(), baton_sparse.ilu(a, ordering="natural") @ b)
    with pytest.raises(ValueError, match="cannot be moved to cpu"):
        baton_sparse.from_superlu(complete, "cpu")
