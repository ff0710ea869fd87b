#include "tool-tests/suites.h"

int main(int argc, char **argv)
{
    return run_reader_tests(argc > 1 ? argv[1] : NULL) + run_matrix_tests() +
               run_generator_tests() + run_bench_tests() + run_solver_tests() >
           0;
}
