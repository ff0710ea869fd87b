#include "classic.h"
#include "sequences.h"

#include <stdio.h>

static void draw(matrix *a, classic *c, family chosen, int least_rows)
{
    *a = (matrix){.type = random_type(), .has_real_diagonal = chosen == CSRIC || chosen == BSRIC};
    a->rows = least_rows + pick(20);
    a->block_dim = chosen >= BSRILU ? 2 + pick(MOST_BLOCK_DIM - 1) : 1;
    a->base = pick(2);
    create_matrix(a);
    *c = (classic){.family = chosen, .a = a};
    c->policy = (cusparseSolvePolicy_t)pick(2);
    c->direction = (cusparseDirection_t)pick(2);
    if (chosen >= BSRSV) {
        c->upper = pick(2);
        c->unit = pick(3) == 0;
        c->op = (cusparseOperation_t)pick(3);
    }
    if (chosen == BSRSM) {
        c->columns = 1 + pick(5);
        c->op_xy = (cusparseOperation_t)pick(2);
        c->padding = pick(3);
    }
    printf("drawn family=%d type=%d rows=%d dim=%d base=%d policy=%d direction=%d upper=%d "
           "unit=%d op=%d columns=%d op_xy=%d\n",
           chosen, a->type, a->rows, a->block_dim, a->base, c->policy, c->direction, c->upper,
           c->unit, c->op, c->columns, c->op_xy);
}

// The first factorization is the real library's, and the others are to be Baton's.
static void open_and_warm(classic *c)
{
    open_classic(c);
    analyse_classic(c);
    trace_pivot(c);
    for (int i = 0; i < 2; i++) {
        compute_classic(c);
        renew_values(c->a);
        renew_vectors(c);
    }
}

void classic_good(void)
{
    matrix a;
    classic c;
    draw(&a, &c, (family)pick(FAMILIES), 1);
    MUST(cusparseSetPointerMode(handle, (cusparsePointerMode_t)pick(2)));
    open_and_warm(&c);
    for (int i = 0; i < 4; i++) {
        const int step = pick(6);
        trace_status("step", step);
        renew_values(&a);
        renew_vectors(&c);
        if (step == 0) {
            renew_pattern(&a);
            analyse_classic(&c);
        } else if (step == 1) {
            switch_stream();
        } else if (step == 2) {
            c.y = c.x;
        } else if (step == 3) {
            begin_graph();
        } else if (step == 4) {
            MUST(cusparseSetMatDiagType(c.descr, (cusparseDiagType_t)pick(2)));
        }
        start_classic(&c);
        if (step == 3) {
            run_graph();
        }
        trace_result(&c);
        trace_pivot(&c);
    }
    close_classic(&c);
}

void classic_bad(void)
{
    matrix a;
    classic c;
    draw(&a, &c, (family)pick(FAMILIES), 2);
    open_and_warm(&c);
    matrix other = a;
    classic spoiled = c;
    spoiled.a = &other;
    const unsigned fault = case_seed / 4 % 6;
    trace_status("fault", (int)fault);
    if (fault == 0) {
        spoiled.policy = CUSPARSE_SOLVE_POLICY_USE_LEVEL;
    } else if (fault == 1) {
        MUST(cusparseSetMatType(c.descr, CUSPARSE_MATRIX_TYPE_SYMMETRIC));
    } else if (fault == 2) {
        other.rows = -1;
    } else if (fault == 3) {
        other.entries = -1;
    } else if (fault == 4) {
        spoiled.ld = 0;
    } else {
        other.block_dim = c.family >= BSRILU ? 0 : 1;
    }
    if (pick(2)) {
        analyse_classic(&spoiled);
    } else {
        start_classic(&spoiled);
    }
    MUST(cusparseSetMatType(c.descr, CUSPARSE_MATRIX_TYPE_GENERAL));
    renew_values(&a);
    renew_vectors(&c);
    analyse_classic(&c);
    compute_classic(&c);
    close_classic(&c);
}

// What follows a zero pivot is compared only in the first computation after an analysis.
void classic_singular(void)
{
    matrix a;
    classic c;
    draw(&a, &c, (family)pick(FAMILIES), 12);
    const int row = 5 + pick(2);
    const int flaw = pick(4);
    trace_status("flaw", flaw);
    if (flaw == 0) { // a gap, in a row that stays sorted
        int entry = find_diagonal(&a, row);
        for (; a.row_of[entry] == row; entry++) {
            a.column_of[entry]++;
        }
        upload_pattern(&a);
        open_classic(&c);
        analyse_classic(&c);
    } else if (flaw == 1 && c.family >= BSRSV) {
        set_diagonal(&a, row, 0, true);
        open_classic(&c);
        analyse_classic(&c);
        compute_classic(&c);
    } else {
        open_and_warm(&c);
        set_diagonal(&a, row, flaw == 2 ? -9 : 0, true);
    }
    trace_pivot(&c);
    start_classic(&c);
    if (flaw == 2) {
        trace_result(&c);
    }
    trace_pivot(&c);
    renew_values(&a);
    start_classic(&c);
    trace_pivot(&c);
    analyse_classic(&c);
    trace_pivot(&c);
    close_classic(&c);
}

// One factorization with boost, between others without.
void classic_boosted(void)
{
    matrix a;
    classic c;
    draw(&a, &c, pick(2) ? CSRILU : BSRILU, 12);
    open_and_warm(&c);
    double tolerance = 1;
    number value = 0;
    set_element(&value, a.type, 0, -5);
    for (int enabled = 1; enabled >= 0; enabled--) {
        renew_values(&a);
        set_diagonal(&a, 5, 0.5, true);
        set_boost(&c, enabled, &tolerance, &value);
        compute_classic(&c);
        trace_pivot(&c);
    }
    close_classic(&c);
}

// The first capture comes too early for Baton, which must still serve the second. That graph's zero
// pivot is reported after a new analysis too.
void factorization_in_graphs(void)
{
    matrix a;
    classic c;
    draw(&a, &c, CSRILU, 12);
    open_classic(&c);
    analyse_classic(&c);
    compute_classic(&c);
    renew_values(&a);
    begin_graph();
    start_classic(&c);
    run_graph();
    renew_values(&a);
    compute_classic(&c);
    begin_graph();
    start_classic(&c);
    hipGraphExec_t factorize = end_graph();
    for (int i = 0; i < 2; i++) {
        renew_values(&a);
        set_diagonal(&a, 5 + i, 0, true);
        if (!replay_old_graph(factorize, "factorization")) {
            start_classic(&c);
        }
        trace_pivot(&c);
        analyse_classic(&c);
        trace_pivot(&c);
    }
    MUST(hipGraphExecDestroy(factorize));
    close_classic(&c);
}
