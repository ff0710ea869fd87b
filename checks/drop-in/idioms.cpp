// What programs written for a HIP compiler take for granted. Like them, this one includes almost
// nothing. Without a GPU it checks only what the host computes.
#include <hip/hip_complex.h>
#include <rocsparse/rocsparse.h>
#include <vector>

#if !defined(ROCSPARSE_WITH_DIAGONAL_SOLVE) || HIP_VERSION < 60000000
#error "programs would choose older calls"
#endif

#define REQUIRE(condition) require(condition, #condition)
#define CALL(call) require((call) == 0, #call)

using complex = rocsparse_double_complex;

static_assert(std::is_trivial<complex>::value && std::is_standard_layout<complex>::value,
              "as in C");
static_assert(sizeof(complex) == 16 && alignof(complex) == 8, "as in C");
static_assert(complex(1, 2) * complex(3, -1) == complex(5, 5), "usable in constants");

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "idioms: failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

template <typename T>
__host__ __device__ __forceinline__ T twice(T value)
{
    return value + value;
}

static void check_rocsparse_complex()
{
    complex z = {3, 4};
    REQUIRE(z.x == 3 && std::real(z) == 3 && std::imag(z) == 4 && std::abs(z) == 5);
    REQUIRE(std::conj(z) == complex(3, -4) && -z == complex(-3, -4) && twice(z) == complex(6, 8));
    REQUIRE(2 * z - 1.0 == complex(5, 8) && 25.0 / z == std::conj(z) && z != 3 && 3 != z);
    REQUIRE(z / complex(0, 2) == complex(2, -1.5) && z / 2 == complex(1.5, 2));
    REQUIRE(complex(1e300, 1e300) / complex(1e300, 0) == complex(1, 1));
    REQUIRE(std::fma(z, z, static_cast<complex>(7)) == complex(0, 24));
    z += 1;
    z *= complex(0, 1);
    z -= std::complex<double>(0, 2);
    z /= 2;
    const std::complex<double> standard = z;
    const rocsparse_float_complex narrow = z;
    REQUIRE(standard == std::complex<double>(-2, 1) && standard * z == complex(3, -4));
    REQUIRE(narrow * 2.0 == rocsparse_float_complex(-4, 2));
    std::stringstream text;
    text << z;
    complex read = 0;
    text >> read;
    REQUIRE(text.str() == "(-2,1)" && read == z);
}

static void check_hip_complex()
{
    hipDoubleComplex z = make_hipDoubleComplex(3, 4);
    REQUIRE(hipCabs(z) == 5 && hipCreal(z) == 3 && hipCimag(hipConj(z)) == -4);
    REQUIRE(hipCmul(z, z) == make_hipDoubleComplex(-7, 24) && hipCdiv(z * z, z) == z);
    z -= 1;
    z *= make_hipDoubleComplex(0, 1);
    REQUIRE(-z / 2.0 == make_hipDoubleComplex(2, -1) && z != 2.0 + z);
    REQUIRE(hipCaddf(hipComplexDoubleToFloat(z), make_hipComplex(4, 0)) == make_hipComplex(0, 2));
}

static void check_standard_names()
{
    const size_t large = 5;
    const auto start = std::chrono::steady_clock::now();
    REQUIRE(max(large, size_t{3}) == 5 && min(large, 7) == 5 && max(1, 2.5) == 2.5);
    REQUIRE(fabs(cos(0.0F)) == 1 && strlen("hip") == 3 &&
            std::chrono::steady_clock::now() >= start);
    using namespace std;
    REQUIRE(&max(large, large) == &large); // std's, which gives a reference
}

template <typename T>
static T *on_device(const std::vector<T> &host)
{
    T *device = nullptr;
    CALL(hipMalloc(&device, sizeof(T) * host.size()));
    CALL(hipMemcpy(device, host.data(), sizeof(T) * host.size(), hipMemcpyHostToDevice));
    return device;
}

// [2 0; i 1+i] y = 2i [1; 1+i]
static void check_solve()
{
    hipDeviceProp_t device;
    CALL(hipGetDeviceProperties(&device, 0));
    REQUIRE(device.gcnArchName[0] != '\0' && device.clockRate >= 0);
    int *starts = on_device<int>({0, 1, 3});
    int *columns = on_device<int>({0, 0, 1});
    complex *values = on_device<complex>({2, {0, 1}, {1, 1}});
    complex *x = on_device<complex>({1, {1, 1}});
    complex *y = nullptr;
    CALL(hipMallocManaged(&y, 2 * sizeof *y));
    CALL(hipMemPrefetchAsync(y, 2 * sizeof *y, 0));
    const complex alpha(0, 2);
    const auto plain = rocsparse_operation::rocsparse_operation_none;
    rocsparse_handle handle{};
    rocsparse_mat_descr descr{};
    rocsparse_mat_info info{};
    size_t bytes = 0;
    char *buffer = nullptr;
    CALL(rocsparse_create_handle(&handle));
    CALL(rocsparse_create_mat_descr(&descr));
    CALL(rocsparse_create_mat_info(&info));
    CALL(rocsparse_zcsrsv_buffer_size(handle, plain, 2, 3, descr, values, starts, columns, info,
                                      &bytes));
    CALL(hipMalloc(&buffer, max(bytes, 1)));
    CALL(rocsparse_zcsrsv_analysis(handle, plain, 2, 3, descr, values, starts, columns, info,
                                   rocsparse_analysis_policy_reuse, rocsparse_solve_policy_auto,
                                   buffer));
    CALL(rocsparse_zcsrsv_solve(handle, plain, 2, 3, &alpha, descr, values, starts, columns, info,
                                x, y, rocsparse_solve_policy_auto, buffer));
    CALL(hipDeviceSynchronize());
    REQUIRE(std::abs(y[0] - complex(0, 1)) + std::abs(y[1] - complex(0.5, 1.5)) < 1e-14);
    CALL(rocsparse_destroy_mat_info(info));
    CALL(rocsparse_destroy_mat_descr(descr));
    CALL(rocsparse_destroy_handle(handle));
    for (void *memory : std::vector<void *>{starts, columns, values, x, y, buffer}) {
        CALL(hipFree(memory));
    }
    CALL(hipDeviceReset());
}

int main()
{
    check_rocsparse_complex();
    check_hip_complex();
    check_standard_names();
    int devices = 0;
    if (hipGetDeviceCount(&devices) != hipSuccess || devices == 0) {
        printf("a program written for HIP compiles; there is no GPU to run its solve\n");
        return EXIT_SUCCESS;
    }
    check_solve();
    printf("a program written for HIP compiles and solves\n");
    return EXIT_SUCCESS;
}
