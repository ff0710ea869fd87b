#include "support/formula.h"

static span inside(const formula *f, int64_t first, int64_t end)
{
    first = first < 0 ? 0 : first;
    end = end > f->rows ? f->rows : end;
    return first < end ? (span){(int)first, (int)end} : (span){0, 0};
}

span formula_lower(const formula *f, int row)
{
    if (f->hub != NO_ROW) {
        return row == f->hub ? inside(f, 0, row) : inside(f, f->hub, row > f->hub ? f->hub + 1 : 0);
    }
    const int64_t end = (int64_t)row - f->gap + 1;
    return inside(f, end - f->reach, end);
}

span formula_upper(const formula *f, int row)
{
    if (f->hub != NO_ROW) {
        return row == f->hub ? inside(f, row + 1, f->rows)
                             : inside(f, f->hub, row < f->hub ? f->hub + 1 : 0);
    }
    const int64_t first = (int64_t)row + f->gap;
    return inside(f, first, f->symmetric ? first + f->reach : 0);
}

static unsigned two_bits(int row, int column)
{
    return ((uint32_t)row + 77U) * ((uint32_t)column + 77U) * 2654435761U >> 30U;
}

// The diagonal holds powers of two, whose reciprocals are exact.
int formula_entry(int row, int column)
{
    static const int on_diagonal[] = {1, 2, 4, 2};
    static const int elsewhere[] = {1, -1, 2, -2};
    return (row == column ? on_diagonal : elsewhere)[two_bits(row, column)];
}

// What the elimination takes away from an entry.
static int updates(const formula *f, factor_kind kind, int row, int column)
{
    if (kind == ILU0 && !f->symmetric) {
        return 0;
    }
    const span ours = formula_lower(f, row);
    const span theirs = formula_lower(f, column);
    const int end = first_of(ours.end, theirs.end);
    int sum = 0;
    for (int k = ours.first > theirs.first ? ours.first : theirs.first; k < end; ++k) {
        sum += formula_entry(row, k) * formula_entry(column, k) *
               (kind == ILDLT0 ? formula_entry(k, k) : 1);
    }
    return sum;
}

int formula_unfactored(const formula *f, factor_kind kind, int row, int column)
{
    const int entry = formula_entry(row, column);
    if (column > row && kind != ILU0) {
        return entry;
    }
    const bool divided = column < row || kind == IC0;
    return updates(f, kind, row, column) + entry * (divided ? formula_entry(column, column) : 1);
}

int formula_solution(int row)
{
    static const int values[] = {1, -2, 3, -1};
    return values[two_bits(row, 0)];
}

int formula_right_side(const formula *f, bool upper, int row)
{
    const span columns = upper ? formula_upper(f, row) : formula_lower(f, row);
    int sum = formula_entry(row, row) * formula_solution(row);
    for (int column = columns.first; column < columns.end; ++column) {
        sum += formula_entry(row, column) * formula_solution(column);
    }
    return sum;
}
