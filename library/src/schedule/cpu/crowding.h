// An OpenMP region ends only when each of its threads has had a core. Where other work holds the
// cores, that takes whole time slices, however little there was to do. Such stalls are tallied for
// the process, and the plain loop stands in while they exceed a small share of the time.
#pragma once

#include <stdbool.h>

bool bt_cores_are_crowded(void);

// Call as a region ends. The times are omp_get_wtime's, of its start and of the end of its work;
// `plain_cost` is what the cost model gives the plain loop.
void bt_crowding_note(double started, double work_ended, double plain_cost);
