"""Reads kernels from a hip binary or from ptxas' reports."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from flow import Flow
from targets import AMD_TARGETS, NVIDIA_LIMITS, Limits

GROUP_SIZE = 256
VENDOR_SYMBOL = re.compile(r"_ZN\d+(rocprim|cub)")

# Arithmetic is dropped, which shortens every search.
MATTERS = re.compile(r"global_|flat_|buffer_|ds_|s_(wait|sleep|barrier|c?branch|endpgm|\w+pc_)")
INSTRUCTION = re.compile(r"^\t(.*?) *// ([0-9A-F]+): ", re.MULTILINE)


@dataclass(frozen=True)
class Kernel:
    name: str
    target: str
    registers: int
    shared_bytes: int
    spills: int
    scalar_spills: int
    scratch_bytes: int
    flow: Flow | None  # AMD only
    instructions: tuple[str, ...] = ()  # likewise

    @property
    def limits(self) -> Limits:
        return NVIDIA_LIMITS.get(self.target) or AMD_TARGETS[self.target].limits

    @property
    def occupancy(self) -> int:
        return self.limits.occupancy(self.registers, self.shared_bytes, GROUP_SIZE)


def llvm(tool: str, *arguments: str | Path) -> str:
    command = shutil.which(f"llvm-{tool}-22") or shutil.which(f"llvm-{tool}")
    if command is None:
        raise SystemExit(f"llvm-{tool} is not on the PATH")
    return subprocess.check_output([command, *arguments], text=True)


def readable_names(symbols: list[str]) -> dict[str, str]:
    """Baton's own kernels, without their return type and parameters."""
    own = [symbol for symbol in symbols if not VENDOR_SYMBOL.match(symbol)]
    names = llvm("cxxfilt", *own).splitlines() if own else []
    return {s: re.sub(r"^void |\([^()]*\)$", "", n) for s, n in zip(own, names, strict=True)}


def signed(value: int, bits: int) -> int:
    return value - (1 << bits) if value >> bits - 1 else value


def jump_of(code: list[tuple[str, int]], index: int) -> int | None:
    """The address that an instruction may jump to."""
    text, address = code[index]
    if text.startswith(("s_branch", "s_cbranch")):
        return address + 4 + 4 * signed(int(text.split()[1]) & 0xFFFF, 16)
    if text.startswith("s_setpc_"):  # a far jump: s_getpc, add an offset, s_setpc
        start = max(at for at in range(index) if code[at][0].startswith("s_getpc_"))
        add = next(text for text, _ in code[start:index] if re.match(r"s_add(_co)?_u32", text))
        return code[start + 1][1] + signed(int(add.split()[-1], 0) & 0xFFFFFFFF, 32)
    return None


def flow_of(listing: str) -> Flow:
    code = [(text, int(address, 16)) for text, address in INSTRUCTION.findall(listing)]
    jumps = [jump_of(code, index) for index in range(len(code))]
    landings = set(jumps)
    kept = [i for i, (text, at) in enumerate(code) if at in landings or MATTERS.match(text)]
    step_at = {code[index][1]: step for step, index in enumerate(kept, 1)}
    successors = [[1]]
    for step, index in enumerate(kept, 1):
        ends = step == len(kept) or code[index][0].startswith(("s_endpgm", "s_branch", "s_setpc_"))
        jump = jumps[index]
        successors.append(([] if ends else [step + 1]) + ([] if jump is None else [step_at[jump]]))
    return Flow(["entry"] + [code[index][0] for index in kept], successors)


def read_code_object(path: Path, target: str) -> Iterator[Kernel]:
    entries = llvm("readelf", "--notes", path).split("\n  - .")[1:]
    notes = [dict(re.findall(r"^    \.(\w+): +(\S+)$", entry, re.MULTILINE)) for entry in entries]
    by_symbol = {note["name"]: note for note in notes}
    names = readable_names(list(by_symbol))
    if not names:
        return
    parts = re.split(r"^[0-9a-f]+ <(\S+)>:$", llvm("objdump", "-dz", path), flags=re.MULTILINE)
    listings = dict(zip(parts[1::2], parts[2::2], strict=True))
    for symbol, name in names.items():
        note = by_symbol[symbol]
        yield Kernel(
            name,
            target,
            registers=int(note["vgpr_count"]),
            shared_bytes=int(note["group_segment_fixed_size"]),
            spills=int(note["vgpr_spill_count"]),
            scalar_spills=int(note["sgpr_spill_count"]),
            scratch_bytes=int(note["private_segment_fixed_size"]),
            flow=flow_of(listings[symbol]),
            instructions=tuple(text for text, _ in INSTRUCTION.findall(listings[symbol])),
        )


def read_hip(binary: Path) -> Iterator[Kernel]:
    with tempfile.TemporaryDirectory() as folder:
        llvm("objdump", "--offloading", shutil.copy(binary, folder))  # extracts beside its input
        for path in sorted(Path(folder).glob("*-amdhsa--*")):
            yield from read_code_object(path, path.name.split("-amdhsa--")[1].split(":")[0])


def read_ptxas(report: Path) -> Iterator[Kernel]:
    parts = re.split(r"Compiling entry function '(\S+)' for '(\S+)'", report.read_text())
    names = readable_names(parts[1::3])
    for symbol, target, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if symbol in names:
            counts = {what: int(n) for n, what in re.findall(r"(\d+) (?:bytes )?([a-z ]+)", text)}
            yield Kernel(
                names[symbol],
                target,
                registers=counts["registers"],
                shared_bytes=counts.get("smem", 0),
                spills=counts["spill stores"] + counts["spill loads"],
                scalar_spills=0,
                scratch_bytes=counts["stack frame"],
                flow=None,
            )


def read_kernels(paths: list[Path], targets: list[str]) -> list[Kernel]:
    """Each path is a hip library or object, or a .ptxas report."""
    for target in targets:
        if target not in AMD_TARGETS and target not in NVIDIA_LIMITS:
            raise SystemExit(f"targets.py does not describe {target}")
    kernels = (
        kernel
        for path in paths
        for kernel in (read_ptxas(path) if path.suffix == ".ptxas" else read_hip(path))
    )
    return [kernel for kernel in kernels if kernel.target in targets]
