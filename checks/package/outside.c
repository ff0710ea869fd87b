// A user's program, valid as C and as C++. It solves a 3 x 3 system or, where there is no GPU, sees
// that no handle can be made.
#include <hip/hip_runtime.h>
#include <rocsparse/rocsparse.h>

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(call) require((int)(call), #call)

static void require(int error, const char *call)
{
    if (error != 0) {
        fprintf(stderr, "%s gave %d\n", call, error);
        exit(EXIT_FAILURE);
    }
}

typedef struct {
    int row_starts[4];
    int columns[5];
    double values[5];
    double b[3];
    double x[3];
} lower_system;

static void solve(rocsparse_handle handle, lower_system *on_device)
{
    const rocsparse_operation plain = rocsparse_operation_none;
    const rocsparse_solve_policy policy = rocsparse_solve_policy_auto;
    const double one = 1;
    const double *values = on_device->values;
    const int *starts = on_device->row_starts;
    const int *columns = on_device->columns;
    rocsparse_mat_descr lower = NULL;
    rocsparse_mat_info info = NULL;
    size_t bytes = 0;
    void *buffer = NULL;
    REQUIRE(rocsparse_create_mat_descr(&lower));
    REQUIRE(rocsparse_create_mat_info(&info));
    REQUIRE(rocsparse_dcsrsv_buffer_size(handle, plain, 3, 5, lower, values, starts, columns, info,
                                         &bytes));
    REQUIRE(hipMalloc(&buffer, bytes));
    REQUIRE(rocsparse_dcsrsv_analysis(handle, plain, 3, 5, lower, values, starts, columns, info,
                                      rocsparse_analysis_policy_force, policy, buffer));
    REQUIRE(rocsparse_dcsrsv_solve(handle, plain, 3, 5, &one, lower, values, starts, columns, info,
                                   on_device->b, on_device->x, policy, buffer));
    REQUIRE(hipFree(buffer));
    REQUIRE(rocsparse_destroy_mat_info(info));
    REQUIRE(rocsparse_destroy_mat_descr(lower));
}

int main(void)
{
    rocsparse_handle handle = NULL;
    const rocsparse_status created = rocsparse_create_handle(&handle);
    int devices = 0;
    if (hipGetDeviceCount(&devices) != hipSuccess || devices == 0) {
        printf("no GPU: rocsparse_create_handle gave %s\n", rocsparse_get_status_name(created));
        return created == rocsparse_status_success ? EXIT_FAILURE : EXIT_SUCCESS;
    }
    REQUIRE(created);

    lower_system host = {{0, 1, 3, 5}, {0, 0, 1, 1, 2}, {2, 1, 4, 1, 8}, {2, 9, 26}, {0, 0, 0}};
    void *device = NULL;
    REQUIRE(hipMalloc(&device, sizeof host));
    REQUIRE(hipMemcpy(device, &host, sizeof host, hipMemcpyHostToDevice));
    solve(handle, (lower_system *)device);
    REQUIRE(hipMemcpy(&host, device, sizeof host, hipMemcpyDeviceToHost));
    REQUIRE(hipFree(device));
    REQUIRE(rocsparse_destroy_handle(handle));
    printf("x = %g %g %g\n", host.x[0], host.x[1], host.x[2]);
    return host.x[0] == 1 && host.x[1] == 2 && host.x[2] == 3 ? EXIT_SUCCESS : EXIT_FAILURE;
}
