// Predicts the time of each way to run a solve, from the widths of its levels and a table of costs,
// and picks the shortest. Nothing is timed, so a matrix always gets the same plan.
#pragma once

#include "analysis/gpu/flow_layout.h"
#include "analysis/gpu/forecast.h"

typedef struct {
    uint64_t lanes;
    uint64_t most_lanes; // of one row
} bt_tally;

typedef struct {
    int32_t first_slice;
    int32_t has_long_row; // one whose entries one wave cannot hold at once
} bt_level_head;

typedef struct {
    int64_t rows;
    int64_t levels;
    int ranges;
    const bt_tally *tallies;    // levels x ranges
    const bt_level_head *heads; // levels + 1
    bool is_flow;
} bt_profile;

// Where one level of one range lies among the cells.
typedef struct {
    int32_t first_lane; // -1: in no cell
    uint16_t depth;     // levels before it in the cell
    uint8_t barriers;   // likewise
    uint8_t most_lanes;
} bt_seating;

typedef struct {
    int merge_log2; // a cell's range is this many of the profile's, as a log2
    int ranges;
    bt_seating *seatings; // levels x ranges
    bt_task *tasks;
    int32_t task_count; // 0: slices alone are best
    int64_t lanes;
    int32_t largest;
} bt_schedule;

// Adds its predictions to a forecast that has none.
rocsparse_status bt_schedule_create(const bt_device *device, const bt_profile *profile,
                                    bt_schedule *schedule, bt_forecast *forecast);
void bt_schedule_free(bt_schedule *schedule);

enum { BT_MOST_RANGES = 64 };
