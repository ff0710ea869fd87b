#include "api/scalar.h"

#include "api/check.h"

#include <string.h>

rocsparse_status bt_type_of_datatype(const char *caller, const char *name, int64_t datatype,
                                     bt_type *type)
{
    static const rocsparse_datatype datatypes[BT_TYPE_COUNT] = {
        [BT_FLOAT] = rocsparse_datatype_f32_r,
        [BT_DOUBLE] = rocsparse_datatype_f64_r,
        [BT_FLOAT_COMPLEX] = rocsparse_datatype_f32_c,
        [BT_DOUBLE_COMPLEX] = rocsparse_datatype_f64_c,
    };
    for (int candidate = 0; candidate < BT_TYPE_COUNT; candidate++) {
        if (datatypes[candidate] == datatype) {
            *type = (bt_type)candidate;
            return rocsparse_status_success;
        }
    }
    return bt_refuse(rocsparse_status_not_implemented, caller,
                     "%s is not f32_r, f64_r, f32_c or f64_c", name);
}

bt_scalar bt_scalar_at(const void *address, bt_type type, rocsparse_pointer_mode mode)
{
    if (address == NULL || mode == rocsparse_pointer_mode_device) {
        return (bt_scalar){.device = address, .type = type};
    }
    if (bt_real_type(type) == BT_FLOAT) {
        float parts[2] = {0};
        memcpy(parts, address, bt_type_bytes(type));
        return (bt_scalar){.type = type, .real = parts[0], .imag = parts[1]};
    }
    double parts[2] = {0};
    memcpy(parts, address, bt_type_bytes(type));
    return (bt_scalar){.type = type, .real = parts[0], .imag = parts[1]};
}

void bt_store_real(void *array, bt_type type, int64_t index, double value)
{
    if (bt_real_type(type) == BT_FLOAT) {
        ((float *)array)[index] = (float)value;
    } else {
        ((double *)array)[index] = value;
    }
}
