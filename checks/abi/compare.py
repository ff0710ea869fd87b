"""Compares every name that Baton's headers share with Debian's rocSPARSE 2.3 header.

One program is compiled against each, and prints what the compiler knows of each name: a function's
type, an enumerator's type and value, a type's tag, size and alignment. Debian's answers, with
upstream's later changes applied, must be Baton's.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

INCLUDE = "#define BATON_PLAIN_COMPLEX\n#include <rocsparse/rocsparse.h>\n"
PRELUDE = """
#include <cstdio>
#include <cxxabi.h>
#include <typeinfo>
#define SHOW(N, format, ...) std::printf(#N "\\t%s" format "\\n", \\
    abi::__cxa_demangle(typeid(N).name(), nullptr, nullptr, nullptr), __VA_ARGS__);
#define FUNCTION(N) SHOW(N, "%s", "")
#define ENUMERATOR(N) SHOW(N, " = %d", int(N))
#define TYPE(N) SHOW(N, ", %zu bytes, aligned to %zu", sizeof(N), alignof(N))
int main() {
"""


class Change(NamedTuple):
    """In the functions that `names` matches, the first `old` became `new`."""

    reason: str
    names: str
    old: str
    new: str


CONST = "3.0 added constant descriptors"
CHANGES = (
    Change(
        CONST,
        "sps[vm]|spmv|destroy_spmat_descr|spmat_get_(size|format|index_base|attribute|strided_batch)",
        "_spmat_descr*",
        "_spmat_descr const*",
    ),
    Change(CONST, "spsv|spmv|destroy_dnvec_descr", "_dnvec_descr*", "_dnvec_descr const*"),
    Change(
        CONST,
        "spsm|destroy_dnmat_descr|dnmat_get_strided_batch",
        "_dnmat_descr*",
        "_dnmat_descr const*",
    ),
    Change(
        "3.0 gave bsrmv an info",
        "[sdcz]bsrmv",
        "int const*, int const*, int, ",
        "int const*, int const*, int, _rocsparse_mat_info*, ",
    ),
    Change("3.0 gave spmv a stage", "spmv", "_spmv_alg_, ", "_spmv_alg_, rocsparse_spmv_stage_, "),
)
REMOVED = dict.fromkeys(
    ("rocsparse_spsv_stage_auto", "rocsparse_spsm_stage_auto"), "3.0 removed the automatic stages"
)


def compile_with(includes: list[Path], source: str, *flags: str) -> str:
    command = ["c++", "-xc++", *(f"-I{folder}" for folder in includes), *flags, "-"]
    return subprocess.check_output(command, input=INCLUDE + source, text=True)


def kinds_of_names(includes: list[Path]) -> dict[str, str]:
    text = compile_with(includes, "", "-E", "-P")
    kinds = {name: "TYPE" for name in re.findall(r"\b(rocsparse_\w+)\s*;", text)}
    kinds |= {name: "FUNCTION" for name in re.findall(r"\b(rocsparse_\w+)\s*\(", text)}
    for body in re.findall(r"\benum\s+\w+\s*\{([^}]*)\}", text):
        kinds |= {name: "ENUMERATOR" for name in re.findall(r"rocsparse_\w+", body)}
    return kinds


def facts_of(includes: list[Path], kinds: dict[str, str]) -> dict[str, str]:
    calls = "\n".join(f"{kind}({name})" for name, kind in kinds.items())
    with tempfile.TemporaryDirectory() as folder:
        compile_with(includes, PRELUDE + calls + "}", "-w", "-o", f"{folder}/facts")
        lines = subprocess.check_output([f"{folder}/facts"], text=True).splitlines()
    return {name: fact for name, _, fact in (line.partition("\t") for line in lines)}


def differences(theirs: dict[str, str], ours: dict[str, str]) -> tuple[Counter[str], list[str]]:
    """How many names each upstream change explains, and what none explains."""
    explained: Counter[str] = Counter()
    faults = []
    enums = {fact.partition(" = ")[0] for fact in ours.values() if " = " in fact}
    for name, fact in theirs.items():
        if name in ours:
            changes = [c for c in CHANGES if re.fullmatch(f"rocsparse_({c.names})", name)]
            expected = fact
            for change in changes:
                expected = expected.replace(change.old, change.new, 1)
            explained.update({c.reason for c in changes if c.old in fact})
            if expected != ours[name]:
                faults.append(f"{name}\n  expected {expected}\n  Baton    {ours[name]}")
        elif name in REMOVED:
            explained[REMOVED[name]] += 1
        elif fact.partition(" = ")[0] in enums:
            faults.append(f"{name} is missing from an enum that Baton has")
        elif re.search("[bc]sr(sv|sm|ilu0|ic0|itsv|itilu0|color)|check_matrix_csr", name):
            faults.append(f"{name} is missing from a routine that Baton has")
    return explained, faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--theirs", nargs="+", type=Path, required=True, help="include folders")
    parser.add_argument("--ours", nargs="+", type=Path, required=True, help="include folders")
    folders = parser.parse_args()
    kinds = kinds_of_names(folders.theirs)
    theirs = facts_of(folders.theirs, kinds)
    ours = facts_of(folders.ours, kinds_of_names(folders.ours))
    explained, faults = differences(theirs, ours)
    for reason in sorted({change.reason for change in CHANGES} | set(REMOVED.values())):
        print(f"{explained[reason]:3} differ because rocSPARSE {reason}")
        if explained[reason] == 0:
            faults.append(f"nothing shows that {reason}: is this Debian 12's header?")
    shared = Counter(kinds[name].lower() for name in theirs.keys() & ours.keys())
    print("compared", ", ".join(f"{count} {kind}s" for kind, count in sorted(shared.items())))
    for fault in faults:
        print(f"unexplained: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
