// The choices that a user can make for the library. The environment gives their defaults.
#pragma once

#include "runtime/costs.h"

BT_BEGIN_C

typedef enum { BT_HANDOFF_VALUE, BT_HANDOFF_FLAG, BT_HANDOFF_FENCE } bt_handoff;

// Bands are cells with one row range, and tiles are cells with several.
typedef enum { BT_PLAN_AUTO, BT_PLAN_SLICES, BT_PLAN_BANDS, BT_PLAN_TILES } bt_plan_choice;

typedef enum { BT_CLUSTER_AUTO, BT_CLUSTER_OFF, BT_CLUSTER_ON } bt_cluster_choice;
typedef enum { BT_THREADS_AUTO, BT_THREADS_OFF, BT_THREADS_ON } bt_thread_choice;

typedef struct {
    bt_handoff handoff;        // BATON_HANDOFF
    bt_plan_choice plan;       // BATON_PLAN
    bt_cluster_choice cluster; // BATON_CLUSTER
    bt_thread_choice threads;  // BATON_CPU_SCHEDULE
    bt_costs costs;            // the architecture's, with the changes of BATON_COSTS
} bt_options;

// Sets all but `threads`. Gives invalid_value, and names the variable, for a bad setting.
rocsparse_status bt_read_options(const char *architecture, bt_options *options);

// Apart from the rest because it is documented to be read by each analysis, and only on cpu.
rocsparse_status bt_read_thread_option(bt_options *options);

BT_END_C
