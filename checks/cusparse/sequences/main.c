// A program for cuSPARSE alone, which prints the trace of one sequence under each of some seeds.
#include "bench.h"
#include "sequences.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIPPED = 77 };

#define ENTRY(name) {#name, name},
static const struct {
    const char *name;
    void (*run)(void);
} sequences[] = {SEQUENCES(ENTRY)};

int main(int argc, char **argv)
{
    int devices = 0;
    if (hipGetDeviceCount(&devices) != hipSuccess || devices == 0) {
        return SKIPPED;
    }
    is_overlaid = argc == 4 && strcmp(argv[3], "--overlaid") == 0;
    for (size_t i = 0; argc == 3 + is_overlaid && i < sizeof sequences / sizeof *sequences; i++) {
        if (strcmp(argv[1], sequences[i].name) == 0) {
            open_bench();
            for (unsigned seed = 0; seed < strtoul(argv[2], NULL, 10); seed++) {
                begin_case(argv[1], seed);
                sequences[i].run();
            }
            close_bench();
            return 0;
        }
    }
    fprintf(stderr, "usage: %s SEQUENCE SEEDS [--overlaid]\n", argv[0]);
    return 2;
}
