// Streams of the back ends that run on the host.
#pragma once

#include "common/status.h"

#include <stddef.h>

BT_BEGIN_C

typedef void bt_operation(const void *arguments);

// Runs the operation at once or, while the stream is captured, records it with a copy of its
// arguments. Only recording allocates.
rocsparse_status bt_submit(hipStream_t stream, bt_operation *operation, const void *arguments,
                           size_t bytes);

BT_END_C
