// csrcolor. It colours every row, which meets any fraction.
#include "api/blocking.h"
#include "api/csr_arguments.h"
#include "api/mat_descr.h"
#include "api/scalar.h"
#include "conversion/convert.h"
#include "conversion/inspect.h"
#include "schedule/colouring.h"

#include <rocsparse/rocsparse.h>

typedef struct {
    rocsparse_int *ncolors;
    rocsparse_int *coloring;
    rocsparse_int *reordering;
} colour_outputs;

// Give row i one entry, in the column of its colour. The transpose lists the rows by colour.
static rocsparse_status order_by_colour(bt_arena *arena, int64_t rows, int64_t colours,
                                        const colour_outputs *outputs)
{
    size_t bytes = 0;
    int32_t *row_starts = NULL;
    int32_t *colour_starts = NULL;
    char *scratch = NULL;
    BT_TRY(bt_conversion_scratch_bytes(BT_CSR_TO_CSC, rows, &bytes));
    BT_TRY(BT_TAKE(arena, BT_ARRAY(row_starts, rows + 1), BT_ARRAY(colour_starts, colours + 1),
                   BT_ARRAY(scratch, bytes)));
    BT_TRY(bt_convert(arena->queue, BT_IDENTITY,
                      &(bt_conversion){.from.entries = rows + 1, .to.minor = row_starts}));
    const bt_conversion transposition = {
        .from = bt_csr_pattern((int32_t)rows, (int32_t)colours, (int32_t)rows, row_starts,
                               outputs->coloring),
        .to = {.major = colour_starts, .minor = outputs->reordering},
        .scratch = scratch};
    return bt_convert(arena->queue, BT_CSR_TO_CSC, &transposition);
}

static rocsparse_status colour_in(bt_arena *arena, const bt_pattern *pattern,
                                  const colour_outputs *outputs)
{
    uint32_t lacking_diagonal = BT_NO_PIVOT; // which is no fault here
    int64_t colours = 0;
    BT_TRY(bt_require_sorted_rows(arena, pattern, &lacking_diagonal));
    BT_TRY(bt_colour_greedily(arena, pattern, outputs->coloring, &colours));
    if (outputs->reordering != NULL) {
        BT_TRY(order_by_colour(arena, pattern->rows, colours, outputs));
    }
    *outputs->ncolors = (rocsparse_int)colours;
    return rocsparse_status_success;
}

static rocsparse_status colour(const char *caller, rocsparse_handle handle, bt_pattern pattern,
                               rocsparse_mat_descr descr, const void *val, const void *fraction,
                               const colour_outputs *outputs, rocsparse_mat_info info)
{
    BT_TRY(bt_check_handle(caller, handle));
    BT_TRY(bt_check_size(caller, "m", pattern.rows));
    BT_TRY(bt_check_size(caller, "nnz", pattern.entries));
    if (pattern.rows == 0 || pattern.entries == 0) {
        return rocsparse_status_success;
    }
    BT_TRY(bt_check_pointer(caller, "descr", descr));
    BT_TRY(bt_check_matrix_type(caller, descr, false));
    BT_TRY(bt_check_pointer(caller, "val", val));
    BT_TRY(bt_check_csr(caller, &bt_plain_names, &pattern));
    BT_TRY(bt_check_pointer(caller, "fraction", fraction));
    BT_TRY(bt_check_pointer(caller, "ncolors", outputs->ncolors));
    BT_TRY(bt_check_pointer(caller, "coloring", outputs->coloring));
    BT_TRY(bt_check_pointer(caller, "info", info));
    pattern.base = (int)descr->base;
    bt_arena arena;
    BT_TRY(bt_open_for(caller, handle, &arena));
    return bt_close_for(caller, &arena, bt_blame(caller, colour_in(&arena, &pattern, outputs)));
}

#define DEFINE_CSRCOLOR(function, X)                                                               \
    rocsparse_status function(                                                                     \
        rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr,    \
        const bt_value_##X *val, const rocsparse_int *row_ptr, const rocsparse_int *col_ind,       \
        const bt_real_##X *fraction, rocsparse_int *ncolors, rocsparse_int *coloring,              \
        rocsparse_int *reordering, rocsparse_mat_info info)                                        \
    {                                                                                              \
        return colour(__func__, handle, bt_csr_pattern(m, m, nnz, row_ptr, col_ind), descr, val,   \
                      fraction, &(colour_outputs){ncolors, coloring, reordering}, info);           \
    }

DEFINE_CSRCOLOR(rocsparse_scsrcolor, s)
DEFINE_CSRCOLOR(rocsparse_dcsrcolor, d)
DEFINE_CSRCOLOR(rocsparse_ccsrcolor, c)
DEFINE_CSRCOLOR(rocsparse_zcsrcolor, z)
