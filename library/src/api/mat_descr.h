// The classic matrix descriptor, which is also a generic matrix's attributes.
#pragma once

#include "common/status.h"

#include <stdbool.h>

// All zero is the default.
struct _rocsparse_mat_descr {
    rocsparse_index_base base;
    rocsparse_matrix_type type;
    rocsparse_fill_mode fill_mode;
    rocsparse_diag_type diag_type;
    rocsparse_storage_mode storage_mode;
};

// `attribute` must be valid. Every attribute has four bytes.
rocsparse_status bt_set_attribute(const char *caller, rocsparse_mat_descr descr,
                                  rocsparse_spmat_attribute attribute, int32_t value);
void bt_get_attribute(const struct _rocsparse_mat_descr *descr, rocsparse_spmat_attribute attribute,
                      void *value);

// Passes a sorted matrix that is general or, with `or_triangular`, triangular.
rocsparse_status bt_check_matrix_type(const char *caller, const struct _rocsparse_mat_descr *descr,
                                      bool or_triangular);
