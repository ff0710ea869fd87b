// What the conversion calls share.
#pragma once

#include "api/csr_arguments.h"
#include "conversion/convert.h"

rocsparse_status bt_start_conversion(const char *caller, rocsparse_handle handle,
                                     bt_conversion_kind kind, const bt_conversion *conversion);

// Ends a conversion that has nothing to write.
rocsparse_status bt_skip_conversion(rocsparse_handle handle);

// The pointers of `rows` empty rows. Takes NULL.
rocsparse_status bt_write_empty_rows(const char *caller, rocsparse_handle handle, int32_t *pointers,
                                     int64_t rows, int base);

// The entry count that the last row pointer gives. Blocks.
rocsparse_status bt_read_entry_count(const char *caller, rocsparse_handle handle,
                                     const void *pointers, int64_t rows, int base,
                                     int64_t *entries);

// For calls that are not told the entry count. Blocks only if the array is NULL, to see
// whether it may be.
rocsparse_status bt_check_uncounted_array(const char *caller, rocsparse_handle handle,
                                          const bt_pattern *pattern, const char *name,
                                          const void *array);
