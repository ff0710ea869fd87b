// The conversions as sequences of kernels and sorts.
#include "conversion/gpu/kernels.h"

#include "runtime/arena.h"
#include "runtime/gpu/sort.h"

typedef struct {
    const bt_queue *queue;
    bt_conversion_launch launch;
    bt_sort_space space;
    bt_arena arena; // CSR to BSR has no scratch from the caller
} workbench;

static workbench workbench_for(const bt_queue *queue, const bt_conversion *conversion)
{
    const int words = (int)(bt_type_bytes(conversion->values.type) / sizeof(uint32_t));
    return (workbench){.queue = queue, .launch = {.conversion = *conversion, .value_words = words}};
}

static rocsparse_status run(workbench *bench, bt_conversion_step step, int64_t items)
{
    bench->launch.items = items;
    return bt_launch_over(bench->queue, bt_conversion_kernel(step), items, &bench->launch);
}

// --- sorting; the caller's scratch holds the keys, the sorted keys and the sort's own space ---

static size_t key_bytes(int64_t entries)
{
    return bt_aligned((size_t)entries * sizeof(uint64_t));
}

rocsparse_status bt_conversion_scratch_bytes(bt_conversion_kind kind, int64_t entries,
                                             size_t *bytes)
{
    (void)kind;
    size_t space = 0;
    BT_TRY(bt_sort_space_bytes(entries, &space));
    *bytes = BT_ALIGNMENT + 2 * key_bytes(entries) + space;
    return rocsparse_status_success;
}

static rocsparse_status lay_out_scratch(workbench *bench)
{
    const int64_t entries = bench->launch.conversion.from.entries;
    char *start = bench->launch.conversion.scratch;
    start += -(uintptr_t)start % BT_ALIGNMENT;
    bench->launch.keys = (uint64_t *)start;
    bench->launch.sorted = (uint64_t *)(start + key_bytes(entries));
    bench->space.memory = start + 2 * key_bytes(entries);
    return bt_sort_space_bytes(entries, &bench->space.bytes);
}

// Makes keys that are at most `largest`, which is positive, from `first_bit` up, and sorts by that.
static rocsparse_status sort_by(workbench *bench, bt_conversion_step step, int first_bit,
                                int64_t largest)
{
    const int64_t entries = bench->launch.conversion.from.entries;
    BT_TRY(run(bench, step, entries));
    return bt_sort_keys(bench->queue, bench->space, bench->launch.keys, bench->launch.sorted,
                        entries, first_bit, first_bit + bt_bits_for(largest));
}

// --- the asynchronous conversions ---

// Two stable sorts: by column, then by row.
static rocsparse_status sort_rows(workbench *bench, const bt_pattern *csr)
{
    BT_TRY(lay_out_scratch(bench));
    BT_TRY(sort_by(bench, BT_KEY_BY_COLUMN, BT_KEY_SHIFT, csr->columns));
    BT_TRY(sort_by(bench, BT_REKEY_BY_ROW, BT_KEY_SHIFT, csr->rows));
    BT_TRY(run(bench, BT_PACK_SORTED, csr->entries));
    return run(bench, BT_UNPACK_SORTED, csr->entries);
}

static rocsparse_status csr_to_csc(workbench *bench, const bt_pattern *csr)
{
    BT_TRY(lay_out_scratch(bench));
    BT_TRY(sort_by(bench, BT_KEY_BY_COLUMN, BT_KEY_SHIFT, csr->columns));
    BT_TRY(run(bench, BT_POINT_TO_COLUMNS, csr->columns + 1));
    return run(bench, BT_MOVE_TO_COLUMNS, csr->entries);
}

// Where only the kernel can count the entries, the launch is sized for a full matrix.
static rocsparse_status bsr_to_csr(workbench *bench, const bt_pattern *bsr, int dim)
{
    BT_TRY(run(bench, BT_POINT_INTO_BLOCKS, bsr->rows * dim + 1));
    return run(bench, BT_MOVE_FROM_BLOCKS, bsr->rows * dim * bsr->columns * dim);
}

static rocsparse_status csr_to_dense(workbench *bench, const bt_pattern *csr)
{
    BT_TRY(run(bench, BT_CLEAR_DENSE, csr->rows * csr->columns));
    return run(bench, BT_MOVE_TO_DENSE, csr->rows * csr->columns);
}

rocsparse_status bt_convert(const bt_queue *queue, bt_conversion_kind kind,
                            const bt_conversion *conversion)
{
    workbench bench = workbench_for(queue, conversion);
    switch (kind) {
    case BT_IDENTITY:
        return run(&bench, BT_WRITE_IDENTITY, conversion->from.entries);
    case BT_GATHER:
        return run(&bench, BT_GATHER_VALUES, conversion->from.entries);
    case BT_COO_TO_CSR:
        return run(&bench, BT_COMPRESS_ROWS, conversion->from.rows + 1);
    case BT_CSR_TO_COO:
        return run(&bench, BT_EXPAND_ROWS, conversion->from.entries);
    case BT_SORT_ROWS:
        return sort_rows(&bench, &conversion->from);
    case BT_CSR_TO_CSC:
        return csr_to_csc(&bench, &conversion->from);
    case BT_BSR_TO_CSR:
        return bsr_to_csr(&bench, &conversion->from, conversion->values.block_dim);
    default:
        return csr_to_dense(&bench, &conversion->from);
    }
}

// --- CSR to BSR ---

// Numbers the blocks. The caller closes the arena, after a failure too.
static rocsparse_status rank_blocks(workbench *bench)
{
    const bt_conversion *conversion = &bench->launch.conversion;
    const int64_t entries = conversion->from.entries;
    const int64_t block_rows = bt_blocks_over(conversion->from.rows, conversion->values.block_dim);
    bench->launch.block_columns =
        bt_blocks_over(conversion->from.columns, conversion->values.block_dim);
    BT_TRY(bt_sort_space_bytes(entries + 1, &bench->space.bytes));
    BT_TRY(bt_arena_open(bench->queue, &bench->arena));
    BT_TRY(BT_TAKE(&bench->arena, BT_ARRAY(bench->launch.keys, entries),
                   BT_ARRAY(bench->launch.sorted, entries),
                   BT_ARRAY(bench->launch.ranks, entries + 1),
                   {(void *)&bench->space.memory, bench->space.bytes}));
    BT_TRY(sort_by(bench, BT_KEY_BY_BLOCK, 0, block_rows * bench->launch.block_columns));
    BT_TRY(run(bench, BT_MARK_NEW_BLOCKS, entries + 1));
    return bt_exclusive_sum(bench->queue, bench->space, bench->launch.ranks, entries + 1);
}

rocsparse_status bt_find_blocks(const bt_queue *queue, const bt_conversion *conversion)
{
    workbench bench = workbench_for(queue, conversion);
    rocsparse_status status = rank_blocks(&bench);
    if (status == rocsparse_status_success) {
        status = run(&bench, BT_POINT_TO_BLOCKS,
                     bt_blocks_over(conversion->from.rows, conversion->values.block_dim) + 1);
    }
    return bt_arena_close(&bench.arena, status);
}

static rocsparse_status fill_blocks(workbench *bench, int64_t blocks)
{
    const bt_conversion *conversion = &bench->launch.conversion;
    BT_TRY(rank_blocks(bench));
    int64_t found = 0;
    BT_TRY(bt_copy_to_host(bench->queue, &found, bench->launch.ranks + conversion->from.entries,
                           sizeof found));
    BT_TRY(bt_check_block_count(found, blocks));
    BT_TRY(bt_fill_bytes(bench->queue, conversion->to.values, 0,
                         bt_blocks_bytes(&conversion->values, blocks)));
    return run(bench, BT_MOVE_TO_BLOCKS, conversion->from.entries);
}

rocsparse_status bt_fill_blocks(const bt_queue *queue, const bt_conversion *conversion,
                                int64_t blocks)
{
    workbench bench = workbench_for(queue, conversion);
    const rocsparse_status status = fill_blocks(&bench, blocks);
    return bt_arena_close(&bench.arena, status);
}
