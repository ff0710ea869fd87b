#include "schedule/cpu/chunks.h"

#include <string.h>

typedef struct {
    uint32_t level; // the lowest that earlier chunks allow
    bool attached;  // it needs a row of the open chunk
} row_needs;

static row_needs needs_of(const bt_cpu_graph *graph, const uint32_t *level_of, uint32_t row,
                          uint32_t open_begin)
{
    row_needs needs = {0, false};
    for (int64_t k = graph->starts[row]; k < graph->ends[row]; k++) {
        const uint32_t needed = graph->needs[k];
        const uint32_t level = needed < open_begin ? level_of[needed] + 1 : 0;
        needs.attached |= needed >= open_begin;
        needs.level = level > needs.level ? level : needs.level;
    }
    return needs;
}

static uint32_t close_chunk(const bt_chunk *chunk, uint32_t level, uint32_t *level_of)
{
    for (uint32_t row = chunk->begin; row < chunk->end; row++) {
        level_of[row] = level;
    }
    return level + 1;
}

// Fills `found` in row order, and `level_of` for every row.
static void find_chunks(const bt_cpu_graph *graph, bt_cut cut, bt_chunk *found, uint32_t *level_of,
                        bt_chunks *chunks)
{
    for (uint32_t row = 0; row < graph->rows;) {
        bt_chunk chunk = {row, row + 1, (float)bt_row_cost(graph, row)};
        uint32_t level = needs_of(graph, level_of, row, row).level;
        for (row++; row < graph->rows && chunk.cost < cut.grain; row++) {
            const row_needs needs = needs_of(graph, level_of, row, chunk.begin);
            const bool belongs = needs.level == level || (needs.level < level && needs.attached);
            if (cut.follow_levels && !belongs) {
                break;
            }
            level = needs.level > level ? needs.level : level;
            chunk.cost += (float)bt_row_cost(graph, row);
        }
        chunk.end = row;
        const int64_t levels = close_chunk(&chunk, level, level_of);
        chunks->levels = levels > chunks->levels ? levels : chunks->levels;
        found[chunks->count++] = chunk;
    }
}

// A counting sort, which moves each level's end back to its start as it fills the level.
static void sort_by_level(const bt_chunk *found, const uint32_t *level_of, bt_chunks *chunks)
{
    memset(chunks->level_starts, 0, (size_t)(chunks->levels + 1) * sizeof *chunks->level_starts);
    for (int64_t k = 0; k < chunks->count; k++) {
        chunks->level_starts[level_of[found[k].begin]]++;
    }
    for (int64_t level = 0; level < chunks->levels; level++) {
        chunks->level_starts[level + 1] += chunks->level_starts[level];
    }
    for (int64_t k = chunks->count - 1; k >= 0; k--) {
        chunks->by_level[--chunks->level_starts[level_of[found[k].begin]]] = found[k];
    }
}

rocsparse_status bt_chunks_cut(const bt_cpu_graph *graph, bt_cut cut, bt_arena *arena,
                               bt_chunks *chunks)
{
    *chunks = (bt_chunks){0};
    bt_chunk *found = NULL;
    uint32_t *level_of = NULL;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(found, graph->rows), BT_ARRAY(level_of, graph->rows)));
    find_chunks(graph, cut, found, level_of, chunks);
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(chunks->by_level, chunks->count),
                           BT_ARRAY(chunks->level_starts, chunks->levels + 1)));
    sort_by_level(found, level_of, chunks);
    return rocsparse_status_success;
}
