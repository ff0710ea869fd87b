// Counts complete factors along the elimination tree. Row i of L has an entry for each node on the
// paths from its own entries up to i.
#include "precond/symbolic/symbolic.h"

typedef struct {
    int32_t parent;   // -1: not known yet
    int32_t last_row; // that has an entry in this column
    int32_t entries;  // below the diagonal, so far
    int32_t level;
} column;

static void count_path(column *columns, int32_t row, int32_t first, bt_complete_size *size)
{
    for (int32_t j = first; j < row && columns[j].last_row != row; j = columns[j].parent) {
        column *own = &columns[j];
        own->parent = own->parent < 0 ? row : own->parent;
        own->last_row = row;
        size->products += 2 * (int64_t)own->entries++ + 1;
        size->entries += 2;
        columns[row].level = own->level >= columns[row].level ? own->level + 1 : columns[row].level;
    }
}

rocsparse_status bt_count_complete_factors(bt_arena *arena, const bt_host_pattern *pattern,
                                           const int32_t *order, int64_t most_entries,
                                           bt_complete_size *size)
{
    column *columns = NULL;
    int32_t *places = NULL;
    BT_TRY(
        BT_TAKE_ON_HOST(arena, BT_ARRAY(columns, pattern->rows), BT_ARRAY(places, pattern->rows)));
    for (int32_t k = 0; k < pattern->rows; k++) {
        places[order[k]] = k;
    }
    *size = (bt_complete_size){.entries = pattern->rows};
    for (int32_t row = 0; row < pattern->rows && size->entries <= most_entries; row++) {
        columns[row] = (column){.parent = -1, .last_row = row};
        for (int32_t entry = pattern->starts[order[row]]; entry < pattern->starts[order[row] + 1];
             entry++) {
            count_path(columns, row, places[pattern->columns[entry]], size);
        }
        size->levels = columns[row].level >= size->levels ? columns[row].level + 1 : size->levels;
    }
    return rocsparse_status_success;
}
