// check_matrix_csr. Its temporary memory comes from the handle, so its buffer goes unused.
#include "api/blocking.h"
#include "api/csr_arguments.h"
#include "api/scalar.h"
#include "conversion/inspect.h"

#include <rocsparse/rocsparse.h>

enum { BUFFER_BYTES = 256 }; // callers allocate it, and must not get NULL

// The matrix, and what the caller says of it.
typedef struct {
    const char *caller;
    rocsparse_handle handle;
    bt_pattern pattern;
    bt_values values;
    rocsparse_index_base base;
    rocsparse_matrix_type type;
    rocsparse_fill_mode fill_mode;
    rocsparse_storage_mode storage_mode;
} claim;

static rocsparse_status check_claim(const claim *given)
{
    const char *caller = given->caller;
    BT_TRY(bt_check_handle(caller, given->handle));
    BT_TRY(bt_check_base(caller, "base", given->base));
    BT_TRY(bt_check_enum(caller, "matrix_type", given->type, 0, rocsparse_matrix_type_triangular));
    BT_TRY(bt_check_enum(caller, "fill_mode", given->fill_mode, 0, rocsparse_fill_mode_upper));
    BT_TRY(bt_check_enum(caller, "storage_mode", given->storage_mode, 0,
                         rocsparse_storage_mode_unsorted));
    BT_TRY(bt_check_csr(caller, &bt_plain_names, &given->pattern));
    BT_TRY(bt_check_array(caller, "val", given->values.data, given->pattern.entries));
    return bt_check(given->type == rocsparse_matrix_type_general ||
                        given->pattern.rows == given->pattern.columns,
                    rocsparse_status_invalid_size, caller, "n",
                    "is not m, but matrix_type is not general");
}

static rocsparse_status give_size(const claim *given, size_t *buffer_size)
{
    BT_TRY(check_claim(given));
    BT_TRY(bt_check_pointer(given->caller, "buffer_size", buffer_size));
    *buffer_size = BUFFER_BYTES;
    return rocsparse_status_success;
}

// That of the first bad row. Within a row, the order of bt_finding decides.
static rocsparse_data_status verdict(const claim *given, const bt_findings *found)
{
    const rocsparse_data_status fine = rocsparse_data_status_success;
    const rocsparse_data_status meanings[BT_FINDING_COUNT] = {
        [BT_BAD_POINTER] = rocsparse_data_status_invalid_offset_ptr,
        [BT_COLUMN_OUT_OF_RANGE] = rocsparse_data_status_invalid_index,
        [BT_REPEATED_COLUMN] = rocsparse_data_status_duplicate_entry,
        [BT_INFINITE_VALUE] = rocsparse_data_status_inf,
        [BT_NAN_VALUE] = rocsparse_data_status_nan,
        [BT_OTHER_TRIANGLE] = given->type == rocsparse_matrix_type_general
                                  ? fine
                                  : rocsparse_data_status_invalid_fill,
        [BT_FALLING_COLUMN] = given->storage_mode == rocsparse_storage_mode_unsorted
                                  ? fine
                                  : rocsparse_data_status_invalid_sorting,
        [BT_LACKING_DIAGONAL] = fine,
    };
    rocsparse_data_status result = fine;
    uint32_t first_row = BT_NO_PIVOT;
    for (int kind = 0; kind < BT_FINDING_COUNT; kind++) {
        if (meanings[kind] != fine && found->first_rows[kind] < first_row) {
            result = meanings[kind];
            first_row = found->first_rows[kind];
        }
    }
    return result;
}

static rocsparse_status judge(const claim *given, rocsparse_data_status *data_status,
                              const void *buffer)
{
    const char *caller = given->caller;
    BT_TRY(check_claim(given));
    BT_TRY(bt_check_pointer(caller, "data_status", data_status));
    BT_TRY(bt_check_pointer(caller, "temp_buffer", buffer));
    if (given->pattern.rows == 0) {
        *data_status = rocsparse_data_status_success;
        return rocsparse_status_success;
    }
    bt_inspection inspection = {.pattern = given->pattern,
                                .values = given->values,
                                .upper = given->fill_mode == rocsparse_fill_mode_upper,
                                .any_order =
                                    given->storage_mode == rocsparse_storage_mode_unsorted};
    inspection.pattern.base = (int)given->base;
    bt_arena arena;
    bt_findings found;
    BT_TRY(bt_open_for(caller, given->handle, &arena));
    BT_TRY(bt_close_for(caller, &arena, bt_blame(caller, bt_inspect(&arena, &inspection, &found))));
    *data_status = verdict(given, &found);
    return rocsparse_status_success;
}

#define CLAIM_PARAMETERS(X)                                                                        \
    rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,                  \
        const bt_value_##X *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,       \
        rocsparse_index_base base, rocsparse_matrix_type matrix_type,                              \
        rocsparse_fill_mode fill_mode, rocsparse_storage_mode storage_mode

#define CLAIM(X)                                                                                   \
    (&(claim){__func__, handle, bt_csr_pattern(m, n, nnz, row_ptr, col_ind),                       \
              bt_scalar_values(val, BT_TYPE_OF(X)), base, matrix_type, fill_mode, storage_mode})

#define DEFINE_BUFFER_SIZE(function, X)                                                            \
    rocsparse_status function(CLAIM_PARAMETERS(X), size_t *buffer_size)                            \
    {                                                                                              \
        return give_size(CLAIM(X), buffer_size);                                                   \
    }

#define DEFINE_CHECK(function, X)                                                                  \
    rocsparse_status function(CLAIM_PARAMETERS(X), rocsparse_data_status *data_status,             \
                              void *temp_buffer)                                                   \
    {                                                                                              \
        return judge(CLAIM(X), data_status, temp_buffer);                                          \
    }

DEFINE_BUFFER_SIZE(rocsparse_scheck_matrix_csr_buffer_size, s)
DEFINE_BUFFER_SIZE(rocsparse_dcheck_matrix_csr_buffer_size, d)
DEFINE_BUFFER_SIZE(rocsparse_ccheck_matrix_csr_buffer_size, c)
DEFINE_BUFFER_SIZE(rocsparse_zcheck_matrix_csr_buffer_size, z)
DEFINE_CHECK(rocsparse_scheck_matrix_csr, s)
DEFINE_CHECK(rocsparse_dcheck_matrix_csr, d)
DEFINE_CHECK(rocsparse_ccheck_matrix_csr, c)
DEFINE_CHECK(rocsparse_zcheck_matrix_csr, z)
