#include "support/routines.h"

static const struct {
    int routine;
    const char *name;
} routines[] = {
    {CSRSV, "csrsv"},     {CSRILU0, "csrilu0"}, {CSRIC0, "csric0"},     {BSRSV, "bsrsv"},
    {BSRILU0, "bsrilu0"}, {BSRIC0, "bsric0"},   {CSRSM, "csrsm"},       {BSRSM, "bsrsm"},
    {SPSV, "spsv"},       {SPSM, "spsm"},       {SPTRSV, "sptrsv"},     {SPTRSM, "sptrsm"},
    {SPILU0, "spilu0"},   {SPIC0, "spic0"},     {SPILDLT0, "spildlt0"},
};

const char *routine_name(int routine)
{
    return routines[__builtin_ctz(routine)].name;
}

void add_routine_tests(group_kind kind, const routine_test *tests, int count)
{
    for (int r = 0; r < COUNT_OF(routines); ++r) {
        for (int t = 0; t < count; ++t) {
            if (tests[t].routines & routines[r].routine) {
                add_test_group(routines[r].name, kind, &tests[t].test, 1, &routines[r].routine);
            }
        }
    }
}

int routine_under_test(void **state)
{
    return *(const int *)*state;
}

rocsparse_status call_step(const arguments *a, step which)
{
    return a->routine & CLASSIC ? call_classic(a, which) : call_generic(a, which);
}
