"""Runs the machine code of lanes.hip on symbols, since no AMD GPU may be at hand.

Each lane must end with the additions that wave.h defines, in their order. The lanes that an
instruction reads are taken from its disassembly, and so not from the library's constants.
"""

import re
import sys
from collections.abc import Hashable

from check import parse_arguments
from kernels import Kernel

ROW = 16
Words = list[Hashable]  # what a register holds in each lane; None where that is not known


def dpp_source(text: str, lane: int) -> int:
    """The lane whose first operand this lane takes."""
    if "_dpp" not in text:
        return lane
    if "row_mask:0xf bank_mask:0xf" not in text:
        raise ValueError(f"{text} leaves lanes out")
    if quad := re.search(r"quad_perm:\[(\d),(\d),(\d),(\d)\]", text):
        return lane - lane % 4 + int(quad[1 + lane % 4])
    if "row_half_mirror" in text:
        return lane - lane % 8 + 7 - lane % 8
    if rotation := re.search(r"row_ror:(\d+)", text):
        return lane - lane % ROW + (lane - int(rotation[1])) % ROW
    if mask := re.search(r"row_xmask:(\d+)", text):
        return lane ^ int(mask[1])
    raise ValueError(f"{text} has a control that the model lacks")


def registers_of(operand: str) -> list[str]:
    if span := re.fullmatch(r"([sv])\[(\d+):(\d+)\]", operand):
        return [f"{span[1]}{n}" for n in range(int(span[2]), int(span[3]) + 1)]
    return [operand]


def added(a: Words, b: Words) -> Words:
    """The words of a sum. It commutes, and does not associate."""
    terms = frozenset({tuple(a), tuple(b)})
    return [(terms, word) for word in range(len(a))]


class Wave:
    def __init__(self, size: int) -> None:
        self.lanes = range(size)
        self.registers: dict[str, list[Hashable]] = {}
        self.stored: list[Words] = []

    def read(self, operand: str, lane: int) -> Words:
        if re.fullmatch(r"0x[0-9a-f]+|\d+", operand):
            return [int(operand, 0)]
        held = [self.registers.get(name) for name in registers_of(operand)]
        return [lanes[lane] if lanes else None for lanes in held]

    def result(self, text: str, operands: list[str], lane: int) -> Words:
        width = len(registers_of(operands[0]))
        if text.startswith("global_load"):
            return [("input", lane, word) for word in range(width)]
        if re.match(r"[sv]_(dual_)?mov_b(32|64)", text):
            return self.read(operands[1], dpp_source(text, lane))
        if re.match(r"v_add_f(32|64)", text):
            first = self.read(operands[1], dpp_source(text, lane))
            return added(first, self.read(operands[2], lane))
        if text.startswith("v_permlanex16_b32") and "op_sel" not in text:
            digits = self.read(operands[2 + lane % ROW // 8], lane)[0]
            if isinstance(digits, int):
                other_row = (lane - lane % ROW) ^ ROW
                return self.read(operands[1], other_row + (digits >> lane % 8 * 4 & 0xF))
        return []

    def run(self, text: str) -> None:
        operands = [word.rstrip(",") for word in text.split()[1:]]
        if text.startswith("global_store"):
            self.stored = [self.read(operands[1], lane) for lane in self.lanes]
        elif operands:
            results = [self.result(text, operands, lane) for lane in self.lanes]
            for word, name in enumerate(registers_of(operands[0])):
                self.registers[name] = [r[word] if word < len(r) else None for r in results]


def defined_sum(lane: int, words: int, stride: int, end: int) -> Words:
    if stride >= end:
        return [("input", lane, word) for word in range(words)]
    half = end // 2
    return added(*(defined_sum(source, words, stride, half) for source in (lane, lane ^ half)))


def is_right(kernel: Kernel, bits: int, stride: int, end: int) -> bool:
    wave = Wave(kernel.limits.wave_size)
    for text in kernel.instructions:
        for half in text.split(" :: "):
            wave.run(half)
    return wave.stored == [defined_sum(lane, bits // 32, stride, end) for lane in wave.lanes]


def main() -> int:
    kernels, targets = parse_arguments(__doc__)
    failures, followed = [], []
    for kernel in kernels:
        kind, *numbers = kernel.name.split("_")
        bits, stride, end = map(int, numbers)
        if end > ROW and kernel.limits.wave_size == 64:
            continue  # by ds_bpermute, like any wave_read
        followed.append(kernel.target)
        if is_right(kernel, bits, stride, end) != (kind == "sum"):
            failures.append(f"FAILED {kernel.target}: {kernel.name}")
    failures += [f"FAILED: {target} has no sums" for target in targets if target not in followed]
    print(*failures, f"lanes: {len(followed)} sums followed, {len(failures)} surprises", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
