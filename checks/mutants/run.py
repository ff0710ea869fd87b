"""Puts each fault into a copy of the kernel source, and checks that the emulator catches it."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from mutations import MUTATIONS, Mutation, Trial

SOURCE = Path(__file__).resolve().parents[2] / "library" / "src"
LIBRARY_OBJECT = re.compile(r"/CMakeFiles/baton-(api|core|emulator|kernels(-[sdcz])?)\.dir/")
WAVE_SIZES = (32, 64)
RESIDENT_GROUPS = 3
TIME_LIMIT = 300  # seconds


class CheckError(Exception):
    pass


@dataclass(frozen=True)
class Compilation:
    source: Path
    output: Path
    command: list[str]


@dataclass(frozen=True)
class Build:
    """A finished emu build, whose objects and test program the mutants borrow."""

    compilations: list[Compilation]
    tests: Path
    library_name: str


def read_compilations(folder: Path) -> list[Compilation]:
    compilations = []
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        command = shlex.split(entry["command"])
        output = Path(entry["directory"], command[command.index("-o") + 1])
        if LIBRARY_OBJECT.search(str(output)):
            compilations.append(Compilation(Path(entry["file"]).resolve(), output, command))
    return compilations


def apply(mutation: Mutation, tree: Path) -> None:
    """Line breaks and indentation do not count, so that reformatting breaks no mutation."""
    path = tree / mutation.file
    pattern = r"\s+".join(map(re.escape, mutation.old.split()))
    text, count = re.subn(pattern, lambda _: mutation.new, path.read_text())
    if count != 1:
        raise CheckError(f"no longer applies: {mutation.file} has {count} of '{mutation.old}'")
    path.write_text(text)


def run_compiler(command: list[str]) -> None:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise CheckError(f"does not build:\n{result.stderr}")


def find_compilation(build: Build, kernels: str) -> Compilation:
    for compilation in build.compilations:
        in_double = "_typed" not in kernels or "-DBT_TYPE_LETTER=d" in compilation.command
        if compilation.source == SOURCE / kernels and in_double:
            return compilation
    raise CheckError(f"no longer applies: the build has no {kernels}")


def build_library(build: Build, kernels: str, mutation: Mutation | None, folder: Path) -> None:
    tree = folder / "src"
    shutil.copytree(SOURCE, tree)
    if mutation is not None:
        apply(mutation, tree)
    original = find_compilation(build, kernels)
    compiler, *flags = original.command[: original.command.index("-o")]
    rebuilt = str(folder / "kernels.o")
    run_compiler([compiler, f"-I{tree}", *flags, "-w", "-o", rebuilt, "-c", str(tree / kernels)])
    objects = [str(other.output) for other in build.compilations if other is not original]
    sanitizers = [flag for flag in flags if flag.startswith(("-fsanitize=", "--coverage"))]
    library = str(folder / build.library_name)
    run_compiler([compiler, "-shared", *sanitizers, "-o", library, rebuilt, *objects])


def run_test(build: Build, trial: Trial, wave: int, seed: int, folder: Path) -> tuple[bool, str]:
    settings = {
        "LD_LIBRARY_PATH": str(folder),
        "BATON_HANDOFF": trial.handoff,
        "BATON_PLAN": trial.plan,
        "BATON_TEST_SIZE": "small",
        "BATON_EMU_WAVE": str(wave),
        "BATON_EMU_SEED": str(seed),
        "BATON_EMU_RESIDENT": str(RESIDENT_GROUPS),
    }
    try:
        result = subprocess.run(
            [str(build.tests), trial.group, "--filter", trial.test],
            env=os.environ | settings,
            capture_output=True,
            text=True,
            timeout=TIME_LIMIT,
            check=False,
        )
    except subprocess.TimeoutExpired as expired:
        raise CheckError(f"{trial.test} still ran after {TIME_LIMIT} s") from expired
    return result.returncode == 0, result.stdout + result.stderr


def judge(mutation: Mutation | None, passed: bool, output: str, where: str) -> None:
    if mutation is None:
        if not passed:
            raise CheckError(f"fails {where}:\n{output}")
    elif passed:
        raise CheckError(f"survives {where}")
    elif not re.search(mutation.symptom, output):
        raise CheckError(f"fails {where}, but without '{mutation.symptom}':\n{output}")


def check(build: Build, trials: list[Trial], mutation: Mutation | None, seeds: int) -> bool:
    """The trials share a kernel file. Without a mutation they must pass, and with one fail."""
    name = mutation.name if mutation else f"unmutated {trials[0].kernels}"
    try:
        with tempfile.TemporaryDirectory(prefix="baton-mutant-") as folder:
            build_library(build, trials[0].kernels, mutation, Path(folder))
            for trial, wave, seed in product(trials, WAVE_SIZES, range(1, seeds + 1)):
                where = f"{trial.group} {trial.test} ({trial.handoff}, wave {wave}, seed {seed})"
                judge(mutation, *run_test(build, trial, wave, seed, Path(folder)), where)
    except CheckError as error:
        print(f"ERROR: {name} {error}", flush=True)
        return False
    verdict = f"killed by {trials[0].group} {trials[0].test}" if mutation else "passes"
    print(f"{name}: {verdict}", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of a finished emu build")
    parser.add_argument("--only", choices=[mutation.name for mutation in MUTATIONS])
    parser.add_argument("--seeds", type=int, default=1, help="each of this many must kill")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()
    folder = arguments.build.resolve()
    tests = next(folder.glob("**/baton-tests"), None)
    library = next(folder.glob("**/libbaton.so"), None)
    if tests is None or library is None or not (folder / "emulator").is_dir():
        parser.error(f"{folder} holds no finished emu build with tests")
    if arguments.seeds < 1 or arguments.jobs < 1:
        parser.error("--seeds and --jobs must be at least 1")
    build = Build(read_compilations(folder), tests, library.readlink().name)

    chosen = [mutation for mutation in MUTATIONS if arguments.only in (None, mutation.name)]
    controls: dict[str, list[Trial]] = {}
    for trial in dict.fromkeys(mutation.trial for mutation in chosen):
        controls.setdefault(trial.kernels, []).append(trial)
    work: list[tuple[list[Trial], Mutation | None]] = [(same, None) for same in controls.values()]
    work += [([mutation.trial], mutation) for mutation in chosen]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = [pool.submit(check, build, trials, one, arguments.seeds) for trials, one in work]
    return 0 if all(result.result() for result in results) else 1


if __name__ == "__main__":
    sys.exit(main())
