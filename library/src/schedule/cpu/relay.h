// Threads running a schedule's lanes. Every wait of the cpu back end is here; docs/cpu.md says why
// none can last for ever.
#pragma once

#include "schedule/cpu/team.h"

size_t bt_relay_scratch_bytes(int64_t rows);

// Right with any number of threads, whatever was asked for.
void bt_relay_run(const bt_work *work, int64_t job, int threads);
