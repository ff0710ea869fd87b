#include "generic.h"
#include "sequences.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>

enum { GENERAL, DIAGONAL };

static void draw(matrix *a, generic *g, int least_rows)
{
    *a = (matrix){.type = random_type(), .block_dim = 1};
    a->rows = pick(4) == 0 ? least_rows : least_rows + pick(MOST_ROWS - least_rows);
    a->base = pick(2);
    a->is_wide = pick(2);
    a->is_coo = pick(4) == 0;
    a->is_unsorted = pick(2);
    create_matrix(a);
    *g = (generic){.a = a};
    g->upper = pick(2);
    g->unit = pick(3) == 0;
    g->op = (cusparseOperation_t)pick(is_complex(a->type) ? 3 : 2);
    if (pick(2)) {
        g->columns = 1 + pick(5);
        g->op_b = (cusparseOperation_t)pick(2);
        g->x.by_rows = pick(2);
        g->y.by_rows = pick(2);
        g->x.padding = pick(3);
        g->y.padding = pick(3);
    }
    MUST(cusparseSetPointerMode(handle, (cusparsePointerMode_t)pick(2)));
    printf("drawn type=%d rows=%d base=%d wide=%d coo=%d unsorted=%d upper=%d unit=%d op=%d "
           "columns=%d op_b=%d by_rows=%d,%d\n",
           a->type, a->rows, a->base, a->is_wide, a->is_coo, a->is_unsorted, g->upper, g->unit,
           g->op, g->columns, g->op_b, g->x.by_rows, g->y.by_rows);
}

// `zero_row` may be -1.
static void *new_diagonal(const matrix *a, int zero_row)
{
    number values[MOST_ROWS];
    for (int row = 0; row < a->rows; row++) {
        values[row] = row == zero_row ? 0 : 6 + random_number();
    }
    void *device = take(sizeof values);
    upload_numbers(device, a->type, values, a->rows);
    return device;
}

static void *new_values(const matrix *a)
{
    matrix other = *a;
    other.values = take(a->entries * bytes_of(a->type));
    renew_values(&other);
    return other.values;
}

// The right-hand side takes the solution's memory, in its own layout if that fits.
static void go_in_place(generic *g)
{
    if (stored_count(&g->x) <= stored_count(&g->y)) {
        g->x.data = g->y.data;
        describe_operand(&g->x, g->type);
    }
}

// cuSPARSE 12.6.3 gives wrong results for some SpSM solves in a graph.
static void solve_in_graph(const generic *g)
{
    const bool captures = g->columns == 0 || is_overlaid;
    const int part = pick(3);
    void *values = part == DIAGONAL ? new_diagonal(g->a, -1) : new_values(g->a);
    if (captures) {
        begin_graph();
    }
    if (part == GENERAL || part == DIAGONAL) {
        update_generic(g, values, part);
    }
    start_solve(g);
    if (captures) {
        run_graph();
    } else {
        trace_status("capture", 0);
    }
    trace_solution(g);
}

static void take_good_step(matrix *a, generic *g)
{
    const int step = pick(9);
    trace_status("step", step);
    renew_operands(g);
    generic asked = *g;
    switch (step) {
    case 0: // the solve must not see these
        renew_values(a);
        break;
    case 1:
        update_generic(g, new_values(a), GENERAL);
        break;
    case 2:
        update_generic(g, new_diagonal(a, -1), DIAGONAL);
        break;
    case 3:
        renew_values(a);
        analyse_generic(g);
        break;
    case 4:
        renew_pattern(a);
        prepare_generic(g);
        break;
    case 5:
        describe_matrix(g);
        switch_stream();
        break;
    case 6:
        go_in_place(g);
        break;
    case 7:
        solve_in_graph(g);
        return;
    default: // the analysis has fixed the operation
        asked.op = (cusparseOperation_t)pick(2);
        solve_generic(&asked);
        return;
    }
    solve_generic(g);
}

void generic_good(void)
{
    matrix a;
    generic g;
    draw(&a, &g, 1);
    open_generic(&g);
    prepare_generic(&g);
    for (int i = 0; i < 6; i++) {
        take_good_step(&a, &g);
    }
    close_generic(&g);
}

// In a copy, whose descriptors are the original's.
static generic with_fault(generic g, operand *spare)
{
    const int fault = pick(7);
    trace_status("fault", fault);
    switch (fault) {
    case 0:
        g.alpha = NULL;
        break;
    case 1:
        g.sparse = NULL;
        break;
    case 2:
        g.alg = 7;
        break;
    case 3:
        g.type = g.type == CUDA_R_64F ? CUDA_R_32F : CUDA_R_64F;
        break;
    case 4:
        g.op = (cusparseOperation_t)7;
        break;
    case 5:
        g.y.vector = NULL;
        g.y.dense = NULL;
        break;
    default:
        *spare = (operand){.data = g.y.data, .rows = g.y.rows - 1, .columns = g.y.columns};
        describe_operand(spare, g.type);
        g.y = *spare;
        break;
    }
    return g;
}

void generic_bad(void)
{
    matrix a;
    generic g;
    operand spare = {0};
    draw(&a, &g, 2);
    open_generic(&g);
    const int stage = pick(3);
    if (stage == 0) {
        start_solve(&g);
        update_generic(&g, a.values, GENERAL);
    }
    size_generic(&g);
    const generic spoiled = with_fault(g, &spare);
    if (stage == 1) {
        analyse_generic(&spoiled);
    }
    prepare_generic(&g);
    if (stage == 2) {
        analyse_generic(&spoiled);
        start_solve(&spoiled);
        update_generic(&g, NULL, GENERAL);
        update_generic(&g, a.values, 7);
    }
    renew_operands(&g);
    solve_generic(&g);
    if (spare.vector != NULL) {
        MUST(cusparseDestroyDnVec(spare.vector));
        MUST(cusparseDestroyDnMat(spare.dense));
    }
    close_generic(&g);
}

void generic_singular(void)
{
    matrix a;
    generic g;
    draw(&a, &g, 12);
    const int row = 5 + pick(2);
    const int flaw = pick(6);
    trace_status("flaw", flaw);
    if (flaw == 0) {
        set_diagonal(&a, row, 0, false);
    } else if (flaw == 1 && !is_complex(a.type)) {
        set_diagonal(&a, row, INFINITY, false);
    } else if (flaw == 2) { // a gap
        a.column_of[find_diagonal(&a, row)] = 0;
        upload_pattern(&a);
    }
    open_generic(&g);
    prepare_generic(&g);
    if (flaw == 3) {
        set_diagonal(&a, row, 0, false);
        update_generic(&g, a.values, GENERAL);
    } else if (flaw == 4) {
        update_generic(&g, new_diagonal(&a, row), DIAGONAL);
    }
    solve_generic(&g);
    if (flaw != 2 || !g.unit) { // which the overlay refuses
        update_generic(&g, new_diagonal(&a, -1), DIAGONAL);
    }
    renew_operands(&g);
    solve_generic(&g);
    close_generic(&g);
}

static void solve_once(const matrix *a)
{
    generic g = {.a = a, .columns = pick(3)};
    open_generic(&g);
    prepare_generic(&g);
    solve_generic(&g);
    close_generic(&g);
}

// Two patterns take turns at one address: 8 solves from 2 plans.
void analysis_for_each_solve(void)
{
    matrix a = {.type = random_type(), .rows = MOST_ROWS, .block_dim = 1, .is_wide = true};
    create_matrix(&a);
    matrix twins[2] = {a, a};
    int *column = &twins[1].column_of[find_diagonal(&a, MOST_ROWS - 1) - 2];
    *column = 0;
    for (int i = 0; i < 8; i++) {
        upload_pattern(&twins[i % 2]);
        renew_values(&a);
        solve_once(&a);
    }
}

// Each of 17 patterns is dropped just before its turn comes again.
void more_patterns_than_the_cache_holds(void)
{
    matrix all[17];
    for (int i = 0; i < 2 * 17; i++) {
        if (i < 17) {
            all[i] = (matrix){.type = CUDA_R_64F, .rows = 20, .block_dim = 1};
            create_matrix(&all[i]);
        }
        solve_once(&all[i % 17]);
    }
}

// The second descriptor gets the first one's plan, while that still has a solve queued.
void plan_passes_to_another_stream(void)
{
    matrix a[2] = {{.type = CUDA_R_64F, .rows = 40, .block_dim = 1}};
    create_matrix(&a[0]);
    a[1] = a[0];
    a[1].values = new_values(&a[0]);
    generic g[2] = {{.a = &a[0]}, {.a = &a[1]}};
    for (int i = 0; i < 2; i++) {
        open_generic(&g[i]);
        size_generic(&g[i]);
    }
    for (int i = 0; i < 2; i++) {
        analyse_generic(&g[i]);
        delay_stream();
        start_solve(&g[i]);
        close_generic(&g[i]);
        leave_stream();
    }
    switch_stream();
    trace_solution(&g[0]);
    trace_solution(&g[1]);
}

// Its lines of the trace are all alike, so their order does not matter.
static void *analyse_and_solve_often(void *argument)
{
    const generic *g = argument;
    for (int i = 0; i < 20; i++) {
        cusparseSpSVDescr_t descr = NULL;
        size_t bytes = 0;
        MUST(cusparseSpSV_createDescr(&descr));
        MUST(cusparseSpSV_bufferSize(handle, g->op, g->alpha, g->sparse, g->x.vector, g->y.vector,
                                     g->type, CUSPARSE_SPSV_ALG_DEFAULT, descr, &bytes));
        MUST(cusparseSpSV_analysis(handle, g->op, g->alpha, g->sparse, g->x.vector, g->y.vector,
                                   g->type, CUSPARSE_SPSV_ALG_DEFAULT, descr, g->buffer));
        generic with_own = *g;
        with_own.descr = descr;
        start_solve(&with_own);
        MUST(cusparseSpSV_destroyDescr(descr));
    }
    return NULL;
}

void threads_share_a_handle(void)
{
    enum { THREADS = 4 };
    matrix a[THREADS];
    generic g[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        a[i] = (matrix){.type = CUDA_R_64F, .rows = 30, .block_dim = 1};
        create_matrix(&a[i]);
        g[i] = (generic){.a = &a[i]};
        open_generic(&g[i]);
        size_generic(&g[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        MUST(pthread_create(&threads[i], NULL, analyse_and_solve_often, &g[i]));
    }
    for (int i = 0; i < THREADS; i++) {
        MUST(pthread_join(threads[i], NULL));
    }
    for (int i = 0; i < THREADS; i++) {
        trace_solution(&g[i]);
        close_generic(&g[i]);
    }
}

// Leaves the capture open.
static void capture_a_solve(matrix *a, generic *g)
{
    *a = (matrix){.type = random_type(), .rows = 20, .block_dim = 1};
    create_matrix(a);
    *g = (generic){.a = a};
    open_generic(g);
    prepare_generic(g);
    begin_graph();
    start_solve(g);
}

void graph_outlives_descriptor(void)
{
    matrix a;
    generic g;
    capture_a_solve(&a, &g);
    close_generic(&g);
    run_graph();
    trace_solution(&g);
}

// The same pattern is analysed again: plainly, by another handle, or after a zero on the diagonal.
void graph_outlives_analysis(void)
{
    matrix a;
    generic g;
    capture_a_solve(&a, &g);
    hipGraphExec_t solve = end_graph();
    cusparseHandle_t first = handle;
    if (case_seed % 3 == 1) {
        MUST(cusparseCreate(&handle));
        switch_stream();
    } else if (case_seed % 3 == 2) {
        set_diagonal(&a, 5, 0, false);
        analyse_generic(&g);
    }
    renew_values(&a);
    analyse_generic(&g);
    if (!replay_old_graph(solve, "solve")) {
        start_solve(&g);
    }
    trace_solution(&g);
    MUST(hipGraphExecDestroy(solve));
    close_generic(&g);
    if (handle != first) {
        MUST(cusparseDestroy(first));
    }
}

// As a finalizer does, whenever it likes.
void descriptor_ends_during_a_capture(void)
{
    matrix a = {.type = random_type(), .rows = 20, .block_dim = 1};
    create_matrix(&a);
    generic g[2] = {{.a = &a}, {.a = &a}};
    for (int i = 0; i < 2; i++) {
        open_generic(&g[i]);
        prepare_generic(&g[i]);
    }
    begin_graph();
    start_solve(&g[0]);
    close_generic(&g[1]);
    run_graph();
    trace_solution(&g[0]);
    close_generic(&g[0]);
}

void descriptor_outlives_handle(void)
{
    matrix a = {.type = random_type(), .rows = 20, .block_dim = 1};
    create_matrix(&a);
    generic g = {.a = &a};
    open_generic(&g);
    prepare_generic(&g);
    MUST(cusparseDestroy(handle));
    MUST(cusparseCreate(&handle));
    switch_stream();
    solve_generic(&g);
    if (pick(2)) {
        prepare_generic(&g);
        solve_generic(&g);
    }
    close_generic(&g);
}
