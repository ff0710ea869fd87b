// Square patterns whose index arrays have been copied to the host. All zero is no copy.
#pragma once

#include "runtime/device.h"

int64_t bt_major_count(const bt_pattern *pattern);
size_t bt_major_bytes(const bt_pattern *pattern);
size_t bt_minor_bytes(const bt_pattern *pattern);

// Blocks. Free the copy whatever the status.
rocsparse_status bt_pattern_fetch(const bt_queue *queue, const bt_pattern *pattern,
                                  bt_pattern *copy);
void bt_pattern_free(bt_pattern *copy);
