#include "analysis/gpu/borders.h"

#include "analysis/gpu/parts.h"

// With more triangles to an edge, their list would dwarf the matrix.
enum { MOST_TRIANGLES = 64 };

static bool may_serve(const bt_factor_analysis *rows, const bt_plan_facts *facts)
{
    const bool mirrored = facts->entries == facts->rows + 2 * facts->dependencies;
    return rows->tile_side > 1 && rows->tile_side <= BT_LARGEST_BORDER_BLOCK &&
           facts->missing_diagonal == BT_NO_PIVOT && facts->entries < INT32_MAX &&
           (rows->hermitian || mirrored);
}

static rocsparse_status seat(const bt_queue *queue, bt_border_analysis *work, bt_workspace *space,
                             bt_factor_plan *plan)
{
    const int64_t rows = plan->facts.rows;
    bt_slices *slices = &work->layout.slices;
    space->order.factor_rows = work->parted_rows;
    work->order = space->order;
    BT_TRY(bt_launch_over(queue, bt_key_borders_kernel(), rows, work));
    BT_TRY(bt_cut_slices(queue, space, plan->facts.levels, slices, &plan->border_memory.slices));
    BT_TRY(bt_stagger_parts(queue, &space->order, &plan->facts, *slices));
    BT_TRY(bt_launch_over(queue, bt_place_borders_kernel(), rows, work));
    BT_TRY(bt_exclusive_sum(queue, space->sort, work->order.sums, rows));
    return bt_launch_over(queue, bt_describe_borders_kernel(), rows, work);
}

static rocsparse_status link(const bt_queue *queue, bt_border_analysis *work, bt_sort_space sums,
                             bt_factor_plan *plan)
{
    const int64_t threads = work->layout.slices.count * queue->device.wave_size;
    int64_t *last_start = work->triangle_starts + work->edges;
    bt_border_findings findings;
    int64_t triangles = 0;
    BT_TRY(bt_fill_bytes(queue, work->findings, 0, sizeof findings));
    BT_TRY(bt_fill_bytes(queue, last_start, 0, sizeof *last_start));
    BT_TRY(bt_launch_over(queue, bt_seat_diagonals_kernel(), threads, work));
    BT_TRY(bt_launch_over(queue, bt_describe_edges_kernel(), threads, work));
    BT_TRY(bt_exclusive_sum(queue, sums, work->triangle_starts, (int64_t)work->edges + 1));
    BT_TRY(bt_copy_to_host(queue, &triangles, last_start, sizeof triangles));
    BT_TRY(bt_copy_to_host(queue, &findings, work->findings, sizeof findings));
    if (findings.lacks_mirror || triangles > INT32_MAX ||
        triangles > MOST_TRIANGLES * (int64_t)work->edges) {
        return rocsparse_status_success;
    }
    work->layout.shares_edges = findings.shares_edges;
    work->layout.uses_board = findings.uses_board;
    BT_TRY(
        BT_ALLOCATE(&plan->border_memory.triangles, BT_ARRAY(work->layout.triangles, triangles)));
    BT_TRY(bt_launch_over(queue, bt_list_triangles_kernel(), threads, work));
    plan->borders = work->layout;
    return bt_synchronize(queue);
}

static rocsparse_status build(const bt_queue *queue, bt_border_analysis *work, bt_workspace *space,
                              bt_allocation *temporary, bt_factor_plan *plan)
{
    const int64_t rows = plan->facts.rows;
    const int64_t edges = work->edges;
    bt_sort_space sums = {0};
    BT_TRY(bt_sort_space_bytes(edges + 1, &sums.bytes));
    BT_TRY(BT_ALLOCATE(temporary, BT_ARRAY(work->parted_rows, rows), BT_ARRAY(work->slot_of, rows),
                       BT_ARRAY(work->thread_of, rows), BT_ARRAY(work->triangle_starts, edges + 1),
                       BT_ARRAY(work->findings, 1), {(void *)&sums.memory, sums.bytes}));
    BT_TRY(BT_ALLOCATE(&plan->border_memory.edges, BT_ARRAY(work->layout.borders, rows),
                       BT_ARRAY(work->layout.edges, edges + 1)));
    BT_TRY(seat(queue, work, space, plan));
    return link(queue, work, sums, plan);
}

rocsparse_status bt_plan_borders(const bt_queue *queue, const bt_factor_analysis *rows,
                                 bt_workspace *space, bt_factor_plan *plan)
{
    if (!may_serve(rows, &plan->facts)) {
        return rocsparse_status_success;
    }
    bt_border_analysis work = {
        .factor = rows->layout,
        .levels = rows->levels,
        .edges = (int32_t)plan->facts.dependencies,
        .side = rows->tile_side,
        .hermitian = rows->hermitian,
        .may_use_board = queue->device.plan != BT_PLAN_SLICES,
    };
    bt_allocation temporary = {0};
    const rocsparse_status status = build(queue, &work, space, &temporary, plan);
    bt_device_free(temporary.memory);
    if (plan->borders.slices.count == 0) {
        bt_free_borders(&plan->border_memory);
    }
    return status;
}

void bt_free_borders(bt_border_memory *memory)
{
    bt_device_free(memory->slices.memory);
    bt_device_free(memory->edges.memory);
    bt_device_free(memory->triangles.memory);
    *memory = (bt_border_memory){0};
}
