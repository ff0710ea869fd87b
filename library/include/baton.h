// What Baton adds to the rocSPARSE interface.
#pragma once

#include <rocsparse/rocsparse.h>

// Baton's own version, as "major.minor.patch".
ROCSPARSE_EXPORT const char *baton_get_version(void);

// "cpu", "cuda", "hip" or "emu".
ROCSPARSE_EXPORT const char *baton_get_backend(void);

// The number of levels, and the bytes of device memory, of the info's csrsv or else bsrsv analysis
// for this operation and triangle. Gives invalid_pointer if there is none. Does not block.
ROCSPARSE_EXPORT rocsparse_status baton_get_solve_plan(rocsparse_mat_info info,
                                                       rocsparse_operation trans,
                                                       rocsparse_fill_mode fill_mode,
                                                       int64_t *levels, size_t *plan_bytes);
