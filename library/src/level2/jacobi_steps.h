// The steps of jacobi_loops.h.
#pragma once

#include "common/item.h"
#include "level2/jacobi_loops.h"

// The analysis has checked the pattern, but the caller may have changed it since.
BT_STEP int64_t position_within(const bt_pattern *pattern, int64_t row)
{
    const int64_t pointer = index_at(pattern->major, row);
    const int64_t position = pointer > pattern->base ? pointer - pattern->base : 0;
    return position < pattern->entries ? position : pattern->entries;
}

BT_STEP void split_row(const bt_jacobi_work *work, int64_t row)
{
    const bt_jacobi_system *system = &work->system;
    const int64_t own = row + system->pattern.base;
    const int64_t end = position_within(&system->pattern, row + 1);
    any_value diagonal = {system->unit_diagonal ? 1.0 : 0.0, 0};
    for (int64_t entry = position_within(&system->pattern, row); entry < end; entry++) {
        const int64_t column = index_at(system->pattern.minor, entry);
        const bool is_strict = system->triangle.upper ? column > own : column < own;
        work->strict_columns[entry] = is_strict ? (int32_t)column : -1;
        if (column == own && !system->unit_diagonal) {
            diagonal = load_any(system->values.data, system->values.type, entry);
        }
    }
    diagonal.im = system->conjugate ? -diagonal.im : diagonal.im;
    store_any(work->diagonal, system->values.type, row, diagonal);
    note_least(work->bad_pivot, diagonal.re == 0 && diagonal.im == 0, row);
}

// alpha x - S y
BT_STEP any_value remainder_of_row(const bt_jacobi_work *work, int64_t row)
{
    const bt_type type = work->system.values.type;
    const any_value alpha = {work->system.alpha.real, work->system.alpha.imag};
    return difference_of_any(product_of_any(alpha, load_any(work->system.x, type, row)),
                             load_any(work->sums, type, row));
}

BT_STEP void finish_sweep(const bt_jacobi_work *work, int64_t row)
{
    const bt_type type = work->system.values.type;
    store_any(work->system.y, type, row,
              quotient_of_any(remainder_of_row(work, row), load_any(work->diagonal, type, row)));
}

BT_STEP void measure_residual(const bt_jacobi_work *work, int64_t row)
{
    const bt_type type = work->system.values.type;
    const any_value own =
        product_of_any(load_any(work->diagonal, type, row), load_any(work->system.y, type, row));
    note_modulus(work->norm, difference_of_any(remainder_of_row(work, row), own));
}
