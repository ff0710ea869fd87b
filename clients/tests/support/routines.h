// The solves and factorizations behind one signature, so that one test serves many.
#pragma once

#include "support/number.h"

// A routine is one bit, and a set of routines is several.
enum {
    CSRSV = 1 << 0,
    CSRILU0 = 1 << 1,
    CSRIC0 = 1 << 2,
    BSRSV = 1 << 3,
    BSRILU0 = 1 << 4,
    BSRIC0 = 1 << 5,
    CSRSM = 1 << 6,
    BSRSM = 1 << 7,
    SPSV = 1 << 8,
    SPSM = 1 << 9,
    SPTRSV = 1 << 10,
    SPTRSM = 1 << 11,
    SPILU0 = 1 << 12,
    SPIC0 = 1 << 13,
    SPILDLT0 = 1 << 14,

    MANY_COLUMNS = CSRSM | BSRSM | SPSM | SPTRSM,
    SOLVES = CSRSV | BSRSV | SPSV | SPTRSV | MANY_COLUMNS,
    ILU0S = CSRILU0 | BSRILU0 | SPILU0,
    IC0S = CSRIC0 | BSRIC0 | SPIC0,
    FACTORIZATIONS = ILU0S | IC0S | SPILDLT0,
    ALL_ROUTINES = SOLVES | FACTORIZATIONS,

    CLASSIC_CSR = CSRSV | CSRSM | CSRILU0 | CSRIC0,
    CLASSIC_BSR = BSRSV | BSRSM | BSRILU0 | BSRIC0,
    CLASSIC = CLASSIC_CSR | CLASSIC_BSR,
    STAGED = SPTRSV | SPTRSM | SPILU0 | SPIC0 | SPILDLT0,
    GENERIC = SPSV | SPSM | STAGED,
    WITH_BLOCKS = CLASSIC_BSR | GENERIC,
    WITH_PIVOTS = CLASSIC | STAGED,
    WITH_BOOST = ILU0S | SPILDLT0,
    WITH_TOLERANCE = FACTORIZATIONS & ~CLASSIC_BSR,
};

const char *routine_name(int routine);

// A test that runs once for each routine of a set, in the group named after that routine.
typedef struct {
    int routines;
    struct CMUnitTest test;
} routine_test;

#define FOR_EACH(routines, test) {routines, cmocka_unit_test(test)}
#define ROUTINE_TESTS(kind, tests)                                                                 \
    AT_START add_##tests(void)                                                                     \
    {                                                                                              \
        add_routine_tests(kind, tests, COUNT_OF(tests));                                           \
    }

void add_routine_tests(group_kind kind, const routine_test *tests, int count);
int routine_under_test(void **state);

// The two sizes are one call, except in the staged routines.
typedef enum { STEP_ANALYSIS_SIZE, STEP_COMPUTE_SIZE, STEP_ANALYSIS, STEP_COMPUTE } step;

// Every argument that any routine takes. Enums are ints, so that tests can put them out of range.
typedef struct {
    int routine;
    int type;
    rocsparse_handle handle;
    int operation;
    int operation_x;
    const void *alpha;
    size_t *size;
    void *buffer;

    // Classic routines.
    int direction;
    int rows;
    int columns;
    int entries;
    int block_dim;
    rocsparse_mat_descr descr;
    void *values;
    const int *row_ptr;
    const int *col_ind;
    rocsparse_mat_info info;
    const void *x;
    int ldx;
    void *y;
    int ldy;
    int analysis_policy;
    int solve_policy;

    // Generic routines.
    rocsparse_spmat_descr matrix;
    rocsparse_spmat_descr factors;
    void *x_descr;
    void *y_descr;
    void *staged;
    int compute_type;
    int algorithm;
    int stage_offset; // added to the step's stage
    size_t buffer_bytes;
    rocsparse_error *error;
} arguments;

rocsparse_status call_step(const arguments *a, step which);

rocsparse_status call_classic(const arguments *a, step which);
rocsparse_status call_zero_pivot(const arguments *a, int *position);
rocsparse_status call_singular_pivot(const arguments *a, int *position);
rocsparse_status call_clear(const arguments *a);
rocsparse_status call_set_tolerance(const arguments *a, double tolerance);
rocsparse_status call_get_tolerance(const arguments *a, double *tolerance);

// `mixed` takes the forms whose tolerance is a double whatever the type.
rocsparse_status call_boost(const arguments *a, bool mixed, int enable, const void *tolerance,
                            const void *value);

typedef enum {
    INPUT_ALGORITHM,
    INPUT_POLICY,
    INPUT_COMPUTE_TYPE,
    INPUT_OPERATION,
    INPUT_OPERATION_X,
    INPUT_SCALAR_TYPE,
    INPUT_ALPHA,
    INPUT_MODE,
    INPUT_MODIFIER,
    INPUT_BOOST,
    INPUT_BOOST_TOLERANCE,
    INPUT_BOOST_VALUE,
    INPUT_TOLERANCE,
    INPUT_DIAGONAL,
    INPUT_COUNT
} staged_input;

typedef enum { OUTPUT_SINGULARITY, OUTPUT_POSITION, OUTPUT_ZERO_PIVOT } staged_output;

rocsparse_status call_generic(const arguments *a, step which);
rocsparse_status call_create(const arguments *a, void **staged);
rocsparse_status call_destroy(const arguments *a);

// An input or output that the routine lacks is passed as -1.
bool takes_input(int routine, staged_input input);
rocsparse_status call_set_input(const arguments *a, staged_input input, const void *data,
                                size_t bytes);
rocsparse_status call_get_output(const arguments *a, staged_output output, void *data,
                                 size_t bytes);
