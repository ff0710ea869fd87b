#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

// Each returns its number of failures. The folder of outside sample files need not exist.
int run_reader_tests(const char *sample_folder);
int run_matrix_tests(void);
int run_generator_tests(void);
int run_bench_tests(void);
int run_solver_tests(void);
