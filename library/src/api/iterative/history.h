// What csritilu0 keeps in the caller's buffer: the history of its one step.
#pragma once

#include "precond/residual.h"

enum { BT_HISTORY_BYTES = 256 };

typedef struct {
    rocsparse_int option;
    rocsparse_int steps; // 0 or 1
    bt_factor_norms norms;
} bt_history;

rocsparse_status bt_check_itilu0_alg(const char *caller, rocsparse_itilu0_alg alg);
rocsparse_status bt_check_history_buffer(const char *caller, size_t buffer_size,
                                         const void *buffer);

// Blocks.
rocsparse_status bt_write_history(const bt_queue *queue, void *buffer, bt_history history);
