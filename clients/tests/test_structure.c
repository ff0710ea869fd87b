// Index arrays that describe no matrix are refused by the analysis; unsorted rows can be solved.
#include "support/environment.h"
#include "support/job.h"
#include "support/release.h"
#include "support/shapes.h"

#include <stdio.h>
#include <string.h>

typedef enum {
    INDEX_PAST_THE_END,
    INDEX_HUGE,
    INDEX_REPEATED,
    DIAGONAL_REPEATED,
    REPEATS_APART,
    // ELL has none of the following.
    INDEX_BELOW_THE_BASE,
    MAJOR_FALLS,
    MAJOR_HUGE,
    FIRST_MAJOR_LOW,
    LAST_MAJOR_HIGH,
    // Nor has COO these.
    FIRST_POINTER_HIGH,
    LAST_POINTER_LOW,
    DAMAGE_COUNT
} damage;

static const char *const damage_names[DAMAGE_COUNT] = {
    "index past the end",     "huge index",
    "repeated index",         "repeated diagonal",
    "repeats that lie apart", "index below the base",
    "falling major index",    "huge major index",
    "low first major index",  "high last major index",
    "high first pointer",     "low last pointer"};

enum { HALF_BAND = 2 };

// Entry k of a row (in CSC, a column) of the band.
static int64_t *index_at(const job *j, int row, int k)
{
    const pattern *a = &j->blocks;
    return &j->a.minor
                .host[j->options.format == FORMAT_ELL ? k * a->rows + row : a->row_ptr[row] + k];
}

// A wide index is spoiled only in its upper half.
static void make_huge(int64_t *index, bool wide)
{
    *index = wide ? *index + ((int64_t)1 << 32) : INT32_MAX;
}

static void spoil_indices(job *j, damage kind, int row)
{
    const int base = j->options.base;
    switch (kind) {
    case INDEX_PAST_THE_END:
        *index_at(j, row, 2 * HALF_BAND) = j->blocks.rows + base;
        break;
    case INDEX_HUGE:
        make_huge(index_at(j, row, 2 * HALF_BAND), j->a.minor.wide);
        break;
    case INDEX_REPEATED:
        *index_at(j, row, 0) = *index_at(j, row, 1);
        *index_at(j, row, HALF_BAND + 2) = *index_at(j, row, HALF_BAND + 1);
        break;
    case DIAGONAL_REPEATED:
        *index_at(j, row, HALF_BAND + 1) = row + base;
        break;
    case REPEATS_APART:
        *index_at(j, row, 2 * HALF_BAND) = *index_at(j, row, 0);
        break;
    default:
        *index_at(j, row, 0) = base - 1;
    }
}

static void spoil_major(job *j, damage kind, int row)
{
    const index_array *major = &j->a.major;
    int64_t *middle = &major->host[j->options.format == FORMAT_COO ? j->blocks.row_ptr[row] : row];
    if (kind == MAJOR_FALLS) {
        *middle = middle[-1] - 1;
    } else if (kind == MAJOR_HUGE) {
        make_huge(middle, major->wide);
    } else if (kind == FIRST_MAJOR_LOW || kind == FIRST_POINTER_HIGH) {
        major->host[0] += kind == FIRST_MAJOR_LOW ? -1 : 1;
    } else {
        major->host[major->count - 1] += kind == LAST_MAJOR_HIGH ? 1 : -1;
    }
}

static int damage_count(int format)
{
    if (format == FORMAT_ELL) {
        return INDEX_BELOW_THE_BASE;
    }
    return format == FORMAT_COO ? FIRST_POINTER_HIGH : DAMAGE_COUNT;
}

// The message is the routine's name, and then the first line of `cause`.
static void expect_cause_in_error(const job *j, const char *cause, rocsparse_error error)
{
    char wanted[200];
    (void)snprintf(wanted, sizeof wanted, "rocsparse_%s: %.*s", routine_name(j->options.routine),
                   (int)strcspn(cause, "\n"), cause);
    if (strcmp(rocsparse_error_get_message(error), wanted) != 0) {
        FAIL("the error says '%s', not '%s'", rocsparse_error_get_message(error), wanted);
    }
}

// The log must name the line, which counts from zero here.
static void expect_analysis_refused(job *j, rocsparse_status status, int line)
{
    index_array_write(&j->a.major);
    index_array_write(&j->a.minor);
    job_prepare(j);
    job_write(j);
    job_configure(j);
    rocsparse_error error = NULL;
    j->arguments.error = &error;
    begin_log();
    const rocsparse_status refusal = job_call(j, STEP_ANALYSIS);
    const char *log = end_log();
    j->arguments.error = NULL;
    defer(release_error, error);
    EXPECT_STATUS(refusal, status);
    char wanted[40];
    (void)snprintf(wanted, sizeof wanted, "analysis: %s %d ",
                   j->options.format == FORMAT_CSC ? "column" : "row", line + j->options.base);
    if (strstr(log, wanted) == NULL) {
        FAIL("the log lacks '%s': %s", wanted, log);
    }
    if (j->options.routine & STAGED) {
        expect_cause_in_error(j, strstr(log, wanted), error);
    }
    EXPECT_STATUS(job_call(j, STEP_COMPUTE), j->options.routine & STAGED
                                                 ? rocsparse_status_invalid_value
                                                 : rocsparse_status_invalid_pointer);
    expect_nothing_computed(j);
}

static int first_bad_line(const job *j, damage kind, int row)
{
    if (kind == FIRST_MAJOR_LOW || kind == FIRST_POINTER_HIGH) {
        return 0;
    }
    if (kind == LAST_MAJOR_HIGH || kind == LAST_POINTER_LOW) {
        return j->blocks.rows - 1;
    }
    return kind < MAJOR_FALLS ? row : row - 1;
}

static int64_t *copy_of(const index_array *indices)
{
    const size_t bytes = indices->count * sizeof *indices->host;
    return memcpy(host_alloc(bytes, 1), indices->host, bytes);
}

// A later row is bad too, in another way. Once mended, the matrix works with the same objects.
static void refuse_then_accept(job *j, damage kind, int row)
{
    int64_t *major = copy_of(&j->a.major);
    int64_t *minor = copy_of(&j->a.minor);
    const int line = first_bad_line(j, kind, row);
    const int later = j->blocks.rows - 1 - HALF_BAND;
    j->blocks.name = damage_names[kind];
    (kind < MAJOR_FALLS ? spoil_indices : spoil_major)(j, kind, row);
    if (line < later - 1) {
        if (kind < MAJOR_FALLS && j->options.format != FORMAT_ELL) {
            spoil_major(j, MAJOR_HUGE, later);
        } else {
            spoil_indices(j, INDEX_PAST_THE_END, later);
        }
    }
    expect_analysis_refused(j, rocsparse_status_invalid_value, line);
    j->a.major.host = major;
    j->a.minor.host = minor;
    index_array_write(&j->a.major);
    index_array_write(&j->a.minor);
    EXPECT_SUCCESS(job_call(j, STEP_ANALYSIS));
    job_run(j);
}

static void broken_structure_is_refused(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(by_size(9, 300), HALF_BAND, HALF_BAND);
    const bool every_format = o.routine == SPTRSV || o.routine == SPILU0;
    int kind = 0;
    int row = 0;
    sweep s = {0};
    (every_format ? cross : mix)(&s, &o.format, format_count(o.routine));
    cross(&s, &kind, DAMAGE_COUNT);
    mix_values(&s, &row, (const int[]){HALF_BAND, a.rows - 1 - HALF_BAND}, 2);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        if (kind < damage_count(o.format)) {
            refuse_then_accept(job_create(&o, &a), kind, row);
        }
    }
}

// The arrays count from the other base. With a full diagonal, some index is then out of range.
static void a_wrong_index_base_is_refused(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(9, 0, 0);
    sweep s = {0};
    cross(&s, &o.base, 2);
    cross_if_large(&s, &o.format, format_count(o.routine));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        job *j = job_create(&o, &a);
        const int shift = o.base == 0 ? 1 : -1;
        for (size_t k = 0; k < j->a.major.count; ++k) {
            j->a.major.host[k] += shift;
        }
        for (size_t k = 0; k < j->a.minor.count; ++k) {
            j->a.minor.host[k] += shift;
        }
        const bool shows_last = j->options.format >= FORMAT_COO && o.base == 0;
        expect_analysis_refused(j, rocsparse_status_invalid_value, shows_last ? a.rows - 1 : 0);
    }
}

// Under a sanitizer, this also shows that the count alone makes nothing read past the arrays.
static void an_entry_count_that_disagrees_is_refused(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(9, HALF_BAND, HALF_BAND);
    int excess = 0;
    sweep s = {0};
    cross_values(&s, &excess, (const int[]){-1, 7}, 2);
    hold(&s, &o.operation, OP_NONE);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        job *j = job_create(&o, &a);
        j->arguments.entries += excess;
        expect_analysis_refused(j, rocsparse_status_invalid_value, a.rows - 1);
    }
}

static void an_analysis_of_another_size_is_refused(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(9, 1, 1);
    const pattern others[] = {band_pattern(10, 1, 1), band_pattern(9, 2, 1)};
    int which = 0;
    sweep s = {0};
    cross(&s, &which, COUNT_OF(others));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const job *analysed = analysed_job(&o, &a);
        job *j = job_create(&o, &others[which]);
        job_prepare(j);
        job_write(j);
        job guest = *j;
        guest.arguments.info = analysed->arguments.info;
        guest.arguments.staged = analysed->arguments.staged;
        job_configure(&guest);
        EXPECT_STATUS(job_call(&guest, STEP_COMPUTE), rocsparse_status_invalid_size);
        expect_nothing_computed(j);
    }
}

// Swaps two blocks' indices, and the places of their values.
static void swap_entries(job *j, size_t first, size_t second)
{
    const int64_t index = j->a.minor.host[first];
    j->a.minor.host[first] = j->a.minor.host[second];
    j->a.minor.host[second] = index;
    const size_t area = (size_t)j->options.block_dim * j->options.block_dim;
    for (size_t *p = j->a.values.positions; p < j->a.values.positions + j->a.values.count; ++p) {
        if (*p / area == first || *p / area == second) {
            *p = (first + second - *p / area) * area + *p % area;
        }
    }
}

static job *job_with_unsorted_rows(const options *o, const pattern *a)
{
    job *j = job_create(o, a);
    const int64_t *indices = j->a.minor.host;
    for (int row = HALF_BAND; row < a->rows - HALF_BAND; ++row) {
        const int k = row % (2 * HALF_BAND);
        swap_entries(j, index_at(j, row, k) - indices, index_at(j, row, 2 * HALF_BAND) - indices);
    }
    index_array_write(&j->a.minor);
    return j;
}

static void only_factorizations_need_sorted_rows(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(by_size(9, 70), HALF_BAND, HALF_BAND);
    sweep s = {0};
    cross(&s, &o.format, format_count(o.routine));
    mix_few_turns(&s, &o);
    while (sweep_next(&s)) {
        job *j = job_with_unsorted_rows(&o, &a);
        if (o.routine & SOLVES) {
            job_analyse(j);
            job_run(j);
        } else {
            expect_analysis_refused(j, rocsparse_status_requires_sorted_storage, HALF_BAND);
        }
    }
}

static void a_repeated_diagonal_is_refused_in_an_unsorted_row(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(9, HALF_BAND, HALF_BAND);
    for (sweep s = few_turns(&o); sweep_next(&s);) {
        job *j = job_create(&o, &a);
        *index_at(j, 4, 0) = 4 + o.base;
        expect_analysis_refused(j, rocsparse_status_invalid_value, 4);
    }
}

static const routine_test tests[] = {
    FOR_EACH(ALL_ROUTINES, broken_structure_is_refused),
    FOR_EACH(ALL_ROUTINES, a_wrong_index_base_is_refused),
    FOR_EACH(CLASSIC, an_entry_count_that_disagrees_is_refused),
    FOR_EACH(WITH_PIVOTS, an_analysis_of_another_size_is_refused),
    FOR_EACH(ALL_ROUTINES, only_factorizations_need_sorted_rows),
    FOR_EACH(CSRSV | SPSV, a_repeated_diagonal_is_refused_in_an_unsorted_row),
};
ROUTINE_TESTS(GROUP_PLAIN, tests)
