"""Times baton_sparse beside what SciPy's and CuPy's users have otherwise."""

import argparse
import time

from inputs import load_all
from krylov import Limits, compare_on_cpu, compare_on_gpu
from overhead import measure_overhead
from superlu import compare_superlu

TABLES = """tables:
  cg        SciPy's cg with ic, beside no preconditioner, Jacobi and ilupp's IC0
  cupy      CuPy's cg and gmres with ilu, beside its spilu(fill_factor=1)
  superlu   from_superlu(...).solve on a GPU, beside CuPy's splu(...).solve
  overhead  an apply from Python, beside the same from C; it takes no input, and needs cc

A run marked > was stopped, and counts in the means with the time that it had.
"""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=TABLES, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("table", choices=("cg", "cupy", "superlu", "overhead"))
    add("inputs", nargs="*", help="Matrix Market files, folders, baton-solve's generators, 'large'")
    add("--baton-solve", default="baton-solve", help="the program, which makes the generated ones")
    add("--seconds", type=float, default=300, help="stop Baton's solver after this long")
    add("--patience", type=float, default=10, help="stop a peer at this multiple of Baton's time")
    add("--cpu-time", action="store_true", help="for a busy machine; set OMP_NUM_THREADS=1 too")
    arguments = parser.parse_args()

    clock = time.process_time if arguments.cpu_time else time.perf_counter
    limits = Limits(clock, arguments.seconds, arguments.patience)
    systems = load_all(arguments.inputs, arguments.baton_solve)
    if arguments.table == "overhead":
        measure_overhead(clock)
    elif not arguments.inputs:
        parser.error(f"{arguments.table} needs an input")
    elif arguments.table == "cg":
        compare_on_cpu(systems, limits)
    elif arguments.table == "cupy":
        compare_on_gpu(systems, limits)
    else:
        compare_superlu(systems)


if __name__ == "__main__":
    main()
