// The levels of a plan's graph, their slack, and a critical path.
#pragma once

#include "level2/report.h"

// As in baton_report.
typedef struct {
    int64_t *widths;
    int64_t *critical_widths;
    double *mean_slack;
    int64_t *critical_path;
} bt_level_table;

// Blocks. Free the table whatever the status.
rocsparse_status bt_level_table_create(const bt_queue *queue, const bt_plan *plan,
                                       bt_level_table *table);
void bt_level_table_free(bt_level_table *table);
