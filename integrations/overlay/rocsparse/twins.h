// Baton's own handles, descriptors and infos, which stand for the real library's during a call.
// Each function replaces the pointer that it is given, and leaves NULL for Baton's checks to name.
#pragma once

#include "api/mat_descr.h"

// The twin has the handle's stream and pointer mode, and the current device.
rocsparse_status bt_swap_handle(const char *caller, rocsparse_handle *handle);

// The twin holds the analyses, and lives until the info is destroyed.
rocsparse_status bt_swap_info(const char *caller, rocsparse_mat_info *info);

// The twin is `copy`: callers change a descriptor between calls, and threads may share one.
rocsparse_status bt_swap_descr(const char *caller, rocsparse_mat_descr *descr,
                               struct _rocsparse_mat_descr *copy);
