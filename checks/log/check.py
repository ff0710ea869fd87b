"""Checks that BATON_LOG=1 explains every status but success.

Runs the tests of a cpu build with each public function wrapped. Every failure that they provoke
must be logged under the function's name. Calls that succeed are repeated with one argument spoiled
at a time, and each refusal must also name that argument as the header does.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "library/include"
PREFIX = "baton: "
WITHOUT_BAD_VALUE = {"enable_boost"}


@dataclass
class Record:
    function: str
    outcome: str
    argument: str | None
    messages: list[str]


def read_prototypes(flags: list[str]) -> dict[str, str]:
    """The parameters of each function that returns a status."""
    text = subprocess.check_output(
        ["cc", "-E", "-P", "-w", *flags, str(INCLUDE / "baton.h")], text=True
    )
    found = re.findall(r"\brocsparse_status\s+(\w+)\s*\(([^()]*)\)\s*;", text)
    return {
        name: " ".join(parameters.split()) for name, parameters in found if parameters != "void"
    }


def wrapper(function: str, parameters: str) -> str:
    names = [re.findall(r"\w+", parameter)[-1] for parameter in parameters.split(",")]
    stage = "(int)stage" if "stage" in names else "0"
    spoilers = " ".join(
        f"SPOIL({number}, {name})"
        for number, name in enumerate(names)
        if name not in WITHOUT_BAD_VALUE
    )
    quoted = ", ".join(f'"{name}"' for name in names)
    return (
        f"WATCHED({function}, ({parameters}), ({', '.join(names)}), {stage}, {spoilers}, {quoted})"
    )


def build_watcher(prototypes: dict[str, str], flags: list[str], folder: Path) -> Path:
    source, library = folder / "wrappers.c", folder / "watch.so"
    wrappers = [wrapper(*prototype) for prototype in prototypes.items()]
    source.write_text("\n".join(['#include "watch.h"', *wrappers, ""]))
    inputs = [f"-I{HERE}", str(source), str(HERE / "watch.c")]
    subprocess.check_call(["cc", "-shared", "-fPIC", *flags, *inputs, "-ldl", "-o", str(library)])
    return library


def run_tests(command: list[str], **settings: str) -> str:
    """Their standard error."""
    environment = {**os.environ, "BATON_TEST_SIZE": "small", "OMP_THREAD_LIMIT": "1", **settings}
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        others = [line for line in run.stderr.splitlines() if not line.startswith((PREFIX, "@ "))]
        raise SystemExit("\n".join(["the tests failed:", *others[-40:]]))
    return run.stderr


def read_records(log: str) -> Iterator[Record]:
    messages: list[str] = []
    for line in log.splitlines():
        if line.startswith(PREFIX):
            messages.append(line.removeprefix(PREFIX))
        elif line.startswith("@ "):
            _, function, outcome, argument = line.split()
            yield Record(function, outcome, None if argument == "-" else argument, messages)
            messages = []


def find_fault(record: Record) -> str | None:
    if record.outcome == "tried":
        return None
    if record.outcome == "crashed":
        return f"crashes with a bad {record.argument}"
    if not record.messages:
        return "fails in silence"
    function, _, cause = record.messages[-1].partition(": ")
    if function != record.function:
        return f"is not named in '{record.messages[-1]}'"
    if cause.startswith("failed:"):
        if len(record.messages) == 1:
            return f"gives no cause for '{cause}'"
        cause = record.messages[-2]
    if record.argument is not None and record.argument not in re.findall(r"\w+", cause):
        return f"does not name {record.argument} in '{cause}'"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a finished cpu build")
    build = parser.parse_args().build.resolve()
    tests = str(build / "clients/tests/baton-tests")
    flags = [f"-I{folder}" for folder in (INCLUDE, INCLUDE / "compat", build / "include")]
    prototypes = read_prototypes(flags)
    with tempfile.TemporaryDirectory() as folder:
        watcher = build_watcher(prototypes, flags, Path(folder))
        records = list(read_records(run_tests([tests], BATON_LOG="1", LD_PRELOAD=str(watcher))))

    faults: dict[str, set[str]] = defaultdict(set)
    for record in records:
        if fault := find_fault(record):
            faults[fault].add(record.function)
    tried = {record.function for record in records if record.outcome == "tried"}
    for function in prototypes.keys() - tried:
        faults["succeeds in no test"].add(function)
    if PREFIX in run_tests([tests, "--filter", "each_bad_argument"], BATON_LOG="0"):
        faults["logs unasked"].add("the library")
    for fault, functions in sorted(faults.items()):
        print(f"{fault}: {' '.join(sorted(functions))}")

    failures = sum(record.outcome == "failed" for record in records)
    spoiled = {(record.function, record.argument) for record in records if record.argument}
    print(
        f"log: {len(tried)} functions, {failures} failures, {len(spoiled)} arguments refused, "
        f"{len(faults)} faults"
    )
    return 1 if faults or not spoiled else 0


if __name__ == "__main__":
    sys.exit(main())
