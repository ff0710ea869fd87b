// The preconditioner object: create, apply, update. A Krylov method would apply it once in each
// iteration. This matrix's factors drop nothing, so one apply solves the system.
#include "sample.h"

#include <baton/precond.h>

enum { ROWS = 4, ENTRIES = 10 };

static void expect_success(int status)
{
    if (status != BATON_SUCCESS) {
        fprintf(stderr, "%s\n", baton_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    const int row_starts[ROWS + 1] = {0, 2, 5, 8, 10};
    const int columns[ENTRIES] = {0, 1, 0, 1, 2, 1, 2, 3, 2, 3};
    const double values[ENTRIES] = {2, -1, -1, 2, -1, -1, 2, -1, -1, 2};
    const double new_values[ENTRIES] = {3, -1, -1, 3, -1, -1, 3, -1, -1, 3};
    double r[ROWS] = {1, 2, 3, 9};
    need_device();

    // Without `on_host`, a GPU would take the matrix from its own memory, as it does the vectors.
    const baton_matrix a = {
        .rows = ROWS, .row_starts = row_starts, .columns = columns, .values = values, .on_host = 1};
    baton_precond *m = NULL;
    const baton_precond_info *info = NULL;
    expect_success(baton_precond_create(&m, &a, "ordering=natural", NULL));
    expect_success(baton_precond_get_info(m, &info, NULL));
    printf("%s\n", info->summary);

    double *z = device_copy(r, sizeof r);
    expect_success(baton_precond_update(m, new_values, NULL));
    expect_success(baton_precond_apply(m, z, z, NULL));
    CHECK(hipMemcpy(r, z, sizeof r, hipMemcpyDeviceToHost));
    printf("z = %g %g %g %g\n", r[0], r[1], r[2], r[3]);

    expect_success(baton_precond_destroy(m));
    CHECK(hipFree(z));
    return largest_error(r, (double[]){1, 2, 3, 4}, ROWS) < 1e-12 ? EXIT_SUCCESS : EXIT_FAILURE;
}
