// The steps of bt_assemble.
#pragma once

#include "common/item.h"
#include "precond/object/steps/steps.h"

BT_STEP int64_t start_of(const bt_pattern *from, int64_t row)
{
    const int64_t start = index_at(from->major, row);
    return start >= from->base ? start - from->base : -1;
}

// An item is a row.
BT_STEP void check_start(const bt_assembly *work, int64_t row)
{
    const int64_t first = start_of(&work->recipe.from, row);
    note_least(&work->found->bad_start,
               first < 0 || (row == 0 && first != 0) ||
                   start_of(&work->recipe.from, row + 1) < first,
               row);
}

// Likewise.
BT_STEP void mark_row(const bt_assembly *work, int64_t row)
{
    const int64_t end = start_of(&work->recipe.from, row + 1);
    for (int64_t entry = start_of(&work->recipe.from, row); entry < end; entry++) {
        work->from_rows[entry] = (int32_t)row;
    }
}

BT_STEP bool is_in_half(bt_half half, int64_t row, int64_t column)
{
    return half == BT_BOTH_HALVES || (half == BT_LOWER_HALF ? column <= row : column >= row);
}

BT_STEP bool is_kept(const bt_recipe *recipe, int64_t row, int64_t column)
{
    return is_in_half(recipe->taken, row, column) && is_in_half(recipe->kept, row, column);
}

// An item is a row, and one more. Anything that a copy cannot handle counts as disorder.
BT_STEP void count_kept(const bt_assembly *work, int64_t row)
{
    const bt_pattern *from = &work->recipe.from;
    int64_t kept = 0;
    if (row < from->rows) {
        const int64_t end = start_of(from, row + 1);
        int64_t before = from->base - 1;
        bool ascends = true;
        bool has_diagonal = false;
        for (int64_t entry = start_of(from, row); entry < end; entry++) {
            const int64_t index = index_at(from->minor, entry);
            ascends &= index > before;
            has_diagonal |= index == row + from->base;
            kept += is_kept(&work->recipe, row + from->base, index);
            before = index;
        }
        note_least(&work->found->disorder,
                   !ascends || !has_diagonal || before >= from->rows + from->base, row);
    }
    work->kept_before[row] = kept;
}

// Likewise.
BT_STEP void copy_kept(const bt_assembly *work, int64_t row)
{
    const bt_recipe *recipe = &work->recipe;
    const bt_pattern *from = &recipe->from;
    int32_t position = work->result.starts[row] = (int32_t)work->kept_before[row];
    const int64_t end = row < from->rows ? start_of(from, row + 1) : 0;
    for (int64_t entry = start_of(from, row); entry < end; entry++) {
        const int64_t column = index_at(from->minor, entry) - from->base;
        if (column == row) {
            work->result.diagonals[row] = position;
        }
        if (is_kept(recipe, row, column)) {
            work->result.row_of[position] = (int32_t)row;
            work->result.columns[position] = (int32_t)column;
            work->result.origins[position++] =
                recipe->origins != NULL ? recipe->origins[entry] : (int32_t)entry;
        }
    }
}

BT_STEP int expansion_of(const bt_recipe *recipe)
{
    return recipe->expanded_dim > 1 ? recipe->expanded_dim : 1;
}

// A candidate that is not an added diagonal entry.
typedef struct {
    bool is_mirror;
    int64_t entry; // of `from`
    int down;      // within its block
    int across;
} candidate;

BT_STEP candidate candidate_at(const bt_assembly *work, int64_t number)
{
    const int dim = expansion_of(&work->recipe);
    const int64_t scalar = number >= work->scalars ? number - work->scalars : number;
    candidate found = {number >= work->scalars, scalar, 0, 0};
    if (dim > 1) {
        found.entry = scalar / ((int64_t)dim * dim);
        found.down = (int)(scalar / dim % dim);
        found.across = (int)(scalar % dim);
    }
    return found;
}

BT_STEP void set_candidate(const bt_assembly *work, int64_t number, int64_t row, int64_t column)
{
    work->new_rows[number] = (int32_t)row;
    work->new_columns[number] = (int32_t)column;
    work->keys[number] = (uint64_t)column << work->number_bits | (uint64_t)number;
}

BT_STEP bool lacks_entry(const bt_pattern *owned, int64_t row, int64_t column)
{
    const int32_t *starts = (const int32_t *)owned->major.data;
    return search_columns((const int32_t *)owned->minor.data, starts[row], starts[row + 1],
                          (int32_t)column) < 0;
}

// An item is a candidate.
BT_STEP void place_candidate(const bt_assembly *work, int64_t number)
{
    const bt_recipe *recipe = &work->recipe;
    const bt_pattern *from = &recipe->from;
    const candidate own = candidate_at(work, number);
    const int64_t from_row = work->from_rows[own.entry];
    const int64_t index = index_at(from->minor, own.entry);
    const bool in_range = index >= from->base && index - from->base < from->rows;
    const bool follows = own.entry > 0 && work->from_rows[own.entry - 1] == from_row;
    note_least(&work->found->bad_column, !in_range, from_row);
    note_least(&work->found->disorder, follows && index_at(from->minor, own.entry - 1) >= index,
               from_row);

    const int64_t from_column = in_range ? index - from->base : 0;
    const int dim = expansion_of(recipe);
    const int64_t i = (recipe->transposed ? from_column : from_row) * dim + own.down;
    const int64_t j = (recipe->transposed ? from_row : from_column) * dim + own.across;
    bool wanted = is_in_half(recipe->taken, i, j) && !(own.is_mirror && i == j);
    if (wanted && own.is_mirror && recipe->mirroring == BT_ZERO_MIRRORS) {
        wanted = lacks_entry(from, from_column, from_row);
    }
    int64_t row = own.is_mirror ? j : i;
    int64_t column = own.is_mirror ? i : j;
    row = recipe->row_places != NULL ? recipe->row_places[row] : row;
    column = recipe->column_places != NULL ? recipe->column_places[column] : column;
    wanted = wanted && is_in_half(recipe->kept, row, column);
    note_least(&work->found->dropped, !wanted, from_row);
    set_candidate(work, number, wanted ? row : work->rows, column);
    if (wanted && row == column) {
        work->has_diagonal[row] = 1;
    }
}

// An item is a row of the result.
BT_STEP void add_diagonal(const bt_assembly *work, int64_t row)
{
    set_candidate(work, work->first_diagonal + row, work->has_diagonal[row] ? work->rows : row,
                  row);
    note_least(&work->found->disorder, !work->has_diagonal[row], row);
}

BT_STEP int64_t number_in(const bt_assembly *work, uint64_t key)
{
    return (int64_t)(key & (((uint64_t)1 << work->number_bits) - 1));
}

// An item is a place in `sorted`, which may be `keys` itself.
BT_STEP void key_by_row(const bt_assembly *work, int64_t place)
{
    const int64_t number = number_in(work, work->sorted[place]);
    work->keys[place] = (uint64_t)work->new_rows[number] << work->number_bits | (uint64_t)number;
}

// Likewise, and one more. No row is empty, since each has its diagonal.
BT_STEP void find_start(const bt_assembly *work, int64_t place)
{
    const bool is_past_all = place == work->first_diagonal + work->rows;
    const int64_t row =
        is_past_all ? work->rows : (int64_t)(work->sorted[place] >> work->number_bits);
    if (place == 0 || (int64_t)(work->sorted[place - 1] >> work->number_bits) != row) {
        work->result.starts[row] = (int32_t)place;
    }
}

BT_STEP int32_t origin_of(const bt_assembly *work, int64_t number)
{
    const bt_recipe *recipe = &work->recipe;
    if (number >= work->first_diagonal) {
        return BT_ZERO_ORIGIN;
    }
    const candidate own = candidate_at(work, number);
    const int32_t block = recipe->origins != NULL ? recipe->origins[own.entry] : (int32_t)own.entry;
    if (block == BT_ZERO_ORIGIN || (own.is_mirror && recipe->mirroring == BT_ZERO_MIRRORS)) {
        return BT_ZERO_ORIGIN;
    }
    const int dim = expansion_of(recipe);
    const bool by_columns = recipe->column_major_blocks != (block < 0);
    const int32_t position =
        (block < 0 ? ~block : block) * dim * dim +
        (by_columns ? own.across * dim + own.down : own.down * dim + own.across);
    return (block < 0) != own.is_mirror ? ~position : position;
}

// An item is an entry of the result.
BT_STEP void write_entry(const bt_assembly *work, int64_t position)
{
    const int64_t number = number_in(work, work->sorted[position]);
    const int32_t row = work->new_rows[number];
    const int32_t column = work->new_columns[number];
    work->result.row_of[position] = row;
    work->result.columns[position] = column;
    work->result.origins[position] = origin_of(work, number);
    if (row == column) {
        work->result.diagonals[row] = (int32_t)position;
    }
    if (position > work->result.starts[row] &&
        work->new_columns[number_in(work, work->sorted[position - 1])] == column) {
        keep_least(&work->found->repeat, work->from_rows[candidate_at(work, number).entry]);
    }
}
