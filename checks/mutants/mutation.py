"""A fault to put into the library, and the test that must notice it."""

from dataclasses import dataclass
from typing import Literal

Backend = Literal["emu", "cpu"]
# Under clients/tests. The first loads the library, and the others have its objects linked in.
Program = Literal["baton-tests", "precond/baton-precond-tests", "faults/baton-fault-tests"]

# What a test prints for a wrong result, as a regular expression.
WRONG_RESULT = r"\[\d+\] is \S+, not \S+ within"


@dataclass(frozen=True)
class Trial:
    """A test, and the source files that are compiled again for it, parted by spaces."""

    sources: str
    group: str
    test: str
    handoff: str = "value"
    backend: Backend = "emu"
    # Whether the outcome may depend on how the emulator interleaves the waves.
    is_race: bool = False
    program: Program = "baton-tests"


@dataclass(frozen=True)
class Mutation:
    """Replaces `old`, which must occur exactly once in `file`. Paths start at library/src.

    The trial must then fail, and print something that matches `symptom`.
    """

    name: str
    file: str
    old: str
    new: str
    trial: Trial
    symptom: str
