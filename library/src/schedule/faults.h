// Saying what is wrong with a pattern, in the same words on every back end.
#pragma once

#include "runtime/device.h"

// Returns an analysis's `status`. Where that blames the pattern, logs its first bad row, which
// takes another look at it on the host.
rocsparse_status bt_explain_refusal(const bt_queue *queue, const bt_pattern *pattern,
                                    rocsparse_status status);
