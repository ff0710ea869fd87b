// What the planner takes each step to cost, in nanoseconds.
#pragma once

typedef struct {
    double slice_level; // a level of slices, whose hand-off goes through device memory
    double slice_lane;  // each lane on top, with the whole device at work
    double mixed_lane;  // the same among cells, where fewer waves are resident
    double crossing;    // from the end of a cell to the first step of the next
    double step;        // a level in a cell
    double step_lane;   // each lane on top
    double shuffle;     // each doubling of a row's lanes, in slices and cells alike
    double staging;     // before the first cell can start, beyond what slices need
    double cell_lane;   // loading each lane, with the whole device at work
    // For the floor in the schedule report.
    double launch;
    double handoff;   // within a workgroup
    double bandwidth; // in bytes a nanosecond
} bt_costs;

// Fitted to an H100. AMD GPUs use the same figures as estimates: none has been measured.
static inline bt_costs bt_device_costs(void)
{
    const bt_costs costs = {
        .slice_level = 380,
        .slice_lane = 0.065,
        .mixed_lane = 0.3,
        .crossing = 1000,
        .step = 80,
        .step_lane = 0.2,
        .shuffle = 42,
        .staging = 1500,
        .cell_lane = 0.06,
        .launch = 5700,
        .handoff = 40,
        .bandwidth = 3000,
    };
    return costs;
}
