// One routine on one problem: its data on the host and the device, its calls, and its checks.
// Everything is freed with the scope.
#pragma once

#include "support/operands.h"
#include "support/reference.h"

typedef struct {
    // Tests may change these between calls: the triangle, diagonal type, operation, mode and stream
    // among the options, and all the numbers.
    options options;
    number *values; // in the order of `scalars`, instance after instance
    number *right_sides;
    number alpha;
    double tolerance;
    double boost_tolerance;
    number boost_value;
    bool has_infinities; // among those, which leaves the reference without bounds

    pattern blocks;
    pattern scalars;
    sparse_operand a;
    dense_operand x;
    dense_operand y;
    void *diagonal; // where ILDLT0 copies D
    struct {
        void *alpha;
        void *tolerance;
        void *boost_tolerance;
        void *boost_value;
    } kept; // the numbers above, where the pointer mode says
    struct buffer {
        void *device;
        size_t bytes;
    } analysis_buffer, compute_buffer;
    arguments arguments;
} job;

// The device gets the pattern, and only NaN for values. The host gets job_randomize's numbers.
job *job_create(const options *o, const pattern *blocks);

// The last step of job_create, for a job whose operands were made in another way. A generic routine
// needs `arguments.matrix` set.
void job_create_arguments(job *j);

// Gives the job a handle of its own until the scope ends. It reads the environment afresh.
void job_new_handle(job *j);

// Diagonally dominant values, with NaN wherever a solve must not look.
void job_randomize(job *j);

// Makes `value` the pivot of a scalar row that has a diagonal entry, with zeros to its left.
void job_plant_pivot(job *j, int instance, int row, number value);

// Brings the handle, the descriptors and the arguments into line with the options.
void job_bind(job *j);
hipStream_t job_stream(const job *j);
void set_attribute(rocsparse_spmat_descr matrix, rocsparse_spmat_attribute which, int value);

// Gives a staged routine a new descriptor, with all inputs that the analysis needs but `omitted`.
void job_new_descriptor(job *j, staged_input omitted);

// All that comes before the analysis: a staged descriptor, and buffers of the sizes asked for.
void job_prepare(job *j);

// The call alone, with its buffer.
rocsparse_status job_call(job *j, step which);

// Prepares, analyses, and checks the structural pivot.
void job_analyse(job *j);

// Writes the numbers to where the library reads them, and poisons the output and the buffer.
void job_write(job *j);

// Passes alpha, the mode, the tolerance and the boost to the routines that keep them.
void job_configure(job *j);
void job_launch(job *j);

// Captures the size query and the compute call, on a stream other than the null stream. The capture
// also fails if they allocate, synchronize or use another stream.
hipGraphExec_t job_capture(job *j);

// Waits for the job's stream. Compares results and pivots with the reference's, and checks that the
// inputs are unchanged. Returns the solution or the factors.
const number *job_check(job *j);

// Fails if anything has been computed since job_write.
void expect_nothing_computed(job *j);

// Writes, configures, launches and checks.
const number *job_run(job *j);

// Creates and analyses.
job *analysed_job(const options *o, const pattern *blocks);

// The same, with a handle of its own that has the present settings.
job *analysed_afresh(const options *o, const pattern *blocks);

// Mirrored so that whatever the triangle and the operation, a solve meets the rows of the given
// pattern's lower triangle.
pattern pattern_for(const options *o, const pattern *blocks);

// Creates, analyses and runs, with pattern_for.
job *run_case(const options *o, const pattern *blocks);

// Asks through each query that the routine has. One for each instance.
void expect_pivots(job *j, const pivot_rows *expected);

// The same for a single instance with one kind of pivot, or with none.
void expect_pivot(job *j, rocsparse_singularity kind, int row);

factor_kind job_factor_kind(const job *j);
