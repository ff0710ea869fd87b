"""Puts each fault into a copy of the library's source, and checks that a test catches it."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

from handoffs import HANDOFF_MUTATIONS
from mutation import Backend, Mutation, Trial
from paths import PATH_MUTATIONS
from precond import PRECOND_MUTATIONS

MUTATIONS = HANDOFF_MUTATIONS + PATH_MUTATIONS + PRECOND_MUTATIONS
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
    """A finished build, whose objects and test program the mutants borrow."""

    compilations: list[Compilation]
    folder: Path
    library: Path  # under the name that the tests load it by


def read_compilations(folder: Path) -> list[Compilation]:
    compilations = []
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        command = shlex.split(entry["command"])
        output = Path(entry["directory"], command[command.index("-o") + 1])
        compilations.append(Compilation(Path(entry["file"]).resolve(), output, command))
    return compilations


def read_build(folder: Path, backend: Backend) -> Build:
    cache = folder / "CMakeCache.txt"
    library = folder / "library/libbaton.so"
    if not library.exists() or f"BATON_BACKEND:STRING={backend}\n" not in cache.read_text():
        raise SystemExit(f"{folder} holds no finished {backend} build with tests")
    return Build(read_compilations(folder), folder, library.with_name(library.readlink().name))


def apply(mutation: Mutation, tree: Path) -> None:
    """Line breaks and indentation do not count, so that reformatting breaks no mutation."""
    path = tree / mutation.file
    pattern = r"\s+".join(map(re.escape, mutation.old.split()))
    text, count = re.subn(pattern, lambda _: mutation.new, path.read_text())
    if count != 1:
        raise CheckError(f"no longer applies: {mutation.file} has {count} of '{mutation.old}'")
    path.write_text(text)


def run_compiler(command: list[str], folder: Path | None = None) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise CheckError(f"does not build:\n{result.stderr}")


def find_compilation(build: Build, source: str) -> Compilation:
    for compilation in build.compilations:
        in_double = "_typed" not in source or "-DBT_TYPE_LETTER=d" in compilation.command
        if compilation.source == SOURCE / source and in_double:
            return compilation
    raise CheckError(f"no longer applies: the build has no {source}")


def link_library(build: Build, rebuilt: dict[Path, str], folder: Path) -> None:
    parts = [part for part in build.compilations if LIBRARY_OBJECT.search(str(part.output))]
    # Emulated kernels are C++, and need its compiler to link them.
    linker, *flags = next(
        (part for part in parts if part.source.suffix == ".hip"), parts[0]
    ).command
    runtimes = [flag for flag in flags if flag.startswith(("-fsanitize=", "-fopenmp", "--cov"))]
    objects = [rebuilt.get(part.output, str(part.output)) for part in parts]
    library = str(folder / build.library.name)
    run_compiler([linker, "-shared", *runtimes, "-o", library, *objects, "-lm"])


def read_link_command(build: Build, program: Path) -> tuple[list[str], Path]:
    """As Make or Ninja has it, with the folder that it runs in."""
    script = program.parent / "CMakeFiles" / f"{program.name}.dir" / "link.txt"
    if script.exists():
        return shlex.split(script.read_text()), program.parent
    asked = ["ninja", "-t", "commands", "-s", str(program.relative_to(build.folder))]
    words = shlex.split(subprocess.check_output(asked, cwd=build.folder, text=True))
    return [word for word in words if word not in (":", "&&")], build.folder


def link_program(build: Build, program: Path, rebuilt: dict[Path, str], folder: Path) -> None:
    """The new objects come first, so that the linker takes no old one from an archive."""
    (linker, *words), place = read_link_command(build, program)
    kept = [word for word in words if Path(os.path.normpath(place / word)) not in rebuilt]
    kept = [word for word in kept if not word.startswith("-Wl,--dependency-file")]
    kept[kept.index("-o") + 1] = str(folder / program.name)
    run_compiler([linker, *rebuilt.values(), *kept], place)


def built_program(build: Build, trial: Trial) -> Path:
    program = build.folder / "clients/tests" / trial.program
    if not program.exists():
        raise CheckError(f"needs {program}")
    return program


def build_mutant(build: Build, mutation: Mutation, folder: Path) -> Path:
    """Returns the program to run, with `folder` as the place of its libraries."""
    tree = folder / "src"
    shutil.copytree(SOURCE, tree)
    apply(mutation, tree)
    rebuilt: dict[Path, str] = {}
    for source in mutation.trial.sources.split():
        original = find_compilation(build, source)
        compiler, *flags = original.command[: original.command.index("-o")]
        output = rebuilt[original.output] = str(folder / f"mutant{len(rebuilt)}.o")
        run_compiler([compiler, f"-I{tree}", *flags, "-w", "-o", output, "-c", str(tree / source)])
    program = built_program(build, mutation.trial)
    if mutation.trial.program == "baton-tests":
        link_library(build, rebuilt, folder)
        return program
    link_program(build, program, rebuilt, folder)
    return folder / program.name


def run_test(program: Path, trial: Trial, wave: int, seed: int, folder: Path) -> tuple[bool, str]:
    settings = {
        "LD_LIBRARY_PATH": str(folder),
        "BATON_HANDOFF": trial.handoff,
        "BATON_PLAN": "slices",  # unless the test asks for another
        "BATON_TEST_SIZE": "small",
        "BATON_EMU_WAVE": str(wave),
        "BATON_EMU_SEED": str(seed),
        "BATON_EMU_RESIDENT": str(RESIDENT_GROUPS),
    }
    try:
        result = subprocess.run(
            [str(program), trial.group, "--filter", trial.test],
            env=os.environ | settings,
            capture_output=True,
            text=True,
            timeout=TIME_LIMIT,
            check=False,
        )
    except subprocess.TimeoutExpired as expired:
        raise CheckError(f"{trial.test} still ran after {TIME_LIMIT} s") from expired
    return result.returncode == 0, result.stdout + result.stderr


def run_trial(
    program: Path, trial: Trial, seeds: int, folder: Path
) -> Iterator[tuple[bool, str, str]]:
    """For each run with the library in `folder`: whether it passed, its output, and its name."""
    runs = product(WAVE_SIZES, range(1, seeds + 1)) if trial.is_race else [(WAVE_SIZES[-1], 1)]
    for wave, seed in runs:
        where = f"{trial.group} {trial.test} ({trial.handoff}, wave {wave}, seed {seed})"
        yield (*run_test(program, trial, wave, seed, folder), where)


def check_trial(build: Build, trial: Trial, seeds: int) -> str:
    program = built_program(build, trial)
    for passed, output, where in run_trial(program, trial, seeds, build.library.parent):
        if not passed:
            raise CheckError(f"fails {where}:\n{output}")
    return "passes"


def check_mutation(build: Build, mutation: Mutation, seeds: int) -> str:
    with tempfile.TemporaryDirectory(prefix="baton-mutant-") as folder:
        program = build_mutant(build, mutation, Path(folder))
        for passed, output, where in run_trial(program, mutation.trial, seeds, Path(folder)):
            if passed:
                raise CheckError(f"survives {where}")
            if not re.search(mutation.symptom, output):
                raise CheckError(f"fails {where}, but without '{mutation.symptom}':\n{output}")
    return f"killed by {mutation.trial.group} {mutation.trial.test}"


def report(name: str, check: Callable[[], str]) -> bool:
    try:
        print(f"{name}: {check()}", flush=True)
    except CheckError as error:
        print(f"ERROR: {name} {error}", flush=True)
        return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("emu", type=Path, help="the folder of a finished emu build")
    parser.add_argument("cpu", type=Path, help="the folder of a finished cpu build")
    parser.add_argument("--only", choices=[mutation.name for mutation in MUTATIONS])
    parser.add_argument("--seeds", type=int, default=1, help="each of this many must kill a race")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()
    if arguments.seeds < 1 or arguments.jobs < 1:
        parser.error("--seeds and --jobs must be at least 1")
    builds = {
        "emu": read_build(arguments.emu.resolve(), "emu"),
        "cpu": read_build(arguments.cpu.resolve(), "cpu"),
    }

    chosen = [mutation for mutation in MUTATIONS if arguments.only in (None, mutation.name)]
    checks: dict[str, Callable[[], str]] = {}
    for trial in (mutation.trial for mutation in chosen):
        name = f"unmutated {trial.backend} {trial.group} {trial.test} ({trial.handoff})"
        checks.setdefault(name, partial(check_trial, builds[trial.backend], trial, arguments.seeds))
    for mutation in chosen:
        build = builds[mutation.trial.backend]
        checks[mutation.name] = partial(check_mutation, build, mutation, arguments.seeds)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(report, checks.keys(), checks.values()))
    print(f"mutants: {sum(results)} checks passed, {len(results) - sum(results)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
