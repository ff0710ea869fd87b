// Square patterns whose index arrays have been copied to the host. All zero is no copy.
#pragma once

#include "runtime/device.h"

// Blocks. Free the copy whatever the status.
rocsparse_status bt_pattern_fetch(const bt_queue *queue, const bt_pattern *pattern,
                                  bt_pattern *copy);
bool bt_patterns_equal(const bt_pattern *one, const bt_pattern *another);
void bt_pattern_free(bt_pattern *copy);
