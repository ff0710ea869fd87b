"""A kernel's control flow, and questions about all its paths. Steps are numbered from 0."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass

ENTRY = frozenset({0})


@dataclass(frozen=True)
class Flow:
    texts: list[str]
    successors: list[list[int]]

    def find(self, pattern: str) -> set[int]:
        search = re.compile(pattern).search
        return {step for step, text in enumerate(self.texts) if search(text)}

    def after(self, starts: Iterable[int], stops: Set[int] = frozenset()) -> set[int]:
        """The steps that can follow one of `starts` with none of `stops` in between."""
        reached: set[int] = set()
        pending = list(starts)
        while pending:
            for step in self.successors[pending.pop()]:
                if step not in reached:
                    reached.add(step)
                    if step not in stops:
                        pending.append(step)
        return reached

    def always_between(self, starts: Iterable[int], guards: Set[int], ends: Set[int]) -> bool:
        return self.after(starts, guards).isdisjoint(ends)

    def in_loop(self, step: int) -> bool:
        return step in self.after([step])

    def innermost_loop(self, step: int) -> set[int]:
        """Takes the loop around `step`, cuts the places where it is entered, and looks again."""
        backward = self._reversed()
        loop: set[int] = set()
        cut: set[int] = set()
        while step not in cut:
            inner = (self.after([step], cut) & backward.after([step], cut)) - cut
            if step not in inner:
                break
            loop = inner
            entries = {at for at in loop if not loop.issuperset(backward.successors[at])}
            cut |= entries or {step}
        return loop

    def _reversed(self) -> "Flow":
        predecessors: list[list[int]] = [[] for _ in self.texts]
        for step, successors in enumerate(self.successors):
            for successor in successors:
                predecessors[successor].append(step)
        return Flow(self.texts, predecessors)
