"""Where arrays and factors lie."""

import re
from typing import NamedTuple

from ._library import backends, load_gpu


class Device(NamedTuple):
    backend: str
    number: int = 0

    def __str__(self) -> str:
        return "cpu" if self.backend == "cpu" else f"{self.backend}:{self.number}"


HOST = Device("cpu")


def parse_device(device: object) -> Device:
    """Reads a name like "cuda:1", a torch.device or a cupy.cuda.Device."""
    name = f"cuda:{device.id}" if hasattr(device, "id") else str(device)
    match = re.fullmatch(r"(cpu|cuda|hip)(?::([0-9]{1,4}))?", name)
    if match is None:
        raise ValueError(f"the device {device!r} is not of the form 'cpu', 'cuda' or 'cuda:1'")
    backend, number = match.groups()
    if backend == "cpu":
        return HOST
    # PyTorch and CuPy call AMD's GPUs "cuda" too.
    if backend == "cuda" and backends() == ("cpu", "hip"):
        backend = "hip"
    return Device(backend, load_gpu(backend).current_device() if number is None else int(number))
