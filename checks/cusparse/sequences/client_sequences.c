// The calls of four libraries, in their order and with their oddities, as read in their sources.
#include "classic.h"
#include "generic.h"
#include "sequences.h"

#include <math.h>

static matrix client_matrix(int block_dim)
{
    matrix a = {.type = CUDA_R_64F, .block_dim = block_dim, .has_real_diagonal = true};
    a.rows = 20 + pick(MOST_ROWS - 20);
    create_matrix(&a);
    return a;
}

static void factorize_once(const matrix *a, family chosen, bool asks_for_pivots)
{
    classic c = {.family = chosen, .a = a, .policy = CUSPARSE_SOLVE_POLICY_USE_LEVEL};
    open_classic(&c);
    analyse_classic(&c);
    if (asks_for_pivots) {
        trace_pivot(&c);
    }
    start_classic(&c);
    if (asks_for_pivots) {
        trace_pivot(&c);
    }
    close_classic(&c); // while its work is queued
    trace_array("factors", a->values, a->type, value_count(a));
}

// Analyses before there are values, shares a buffer, and later only updates.
void petsc(void)
{
    const bool cholesky = pick(2);
    const matrix a = client_matrix(1);
    MUST(hipMemsetAsync(a.values, 0, a.entries * sizeof(double), stream));
    classic factor = {
        .family = cholesky ? CSRIC : CSRILU, .a = &a, .policy = CUSPARSE_SOLVE_POLICY_USE_LEVEL};
    generic sweeps[2] = {
        {.a = &a, .unit = !cholesky},
        {.a = &a, .upper = !cholesky, .op = (cusparseOperation_t)cholesky},
    };
    open_classic(&factor);
    for (int i = 0; i < 2; i++) {
        open_generic(&sweeps[i]);
        size_generic(&sweeps[i]);
    }
    factor.buffer = sweeps[0].buffer = take(sweeps[0].buffer_bytes + factor.buffer_bytes);
    analyse_classic(&factor);
    for (int step = 0; step < 3; step++) {
        renew_values(&a);
        compute_classic(&factor);
        for (int i = 0; i < 2; i++) {
            (void)(step == 0 ? analyse_generic(&sweeps[i])
                             : update_generic(&sweeps[i], a.values, 0));
        }
        for (int iteration = 0; iteration < 2; iteration++) {
            MUST(cusparseDnVecSetValues(sweeps[0].x.vector, random_array(a.type, a.rows)));
            MUST(cusparseDnVecSetValues(sweeps[1].x.vector, sweeps[0].y.data));
            start_solve(&sweeps[0]);
            solve_generic(&sweeps[1]);
        }
    }
    close_classic(&factor);
    close_generic(&sweeps[0]);
    close_generic(&sweeps[1]);
    trace_status("destroy", cusparseSpSV_destroyDescr(NULL));
    trace_status("destroy", cusparseDestroyCsrilu02Info(NULL));
}

// Sets up ILU twice. Smooths with a whole unsorted matrix, and makes descriptors for each solve.
void hypre(void)
{
    matrix a = client_matrix(1);
    for (int setup = 0; setup < 2; setup++) {
        renew_values(&a);
        factorize_once(&a, CSRILU, true);
    }
    a.is_unsorted = true;
    renew_pattern(&a);
    set_diagonal(&a, 7, INFINITY, false);
    generic sweeps[2] = {{.a = &a}, {.a = &a, .upper = true}};
    for (int i = 0; i < 6; i++) {
        generic *sweep = &sweeps[i % 2];
        if (i < 2) {
            open_generic(sweep);
            prepare_generic(sweep);
        }
        describe_matrix(sweep);
        renew_operands(sweep);
        solve_generic(sweep);
    }
    close_generic(&sweeps[0]);
    close_generic(&sweeps[1]);
}

// Three infos and one buffer, all analysed before the first factorization.
void opm(void)
{
    const matrix a = client_matrix(3);
    classic parts[3] = {{.family = BSRILU},
                        {.family = BSRSV, .unit = true},
                        {.family = BSRSV}}; // the size for U is asked with L's fill mode
    int bytes = 0;
    for (int i = 0; i < 3; i++) {
        parts[i].a = &a;
        parts[i].policy = CUSPARSE_SOLVE_POLICY_USE_LEVEL;
        open_classic(&parts[i]);
        MUST(parts[i].buffer_bytes == 0);
        bytes = parts[i].buffer_bytes > bytes ? parts[i].buffer_bytes : bytes;
    }
    MUST(cusparseSetMatFillMode(parts[2].descr, CUSPARSE_FILL_MODE_UPPER));
    parts[0].buffer = parts[1].buffer = parts[2].buffer = take(bytes);
    for (int i = 0; i < 3; i++) {
        analyse_classic(&parts[i]);
    }
    for (int step = 0; step < 3; step++) {
        renew_values(&a);
        start_classic(&parts[0]);
        trace_pivot(&parts[0]);
        for (int iteration = 0; iteration < 2; iteration++) {
            renew_vectors(&parts[1]);
            parts[2].x = parts[1].y;
            start_classic(&parts[1]);
            compute_classic(&parts[2]);
        }
    }
    for (int i = 0; i < 3; i++) {
        close_classic(&parts[i]);
    }
}

// SpSM by rows, analysed with invented addresses and another leading dimension.
void ginkgo(void)
{
    const matrix a = client_matrix(1);
    factorize_once(&a, pick(2) ? CSRILU : CSRIC, false);
    generic g = {.a = &a, .columns = 1 + pick(3), .x.by_rows = true, .y.by_rows = true};
    open_generic(&g);
    g.x.padding = g.y.padding = a.rows - g.columns;
    g.x.data = (void *)0xDEAD0;
    g.y.data = (void *)0xDEAF0;
    describe_operand(&g.x, a.type);
    describe_operand(&g.y, a.type);
    prepare_generic(&g);
    for (int i = 0; i < 3; i++) {
        g.x.padding = g.y.padding = i;
        renew_operands(&g);
        solve_generic(&g);
    }
    close_generic(&g);
}
