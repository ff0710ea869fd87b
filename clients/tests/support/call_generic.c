#include "support/routines.h"

// The staged routines' calls differ only in the types of their descriptor and enums.
#define STAGED_SOLVE(suffix, ...)                                                                  \
    (a->routine == SPTRSV ? rocsparse_sptrsv##suffix(a->handle, __VA_ARGS__, a->error)             \
                          : rocsparse_sptrsm##suffix(a->handle, __VA_ARGS__, a->error))
#define STAGED_FACTOR(suffix, ...)                                                                 \
    (a->routine == SPILU0  ? rocsparse_spilu0##suffix(a->handle, __VA_ARGS__, a->error)            \
     : a->routine == SPIC0 ? rocsparse_spic0##suffix(a->handle, __VA_ARGS__, a->error)             \
                           : rocsparse_spildlt0##suffix(a->handle, __VA_ARGS__, a->error))
#define STAGED_CALL(...)                                                                           \
    (a->routine & SOLVES ? STAGED_SOLVE(__VA_ARGS__) : STAGED_FACTOR(__VA_ARGS__))

static rocsparse_status call_unstaged(const arguments *a, step which)
{
    static const int stages[] = {rocsparse_spsv_stage_buffer_size, rocsparse_spsv_stage_buffer_size,
                                 rocsparse_spsv_stage_preprocess, rocsparse_spsv_stage_compute};
    const int stage = stages[which] + a->stage_offset;
    size_t *size = which < STEP_ANALYSIS ? a->size : NULL;
    void *buffer = which < STEP_ANALYSIS ? NULL : a->buffer;
    if (a->routine == SPSV) {
        return rocsparse_spsv(a->handle, a->operation, a->alpha, a->matrix, a->x_descr, a->y_descr,
                              a->compute_type, a->algorithm, stage, size, buffer);
    }
    return rocsparse_spsm(a->handle, a->operation, a->operation_x, a->alpha, a->matrix, a->x_descr,
                          a->y_descr, a->compute_type, a->algorithm, stage, size, buffer);
}

rocsparse_status call_generic(const arguments *a, step which)
{
    if (!(a->routine & STAGED)) {
        return call_unstaged(a, which);
    }
    const int stage = (which == STEP_COMPUTE_SIZE || which == STEP_COMPUTE) + a->stage_offset;
    if (a->routine & SOLVES) {
        return which < STEP_ANALYSIS ? STAGED_SOLVE(_buffer_size, a->staged, a->matrix, a->x_descr,
                                                    a->y_descr, stage, a->size)
                                     : STAGED_SOLVE(, a->staged, a->matrix, a->x_descr, a->y_descr,
                                                    stage, a->buffer_bytes, a->buffer);
    }
    return which < STEP_ANALYSIS
               ? STAGED_FACTOR(_buffer_size, a->staged, a->matrix, a->factors, stage, a->size)
               : STAGED_FACTOR(, a->staged, a->matrix, a->factors, stage, a->buffer_bytes,
                               a->buffer);
}

rocsparse_status call_create(const arguments *a, void **staged)
{
    return STAGED_CALL(_descr_create, (void *)staged);
}

rocsparse_status call_destroy(const arguments *a)
{
    return STAGED_CALL(_descr_destroy, a->staged);
}

// The numbers are rocSPARSE's, and are spelled out so that they check the header's as well.
static int input_number(int routine, staged_input input)
{
    static const int sptrsv[INPUT_COUNT] = {0, 5, 3, 1, -1, 2, 4, 6, 7, -1, -1, -1, -1, -1};
    static const int sptrsm[INPUT_COUNT] = {0, 6, 3, 1, 2, 4, 5, 7, 8, -1, -1, -1, -1, -1};
    static const int factor[INPUT_COUNT] = {0, 1, 2, -1, -1, -1, -1, -1, -1, 3, 4, 5, 6, 7};
    if (routine & SOLVES) {
        return routine == SPTRSV ? sptrsv[input] : sptrsm[input];
    }
    return input == INPUT_DIAGONAL && routine != SPILDLT0 ? -1 : factor[input];
}

bool takes_input(int routine, staged_input input)
{
    return input_number(routine, input) >= 0;
}

rocsparse_status call_set_input(const arguments *a, staged_input input, const void *data,
                                size_t bytes)
{
    const int item = input_number(a->routine, input);
    return STAGED_CALL(_set_input, a->staged, item, data, bytes);
}

rocsparse_status call_get_output(const arguments *a, staged_output output, void *data, size_t bytes)
{
    static const int solve[] = {1, 2, 0};
    static const int factor[] = {0, 1, -1};
    const int item = a->routine & SOLVES ? solve[output] : factor[output];
    return STAGED_CALL(_get_output, a->staged, item, data, bytes);
}
