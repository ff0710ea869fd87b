"""Runs clang-tidy on every source file, once each, with the flags of a build that compiles it."""

import argparse
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FLAGS_KEPT = ("-I", "-D", "-W", "-std=", "-fopenmp")


def flags_of(command: str) -> list[str]:
    """Those that decide what the code means; the others may be GCC's alone."""
    words = shlex.split(command)
    flags = [word for word in words if word.startswith(FLAGS_KEPT)]
    return flags + [f"-isystem{words[i + 1]}" for i, word in enumerate(words) if word == "-isystem"]


def known_flags(builds: list[Path]) -> dict[Path, list[str]]:
    known: dict[Path, list[str]] = {}
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            known.setdefault(Path(entry["file"]).resolve(), flags_of(entry["command"]))
    return known


def tidy_flags(source: Path, known: dict[Path, list[str]], builds: list[Path]) -> list[str] | None:
    part = source.relative_to(ROOT).as_posix()
    if part.startswith(("checks/package/", "checks/log/", "checks/abi/", "checks/drop-in/")):
        includes = (
            ROOT / "library/include",
            ROOT / "library/include/compat",
            builds[0] / "include",
        )
        return [f"-I{folder}" for folder in includes]
    if part.startswith("checks/real-rocsparse/"):
        return ["-D__HIP_PLATFORM_AMD__", f"-isystem{builds[0]}/debian-sparse/usr/include"]
    if source.suffix != ".hip":
        return known.get(source)
    if source in known:
        return ["-xc++", *known[source]]
    # The emulator compiles neither the vendors' code nor the specimens, so these are read as HIP.
    hip = next(build for build in builds if (build / "kernel-flags.txt").exists())
    return [*(hip / "kernel-flags.txt").read_text().splitlines(), "--cuda-host-only"]


def tidy(source: Path, flags: list[str]) -> bool:
    # Following paths through unrolled kernels takes minutes a file; the sanitizers run them all.
    checks = ["--checks=-clang-analyzer-*"] if source.suffix == ".hip" else []
    command = ["clang-tidy-22", "--quiet", *checks, str(source), "--", *flags]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
    return run.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "builds", nargs="+", type=Path, help="configured cpu, emu, hip, cuda builds"
    )
    builds = parser.parse_args().builds
    known = known_flags(builds)
    listing = ["git", "ls-files", "*.c", "*.cpp", "*.hip"]
    work = {}
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
        flags = tidy_flags(ROOT / name, known, builds)
        if flags is not None:
            work[ROOT / name] = flags
        elif "cusparse" in name:
            print(f"{name} needs the cuda build: skipped")
        else:
            raise SystemExit(f"no build compiles {name}")
    with ThreadPoolExecutor(
        int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count() or 1))
    ) as pool:
        passed = sum(pool.map(tidy, work.keys(), work.values()))
    print(f"tidy: {passed} passed, {len(work) - passed} failed")
    return 0 if passed == len(work) else 1


if __name__ == "__main__":
    sys.exit(main())
