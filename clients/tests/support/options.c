#include "support/options.h"

options options_for(void **state)
{
    return (options){.routine = routine_under_test(state)};
}

static void resolve_storage(options *o)
{
    if (o->routine & CLASSIC) {
        o->format = o->routine & CLASSIC_BSR ? FORMAT_BSR : FORMAT_CSR;
    }
    if (o->format != FORMAT_BSR || o->block_dim == 0) {
        o->block_dim = 1;
    }
    if (o->format >= FORMAT_COO && o->indices > INDICES_64) {
        o->indices = o->indices == INDICES_64_32 ? INDICES_32 : INDICES_64;
    }
    if (o->batch == 0 || (o->routine & CLASSIC)) {
        o->batch = 1;
    }
}

static void resolve_vectors(options *o)
{
    if (!(o->routine & MANY_COLUMNS)) {
        o->columns = 1;
        o->operation_x = OP_NONE;
    } else if (o->columns == 0) {
        o->columns = 1;
    }
    if (o->routine & (CSRSM | BSRSM)) {
        o->x_by_rows = o->y_by_rows = o->operation_x != OP_NONE;
    }
    if (o->routine == CSRSM) {
        o->in_place = true;
    }
    if (o->share == SHARE_X && o->batch > 1) {
        o->in_place = false;
    }
    if (o->in_place) {
        o->y_by_rows = o->x_by_rows;
    }
}

options options_resolved(options o)
{
    resolve_storage(&o);
    resolve_vectors(&o);
    return o;
}

void describe_options(const options *o, const char *matrix, int rows)
{
    static const char *const formats[] = {"CSR", "BSR", "CSC", "COO", "ELL"};
    static const char *const indices[] = {"32", "64", "64/32", "32/64"};
    describe_case("%c%s, %s with %d rows, %s block=%d column_major_blocks=%d indices=%s base=%d "
                  "upper=%d unit=%d triangular=%d op=%c mode=%d columns=%d op_x=%c by_rows=%d,%d "
                  "in_place=%d padding=%d batch=%d share=%d boost=%d copy_diagonal=%d reuse=%d "
                  "device_scalars=%d stream=%d shifted=%d",
                  type_letter(o->type), routine_name(o->routine), matrix, rows, formats[o->format],
                  o->block_dim, o->column_major_blocks, indices[o->indices], o->base, o->upper,
                  o->unit, o->triangular, "NTC"[o->operation], o->mode, o->columns,
                  "NTC"[o->operation_x], o->x_by_rows, o->y_by_rows, o->in_place, o->padding,
                  o->batch, o->share, o->boost, o->copy_diagonal, o->reuse, o->device_scalars,
                  o->stream, o->shifted);
}

int format_count(int routine)
{
    if (routine & CLASSIC) {
        return 1;
    }
    return routine & SOLVES ? FORMAT_COUNT : FORMAT_BSR + 1;
}

typedef struct {
    int routines;
    int *variable;
    int count;
    int values[4];
} choice;

static void mix_choices(sweep *s, int routine, const choice *choices, int count)
{
    for (const choice *c = choices; c < choices + count; ++c) {
        if (c->routines & routine) {
            mix_values(s, c->variable, c->values, c->count);
        }
    }
}

void mix_storage(sweep *s, options *o)
{
    const choice choices[] = {
        {ALL_ROUTINES, &o->base, 2, {0, 1}},
        {CLASSIC | STAGED, &o->reuse, 2, {0, 1}},
        {ALL_ROUTINES, &o->device_scalars, 2, {0, 1}},
        {ALL_ROUTINES, &o->stream, 2, {0, 1}},
        {WITH_BLOCKS, &o->column_major_blocks, 2, {0, 1}},
        {GENERIC, &o->indices, 4, {INDICES_32, INDICES_64, INDICES_64_32, INDICES_32_64}},
    };
    mix(s, &o->type, TYPE_COUNT);
    mix(s, &o->format, format_count(o->routine));
    mix_choices(s, o->routine, choices, COUNT_OF(choices));
}

void mix_options(sweep *s, options *o)
{
    // Factorizations must ignore `upper` and `unit`.
    const choice choices[] = {
        {ALL_ROUTINES, &o->upper, 2, {0, 1}},
        {ALL_ROUTINES, &o->unit, 2, {0, 1}},
        {WITH_BLOCKS, &o->block_dim, 3, {2, 3, 4}},
        {SOLVES, &o->operation, 3, {OP_NONE, OP_TRANSPOSE, OP_CONJUGATE}},
        {SOLVES & ~CSRSM, &o->in_place, 2, {0, 1}},
        {CSRSV | SPSV | SPTRSV, &o->triangular, 2, {0, 1}},
        {MANY_COLUMNS, &o->columns, 3, {1, 2, 5}},
        {MANY_COLUMNS, &o->operation_x, 3, {OP_NONE, OP_TRANSPOSE, OP_CONJUGATE}},
        {SPSM | SPTRSM, &o->x_by_rows, 2, {0, 1}},
        {SPSM | SPTRSM, &o->y_by_rows, 2, {0, 1}},
        {MANY_COLUMNS | GENERIC, &o->padding, 2, {0, 3}},
        {GENERIC, &o->batch, 2, {1, 2}},
        {GENERIC & SOLVES, &o->share, 3, {SHARE_NOTHING, SHARE_VALUES, SHARE_X}},
        {SPILDLT0, &o->copy_diagonal, 2, {0, 1}},
    };
    mix_storage(s, o);
    mix_choices(s, o->routine, choices, COUNT_OF(choices));
}

void mix_few_turns(sweep *s, options *o)
{
    cross(s, &o->turn, by_size(2, 4));
    mix_options(s, o);
}

sweep few_turns(options *o)
{
    sweep s = {0};
    mix_few_turns(&s, o);
    return s;
}
