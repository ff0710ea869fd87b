// How much memory the process could still use before the system ends it.
#pragma once

// In bytes: the least of what Linux could grant without swapping, and of the limits of the
// process's control groups, which containers and batch systems set. /proc and /sys are looked for
// under `root`.
double available_memory(const char *root);
