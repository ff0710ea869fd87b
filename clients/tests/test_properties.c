// Properties that must hold for any pattern, options and order of calls, tried on random ones.
// BATON_TEST_SEED chooses other cases.
#include "support/environment.h"
#include "support/job.h"
#include "support/rectangle.h"
#include "support/release.h"
#include "support/shapes.h"

#include <stdlib.h>

static options seeded_options(void **state)
{
    const char *seed = getenv("BATON_TEST_SEED");
    const options o = options_for(state);
    seed_random((seed != NULL ? strtoull(seed, NULL, 10) : 0) << 16U | (unsigned)o.routine);
    return o;
}

// As likely to be small as large.
static int random_scale(int limit)
{
    return (int)exp(random_between(0, log(limit + 1)));
}

static pattern random_pattern(int rows)
{
    const int length = random_scale(rows < 40 ? rows : 40);
    const int reach = random_scale(rows);
    const bool symmetric = random_below(2);
    const bool holes = random_below(4) == 0;
    pattern_builder builder = {.rows = rows};
    for (int row = 0; row < rows; ++row) {
        if (!holes || random_below(8) != 0) {
            pattern_add(&builder, row, row);
        }
        const bool hub = random_below(rows) == 0;
        for (int k = hub ? rows : random_below(length + 1); k > 0; --k) {
            const int column = hub ? random_below(rows) : row - reach + random_below(2 * reach + 1);
            pattern_add(&builder, row, column);
            pattern_add(&builder, symmetric ? column : -1, row);
        }
    }
    return pattern_finish(&builder, "random");
}

static void choose_at_random(const char *variable, const char *const *values, int count)
{
    set_environment(variable, values[random_below(count)]);
}

static void any_problem_gives_the_references_result(void **state)
{
    options o = seeded_options(state);
    sweep s = {0};
    mix_values(&s, &o.block_dim, (const int[]){1, 2, 3, 4, 5, 8, 9}, 7);
    mix(&s, &o.shifted, 2);
    mix(&s, &o.mode, o.routine & STAGED & SOLVES ? MODE_COUNT : 1);
    mix_options(&s, &o);
    int half = 0;
    cross(&s, &half, by_size(1, 2));
    cross(&s, &o.turn, 10);
    while (sweep_next(&s)) {
        choose_at_random("BATON_PLAN", (const char *[]){"auto", "slices", "bands", "tiles"}, 4);
        choose_at_random("BATON_HANDOFF", (const char *[]){"value", "flag", "fence"}, 3);
        choose_at_random("BATON_CLUSTER", (const char *[]){"auto", "off", "on"}, 3);
        choose_at_random("BATON_CPU_SCHEDULE", (const char *[]){"auto", "threads"}, 2);
        const int dim = options_resolved(o).block_dim;
        const pattern a = random_pattern(random_scale(1 + by_size(60, 700) / dim));
        job *j = job_create(&o, &a);
        job_new_handle(j);
        job_analyse(j);
        job_run(j);
    }
}

typedef enum { SOUND, UNSORTED, ROWS_OUT_OF_ORDER, BROKEN } verdict;

static bool pointers_are_sound(const job *j)
{
    const index_array *major = &j->a.major;
    bool sound = major->host[0] == j->options.base &&
                 major->host[major->count - 1] == j->blocks.entries + j->options.base;
    for (size_t k = 1; k < major->count; ++k) {
        sound &= major->host[k - 1] <= major->host[k];
    }
    return sound;
}

// The row (in CSC, the column) that entry `k` lies in, with the base.
static int64_t line_of(const job *j, size_t k)
{
    const int base = j->options.base;
    if (j->options.format == FORMAT_ELL) {
        return (int64_t)(k % j->blocks.rows) + base;
    }
    if (j->options.format == FORMAT_COO) {
        return j->a.major.host[k];
    }
    int line = 0;
    while (j->a.major.host[line + 1] <= (int64_t)k + base) {
        ++line;
    }
    return line + base;
}

// By comparing each entry with all before it.
static verdict judge(const job *j)
{
    const int format = j->options.format;
    const int64_t first = j->options.base;
    const int64_t last = first + j->blocks.rows - 1;
    if (format < FORMAT_COO && !pointers_are_sound(j)) {
        return BROKEN;
    }
    verdict found = SOUND;
    const int64_t *indices = j->a.minor.host;
    for (size_t k = 0; k < j->a.minor.count; ++k) {
        const int64_t line = line_of(j, k);
        if (format == FORMAT_ELL && indices[k] < 0) {
            continue;
        }
        if (line < first || line > last || indices[k] < first || indices[k] > last) {
            return BROKEN;
        }
        for (size_t before = 0; before < k; ++before) {
            const bool same_line = line_of(j, before) == line;
            if (same_line && indices[before] == indices[k]) {
                return BROKEN;
            }
            found = found == SOUND && same_line && indices[before] > indices[k] ? UNSORTED : found;
            found = format == FORMAT_COO && line_of(j, before) > line ? ROWS_OUT_OF_ORDER : found;
        }
    }
    return found;
}

static void edit_at_random(const job *j)
{
    const index_array *array = random_below(3) == 0 ? &j->a.major : &j->a.minor;
    if (array->count == 0) {
        return;
    }
    int64_t *index = &array->host[random_below((int)array->count)];
    const int64_t near = *index > INT32_MIN && *index < INT32_MAX ? *index : 0;
    const int64_t edits[] = {near - 1,
                             near + 1,
                             random_below(j->blocks.rows + 3) - 1,
                             random_below(j->blocks.rows + 3) - 1,
                             array->wide ? INT64_MAX : INT32_MAX,
                             array->wide ? INT64_MIN : INT32_MIN};
    *index = edits[random_below(COUNT_OF(edits))];
    index_array_write(array);
}

static rocsparse_status status_for(const job *j, verdict found)
{
#ifdef BATON_BACKEND_CPU
    found = found == ROWS_OUT_OF_ORDER ? BROKEN : found;
#endif
    if (found == UNSORTED && (j->options.routine & FACTORIZATIONS)) {
        return rocsparse_status_requires_sorted_storage;
    }
    return found == BROKEN ? rocsparse_status_invalid_value : rocsparse_status_success;
}

// An edit may well leave another matrix, and then the call must end, inside its arrays.
static void the_analysis_refuses_exactly_what_is_no_matrix(void **state)
{
    options o = seeded_options(state);
    int round = 0;
    sweep s = {0};
    cross(&s, &round, by_size(1, 4));
    cross(&s, &o.turn, 12);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = random_pattern(random_scale(12));
        job *j = job_create(&o, &a);
        for (int edits = random_scale(2); edits > 0; --edits) {
            edit_at_random(j);
        }
        job_prepare(j);
        job_write(j);
        job_configure(j);
        const rocsparse_status expected = status_for(j, judge(j));
        EXPECT_STATUS(job_call(j, STEP_ANALYSIS), expected);
        if (expected == rocsparse_status_success) {
            job_launch(j);
            EXPECT_HIP(hipStreamSynchronize(job_stream(j)));
        } else {
            expect_nothing_computed(j);
        }
    }
}

enum { FAMILIES = 4, MATRICES = 2, TRIANGLES = 4, NO_MATRIX = -1 };

// The four routines of one format work in one info, on two matrices of different sizes.
typedef struct {
    job *jobs[FAMILIES][MATRICES];
    rocsparse_mat_info info;
    int analysed[FAMILIES][TRIANGLES];          // which matrix
    hipGraphExec_t graphs[FAMILIES][TRIANGLES]; // that must still be valid
} model;

typedef struct {
    int family;
    int matrix;
    int triangle;
    job *j;
} move;

static void forget(model *m, int family)
{
    for (int triangle = 0; triangle < TRIANGLES; ++triangle) {
        m->analysed[family][triangle] = NO_MATRIX;
        m->graphs[family][triangle] = NULL;
    }
}

static void analyse(model *m, move next)
{
    next.j->options.reuse = random_below(2);
    job_analyse(next.j);
    if (m->analysed[next.family][next.triangle] != next.matrix) {
        m->graphs[next.family][next.triangle] = NULL;
    }
    m->analysed[next.family][next.triangle] = next.matrix;
}

static void compute(model *m, move next, bool by_graph)
{
    job *j = next.j;
    const int analysed = m->analysed[next.family][next.triangle];
    hipGraphExec_t *graph = &m->graphs[next.family][next.triangle];
    job_randomize(j);
    if (random_below(3) == 0) {
        job_plant_pivot(j, 0, random_below(j->scalars.rows), 0);
    }
    job_write(j);
    job_bind(j);
    if (analysed != next.matrix) {
        EXPECT_STATUS(job_call(j, STEP_COMPUTE), analysed == NO_MATRIX
                                                     ? rocsparse_status_invalid_pointer
                                                     : rocsparse_status_invalid_size);
        expect_nothing_computed(j);
        return;
    }
    if (by_graph && *graph == NULL) {
        begin_handle_capture();
        job_launch(j);
        *graph = end_handle_capture();
    }
    if (by_graph) {
        replay_on_handle(*graph);
    } else {
        job_launch(j);
    }
    job_check(j);
}

static void move_to_a_copy(model *m)
{
    rocsparse_mat_info copy = NULL;
    EXPECT_SUCCESS(rocsparse_create_mat_info(&copy));
    defer(release_info, copy);
    EXPECT_SUCCESS(rocsparse_copy_mat_info(copy, m->info));
    for (int family = 0; family < FAMILIES; ++family) {
        EXPECT_SUCCESS(call_clear(&m->jobs[family][0]->arguments));
        for (int k = 0; k < TRIANGLES; ++k) {
            m->graphs[family][k] = NULL;
            m->jobs[family][k % MATRICES]->arguments.info = copy;
        }
    }
    m->info = copy;
}

static void make_a_move(model *m)
{
    move next = {.family = random_below(FAMILIES), .matrix = random_below(4) == 0};
    next.j = m->jobs[next.family][next.matrix];
    next.triangle = next.j->options.routine & SOLVES ? random_below(TRIANGLES) : 0;
    next.j->options.upper = next.triangle % 2;
    next.j->options.operation = next.triangle / 2;
    const int action = random_below(40);
    if (action < 15) {
        analyse(m, next);
    } else if (action < 38) {
        compute(m, next, action < 28);
    } else if (action == 38) {
        EXPECT_SUCCESS(call_clear(&next.j->arguments));
        forget(m, next.family);
    } else {
        move_to_a_copy(m);
    }
}

static void any_order_of_calls_does_what_a_model_says(void **state)
{
    static const int csr[FAMILIES] = {CSRSV, CSRSM, CSRILU0, CSRIC0};
    static const int bsr[FAMILIES] = {BSRSV, BSRSM, BSRILU0, BSRIC0};
    options o = seeded_options(state);
    const int *routines = o.routine == CSRSV ? csr : bsr;
    sweep s = {0};
    cross(&s, &o.turn, by_size(1, 6));
    hold(&s, &o.stream, 1);
    hold(&s, &o.device_scalars, true);
    hold(&s, &o.triangular, false);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const int rows = random_scale(by_size(8, 40));
        const pattern patterns[MATRICES] = {random_pattern(rows), random_pattern(rows + 1)};
        model m = {0};
        for (int k = 0; k < FAMILIES * MATRICES; ++k) {
            o.routine = routines[k / MATRICES];
            job *j = m.jobs[k / MATRICES][k % MATRICES] = job_create(&o, &patterns[k % MATRICES]);
            m.info = j->arguments.info = m.jobs[0][0]->arguments.info;
            job_prepare(j);
            forget(&m, k / MATRICES);
        }
        for (int moves = 0; moves < 200; ++moves) {
            make_a_move(&m);
        }
    }
}

static const routine_test tests[] = {
    FOR_EACH(ALL_ROUTINES, any_problem_gives_the_references_result),
    FOR_EACH(ALL_ROUTINES, the_analysis_refuses_exactly_what_is_no_matrix),
    FOR_EACH(CSRSV | BSRSV, any_order_of_calls_does_what_a_model_says),
};
ROUTINE_TESTS(GROUP_PLAIN, tests)
