// Value types, and scalars that the caller passes by address.
#pragma once

#include "common/status.h"
#include "common/view.h"

// For public functions that a macro defines for X = s, d, c and z. It can name bt_value_##X,
// bt_real_##X and BT_TYPE_OF(X).
#define BT_TYPE_OF(X) BT_TYPE_AT((bt_value_##X *)NULL)
#define BT_TYPE_AT(pointer)                                                                        \
    _Generic(*(pointer),                                                                           \
        float: BT_FLOAT,                                                                           \
        double: BT_DOUBLE,                                                                         \
        rocsparse_float_complex: BT_FLOAT_COMPLEX,                                                 \
        rocsparse_double_complex: BT_DOUBLE_COMPLEX)

typedef float bt_value_s, bt_real_s, bt_real_c;
typedef double bt_value_d, bt_real_d, bt_real_z;
typedef rocsparse_float_complex bt_value_c;
typedef rocsparse_double_complex bt_value_z;

static inline bt_type bt_real_type(bt_type type)
{
    return type == BT_FLOAT || type == BT_FLOAT_COMPLEX ? BT_FLOAT : BT_DOUBLE;
}

// Gives not_implemented for all but the four types that routines compute in.
rocsparse_status bt_type_of_datatype(const char *caller, const char *name, int64_t datatype,
                                     bt_type *type);

// Reads a host scalar now, and leaves a device scalar for when the work runs. NULL reads as zero.
bt_scalar bt_scalar_at(const void *address, bt_type type, rocsparse_pointer_mode mode);

// Element `index` of a host array of the real type that goes with `type`.
void bt_store_real(void *array, bt_type type, int64_t index, double value);

// A scalar whose address is kept, so that each call sees its present value.
typedef struct {
    const void *address;
    bt_type type;
    rocsparse_pointer_mode mode;
} bt_kept_scalar;

static inline bt_scalar bt_scalar_kept(bt_kept_scalar kept)
{
    return bt_scalar_at(kept.address, kept.type, kept.mode);
}
