import pytest

import baton_sparse
from support import CupySide, ScipySide, TorchSide


def open_side(name):
    if name in ("cupy", "torch-gpu") and baton_sparse.backends() == ("cpu",):
        pytest.skip("no GPU back end")
    if name == "scipy":
        return ScipySide()
    if name == "cupy":
        cupy = pytest.importorskip("cupy")
        if not cupy.cuda.is_available():
            pytest.skip("no GPU")
        return CupySide()
    torch = pytest.importorskip("torch")
    if name == "torch-gpu" and not torch.cuda.is_available():
        pytest.skip("no GPU")
    return TorchSide("cuda" if name == "torch-gpu" else "cpu")


ON_GPU = {name: pytest.param(name, marks=pytest.mark.gpu) for name in ("cupy", "torch-gpu")}


@pytest.fixture(params=["scipy", "torch-cpu", *ON_GPU.values()])
def side(request):
    return open_side(request.param)


@pytest.fixture(params=["torch-cpu", ON_GPU["torch-gpu"]])
def torch_side(request):
    return open_side(request.param)


@pytest.fixture(params=ON_GPU.values())
def gpu_side(request):
    return open_side(request.param)


@pytest.fixture(params=[ON_GPU["cupy"]])
def cupy_side(request):
    return open_side(request.param)


@pytest.fixture(params=[ON_GPU["torch-gpu"]])
def torch_gpu_side(request):
    return open_side(request.param)
