// Which kernel a handle's latest call used, for baton_get_last_kernel.
#pragma once

#include "api/pivot_log.h"

// All zero: there has been no call. Atomic, because threads may share a handle.
typedef struct {
    _Atomic(bt_log_link *) log; // of a solve or a factorization, whose record has the answer
    atomic_int kernel;          // of any other routine
} bt_last_call;

void bt_note_recorded_call(bt_last_call *last, const bt_pivot_log *log);
void bt_note_call(bt_last_call *last, bt_kernel_kind kernel);
