"""A fault to put into the library, and the test that must notice it."""

from dataclasses import dataclass
from typing import Literal

Backend = Literal["emu", "cpu"]

# What a test prints for a wrong result, as a regular expression.
WRONG_RESULT = r"\[\d+\] is \S+, not \S+ within"


@dataclass(frozen=True)
class Trial:
    """A test of baton-tests, and the one source file that is compiled again for it."""

    source: str
    group: str
    test: str
    handoff: str = "value"
    backend: Backend = "emu"
    # Whether the outcome may depend on how the emulator interleaves the waves.
    is_race: bool = False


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
