// Submits the matrix-vector products. One thread sums a row, and one does a whole scatter, so the
// results do not depend on the thread count.
#include "common/cpu/number.h"
#include "level2/cpu/product_steps.h"
#include "runtime/cpu/threads.h"
#include "runtime/host/stream.h"

enum { TERMS_PER_CHUNK = 1 << 14, FEWEST_CHUNKS_FOR_THREADS = 4 };

typedef struct {
    bt_product_args args;
    bool skip_diagonal;
} scatter_arguments;

static bt_product_args with_scalars_fetched(const bt_product_args *args)
{
    bt_product_args fetched = *args;
    fetched.alpha = bt_scalar_fetch(args->alpha);
    fetched.beta = bt_scalar_fetch(args->beta);
    return fetched;
}

static void gather_rows(const void *context, int64_t first, int64_t end)
{
    const bt_product_args *args = context;
    BT_INSTANCE_FOR(bt_gather_rows, args->values.type)(args, first, end);
}

static void run_gather(const void *arguments)
{
    const bt_product_args args = with_scalars_fetched(arguments);
    const int64_t rows = args.pattern.rows;
    const int64_t dim = args.values.block_dim;
    const int64_t terms_per_row = ((args.pattern.entries / rows) + 1) * dim * dim;
    const int64_t chunk = (TERMS_PER_CHUNK / terms_per_row) + 1;
    bt_run_in_chunks(rows, chunk, rows >= FEWEST_CHUNKS_FOR_THREADS * chunk, gather_rows, &args);
}

static void run_scale(const void *arguments)
{
    const bt_product_args args = with_scalars_fetched(arguments);
    BT_INSTANCE_FOR(bt_scale_y, args.values.type)(&args);
}

static void run_scatter(const void *arguments)
{
    const scatter_arguments *scatter = arguments;
    const bt_product_args args = with_scalars_fetched(&scatter->args);
    BT_INSTANCE_FOR(bt_scatter_entries, args.values.type)(&args, scatter->skip_diagonal);
}

rocsparse_status bt_product_gather(const bt_queue *queue, const bt_product_args *args)
{
    return bt_submit(queue->stream, run_gather, args, sizeof *args);
}

rocsparse_status bt_product_scale(const bt_queue *queue, const bt_product_args *args)
{
    return bt_submit(queue->stream, run_scale, args, sizeof *args);
}

rocsparse_status bt_product_scatter(const bt_queue *queue, const bt_product_args *args,
                                    bool skip_diagonal, void *scratch)
{
    (void)scratch;
    const scatter_arguments scatter = {*args, skip_diagonal};
    return bt_submit(queue->stream, run_scatter, &scatter, sizeof scatter);
}

size_t bt_product_scratch_bytes(bt_type type)
{
    (void)type;
    return 0;
}
