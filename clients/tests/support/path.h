// Taking a call down the path of one kernel.
#pragma once

#include "support/job.h"
#include "support/last_kernel.h"

// Until the scope ends, new handles choose this kernel for every call that it can take, whatever
// the device, the size of the problem and the settings of the run. The run's hand-off stays if the
// kernel has it. Skips the test if the kernel is another back end's.
void ask_for_kernel(const char *kernel);

// Asks for the kernel, and then does as run_case does, on a handle of its own. Expects that kernel.
job *run_on_kernel(const char *kernel, const options *o, const pattern *blocks);

bool has_clusters(void);
