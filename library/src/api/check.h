// Argument checks. `caller` is the public function's name, and `name` the argument's.
#pragma once

#include "common/status.h"

#include <stdbool.h>

// bt_fail with the caller's name in front.
rocsparse_status bt_refuse(rocsparse_status status, const char *caller, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Returns `status`. Names the caller after a failure in the layers below, which know only its
// cause.
rocsparse_status bt_blame(const char *caller, rocsparse_status status);

// Returns `status`. After a failure, gives the caller an error object with the thread's last cause,
// if `error` is not NULL.
rocsparse_status bt_return_error(rocsparse_error *error, rocsparse_status status);

static inline rocsparse_status bt_check(bool holds, rocsparse_status otherwise, const char *caller,
                                        const char *name, const char *fault)
{
    if (holds) {
        return rocsparse_status_success;
    }
    (void)bt_refuse(otherwise, caller, "%s %s", name, fault);
    return otherwise;
}

static inline rocsparse_status bt_check_handle(const char *caller, rocsparse_handle handle)
{
    return bt_check(handle != NULL, rocsparse_status_invalid_handle, caller, "handle", "is NULL");
}

static inline rocsparse_status bt_check_pointer(const char *caller, const char *name,
                                                const void *pointer)
{
    return bt_check(pointer != NULL, rocsparse_status_invalid_pointer, caller, name, "is NULL");
}

// An empty array may be NULL.
static inline rocsparse_status bt_check_array(const char *caller, const char *name,
                                              const void *array, int64_t length)
{
    return length > 0 ? bt_check_pointer(caller, name, array) : rocsparse_status_success;
}

static inline rocsparse_status bt_check_size(const char *caller, const char *name, int64_t size)
{
    return bt_check(size >= 0, rocsparse_status_invalid_size, caller, name, "is negative");
}

static inline rocsparse_status bt_check_block_dim(const char *caller, int64_t block_dim)
{
    return bt_check(block_dim > 0 && block_dim <= INT32_MAX, rocsparse_status_invalid_size, caller,
                    "block_dim", "is not between 1 and 2^31 - 1");
}

static inline rocsparse_status bt_check_allocation(const char *caller, void *memory)
{
    return bt_check(memory != NULL, rocsparse_status_memory_error, caller, "the host",
                    "is out of memory");
}

// For enums without gaps.
static inline rocsparse_status bt_check_enum(const char *caller, const char *name, int64_t value,
                                             int first, int last)
{
    return bt_check(value >= first && value <= last, rocsparse_status_invalid_value, caller, name,
                    "is not one of its enum's values");
}

static inline rocsparse_status bt_check_operation(const char *caller, const char *name,
                                                  rocsparse_operation operation)
{
    return bt_check_enum(caller, name, operation, rocsparse_operation_none,
                         rocsparse_operation_conjugate_transpose);
}

static inline rocsparse_status bt_check_direction(const char *caller, rocsparse_direction dir)
{
    return bt_check_enum(caller, "dir", dir, rocsparse_direction_row, rocsparse_direction_column);
}

static inline rocsparse_status bt_check_base(const char *caller, const char *name,
                                             rocsparse_index_base base)
{
    return bt_check_enum(caller, name, base, rocsparse_index_base_zero, rocsparse_index_base_one);
}

// Passes every enumerator, the types that no routine computes in too.
rocsparse_status bt_check_datatype(const char *caller, const char *name, int64_t datatype);

// Returns from a public function if the argument is NULL.
#define BT_NEED(argument) BT_TRY(bt_check_pointer(__func__, #argument, (const void *)(argument)))
