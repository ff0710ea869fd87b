// Index arrays that describe no matrix are refused by the analysis; unsorted rows can be solved.
#include "support/job.h"
#include "support/shapes.h"

typedef enum {
    INDEX_PAST_THE_END,
    INDEX_HUGE,
    INDEX_REPEATED,
    DIAGONAL_REPEATED,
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
    "index past the end",    "huge index",          "repeated index",   "repeated diagonal",
    "index below the base",  "falling major index", "huge major index", "low first major index",
    "high last major index", "high first pointer",  "low last pointer"};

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

static void expect_analysis_refused(job *j, rocsparse_status status)
{
    index_array_write(&j->a.major);
    index_array_write(&j->a.minor);
    job_prepare(j);
    job_write(j);
    job_configure(j);
    EXPECT_STATUS(job_call(j, STEP_ANALYSIS), status);
    EXPECT_STATUS(job_call(j, STEP_COMPUTE), j->options.routine & STAGED
                                                 ? rocsparse_status_invalid_value
                                                 : rocsparse_status_invalid_pointer);
    expect_nothing_computed(j);
}

static void broken_structure_is_refused(void **state)
{
    options o = options_for(state);
    const pattern a = band_pattern(by_size(9, 600), HALF_BAND, HALF_BAND);
    int kind = 0;
    int row = 0;
    sweep s = {0};
    cross(&s, &o.format, format_count(o.routine));
    cross(&s, &kind, DAMAGE_COUNT);
    cross_values_if_large(&s, &row, (const int[]){HALF_BAND, a.rows - 1 - HALF_BAND}, 2);
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        if (kind < damage_count(o.format)) {
            job *j = job_create(&o, &a);
            j->blocks.name = damage_names[kind];
            (kind < MAJOR_FALLS ? spoil_indices : spoil_major)(j, kind, row);
            expect_analysis_refused(j, rocsparse_status_invalid_value);
        }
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
            expect_analysis_refused(j, rocsparse_status_requires_sorted_storage);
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
        expect_analysis_refused(j, rocsparse_status_invalid_value);
    }
}

static const routine_test tests[] = {
    FOR_EACH(CSRSV | CSRILU0 | BSRIC0 | SPTRSV, broken_structure_is_refused),
    FOR_EACH(CLASSIC | SPSV | SPILDLT0, only_factorizations_need_sorted_rows),
    FOR_EACH(CSRSV | SPSV, a_repeated_diagonal_is_refused_in_an_unsorted_row),
};
ROUTINE_TESTS(GROUP_PLAIN, tests)
