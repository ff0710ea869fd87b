// The stand-in's objects, its classic descriptors and bsrmv.
#include "stand_in_objects.h"

#include <hip/hip_runtime_api.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OBJECTS = 256 };

static union {
    object_head head;
    max_align_t alignment;
    char bytes[1024];
} pool[MOST_OBJECTS];
static pthread_mutex_t pool_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_int live_objects, products, generic_solves, foreign_objects;

stand_in_counts stand_in_count(void)
{
    return (stand_in_counts){live_objects, products, generic_solves, foreign_objects};
}

void count_generic_solve(void)
{
    ++generic_solves;
}

rocsparse_status object_create(void *result, object_kind kind, const void *initial, size_t bytes)
{
    object_head *head = NULL;
    pthread_mutex_lock(&pool_lock);
    for (int i = 0; i < MOST_OBJECTS && head == NULL; ++i) {
        if (pool[i].head.kind == 0) {
            head = memcpy(&pool[i], initial, bytes);
            memset(head->filler, 0xff, sizeof head->filler);
            head->kind = kind;
            ++live_objects;
        }
    }
    pthread_mutex_unlock(&pool_lock);
    memcpy(result, (const void *)&head, sizeof(void *));
    return head != NULL ? rocsparse_status_success : rocsparse_status_memory_error;
}

bool object_is(const void *object, object_kind kind)
{
    const bool ours = (uintptr_t)object - (uintptr_t)pool < sizeof pool &&
                      ((const object_head *)object)->kind == kind;
    foreign_objects += !ours && object != NULL;
    return ours;
}

rocsparse_status object_destroy(const void *object, object_kind kind)
{
    REQUIRE(object, kind)
    pthread_mutex_lock(&pool_lock);
    memset((void *)object, 0, sizeof pool[0]);
    --live_objects;
    pthread_mutex_unlock(&pool_lock);
    return rocsparse_status_success;
}

struct _rocsparse_handle {
    object_head head;
    rocsparse_pointer_mode pointer_mode;
    hipStream_t stream;
};

struct _rocsparse_mat_descr {
    object_head head;
    int64_t storage_mode;
    int64_t diag_type;
    int64_t fill_mode;
    int64_t type;
    int64_t index_base;
};

struct _rocsparse_mat_info {
    object_head head;
    bool has_product_analysis;
};

#define DEFINE_LIFE(name, kind)                                                                    \
    rocsparse_status rocsparse_create_##name(rocsparse_##name *object)                             \
    {                                                                                              \
        static const struct _rocsparse_##name defaults;                                            \
        return object_create((void *)object, kind, &defaults, sizeof defaults);                    \
    }                                                                                              \
    rocsparse_status rocsparse_destroy_##name(rocsparse_##name object)                             \
    {                                                                                              \
        return object_destroy(object, kind);                                                       \
    }

DEFINE_LIFE(handle, HANDLE)
DEFINE_LIFE(mat_descr, DESCR)
DEFINE_LIFE(mat_info, INFO)

#define DEFINE_HANDLE_ACCESSORS(type, member)                                                      \
    DEFINE_SETTER(set_##member, rocsparse_handle, HANDLE, type, member)                            \
    rocsparse_status rocsparse_get_##member(rocsparse_handle handle, type(*(member)))              \
    {                                                                                              \
        REQUIRE(handle, HANDLE)                                                                    \
        *(member) = handle->member;                                                                \
        return rocsparse_status_success;                                                           \
    }

DEFINE_HANDLE_ACCESSORS(hipStream_t, stream)
DEFINE_HANDLE_ACCESSORS(rocsparse_pointer_mode, pointer_mode)

#define DEFINE_DESCR_ACCESSORS(type, member)                                                       \
    DEFINE_SETTER(set_mat_##member, rocsparse_mat_descr, DESCR, type, member)                      \
    type rocsparse_get_mat_##member(rocsparse_mat_descr descr)                                     \
    {                                                                                              \
        return (type)(object_is(descr, DESCR) ? descr->member : 0);                                \
    }

DEFINE_DESCR_ACCESSORS(rocsparse_index_base, index_base)
DEFINE_DESCR_ACCESSORS(rocsparse_matrix_type, type)
DEFINE_DESCR_ACCESSORS(rocsparse_fill_mode, fill_mode)
DEFINE_DESCR_ACCESSORS(rocsparse_diag_type, diag_type)
DEFINE_DESCR_ACCESSORS(rocsparse_storage_mode, storage_mode)

rocsparse_status rocsparse_copy_mat_info(rocsparse_mat_info dest, rocsparse_mat_info src)
{
    REQUIRE(dest, INFO)
    REQUIRE(src, INFO)
    *dest = *src;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_get_version(rocsparse_handle handle, int *version)
{
    REQUIRE(handle, HANDLE)
    *version = ROCSPARSE_VERSION_MAJOR * 100000;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_get_git_rev(rocsparse_handle handle, char *rev)
{
    REQUIRE(handle, HANDLE)
    memcpy(rev, "stand-in", sizeof "stand-in");
    return rocsparse_status_success;
}

const char *rocsparse_get_status_name(rocsparse_status status)
{
    static const char numbers[][3] = {"0", "1", "2",  "3",  "4",  "5",  "6", "7",
                                      "8", "9", "10", "11", "12", "13", "14"};
    return status <= rocsparse_status_continue ? numbers[status] : "?";
}

static void *fetch(hipStream_t stream, const void *device, size_t bytes)
{
    void *host = malloc(bytes);
    if (host == NULL ||
        hipMemcpyAsync(host, device, bytes, hipMemcpyDeviceToHost, stream) != hipSuccess ||
        hipStreamSynchronize(stream) != hipSuccess) {
        abort();
    }
    return host;
}

// y = A x for row-major blocks and base zero, which is all that OPM Flow asks for. It is computed
// on the host, in order on the handle's stream.
typedef struct {
    size_t value_bytes;
    size_t rows;
    size_t entries;
    size_t block_dim;
    const void *val;
    const int *row_ptr;
    const int *col_ind;
    const void *x;
    void *y;
} product;

static double load(const product *p, const void *array, size_t i)
{
    return p->value_bytes == sizeof(float) ? ((const float *)array)[i] : ((const double *)array)[i];
}

static rocsparse_status multiply(hipStream_t stream, product p)
{
    const size_t size = p.block_dim;
    const size_t vector_bytes = p.rows * size * p.value_bytes;
    int *starts = fetch(stream, p.row_ptr, (p.rows + 1) * sizeof(int));
    int *columns = fetch(stream, p.col_ind, p.entries * sizeof(int));
    void *values = fetch(stream, p.val, p.entries * size * size * p.value_bytes);
    void *x = fetch(stream, p.x, vector_bytes);
    void *y = fetch(stream, p.y, vector_bytes);
    for (size_t i = 0; i < p.rows * size; ++i) {
        double sum = 0;
        for (size_t k = starts[i / size] * size; k < starts[i / size + 1] * size; ++k) {
            sum += load(&p, values, (k / size * size + i % size) * size + k % size) *
                   load(&p, x, columns[k / size] * size + k % size);
        }
        if (p.value_bytes == sizeof(float)) {
            ((float *)y)[i] = (float)sum;
        } else {
            ((double *)y)[i] = sum;
        }
    }
    const bool stored =
        hipMemcpyAsync(p.y, y, vector_bytes, hipMemcpyHostToDevice, stream) == hipSuccess &&
        hipStreamSynchronize(stream) == hipSuccess;
    free(starts);
    free(columns);
    free(values);
    free(x);
    free(y);
    ++products;
    return stored ? rocsparse_status_success : rocsparse_status_internal_error;
}

#define BSRMV_HEAD                                                                                 \
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, int mb, int nb,   \
        int nnzb
#define BSRMV_MATRIX(T)                                                                            \
    rocsparse_mat_descr descr, const T *val, const int *row_ptr, const int *col_ind,               \
        int block_dim, rocsparse_mat_info info

#define DEFINE_BSRMV(X, T)                                                                         \
    rocsparse_status rocsparse_##X##bsrmv_analysis(BSRMV_HEAD, BSRMV_MATRIX(T))                    \
    {                                                                                              \
        REQUIRE(handle, HANDLE)                                                                    \
        REQUIRE(descr, DESCR)                                                                      \
        REQUIRE(info, INFO)                                                                        \
        info->has_product_analysis = dir == rocsparse_direction_row &&                             \
                                     trans == rocsparse_operation_none && mb == nb && nnzb > 0 &&  \
                                     val && row_ptr && col_ind && block_dim > 0;                   \
        return rocsparse_status_success;                                                           \
    }                                                                                              \
    rocsparse_status rocsparse_##X##bsrmv(BSRMV_HEAD, const T *alpha, BSRMV_MATRIX(T), const T *x, \
                                          const T *beta, T(*y))                                    \
    {                                                                                              \
        REQUIRE(handle, HANDLE)                                                                    \
        REQUIRE(descr, DESCR)                                                                      \
        REQUIRE(info, INFO)                                                                        \
        if (!info->has_product_analysis || dir != rocsparse_direction_row ||                       \
            trans != rocsparse_operation_none || mb != nb || *alpha != 1 || *beta != 0) {          \
            return rocsparse_status_not_implemented;                                               \
        }                                                                                          \
        return multiply(handle->stream,                                                            \
                        (product){sizeof(T), mb, nnzb, block_dim, val, row_ptr, col_ind, x, y});   \
    }

DEFINE_BSRMV(s, float)
DEFINE_BSRMV(d, double)
