#include "support/formula_run.h"

#include "support/job.h"

#include <baton.h>
#include <string.h>
#include <time.h>

enum { PIECE = 1 << 24, FEWEST_FOR_THREADS = 1 << 16 }; // entries

typedef enum { COLUMNS, ENTRIES, UNFACTORED } content;

typedef struct {
    const formula_matrix *a;
    content what;
    factor_kind kind;
} source;

static size_t item_bytes(const source *s)
{
    return s->what == COLUMNS ? sizeof(int) : type_bytes(s->a->type);
}

static void put(int type, void *array, int64_t index, int value)
{
    if (type == TYPE_D) {
        ((double *)array)[index] = value;
    } else {
        ((float *)array)[index] = (float)value;
    }
}

static void make_row(const source *s, int row, void *piece, int64_t index)
{
    const formula *f = &s->a->f;
    const span spans[] = {formula_lower(f, row), {row, row + 1}, formula_upper(f, row)};
    for (int k = 0; k < COUNT_OF(spans); ++k) {
        for (int column = spans[k].first; column < spans[k].end; ++column, ++index) {
            if (s->what == COLUMNS) {
                ((int *)piece)[index] = column;
            } else {
                put(s->a->type, piece, index,
                    s->what == ENTRIES ? formula_entry(row, column)
                                       : formula_unfactored(f, s->kind, row, column));
            }
        }
    }
}

// Makes as many rows from `first` on as fit, and returns their end.
static int make_piece(const source *s, int first, int64_t capacity, void *piece)
{
    const int64_t *starts = s->a->starts;
    int end = first;
    while (end < s->a->f.rows && starts[end + 1] - starts[first] <= capacity) {
        ++end;
    }
#pragma omp parallel for schedule(dynamic, 64) if (starts[end] - starts[first] > FEWEST_FOR_THREADS)
    for (int row = first; row < end; ++row) {
        make_row(s, row, piece, starts[row] - starts[first]);
    }
    return end;
}

static void expect_same(const char *what, int type, int64_t first, const void *actual,
                        const void *expected, int64_t count)
{
    if (memcmp(actual, expected, count * type_bytes(type)) == 0) {
        return;
    }
    for (int64_t k = 0; k < count; ++k) {
        expect_near(what, first + k, load_number(type, actual, k), load_number(type, expected, k),
                    0);
    }
}

// Writes the device array, or compares it.
static void stream_entries(source s, char *device, bool compare)
{
    const formula_matrix *a = s.a;
    const size_t scope = scope_open();
    const int64_t capacity = (a->entries < PIECE ? a->entries : PIECE) + a->f.rows;
    void *piece = host_alloc(capacity, item_bytes(&s));
    void *actual = host_alloc(compare ? capacity : 0, item_bytes(&s));
    for (int first = 0, end = 0; first < a->f.rows; first = end) {
        end = make_piece(&s, first, capacity, piece);
        const int64_t count = a->starts[end] - a->starts[first];
        char *place = device + a->starts[first] * item_bytes(&s);
        if (compare) {
            EXPECT_HIP(hipMemcpy(actual, place, count * item_bytes(&s), hipMemcpyDeviceToHost));
            expect_same("factors", a->type, a->starts[first], actual, piece, count);
        } else {
            upload(place, piece, count * item_bytes(&s));
        }
    }
    scope_close(scope);
}

formula_matrix formula_matrix_create(formula f, int type, bool wide_pointers)
{
    describe_case("%s with %d rows", f.name, f.rows);
    int64_t *starts = host_alloc(f.rows + 1, sizeof *starts);
    for (int row = 0; row < f.rows; ++row) {
        starts[row + 1] = starts[row] + span_length(formula_lower(&f, row)) + 1 +
                          span_length(formula_upper(&f, row));
    }
    formula_matrix a = {f, type, wide_pointers, starts[f.rows], starts, NULL, NULL, NULL};
    index_array pointers = {starts, f.rows + 1, wide_pointers, NULL};
    a.row_ptr = pointers.device = device_alloc(pointers.count * (wide_pointers ? 8 : 4));
    index_array_write(&pointers);
    a.col_ind = device_alloc(a.entries * sizeof(int));
    a.values = device_alloc(a.entries * type_bytes(type));
    stream_entries((source){&a, COLUMNS, ILU0}, a.col_ind, false);
    return a;
}

static void *make_vector(const formula_matrix *a, bool right_side, bool upper)
{
    void *vector = host_alloc(a->f.rows, type_bytes(a->type));
#pragma omp parallel for schedule(static) if (a->entries > FEWEST_FOR_THREADS)
    for (int row = 0; row < a->f.rows; ++row) {
        put(a->type, vector, row,
            right_side ? formula_right_side(&a->f, upper, row) : formula_solution(row));
    }
    return vector;
}

static dense_operand vector_of(const formula_matrix *a, void *device)
{
    return (dense_operand){.rows = a->f.rows,
                           .columns = 1,
                           .ld = a->f.rows,
                           .values = {.type = a->type, .instances = 1, .device = device}};
}

// A job without numbers on the host, which can make its calls but not its checks.
static job *job_on(const formula_matrix *a, options o)
{
    job *j = host_alloc(1, sizeof *j);
    o.type = a->type;
    j->options = options_resolved(o);
    j->blocks = (pattern){.name = a->f.name, .rows = a->f.rows, .entries = (int)a->entries};
    j->a = (sparse_operand){
        .major.device = a->row_ptr, .minor.device = a->col_ind, .values.device = a->values};
    if (o.routine & SOLVES) {
        const size_t bytes = a->f.rows * type_bytes(a->type);
        j->x = vector_of(a, device_copy_of(make_vector(a, true, o.upper), bytes));
        j->y = vector_of(a, device_alloc(bytes));
        j->kept.alpha = scalar_create(a->type, false, 1);
    }
    if (o.routine & GENERIC) {
        EXPECT_SUCCESS(rocsparse_create_csr_descr(
            &j->arguments.matrix, a->f.rows, a->f.rows, a->entries, a->row_ptr, a->col_ind,
            a->values, a->wide_pointers ? rocsparse_indextype_i64 : rocsparse_indextype_i32,
            rocsparse_indextype_i32, rocsparse_index_base_zero, type_datatype(a->type)));
        defer(release_sparse, j->arguments.matrix);
    }
    job_create_arguments(j);
    return j;
}

static double seconds_now(void)
{
    struct timespec now;
    EXPECT(timespec_get(&now, TIME_UTC) == TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double timed_call(job *j, step which)
{
    const double started = seconds_now();
    EXPECT_SUCCESS(job_call(j, which));
    EXPECT_HIP(hipStreamSynchronize(job_stream(j)));
    return seconds_now() - started;
}

formula_costs formula_run(const formula_matrix *a, options o)
{
    const size_t scope = scope_open();
    const bool solves = o.routine & SOLVES;
    job *j = job_on(a, o);
    job_prepare(j);
    formula_costs costs = {.analysis_seconds = timed_call(j, STEP_ANALYSIS),
                           .buffer_bytes = j->compute_buffer.bytes};
    stream_entries((source){a, solves ? ENTRIES : UNFACTORED, job_factor_kind(j)}, a->values,
                   false);
    job_configure(j);
    costs.compute_seconds = timed_call(j, STEP_COMPUTE);
    const char *kernel = NULL;
    EXPECT_SUCCESS(baton_get_last_kernel(j->arguments.handle, &kernel, &costs.fallback));
    expect_pivot(j, rocsparse_singularity_none, 0);
    if (solves) {
        expect_same("y", a->type, 0, download(j->y.values.device, a->f.rows * type_bytes(a->type)),
                    make_vector(a, false, o.upper), a->f.rows);
    } else {
        stream_entries((source){a, ENTRIES, ILU0}, a->values, true);
    }
    scope_close(scope);
    return costs;
}
